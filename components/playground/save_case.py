"""Saving the prompt, a step or a whole path as a case, with what it is to expect in view and open to correction."""

from typing import Any

import streamlit as st

from components.playground import reply
from components.playground.sending import Shown
from components.shared import dialogs, expected_calls, session, show
from components.shared.prompt import case_position, current_case
from schemalab.editing import live_cases
from schemalab.editing.expecting import for_every_variant, ordered_steps, proposed_case, with_expectations
from schemalab.editing.selection import Slot
from schemalab.model.experiment import Case
from schemalab.model.history import result_from, result_text
from schemalab.runner.sides import Side
from schemalab.values import plural

_RESULT_FOR_A_STRAY = "OK"


def button(slot: Slot, shown: Shown) -> None:
    position = case_position()
    label, icon = ("Save as a case", ":material/add:") if position is None else ("Edit the case", ":material/edit:")
    if st.button(label, key=f"case-{slot}", icon=icon, type="tertiary") and (case := current_case()):
        if position is None:
            side, selection = reply.on_show(slot, shown[slot]), session.selection()
            first = side.all_steps[:1] if side and side.case.key == case.key else []
            answer = next((step.reply for step in first if step.verdict.outcome not in live_cases.NEVER_MEANT), None)
            asked = case.replace(expect=None, expect_for=None)
            case = proposed_case(session.workspace().experiment, asked, selection.expected, answer)
        _prompt_dialog(case, position, shown[slot], shown)


def conversation_buttons(side: Side, slot: Slot, shown: Shown) -> None:
    """Once a conversation has gone past its first reply."""
    if side.all_steps and len(live_cases.reply_numbers(side.all_steps)) > 1:
        if st.button("Save a step", key=f"step-{slot}", type="tertiary", help="From here, the next call should be…"):
            _step_dialog(side, shown[slot], shown)
        if st.button("Save the path", key=f"path-{slot}", type="tertiary", help="These calls, in this order"):
            _path_dialog(side, shown[slot], shown)


@dialogs.dialog("What should this prompt lead to?", "medium")
def _prompt_dialog(start: Case, position: int | None, variant: str, shown: Shown) -> None:
    _form(start, position, variant, shown)


@dialogs.dialog("From here, the next call should be…", "medium")
def _step_dialog(side: Side, variant: str, shown: Shown) -> None:
    steps = side.all_steps
    numbers = live_cases.reply_numbers(steps)
    telling = [number for number in numbers[1:] if number > len(steps) or steps[number - 1].reply.calls]
    number = st.segmented_control("At step", numbers, default=(telling or numbers)[-1], required=True)
    _proposal(live_cases.case_at(side.case, steps, number), variant, shown)


@dialogs.dialog("Which calls should it make, in order?", "medium")
def _path_dialog(side: Side, variant: str, shown: Shown) -> None:
    _proposal(live_cases.whole_path(side.case, side.all_steps), variant, shown)


def _proposal(case: Case, variant: str, shown: Shown) -> None:
    experiment = session.workspace().experiment
    case, position = for_every_variant(experiment, case), experiment.find_case(case.key, session.selection().case)
    if position is not None:
        show.caption(f"This is case {position + 1}. Saving replaces what it expects.")
        case = live_cases.saved_over(experiment.cases[position], case)
    _form(case, position, variant, shown)


def _form(start: Case, position: int | None, variant: str, shown: Shown) -> None:
    workspace = session.workspace()
    names = list(workspace.experiment.variants)
    if start.history:
        show.part("reply.history_view", start.history)
    if start.prompt:
        show.text(f"“{start.prompt}”", "strong")
    with st.container(horizontal=True):
        has_steps = bool(ordered_steps(start.expect_for.get(variant, start.expect)))
        in_order = st.toggle("Several steps, in order", has_steps, key=f"in-order-{start.key}")
        differs = len(names) > 1 and st.toggle("Variants expect different calls", bool(start.expect_for))
    if differs:
        own = {name: _expectation(start, name, [name], in_order) for name in names}
        case = with_expectations(start, own, next((name for name in names if name not in start.expect_for), variant))
    else:
        case = start.replace(expect=_expectation(start, variant, names, in_order), expect_for=None)
    if position is None and (case.expect, case.expect_for) != (start.expect, start.expect_for):
        case = case.replace(tags=None)  # corrected, so no longer the model's label
    case = _results(_never(case), variant, shown)
    _verdicts(case, shown)
    if st.button("Save the case", type="primary"):
        place = workspace.save_case(case, position)
        workspace.selection.expected = None
        show.flash(f"Saved case {place + 1}. Compare runs all the cases.", "good")
        dialogs.close()


def _expectation(start: Case, variant: str, applies_to: list[str], in_order: bool) -> Any:
    experiment, expect = session.workspace().experiment, start.expect_for.get(variant, start.expect)
    tools = [tool.name for name in applies_to for tool in experiment.variant(name).registered]
    if len(applies_to) < len(experiment.variants):
        show.caption(variant)
    if in_order:
        return expected_calls.steps_in_order(expect, tools, f"{start.key}-{applies_to}")
    return expected_calls.next_call(ordered_steps(expect)[:1] or expect, tools, f"{start.key}-{applies_to}")


def _never(case: Case) -> Case:
    """Those with arguments are kept as they are: the Cases page edits them."""
    named, detailed = ([call for call in case.never if isinstance(call, kind)] for kind in (str, dict))
    options = list(dict.fromkeys([*session.workspace().experiment.tool_names, *named]))
    chosen = st.multiselect("Never call", options, named, key=f"never-{case.key}", placeholder="Nothing is forbidden")
    return case if chosen == named else case.replace(never=[*chosen, *detailed] or None)


def _called_on_show(case: Case, shown: Shown) -> list[str]:
    sides = ((reply.on_show(slot, variant), variant) for slot, variant in shown.items())
    steps = (step for side, variant in sides if side and reply.graded(side, case, variant) for step in side.all_steps)
    return [check.name for step in steps for check in step.verdict.calls if check.offered]


def _results(case: Case, variant: str, shown: Shown) -> Case:
    if not case.needs_loop(variant):
        return case
    offer, results = session.workspace().experiment.offer(variant), dict[str, Any](case.results)
    expected = [call.tool for calls in case.expected(variant) or () for call in calls]
    forbidden = [call.tool for call in case.forbidden if not call.args]
    called = _called_on_show(case, shown)
    strays = [tool for tool in called if tool not in (*expected, *forbidden) and not offer.is_risky(tool)]
    tools = dict.fromkeys([*expected, *results, *strays])
    is_lacking = not all(map(offer.with_results(case.results).has_result, tools))
    with st.expander("What the tools give back in this case", is_lacking, type="compact"):
        for tool in tools:
            rules = case.results.get(tool, [])
            if any(rule.model_fields_set != {"result"} for rule in rules):
                show.caption(f"{tool}: {plural(len(rules), 'rule')}, kept as they are.")
                continue
            show.caption(tool)
            before = result_text(rules[0].result) if rules else ""
            # Without a result, a model that strays there again would end in an error instead of failing.
            proposed = before or (_RESULT_FOR_A_STRAY if tool in strays and not offer.has_result(tool) else "")
            usual = "As the runtime says" if offer.has_result(tool) else "Nothing, so the loop stops here"
            text = st.text_input(
                "Result",
                proposed,
                key=f"result-{case.key}-{tool}-{tool in strays}",
                placeholder=usual,
                label_visibility="collapsed",
            )
            if text != before:
                results[tool] = text and [{"result": result_from(text)}]
    return case.replace(results={tool: rules for tool, rules in results.items() if rules} or None)


def _verdicts(case: Case, shown: Shown) -> None:
    for slot, variant in shown.items():
        side = reply.on_show(slot, variant)
        if trial := side and reply.graded(side, case, variant):
            show.part("reply.regraded", f"{variant} on {trial.model}", trial.verdict)
        else:
            show.caption(f"{variant} will expect {case.describe(variant)}.")
