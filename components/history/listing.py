"""The History as a list, and deleting from it."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from components.shared import results, session, show
from components.shared.tab import tab
from schemalab.storage.history import HistoryEntry
from schemalab.storage.trash import DAYS_KEPT

_KINDS = {"own": "Run", "file": "Run from a file", "link": "Run from a link", "recorded": "Recorded run"}
_MOST_DELETED = 25


def pick(entries: list[HistoryEntry]) -> HistoryEntry:
    history = session.storage().history
    rows = [
        {
            "When": show.when(entry.time),
            "Experiment": entry.title,
            "What": _KINDS[entry.origin] if entry.kind == "run" else entry.kind.capitalize(),
            "Models": entry.models,
            "Result": entry.headline or ("Under way" if history.is_being_made(entry.id) else "Unfinished"),
        }
        for entry in entries
    ]
    return entries[results.picked_row(rows, f"history-{entries[0].id}-{len(entries)}", len(rows))]


def title_row(entry: HistoryEntry) -> DeltaGenerator:
    row = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    with row:
        show.text(_name(entry), "title")
    return row


def delete_button(entry: HistoryEntry) -> None:
    st.button("Delete", key=f"delete-{entry.id}", on_click=_set_deleted, args=[entry, True])


def undo_delete() -> None:
    if entry := tab().last_deleted:
        with st.container(horizontal=True, vertical_alignment="center"):
            show.info(f"Deleted: {_name(entry)}.")
            st.button("Undo the deletion", key=f"undelete-{entry.id}", on_click=_set_deleted, args=[entry, False])


def deleted() -> None:
    if entries := session.storage().history.entries(deleted=True):
        with st.expander(f"Deleted, and kept for {DAYS_KEPT} days", type="compact"):
            for entry in entries[:_MOST_DELETED]:
                with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                    show.part("text.entry", _name(entry), entry.headline or "Unfinished")
                    st.button("Restore", key=f"restore-{entry.id}", on_click=_set_deleted, args=[entry, False])


def _set_deleted(entry: HistoryEntry, is_deleted: bool) -> None:
    session.storage().history.set_deleted(entry.id, is_deleted)
    tab().last_deleted = entry if is_deleted else None


def _name(entry: HistoryEntry) -> str:
    return f"{entry.title}, {show.when(entry.time)}"
