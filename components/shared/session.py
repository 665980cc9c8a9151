"""This tab's workspace: where it comes from, and saving it as it changes."""

import os
import time
from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

import streamlit as st
from streamlit.navigation.page import Page

from components.shared import show, visitors
from schemalab import examples, limits
from schemalab.editing.opening import Opened, open_example, open_parameters, open_source
from schemalab.editing.workspace import OPEN_VARIABLE, Workspace
from schemalab.errors import LabError
from schemalab.formats.link import PARAMETERS, is_link
from schemalab.model.run import Run
from schemalab.storage import Storage
from schemalab.summary import Summary, summarize

Value = TypeVar("Value")
_DRAFT_PARAMETER = "w"
LONGEST_FIRST_PAINT = 1.5


def workspace() -> Workspace:
    current: Workspace = st.session_state["workspace"]
    return current


def storage() -> Storage:
    return visitors.user_state().storage


def is_first_paint() -> bool:
    """A new tab's Playground draws its editors alone at first. Beside all the other widgets they load much later."""
    return bool(st.session_state["first_paint"])


def finish_first_paint() -> None:
    """Wait until editor.js presses this hidden button to say that an editor is up, which reruns the page."""
    if is_first_paint():
        st.button("Draw the rest", key="editor-is-up")
        deadline = time.monotonic() + LONGEST_FIRST_PAINT
        while is_first_paint() and time.monotonic() < deadline:  # reading the session lets the rerun cut in
            time.sleep(0.01)
        st.rerun()


def begin(pages: dict[str, Page], page: Page) -> None:
    st.session_state["first_paint"] = "pages" not in st.session_state and page is pages["playground"]
    st.session_state["pages"] = pages
    if st.query_params.keys() & set(PARAMETERS):
        parameters = st.query_params.to_dict()
        st.query_params.clear()
        show.flashing_errors(lambda: open_new(open_parameters(parameters)))()
    if "workspace" not in st.session_state:
        show.flashing_errors(_resume)()
    if "workspace" not in st.session_state:
        open_new(open_example(examples.NAMES[0]))
    for key, apply in list(st.session_state.get("editors", {}).items()):
        if key in st.session_state:  # before anything is drawn, and even if its page has just been left
            apply(st.session_state[key])
    if wanted := st.session_state.pop("wanted_page", None):
        go_to(wanted)


def go_to(page: str) -> NoReturn:
    save()
    st.switch_page(st.session_state["pages"][page], query_params={_DRAFT_PARAMETER: workspace().id})


def go_next(page: str | None) -> None:
    """For a callback, which cannot change page by itself."""
    st.session_state["wanted_page"] = page or "playground"


def open_new(opened: Opened, file: str | None = None) -> None:
    """Whatever was being worked on stays in the History as a draft."""
    fresh = Workspace(opened.experiment, opened.text, file, opened.example)
    if opened.run and not opened.example:
        fresh.run_id = storage().history.add(opened.run, summarize(opened.run).headline)
    switch_to(fresh)


def switch_to(other: Workspace) -> None:
    if "workspace" in st.session_state:
        save()
        if workspace().edited:
            show.flash(f"Your work on “{workspace().experiment.title}” is kept under History, in Drafts.")
    st.session_state.update(workspace=other, editors={}, remembered={}, sides={}, saved=None)


def save() -> None:
    current = workspace()
    state = (current.version, dict(current.view), current.run_id, current.source_text)
    if st.session_state.get("saved") != state:
        st.session_state["saved"] = state
        current.save_draft(storage())
    if st.query_params.get(_DRAFT_PARAMETER) != current.id:
        st.query_params[_DRAFT_PARAMETER] = current.id


def widget_key(name: str) -> str:
    """For a widget that shows the workspace's content, and must start again when that is replaced."""
    return f"{name}-{workspace().generation}"


def remember(name: str, inputs: object, compute: Callable[[], Value]) -> Value:
    """The last result of `compute`, for as long as `inputs` stay the same."""
    remembered: dict[str, tuple[object, Any]] = st.session_state["remembered"]
    if name not in remembered or remembered[name][0] != inputs:
        remembered[name] = (inputs, compute())
    value: Value = remembered[name][1]
    return value


def shown_summary() -> Summary | None:
    """The run that goes with this workspace: the last one made or opened, or the example's recording."""
    current = workspace()

    def load() -> Summary | None:
        if current.run_id and storage().history.has(current.run_id):
            return summarize(storage().history.load(current.run_id))
        return summarize(examples.recorded_run(current.example)) if current.example else None

    return remember("summary", (current.run_id, current.example), load)


def show_run(run: Run) -> None:
    current = workspace()
    current.run_id = run.manifest.id
    remember("summary", (current.run_id, current.example), lambda: summarize(run))


def _resume() -> None:
    """The draft that the address names; else the file that the app was started on; else the latest draft."""
    named = st.query_params.get(_DRAFT_PARAMETER)
    resumed = Workspace.resume(storage(), named) if named else None
    source = None if visitors.is_hosted() else os.environ.get(OPEN_VARIABLE)
    if resumed is None and (
        latest := next((d for d in storage().drafts.entries() if not source or d.file == source), None)
    ):
        resumed = Workspace.resume(storage(), latest.id)
    if source and not (resumed and resumed.id == named):
        try:
            opened = open_source(source, limits.RUN_FILE_BYTES)
        except LabError as error:
            raise LabError(f"The file that Schema Lab was started on cannot be opened. {error}") from None
        if resumed is None or resumed.source_text != opened.text:
            open_new(opened, source if opened.text and not is_link(source) else None)
            if opened.page:
                go_next(opened.page)
            return
    if resumed:
        switch_to(resumed)
        st.session_state["saved"] = (resumed.version, dict(resumed.view), resumed.run_id, resumed.source_text)
