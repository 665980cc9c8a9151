"""What the pages that draft cases share: the writer, and the drafts that wait to be accepted."""

import streamlit as st

from components.shared import models, session, widgets
from schemalab.editing.workspace import Workspace
from schemalab.formats.case_rows import case_to_row
from schemalab.improve.drafting import Drafted, Drafting

_MOST_REMEMBERED = 1000
_SAME_MODEL = "Written by the sidebar's model"


def choose_writer(labelled: bool = True) -> None:
    selection = session.selection()
    chosen = selection.case_writer
    available = models.available() | ({chosen.label: chosen} if chosen else {})

    def store(label: str) -> None:
        selection.case_writer = available.get(label)

    st.selectbox(
        "Writer",
        [_SAME_MODEL, *available],
        label_visibility="visible" if labelled else "collapsed",
        width=270,
        **widgets.controlled("case-writer", chosen.label if chosen else _SAME_MODEL, store),
    )


def prepare(variant: str, tools: list[str], per_tool: int = 3, with_no_call: bool = True) -> Drafting:
    workspace, selection = session.workspace(), session.selection()
    workspace.typed.require_parsed()
    writer = models.endpoint_of(selection.case_writer) if selection.case_writer else models.chosen()
    seen = frozenset(selection.drafted_before)
    return Drafting(workspace.experiment, variant, writer, tools, per_tool, seen, with_no_call=with_no_call)


def take_in(variant: str, drafted: Drafted, workspace: Workspace) -> None:
    """Drafts that were waiting already stay, with their corrections."""
    selection = workspace.selection
    rows = [{"accept": not draft.doubt, **case_to_row(draft.case), "doubt": draft.doubt} for draft in drafted.drafts]
    selection.drafted_cases, selection.drafted_for = [*selection.drafted_cases, *rows], variant
    keys = [*selection.drafted_before, *(draft.case.loose_key for draft in drafted.drafts)]
    selection.drafted_before = keys[-_MOST_REMEMBERED:]
