"""How a reply was judged."""

from typing import Literal, get_args

from schemalab.model.note import Noted
from schemalab.schema.validation import Problem

Outcome = Literal[
    "error",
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

    @property
    def is_scored(self) -> bool:
        return self.expected is not None and self.outcome != "error"

    @property
    def fails_unscored(self) -> bool:
        """Nothing was expected, so it enters no pass rate, yet no expectation could have made it right."""
        return self.expected is None and self.outcome not in ("error", "ungraded")

    @property
    def right_tools(self) -> bool:
        return self.expected is not None and sorted(call.name for call in self.calls) == sorted(self.expected)
