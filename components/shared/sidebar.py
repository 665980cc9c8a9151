"""The sidebar that every page but the presentation shares."""

from pathlib import Path

import streamlit as st

from components.shared import jobs, models, session, settings, show, visitors


def draw() -> None:
    workspace = session.workspace()
    with st.sidebar:
        show.text("Schema Lab", "title")
        if session.is_first_paint():
            return
        models.picker()
        with st.expander("Settings", key="settings-open", on_change="rerun") as panel:
            if panel.open:
                settings.request_settings()
        with st.expander("Agent loop", key="loop-open", on_change="rerun") as panel:
            if panel.open:
                settings.loop_settings()
        if st.toggle("Presentation", help="Large type and no settings, for a projector."):
            session.go_to("present")
        if workspace.file:
            st.button("Save to the file", icon=":material/save:", on_click=_save_file, width="stretch")
            show.caption(Path(workspace.file).name)
        if jobs.is_running("compare"):
            show.caption("A comparison is running. It is on the Compare page.")
        if visitors.is_hosted():
            show.caption("This is a shared demo. Your work is yours alone, and is kept in memory only.")
    if problem := visitors.user_state().storage_problem:
        show.flash(problem, "bad")


@show.flashing_errors
def _save_file() -> None:
    workspace = session.workspace()
    workspace.save_file()
    show.flash(f"Saved {Path(workspace.file or '').name}.", "good")
