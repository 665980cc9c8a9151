"""The Open dialog: your experiments, a file, a link or an example."""

from datetime import UTC, datetime
from typing import NoReturn

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from components.shared import dialogs, session, show, uploads
from schemalab import examples, limits
from schemalab.editing.drafts import Draft
from schemalab.editing.opening import Opened, open_example, open_link, open_text
from schemalab.storage.drafts import DraftEntry
from schemalab.storage.trash import DAYS_KEPT

_MOST_LISTED = 25


@dialogs.dialog("Open an experiment", "medium")
def dialog() -> None:
    sources = {"Your experiments": _own, "A file": _file, "A link": _link, "An example": _example}
    for tab, draw in zip(st.tabs(list(sources)), sources.values(), strict=True):
        with tab, show.errors():
            draw()
    show.caption("Opening calls no model, and what you are working on stays in your experiments.")


def _own() -> None:
    drafts, current = session.storage().drafts, session.editing().draft
    entries = drafts.entries()
    if len(entries) > 6:
        words = st.text_input("Search", type="search", placeholder="Search", label_visibility="collapsed", live=True)
        entries = [entry for entry in entries if words.casefold() in f"{entry.title} {entry.detail}".casefold()]
    with st.container(height=330 if len(entries) > 5 else "content", border=False, gap="xsmall"):
        for entry in entries[:_MOST_LISTED]:
            with _row(entry):
                if entry.digest == current.digest:
                    st.button("This one", key=f"open-{entry.id}", disabled=True)
                    continue
                st.button(
                    "Delete", key=f"delete-{entry.id}", type="tertiary", on_click=drafts.set_deleted, args=[entry, True]
                )
                if st.button("Open", key=f"open-{entry.id}") and (draft := Draft.resume(session.storage(), entry.id)):
                    session.switch_to(draft)
                    session.go_to("playground")
        if len(entries) > _MOST_LISTED:
            show.caption(f"{len(entries) - _MOST_LISTED:,} older ones. Search to find them.")
    if deleted := drafts.entries(deleted=True):
        with st.expander(f"Deleted, and kept for {DAYS_KEPT} days", type="compact"):
            for entry in deleted[:_MOST_LISTED]:
                with _row(entry):
                    st.button("Restore", key=f"restore-{entry.id}", on_click=drafts.set_deleted, args=[entry, False])


def _row(entry: DraftEntry) -> DeltaGenerator:
    row = st.container(horizontal=True, vertical_alignment="center", wrap=False)
    when = show.when(datetime.fromtimestamp(entry.time, UTC).isoformat())
    with row:
        show.part("text.entry", entry.title, " · ".join(filter(None, [entry.detail, when])))
    return row


def _file() -> None:
    if upload := uploads.text_of("An experiment, a run or a file of tools", limits.RUN_FILE_BYTES, confirm=True):
        _open(open_text(upload))


def _link() -> None:
    with st.form("open-link", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        pasted = st.text_input("A link, whatever host it names")
        submitted = st.form_submit_button("Open the link")
    if submitted:
        _open(open_link(pasted))


def _example() -> None:
    for name in examples.NAMES:
        if st.button(examples.example(name).title, key=f"example-{name}", type="tertiary", icon=":material/school:"):
            _open(open_example(name))


def _open(opened: Opened) -> NoReturn:
    session.open_new(opened)
    session.go_to(opened.page or "playground")
