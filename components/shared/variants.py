"""The variant that the Tools, Cases, Improve and Share pages work on."""

import streamlit as st

from components.shared import session, widgets


def current() -> str:
    names, chosen = list(session.workspace().experiment.variants), session.selection().variant
    return chosen if chosen in names else names[0]


def choose(label: str = "Variant", key: str = "page") -> str:
    def store(name: str) -> None:
        session.selection().variant = name

    names = list(session.workspace().experiment.variants)
    st.selectbox(label, names, width=240, **widgets.controlled(f"variant-{key}", current(), store))
    return current()
