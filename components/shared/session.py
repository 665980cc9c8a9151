"""This tab's workspace: where it comes from, and saving it as it changes."""

import os
from collections.abc import Callable
from typing import NoReturn, TypeVar

import streamlit as st
from streamlit.navigation.page import Page

from components.shared import show, visitors
from components.shared.tab import Editing, tab
from schemalab import examples, limits
from schemalab.editing.drafts import Draft
from schemalab.editing.opening import Opened, open_example, open_parameters, open_source
from schemalab.editing.selection import Selection
from schemalab.editing.source import OPEN_VARIABLE, Source
from schemalab.editing.workspace import Workspace
from schemalab.errors import LabError
from schemalab.formats.link import PARAMETERS
from schemalab.storage import Storage
from schemalab.summary import Summary, summarize

Value = TypeVar("Value")
_DRAFT_PARAMETER = "w"


def editing() -> Editing:
    current = tab().editing
    assert current
    return current


def workspace() -> Workspace:
    return editing().draft.workspace


def selection() -> Selection:
    return workspace().selection


def storage() -> Storage:
    return visitors.user_state().storage


def begin(pages: dict[str, Page], page: Page) -> None:
    tab().pages, tab().page = pages, page.url_path or "playground"
    if st.query_params.keys() & set(PARAMETERS):
        parameters = st.query_params.to_dict()
        st.query_params.clear()
        show.flashing_errors(lambda: open_new(open_parameters(parameters)))()
    if tab().editing is None:
        show.flashing_errors(_resume)()
    if tab().editing is None:
        open_new(open_example(examples.NAMES[0]))
    for key, apply in list(editing().editors.items()):
        if key in st.session_state:  # before anything is drawn, and even if its page has just been left
            apply(st.session_state[key])
    wanted, tab().wanted_page = tab().wanted_page, None
    if wanted and wanted != tab().page:
        go_to(wanted)


def go_to(page: str) -> NoReturn:
    tab().dialog = None
    save()
    st.switch_page(tab().pages[page], query_params={_DRAFT_PARAMETER: editing().draft.id})


def show_tools_tab(name: str = "Check-up") -> None:
    """For when the Tools page is next drawn."""
    selection().tools_tab, editing().wants_tools_tab = name, True


def next_step(words: str, page: str) -> None:
    """For a page that has nothing to show yet."""
    show.text(words, "empty")
    if st.button(f"Go to {page.capitalize()}", icon=":material/arrow_forward:", icon_position="right"):
        go_to(page)


def open_new(opened: Opened, location: str | None = None) -> None:
    """Whatever was being worked on stays in the list of experiments."""
    switch_to(Draft.open(storage(), Workspace(opened.experiment, Source.of(opened, location))))
    if opened.run and not opened.example:
        selection().run_id = storage().history.add(opened.run, summarize(opened.run).headline)
    if opened.notes:
        show.flash(" ".join(opened.notes[:5]), "warn")
    if opened.page == "tools":
        show_tools_tab()
    if opened.view:
        selection().show(opened.view)


def switch_to(draft: Draft) -> None:
    if tab().editing:
        save()
        if draft.id == editing().draft.id:
            return
        draft.workspace.selection.take_preferences_from(selection())
    elif draft.workspace.selection.model is None and (last := _latest_draft(None)):
        draft.workspace.selection.take_preferences_from(last.workspace.selection)
    tab().editing = Editing(draft)
    storage().drafts.touch(draft.id)


def save() -> None:
    draft = editing().draft
    before = draft.id
    if draft.save(storage()):
        show.flash("Another tab has changed this experiment, so this one goes on with a copy. Both are under Open.")
        for task in visitors.user_state().tasks:
            task.draft_id = draft.id if task.draft_id == before else task.draft_id
    if st.query_params.get(_DRAFT_PARAMETER) != draft.id:
        st.query_params[_DRAFT_PARAMETER] = draft.id


def save_from_a_fragment() -> None:
    """What saving has to say is drawn outside the fragment."""
    before = editing().draft.id
    save()
    if editing().draft.id != before:
        st.rerun()


def remember(name: str, inputs: object, compute: Callable[[], Value]) -> Value:
    """The last result of `compute`, for as long as `inputs` stay the same."""
    remembered = tab().remembered
    if name not in remembered or remembered[name][0] != inputs:
        remembered[name] = (inputs, compute())
    value: Value = remembered[name][1]
    return value


def forget(name: str) -> None:
    tab().remembered.pop(name, None)


def shown_summary() -> Summary | None:
    """The run that goes with this workspace: the last one made or opened, or the example's recording."""
    history, run_id, example = storage().history, selection().run_id, workspace().source.example
    if run_id and history.has(run_id):
        inputs = (run_id, history.trial_count(run_id), history.is_being_made(run_id))
        return remember("summary", inputs, lambda: summarize(history.load(run_id)))
    return remember("summary", example, lambda: summarize(examples.recorded_run(example))) if example else None


def _resume() -> None:
    """The draft that the address names; else the file that the app was started on; else the latest draft."""
    named = st.query_params.get(_DRAFT_PARAMETER)
    location = None if visitors.is_hosted() else os.environ.get(OPEN_VARIABLE)
    if named and (draft := Draft.resume(storage(), named)):
        switch_to(draft)
    elif location:
        _open_location(location)
    elif draft := _latest_draft(None):
        switch_to(draft)


def _open_location(location: str) -> None:
    """Unsaved work on it comes back, unless the file has changed since."""
    try:
        opened = open_source(location, limits.RUN_FILE_BYTES)
    except LabError as error:
        raise LabError(f"The file that Schema Lab was started on cannot be opened. {error}") from None
    draft = _latest_draft(location)
    if draft and draft.workspace.source.digest == Source.of(opened).digest:
        switch_to(draft)
    else:
        open_new(opened, location)
    if tab().page == "playground":
        tab().wanted_page = opened.page


def _latest_draft(location: str | None) -> Draft | None:
    entries = (entry for entry in storage().drafts.entries() if location in (None, entry.location))
    return Draft.resume(storage(), entry.id) if (entry := next(entries, None)) else None
