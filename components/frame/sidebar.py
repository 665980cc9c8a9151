"""The sidebar that every page but the presentation shares."""

import streamlit as st

from components.frame import model_picker, settings
from components.shared import session, show, visitors
from schemalab.values import listing


def draw() -> None:
    with st.sidebar:
        show.text("Schema Lab", "title")
        model_picker.draw()
        with st.expander("Settings", key="settings-open", on_change="rerun") as panel:
            if panel.open:
                settings.request_settings()
        with st.expander("Agent loop", key="loop-open", on_change="rerun") as panel:
            if panel.open:
                settings.loop_settings()
        if st.toggle("Presentation", help="Large type and no settings, for a projector."):
            session.go_to("present")
        if file := session.workspace().source.file:
            st.button("Save to the file", icon=":material/save:", on_click=_save_file, width="stretch")
            show.caption(file.name)
        if visitors.is_hosted():
            show.caption("This is a shared demo. Your work is yours alone, and is kept in memory only.")
    if problem := visitors.user_state().storage_problem:
        show.flash(problem, "bad")


@show.flashing_errors
def _save_file() -> None:
    saved = session.workspace().save_file()
    show.flash(" ".join([f"Saved {listing(saved.files)}.", *saved.notes]), "warn" if saved.notes else "good")
