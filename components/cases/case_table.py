"""The cases as a table to edit."""

from typing import Any

import pandas as pd
import streamlit as st

from components.shared import session, show
from schemalab.editing.workspace import CASE_TABLE
from schemalab.errors import InputError
from schemalab.formats.case_rows import COLUMNS, NO_CALL, SEVERAL, case_to_row, cases_from_rows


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
        "prompt": column.TextColumn("Prompt", width="large"),
        "tool": column.SelectboxColumn("Expected tool", options=list(dict.fromkeys(filter(None, names))), width=170),
        "args": column.TextColumn("Expected arguments", help=arguments_help, width="medium"),
        "tags": column.TextColumn("Tags", help="Separated by commas.", width="small"),
        "id": column.TextColumn("Id", width="small"),
        "expect_for": column.TextColumn(
            "For one variant", help="What to expect instead of a variant that differs.", width="small"
        ),
    }


def draw() -> None:
    workspace = session.workspace()
    key = session.widget_key("cases")
    if key not in st.session_state or st.session_state.get("case_rows", (None,))[0] != key:
        # The widget reports edits against the rows that it started with, so those must not move under it.
        unparsed = workspace.unparsed.get(CASE_TABLE)
        start = unparsed["content"] if unparsed else [case_to_row(case) for case in workspace.experiment.cases]
        st.session_state["case_rows"] = (key, start, start)
    _, start, last = st.session_state["case_rows"]
    edited: pd.DataFrame = st.data_editor(
        pd.DataFrame(start, columns=COLUMNS, dtype="string"),
        column_config=column_config(start),
        num_rows="dynamic",
        hide_index=True,
        height=min(35 * len(start) + 110, 460),
        placeholder="",
        key=key,
    )
    rows = edited.fillna("").to_dict("records")
    if rows != last:
        st.session_state["case_rows"] = (key, start, rows)
        try:
            cases = cases_from_rows(rows, workspace.experiment.cases)
            workspace.settle(CASE_TABLE)
            if len(rows) < len(last):  # deleting rows can be undone
                workspace.replace(workspace.experiment.replace(cases=cases or None))
                st.rerun()
            workspace.update(workspace.experiment.replace(cases=cases or None))
        except InputError as error:
            workspace.keep_unparsed(CASE_TABLE, "The table on the Cases page", error, rows)
    if problem := workspace.unparsed.get(CASE_TABLE):
        show.error(f"{problem['message']} What you typed is kept.")
