"""A verdict as rungs to read at a glance. "Valid" and "right" are different rungs on purpose."""

from dataclasses import dataclass
from typing import Literal

from schemalab.model.verdict import Verdict

State = Literal["yes", "no", "unchecked"]


@dataclass(frozen=True)
class Rung:
    label: str
    state: State
    is_about_meaning: bool = False
    """Whether it says "right" rather than merely "valid"."""


def ladder(verdict: Verdict) -> list[Rung]:
    if verdict.outcome == "error" or verdict.scope != "first_reply":
        return []
    calls, outcome = verdict.calls, verdict.outcome
    if outcome == "empty_reply":
        return [Rung("Answered", "no"), Rung("Right choice", "unchecked", True)]
    usable = outcome not in ("malformed_call", "truncated")
    if not calls and usable:
        if verdict.expected is None:
            return [Rung("No call", "unchecked"), Rung("Right choice", "unchecked", True)]
        state = _state(outcome == "pass")
        return [Rung("No call" if outcome == "pass" else "Called a tool", state), Rung("Right choice", state, True)]
    validity = [call.valid for call in calls]
    valid = False if False in validity else True if calls and all(validity) else None
    graded = verdict.expected is not None and usable
    values = outcome == "pass" if verdict.checks_values and outcome in ("pass", "wrong_args") else None
    return [
        Rung("Called a tool", _state(bool(calls))),
        Rung("Offered", _state(all(call.offered for call in calls) if calls else None)),
        Rung("Well-formed", _state(usable if calls or outcome == "malformed_call" else None)),
        Rung("Valid", _state(valid if outcome != "truncated" else None)),
        *([Rung("Rules", "no")] if any(call.broken_rules for call in calls) else []),
        Rung("Right tool", _state(verdict.right_tools if graded else None), True),
        Rung("Right values", _state(values), True),
    ]


def _state(holds: bool | None) -> State:
    return "unchecked" if holds is None else "yes" if holds else "no"
