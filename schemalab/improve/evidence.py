"""What the working cases say about each tool: what they expect of it, and how the model got that wrong."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from schemalab.grading.matching import ABSENT, matches
from schemalab.improve.diagnosis import calls_at_fault
from schemalab.model.expectation import as_matcher
from schemalab.model.experiment import Case, Offer
from schemalab.model.run import Trial
from schemalab.model.tool import Tool
from schemalab.model.verdict import NO_CALL
from schemalab.summary.confusion import pairs_of
from schemalab.values import JsonObject


@dataclass(frozen=True)
class Label:
    """One expected call."""

    case: int
    prompt: str
    """All that was said before it."""
    args: JsonObject
    opens: bool
    """It is the first call after a lone prompt. An example can show no other."""


@dataclass(frozen=True)
class Mistake:
    label: Label
    given: Any
    """ABSENT if it was left out."""


@dataclass
class Evidence:
    tool: Tool
    labels: list[Label] = field(default_factory=list)
    failing: dict[int, Trial] = field(default_factory=dict)
    """Of the cases that expect it."""
    mistakes: dict[str, list[Mistake]] = field(default_factory=lambda: defaultdict(list))
    """By parameter."""
    lost_to: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    """The cases that expect it, by what was chosen instead, which may be no call."""
    attracted: dict[int, Trial] = field(default_factory=dict)
    """The cases in which it was called and not expected."""

    @property
    def rivals(self) -> frozenset[str]:
        """The tools, or no call, that it is confused with either way."""
        robbed = (name for trial in self.attracted.values() for name in trial.verdict.expected or [NO_CALL])
        return frozenset([*self.lost_to, *robbed])

    @property
    def prompts(self) -> list[str]:
        return list(dict.fromkeys(label.prompt for label in self.labels))

    @property
    def free_values(self) -> list[Any]:
        """Those that are not from a fixed set. They differ from one request to the next."""
        nodes = self.tool.parameters.items()
        names = [name for name, node in nodes if isinstance(node, dict) and "enum" not in node]
        return [value for name in names for value in self.values_of(name)]

    def values_of(self, parameter: str) -> list[Any]:
        """Every value that some case accepts."""
        return [value for label in self.labels for value in accepted_values(label.args.get(parameter, ABSENT))]

    def was_invented(self, parameter: str, mistake: Mistake) -> bool:
        expected, node = mistake.label.args.get(parameter, ABSENT), self.tool.parameters.get(parameter)
        return mistake.given is not ABSENT and (expected is ABSENT or matches(expected, ABSENT, node, self.tool.schema))


def gather(
    offer: Offer, variant: str, cases: Mapping[int, Case], trials: Mapping[int, list[Trial]]
) -> dict[str, Evidence]:
    found = {tool.name: Evidence(tool) for tool in offer.tools}
    for index, case in cases.items():
        labels = [
            (call.tool, Label(index, case.text, call.args, not case.history and call.step in (None, 1)))
            for calls in case.expected(variant) or ()
            for call in calls
        ]
        for tool, label in labels:
            if tool in found:
                found[tool].labels.append(label)
        if trial := next((trial for trial in trials[index] if trial.verdict.outcome != "pass"), None):
            _add_failure(found, index, trial, dict(reversed(labels)))
    return found


def _add_failure(found: dict[str, Evidence], index: int, trial: Trial, labels: dict[str, Label]) -> None:
    verdict = trial.verdict
    for expected, chosen in pairs_of(verdict):
        if expected in found:
            found[expected].failing[index] = trial
        if expected in found and chosen != expected:
            found[expected].lost_to[chosen if chosen in found else NO_CALL].append(index)
        if chosen in found and chosen != expected:
            found[chosen].attracted[index] = trial
    calls = {call.name: call.input or {} for call, _ in calls_at_fault(trial)}
    for tool, parameter in faulty_arguments(trial):
        if tool in found and tool in labels and parameter in found[tool].tool.parameters:
            found[tool].mistakes[parameter].append(Mistake(labels[tool], calls.get(tool, {}).get(parameter, ABSENT)))


def faulty_arguments(trial: Trial) -> list[tuple[str, str]]:
    """The tool and parameter of each that is invalid or wrong."""
    invalid = [
        (call.name, str(problem.path[0]))
        for _, call in calls_at_fault(trial)
        for problem in call.problems
        if problem.path
    ]
    return list(dict.fromkeys([*invalid, *trial.verdict.wrong_arguments]))


def accepted_values(expected: Any) -> Iterator[Any]:
    match as_matcher(expected):
        case ("$one_of", options):
            yield from (value for option in options for value in accepted_values(option))
        case ("$optional", inner):
            yield from accepted_values(inner)
        case ("$exact" | "$any_order", value):
            yield value
        case None if expected is not ABSENT:
            yield expected
