"""Earlier drafts."""

from datetime import UTC, datetime

import streamlit as st

from components.shared import results, session, show
from schemalab.editing.workspace import Workspace
from schemalab.formats.experiment_file import dump_experiment
from schemalab.reports.html.marks import changed_lines


def draw() -> None:
    storage = session.storage()
    entries = [entry for entry in storage.drafts.entries() if entry.edited]
    if not entries:
        show.text("No drafts yet. Whatever you edit is saved here by itself.", "empty")
        return
    rows = [
        {
            "Last changed (UTC)": show.when(datetime.fromtimestamp(entry.time, UTC).isoformat()),
            "Experiment": entry.title,
            "State": "open in this tab" if entry.id == session.workspace().id else "",
        }
        for entry in entries
    ]
    entry = entries[results.picked_row(rows, f"drafts-{len(entries)}", len(rows))]
    is_open = entry.id == session.workspace().id
    draft = session.remember("draft", entry, lambda: Workspace.resume(storage, entry.id))
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        show.text(f"{entry.title}, {rows[entries.index(entry)]['Last changed (UTC)']}", "title")
        if st.button("Open this draft", type="primary", disabled=is_open) and draft:
            session.switch_to(draft)
            session.go_to("playground")
        with st.popover("Delete", disabled=is_open):
            st.button("Delete this draft for good", on_click=storage.drafts.delete, args=[entry.id])
    if draft and not is_open:
        lines = changed_lines(dump_experiment(session.workspace().experiment), dump_experiment(draft.experiment))
        show.part("charts.lines", lines[:300] or [("Nothing that parses.", "")], "How it differs from what is open now")
