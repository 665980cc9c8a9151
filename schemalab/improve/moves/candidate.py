"""A change that has yet to be measured."""

import copy
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from schemalab.improve.changes import Change, steps_between
from schemalab.improve.evidence import Evidence
from schemalab.model.tool import Tool
from schemalab.providers.profiles import Profile
from schemalab.schema.walk import required_of
from schemalab.values import JsonObject


@dataclass(frozen=True)
class Situation:
    evidence: dict[str, Evidence]
    profile: Profile
    may_break_contract: bool = False
    rewrites: Mapping[str, JsonObject] | None = None
    """By tool: the descriptions that a writer came up with."""
    conversations: frozenset[int] = frozenset()
    """The cases with a history, which an example cannot show."""


@dataclass(frozen=True)
class Candidate:
    change: Change
    move: str
    promise: float
    """The failures that it is aimed at, weighted by how often such a move helps."""
    rivals: frozenset[str] = frozenset()
    """Other tools, or no call, whose cases it may win or lose."""
    quotes: frozenset[int] = frozenset()
    """Working cases that it holds as examples. Passing those is no merit."""
    is_precaution: bool = False
    """It is aimed at a mistake too rare for a tool's few cases to show, so it need only do no harm."""
    limits: frozenset[str] = frozenset()
    """The parameters whose values it limits, if that is all it does. It then goes well with any other change."""

    def competes_with(self, other: "Candidate") -> bool:
        """Whether they must be measured together before both are kept."""
        overlaps = self.limits & other.limits or not (self.limits or other.limits)
        return self.change.tool == other.change.tool and bool(overlaps)


def proposal(before: Tool, after: Tool, title: str, reason: str, **fields: Any) -> Change:
    return Change(tool=before.name, title=title, reason=reason, steps=steps_between(before, after), **fields)


def with_schema(tool: Tool, edit: Callable[[JsonObject], object]) -> Tool:
    schema = copy.deepcopy(tool.schema)
    edit(schema)
    return replace(tool, schema=schema)


def with_parameters(tool: Tool, changed: Mapping[str, JsonObject]) -> Tool:
    """Each gets these keywords."""
    return with_schema(tool, lambda schema: [schema["properties"][name].update(changed[name]) for name in changed])


def editable(tool: Tool) -> dict[str, JsonObject]:
    return {name: node for name, node in tool.parameters.items() if isinstance(node, dict)}


def in_writing_order(arguments: JsonObject, tool: Tool) -> JsonObject:
    """In the order that a grammar asks for, so that an example does not lead the model past a parameter."""
    required = required_of(tool.schema)
    names = sorted([*tool.parameters, *arguments], key=lambda name: name not in required)
    return {name: arguments[name] for name in names if name in arguments}


def failures_about(evidence: Evidence, parameters: Iterable[str]) -> int:
    return len({mistake.label.case for name in parameters for mistake in evidence.mistakes.get(name, ())})
