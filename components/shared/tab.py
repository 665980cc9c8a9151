"""What lasts only as long as a browser tab. Whatever must outlive it is in the workspace."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit.navigation.page import Page

from schemalab.editing.drafts import Draft
from schemalab.providers.endpoint import Endpoint
from schemalab.runner.sides import Side
from schemalab.storage.history import HistoryEntry

Rows = list[dict[str, Any]]


@dataclass
class Editing:
    """About the open experiment. It starts again when another is opened."""

    draft: Draft
    editors: dict[str, Callable[[object], None]] = field(default_factory=dict)
    """By widget key: what takes in an editor's text."""
    applied_texts: dict[str, str] = field(default_factory=dict)
    table_starts: dict[str, tuple[Rows, dict[str, Any]]] = field(default_factory=dict)
    """By widget key: the rows against which a table reports its edits, and its options."""
    job_errors: dict[str, str] = field(default_factory=dict)
    failed_sends: list[Side] = field(default_factory=list)
    wants_to_send: bool = False
    wants_tools_tab: bool = False
    """The Tools page is to open the selection's tab, whichever it shows now."""
    offers_undo: bool = False
    open_findings: set[str] = field(default_factory=set)
    bulk_ticks: int = 0


@dataclass
class Tab:
    editing: Editing | None = None
    pages: dict[str, Page] = field(default_factory=dict)
    page: str = ""
    wanted_page: str | None = None
    dialog: Callable[[], None] | None = None
    flashes: list[tuple[str, str]] = field(default_factory=list)
    remembered: dict[str, tuple[object, Any]] = field(default_factory=dict)
    typed_keys: dict[Endpoint, str] = field(default_factory=dict)
    """By server, so that a key does not follow a change of address."""
    model_problem: str | None = None
    """Why the sidebar names no usable model."""
    lesson: str | None = None
    """The one that the Examples page shows."""
    presented: dict[str, str] = field(default_factory=dict)
    """By lesson: the id of the draft that was on the stage when the presenter stepped out of it."""
    last_deleted: HistoryEntry | None = None
    visitor: str = field(default_factory=lambda: secrets.token_urlsafe(32))


def tab() -> Tab:
    if "tab" not in st.session_state:
        st.session_state["tab"] = Tab()
    current: Tab = st.session_state["tab"]
    return current
