"""How a reply was judged."""

from collections import Counter
from typing import Literal, get_args

from pydantic import Field

from schemalab.model.note import Noted
from schemalab.model.record import Record
from schemalab.schema.validation import Problem

Outcome = Literal[
    "error",
    "forbidden_call",
    "truncated",
    "refused",
    "malformed_call",
    "empty_reply",
    "unknown_tool",
    "unwanted_call",
    "missing_call",
    "wrong_tool",
    "invalid_args",
    "broken_rule",
    "wrong_args",
    "pass",
    "ungraded",
]

OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)

NO_CALL, UNKNOWN, MALFORMED, CUT_OFF, EMPTY = "(no call)", "(unknown)", "(malformed)", "(cut off)", "(empty)"
_INSTEAD_OF_A_CALL = {"malformed_call": MALFORMED, "truncated": CUT_OFF, "empty_reply": EMPTY}

CallState = Literal["right", "wrong", "allowed", "unjudged"]


class CallCheck(Noted, frozen=True):
    name: str
    offered: bool
    malformed: str | None = None
    """Why the arguments are not a JSON object."""
    valid: bool | None = None
    """None when it could not be validated."""
    problems: list[Problem] = []
    broken_rules: list[str] = []
    fault: str | None = None
    """Why the schema or a rule could not be applied. That is not the model's doing."""

    @property
    def is_sound(self) -> bool:
        return bool(self.valid) and not self.broken_rules


class PathCall(Record, frozen=True):
    """One call of a trial, or the lack of one, and what the verdict made of it."""

    step: int
    """The number of its reply, from 1."""
    tool: str
    """Where there was no call, what came instead, such as "(no call)"."""
    state: CallState
    expected: str = NO_CALL
    """The tool that was due, for a call that is right or wrong."""
    flaw: str | None = None
    """(unknown) or (malformed)."""
    valid: bool | None = None
    """None unless it is a finished call to an offered tool."""

    @classmethod
    def of(cls, check: CallCheck, step: int, state: CallState, expected: str = NO_CALL) -> "PathCall":
        flaw = UNKNOWN if not check.offered else MALFORMED if check.malformed else None
        valid = bool(check.valid) if check.offered else None
        return cls(step=step, tool=check.name, state=state, expected=expected, flaw=flaw, valid=valid)

    @classmethod
    def lacking(cls, outcome: Outcome, step: int, expected: str) -> "PathCall":
        state: CallState = "right" if outcome == "pass" else "wrong"
        return cls(step=step, tool=_INSTEAD_OF_A_CALL.get(outcome, NO_CALL), state=state, expected=expected)

    @property
    def chosen(self) -> str:
        return self.flaw or self.tool


class Verdict(Noted, frozen=True):
    outcome: Outcome
    reason: str
    calls: list[CallCheck] = []
    expected: list[str] | None = None
    """The tools that were expected (of several alternatives, the closest). None when the prompt is no case."""
    checks_values: bool = False
    """Whether the case says anything about arguments."""
    wrong_arguments: list[tuple[str, str]] = []
    """The tool and argument of each value that is not the expected one."""
    scope: Literal["first_reply", "whole_loop", "never_only"] = Field(
        default="first_reply", exclude_if=lambda scope: scope == "first_reply"
    )
    """What the outcome is about. `calls` is always the first reply's."""
    path: list[PathCall] = Field(default_factory=list, exclude_if=lambda path: not path)
    """Every call of the loop. Left empty where the first reply says it all."""

    @property
    def is_scored(self) -> bool:
        return self.expected is not None and self.outcome != "error"

    @property
    def fails_unscored(self) -> bool:
        """Nothing was expected, so it enters no pass rate, yet no expectation could have made it right."""
        return self.expected is None and self.outcome not in ("error", "ungraded")

    @property
    def right_tools(self) -> bool:
        if self.scope != "first_reply":
            return all(call.tool == call.expected for call in self.path if call.state == "wrong")
        return self.expected is not None and sorted(call.name for call in self.calls) == sorted(self.expected)

    @property
    def choices(self) -> list[PathCall]:
        """The calls that were held against an expectation."""
        return [call for call in self.path or self.first_calls() if call.state in ("right", "wrong")]

    def first_calls(self) -> list[PathCall]:
        """The first reply as a path. With several calls, those that match pair up first."""
        if not self.is_scored:
            return [PathCall.of(check, 1, "unjudged") for check in self.calls]
        chosen = [PathCall.of(check, 1, "wrong").chosen for check in self.calls]
        matched = Counter(self.expected) & Counter(chosen)
        unmet = list((Counter(self.expected) - matched).elements())
        path = []
        for check, name in zip(self.calls, chosen, strict=True):
            if matched[name]:
                matched[name] -= 1
                path.append(PathCall.of(check, 1, "wrong" if self._faults(check) else "right", name))
            else:
                path.append(PathCall.of(check, 1, "wrong", unmet.pop(0) if unmet else NO_CALL))
        outcome = "missing_call" if path else self.outcome
        return path + [PathCall.lacking(outcome, 1, name) for name in unmet or ([] if path else [NO_CALL])]

    def _faults(self, check: CallCheck) -> bool:
        has_wrong_value = any(tool == check.name for tool, _ in self.wrong_arguments)
        is_unusable = self.outcome in ("truncated", "malformed_call")
        return not check.is_sound or has_wrong_value or is_unusable
