"""The Undo button."""

import streamlit as st

from components.shared import session


def button() -> None:
    workspace = session.workspace()
    session.editing().offers_undo = bool(workspace.undo_stack)
    if workspace.undo_stack:
        st.button("Undo", icon=":material/undo:", on_click=workspace.undo)


def withdraw() -> None:
    """Typing redraws only its own fragment, which would leave an Undo on the page that no longer applies."""
    editing = session.editing()
    if editing.offers_undo and not session.workspace().undo_stack:
        editing.offers_undo = False
        st.rerun()
