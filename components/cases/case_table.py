"""The cases as a table to edit."""

from contextlib import suppress
from typing import Any

import streamlit as st

from components.shared import session, show, widgets
from components.shared.tab import Rows
from schemalab.editing.expecting import for_every_variant
from schemalab.editing.typed import CASE_TABLE
from schemalab.errors import InputError
from schemalab.formats.case_rows import COLUMNS, CONVERSATION_COLUMNS, NO_CALL, SEVERAL, case_to_row, cases_from_rows
from schemalab.model.expectation import describe_expectation
from schemalab.model.experiment import Case
from schemalab.values import shorten

BLANK_ROW = dict.fromkeys([*COLUMNS, *CONVERSATION_COLUMNS], "")
_BEFORE = "before"
_EDITED_ELSEWHERE = "Pick the case in the Playground to change this."


def column_config(rows: list[dict[str, Any]]) -> dict[str, Any]:
    variants = session.workspace().experiment.variants.values()
    names = [
        NO_CALL,
        *(tool.name for variant in variants for tool in variant.registered),
        *(row["tool"] for row in rows),
        SEVERAL,
    ]
    column = st.column_config
    arguments_help = (
        'As value=32, unit=celsius or as JSON. Arguments left out are free. {"$one_of": [a, b]} accepts either.'
    )
    return {
        "prompt": column.TextColumn("Prompt", width=330),
        "tool": column.SelectboxColumn("Expected tool", options=list(dict.fromkeys(filter(None, names))), width=150),
        "args": column.TextColumn("Expected arguments", help=arguments_help, width="medium"),
        "tags": column.TextColumn("Tags", help="Separated by commas.", width="small"),
        "id": column.TextColumn("Id", width=55),
        "expect_for": column.TextColumn(
            "For one variant", help="What to expect instead of a variant that differs.", width=125
        ),
        "never": column.TextColumn("Never", help="Tools that must not be called at any step.", width=110),
        "history": None,  # a hidden column still travels with its row
        "results": _shown_only("Own results", "results", rows),
        _BEFORE: _shown_only("History", _BEFORE, rows),
    }


def _shown_only(title: str, name: str, rows: Rows) -> Any:
    """Hidden while no case has any."""
    column = st.column_config.TextColumn(title, help=_EDITED_ELSEWHERE, width=200, disabled=True)
    return column if any(row.get(name) for row in rows) else None


def _row(case: Case) -> dict[str, str]:
    turns = (turn.text or ", ".join(f"{call.tool}()" for call in turn.calls) for turn in case.history)
    return {_BEFORE: " → ".join(shorten(turn, 60) for turn in turns), **case_to_row(case)}


def draw() -> None:
    workspace = session.workspace()
    problem = workspace.typed.problem(CASE_TABLE)
    rows = problem.content if problem else [_row(case) for case in workspace.experiment.cases]
    height = 440 if len(rows) > 10 else "auto"
    widgets.table(
        "cases",
        rows,
        {_BEFORE: "", **BLANK_ROW},
        _store,
        column_config=column_config(rows),
        num_rows="dynamic",
        height=height,
    )
    if problem:
        show.error(f"{problem.message} What you typed is kept.")


def _store(rows: Rows) -> None:
    workspace = session.workspace()
    if len(rows) < len(workspace.experiment.cases):  # deleting rows can be undone
        with suppress(InputError):
            workspace.set_cases(_cases(rows))
            return
    with workspace.typing(CASE_TABLE, rows):
        workspace.update(workspace.experiment.replace(cases=_cases(rows) or None))


def _cases(rows: Rows) -> list[Case]:
    experiment = session.workspace().experiment
    rows = [{column: row[column] for column in BLANK_ROW} for row in rows]
    cases, known = cases_from_rows(rows, experiment.cases), {case.model_dump_json() for case in experiment.cases}
    for position, typed in enumerate(cases):
        if typed.model_dump_json() not in known:
            case = cases[position] = for_every_variant(experiment, typed)
            if case.model_dump_json() not in known:
                for name in case.expect_for.keys() - typed.expect_for.keys():
                    expected = describe_expectation(case.expected(name))
                    show.flash(f"{name} names things differently, so case {position + 1} expects {expected} of it.")
    return cases
