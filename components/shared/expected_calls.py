"""Fields in which to say what a case expects."""

from collections.abc import Sequence
from itertools import count
from typing import Any

import streamlit as st

from schemalab.editing.expecting import ordered_steps
from schemalab.errors import InputError
from schemalab.formats.case_rows import NO_CALL, SEVERAL, case_from_row, case_to_row
from schemalab.model.experiment import Case

_ANY_PROMPT = "Hello"


def next_call(expect: Any, tools: Sequence[str], key: str, label: str = "Tool", is_step: bool = False) -> Any:
    """One tool with its arguments. What was not touched comes back exactly as it was."""
    row = case_to_row(Case.parse({"prompt": _ANY_PROMPT, "expect": expect}))
    options = list(dict.fromkeys(filter(None, [not is_step and NO_CALL, *tools, row["tool"], not is_step and SEVERAL])))
    with st.container(horizontal=True, wrap=False):
        index = options.index(row["tool"]) if row["tool"] else None
        blank = "No further step" if is_step else "Not graded"
        tool = st.selectbox(label, options, index, key=f"expect-tool-{key}", placeholder=blank, width=220) or ""
        args = st.text_input(
            "Arguments",
            row["args"] if tool == row["tool"] else "",
            key=f"expect-args-{key}-{tool}",
            placeholder="Any. Or write city=Lima, days=3",
            disabled=tool in ("", NO_CALL),
        )
    is_unchanged = (tool, args) == (row["tool"], row["args"])
    return expect if is_unchanged else case_from_row({"prompt": _ANY_PROMPT, "tool": tool, "args": args}).expect


def steps_in_order(expect: Any, tools: Sequence[str], key: str) -> Any:
    """A row for each step, and a blank one for the next."""
    given = ordered_steps(expect) or (expect if isinstance(expect, list) else [])
    steps: list[Any] = []
    for number in count(1):
        start = given[number - 1 : number]
        with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
            step = next_call(start or None, tools, f"{key}-{number}", f"Step {number}", is_step=True)
            is_dropped = st.checkbox("Leave out", key=f"drop-{key}-{number}", disabled=not step)
        if not step and not start:
            break
        steps += step if step and not is_dropped else []
    if not steps:
        raise InputError("Choose the tool of at least one step.")
    return {"$in_order": steps}
