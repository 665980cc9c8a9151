"""Widgets that show the workspace's values and write their changes back to it."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st

from components.shared import session, show
from components.shared.tab import Rows


def key(name: str) -> str:
    """For a widget that shows the workspace's content, and must start again when that is replaced."""
    return f"{name}-{session.workspace().generation}"


def controlled(name: str, value: object, store: Callable[[Any], object]) -> dict[str, Any]:
    """Options for a widget that always shows `value`, and hands a change to `store`."""
    own = key(name)
    if own not in st.session_state or st.session_state[own] != value:  # else it would cut into typing
        st.session_state[own] = value
    return {"key": own, "on_change": show.flashing_errors(lambda: store(st.session_state[own]))}


def selected(field: str, value: object) -> dict[str, Any]:
    """For one field of the selection."""
    return controlled(field, value, lambda chosen: setattr(session.selection(), field, chosen))


def bound(section: str | None, name: str) -> dict[str, Any]:
    """For one field of the experiment."""
    own = key(name)

    def store() -> None:
        workspace, value = session.workspace(), st.session_state[own]
        experiment = workspace.experiment
        if section:
            value = getattr(experiment, section).replace(
                **{name: round(value, 4) if isinstance(value, float) else value}
            )
        workspace.update(experiment.replace(**{section or name: value or None}))

    return {"key": own, "on_change": show.flashing_errors(store)}


def table(name: str, rows: Rows, blank: dict[str, Any], store: Callable[[Rows], object], **options: Any) -> None:
    """A table to edit. `blank` is a new row, and gives the columns their order and their types."""
    own, starts = key(name), session.editing().table_starts
    if own not in st.session_state or own not in starts:
        starts[own] = (rows or [blank], options)
    start, options = starts[own]  # with any other rows or options, the widget would forget its edits

    def changed() -> None:
        edits = st.session_state[own]
        kept = [row | edits["edited_rows"].get(n, {}) for n, row in enumerate(start) if n not in edits["deleted_rows"]]
        store([{column: row.get(column) or blank[column] for column in blank} for row in kept + edits["added_rows"]])

    frame = pd.DataFrame(start, columns=list(blank))
    st.data_editor(frame, key=own, on_change=show.flashing_errors(changed), hide_index=True, placeholder="", **options)
