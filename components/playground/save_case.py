"""Saving the prompt as a case, with what it is to expect in view and open to correction."""

from typing import Any

import streamlit as st

from components.playground import reply
from components.playground.sending import Shown
from components.shared import dialogs, session, show
from components.shared.prompt import case_position, current_case
from schemalab.editing.expecting import proposed_case, with_expectations
from schemalab.editing.selection import Slot
from schemalab.formats.case_rows import NO_CALL, SEVERAL, case_from_row, case_to_row
from schemalab.model.expectation import describe_expectation
from schemalab.model.experiment import Case

_NEVER_MEANT = ("error", "truncated", "refused", "empty_reply", "malformed_call", "unknown_tool")


def button(slot: Slot, shown: Shown) -> None:
    position = case_position()
    label, icon = ("Save as a case", ":material/add:") if position is None else ("Edit the case", ":material/edit:")
    if st.button(label, key=f"case-{slot}", icon=icon, type="tertiary") and (case := current_case()):
        if position is None:
            side = reply.on_show(slot, shown[slot])
            is_usable = side and side.case.key == case.key and side.trial.verdict.outcome not in _NEVER_MEANT
            answer = side.trial.reply if side and is_usable else None
            case = proposed_case(session.workspace().experiment, case.prompt, session.selection().expected, answer)
        _dialog(case, position, shown[slot], shown)


@dialogs.dialog("What should this prompt lead to?", "medium")
def _dialog(start: Case, position: int | None, variant: str, shown: Shown) -> None:
    workspace = session.workspace()
    names = list(workspace.experiment.variants)
    show.text(f"“{start.prompt}”", "strong")
    if len(names) > 1 and st.toggle("Variants expect different calls", bool(start.expect_for)):
        own = {name: _expectation(start, name, [name]) for name in names}
        case = with_expectations(start, own, next((name for name in names if name not in start.expect_for), variant))
    else:
        case = start.replace(expect=_expectation(start, variant, names), expect_for=None)
    if position is None and case != start:
        case = case.replace(tags=None)  # corrected, so no longer the model's label
    _verdicts(case, shown)
    if st.button("Save the case", type="primary"):
        workspace.require_parsed_cases()
        cases = workspace.experiment.cases
        place = len(cases) if position is None else position
        workspace.set_cases([*cases[:place], case, *cases[place + 1 :]])
        workspace.selection.expected = None
        show.flash(f"Saved case {place + 1}. Compare runs all the cases.", "good")
        dialogs.close()


def _expectation(start: Case, variant: str, applies_to: list[str]) -> Any:
    experiment, expect = session.workspace().experiment, start.expect_for.get(variant, start.expect)
    row = case_to_row(Case.parse({"prompt": start.prompt, "expect": expect}))
    tools = (tool.name for name in applies_to for tool in experiment.variant(name).registered)
    options = list(dict.fromkeys([NO_CALL, *tools, *filter(None, [row["tool"]]), SEVERAL]))
    key = f"{start.key}-{applies_to}"
    if len(applies_to) < len(experiment.variants):
        show.caption(variant)
    with st.container(horizontal=True, wrap=False):
        index = options.index(row["tool"]) if row["tool"] else None
        tool = st.selectbox("Tool", options, index, key=f"expect-tool-{key}", placeholder="Not graded", width=220) or ""
        args = st.text_input(
            "Arguments",
            row["args"] if tool == row["tool"] else "",
            key=f"expect-args-{key}-{tool}",
            placeholder="Any. Or write city=Lima, days=3",
            disabled=tool in ("", NO_CALL),
        )
    is_unchanged = (tool, args) == (row["tool"], row["args"])
    return expect if is_unchanged else case_from_row({"prompt": start.prompt, "tool": tool, "args": args}).expect


def _verdicts(case: Case, shown: Shown) -> None:
    for slot, variant in shown.items():
        side, expected = reply.on_show(slot, variant), case.expected(variant)
        trial = side.graded_by(expected) if side and side.case.key == case.key else None
        if trial:
            show.part("reply.regraded", f"{variant} on {trial.model}", trial.verdict)
        else:
            show.caption(f"{variant} will expect {describe_expectation(expected)}.")
