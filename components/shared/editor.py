"""The Ace editor. Its text lives in the workspace, so it outlives the widget."""

from collections.abc import Callable, Iterable

import streamlit as st
from streamlit_ace import st_ace

from components.shared import session, widgets
from schemalab.text import looks_like_json

_MOST_MARKS = 300


def take_edits(name: str, apply: Callable[[str], None]) -> str:
    """Apply what has been typed, before anything that depends on it is drawn. Returns the editor's key."""
    key = widgets.key(f"editor-{name}")
    applied = session.editing().applied_texts

    def apply_if_new(text: object) -> None:
        # An editor that was replaced, or has not changed, must not undo a change made elsewhere.
        if isinstance(text, str) and key == widgets.key(f"editor-{name}") and applied.get(key) != text:
            applied[key] = text
            apply(text)

    session.editing().editors[key] = apply_if_new
    apply_if_new(st.session_state.get(key))
    return key


def draw(
    key: str,
    text: str,
    marks: Iterable[tuple[int, str, str]],
    height: int,
    read_only: bool = False,
    font_size: int = 13,
) -> None:
    """Each mark is a line, a severity and a message."""
    session.editing().applied_texts[key] = text
    annotations = [
        {"row": line - 1, "column": 0, "type": severity, "text": message} for line, severity, message in marks
    ]
    st_ace(
        text,
        language="json" if looks_like_json(text) else "yaml",
        theme="tomorrow_night" if st.context.theme.type == "dark" else "chrome",
        height=height,
        placeholder="Type or paste tools here, as JSON, YAML or Python.",
        font_size=font_size,
        tab_size=2,
        wrap=True,
        readonly=read_only,
        annotations=sorted(annotations, key=lambda mark: mark["type"] != "error")[:_MOST_MARKS],
        auto_update=True,
        key=key,
    )
