"""Moves that change the schema and not its words. None lets in a call that the tool did not accept before."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import mean
from typing import Any

from schemalab.grading.matching import ABSENT, matches, same_json
from schemalab.improve.changes import Change
from schemalab.improve.evidence import Evidence, accepted_values
from schemalab.improve.moves.candidate import Candidate, Situation, editable, failures_about, proposal, with_schema
from schemalab.lint.case_checks import valid_values
from schemalab.model.tool import Tool
from schemalab.schema.sandbox import UncheckableError
from schemalab.schema.validation import validate
from schemalab.schema.walk import description_of, has_fixed_values, listed, required_of
from schemalab.values import JsonObject, listing, plural

_SAYS_OPTIONAL = re.compile(
    r"optional|omit|if (?:not |any|known|given|provided|specified)|leave|default|可选|選填|可省略", re.I
)


def require(evidence: Evidence, situation: Situation) -> Iterator[Candidate]:
    """A model that has to give a value leaves none out. The default is its way out of inventing one."""
    tool, possible = evidence.tool, requirable(evidence)
    failing = [
        name
        for name in possible
        if any(each.given is ABSENT or evidence.was_invented(name, each) for each in evidence.mistakes.get(name, ()))
    ]
    # A grammar asks for required ones first. Those in front go along, or their values would land in a later one.
    keeps_order = failing and not situation.profile.drops_keywords
    likeliest = possible[: possible.index(failing[-1]) + 1] if keeps_order else failing
    choices = [(likeliest, 1.0), (possible, 0.45), (failing, 0.45), *(([name], 0.4) for name in failing)]
    weights: dict[tuple[str, ...], float] = {}
    for names, weight in choices if failing else [(possible, 0.3)]:
        weights.setdefault(tuple(names), weight)
    for chosen in filter(None, weights):
        count = failures_about(evidence, chosen if failing else evidence.mistakes)
        yield Candidate(_requirement(tool, chosen, count), "require", weights[chosen] * count)


def require_free_text(evidence: Evidence, situation: Situation) -> Iterator[Candidate]:
    """Made to choose from a fixed set, some models pick anything. So those stay optional, behind the others."""
    tool, possible = evidence.tool, requirable(evidence)
    names = [name for name in possible if not has_fixed_values(tool.parameters[name])]
    if names and names != possible:
        count = failures_about(evidence, possible)
        yield Candidate(_requirement(tool, names, count), "require free text", 0.8 * count)


def _requirement(tool: Tool, names: Sequence[str], failures: int) -> Change:
    title = f"require {listing(names)}"
    return proposal(tool, requiring(tool, names), title, reason_to_require(failures), contract="narrower")


def reason_to_require(failures: int) -> str:
    return f"Values were left out, invented or wrong in {plural(failures, 'case')}. A default is the way out."


def requiring(tool: Tool, names: Sequence[str]) -> Tool:
    """A grammar asks for required ones in the order of `properties`. Those that it asked for first stay first."""
    earlier = required_of(tool.schema)

    def edit(schema: JsonObject) -> None:
        schema["required"] = [*earlier, *names]
        for node in (schema["properties"][name] for name in names):
            if "default" in node and listed(node, "enum"):
                node["enum"] = sorted(node["enum"], key=lambda value: not same_json(value, node["default"]))

    if not names:
        return tool
    return reordered(with_schema(tool, edit), sorted(tool.parameters, key=lambda name: name not in earlier))


def requirable(evidence: Evidence) -> list[str]:
    tool = evidence.tool
    return [name for name in editable(tool) if name not in required_of(tool.schema) and _can_require(evidence, name)]


def _can_require(evidence: Evidence, name: str) -> bool:
    """Not if a case passes only without it, or the description calls it optional and there is no default to give."""
    tool, node = evidence.tool, evidence.tool.parameters[name]
    expected = [label.args.get(name, ABSENT) for label in evidence.labels]
    optional = [each for each in expected if each is ABSENT or matches(each, ABSENT, node, tool.schema)]
    if "default" not in node:
        return not optional and not _SAYS_OPTIONAL.search(description_of(node))
    try:
        return name in valid_defaults(tool) and all(
            each is ABSENT or list(valid_values(each, tool, name)) for each in optional
        )
    except UncheckableError:
        return False


def valid_defaults(tool: Tool) -> JsonObject:
    defaults = {name: node["default"] for name, node in editable(tool).items() if "default" in node}
    try:
        faulty = {problem.path[0] for problem in validate(tool.schema, defaults) if problem.path}
    except UncheckableError:
        return {}
    return {name: value for name, value in defaults.items() if name not in faulty}


def order(evidence: Evidence, situation: Situation) -> Iterator[Candidate]:
    """A model writes one argument after another, and cannot go back for one that it has passed."""
    tool, nodes, count = evidence.tool, editable(evidence.tool), failures_about(evidence, evidence.mistakes)
    if situation.profile.drops_keywords or len(tool.parameters) < 2:  # such an engine sorts them again
        return
    names = authors_order(tool)
    # An optional one gets left out if the model passes it or stops before it, which is wanted for one that is invented.
    surplus = {
        name: sum(
            1 if evidence.was_invented(name, each) else -(each.given is ABSENT)
            for each in evidence.mistakes.get(name, ())
        )
        for name in names
    }
    orders = {
        "that are required first, in the order of that list": (names, 1.0),
        "that get invented first, and those that get left out last": (
            sorted(names, key=lambda name: -surplus[name]),
            0.8,
        ),
        "that get invented last": (sorted(names, key=lambda name: max(surplus[name], 0)), 0.75),
        "with a fixed set of values first": (sorted(names, key=lambda name: "enum" not in nodes.get(name, ())), 0.5),
        "in the order in which prompts state them": (
            sorted(names, key=lambda name: _usual_place(evidence, name)),
            0.45,
        ),
        "in alphabetical order": (sorted(names), 0.35),
        "in reverse": (names[::-1], 0.25),
    }
    for how, (ordered, weight) in orders.items():
        after = reordered(tool, ordered)
        reason = f"Arguments were wrong in {plural(count, 'case')}, and the model fills them in this order."
        yield Candidate(proposal(tool, after, f"put the parameters {how}", reason), "order", weight * count)


def authors_order(tool: Tool) -> list[str]:
    """Some serializers, such as Go's, sort `properties`. The order that reads well then survives only in `required`."""
    return [name for name in dict.fromkeys([*required_of(tool.schema), *tool.parameters]) if name in tool.parameters]


def reordered(tool: Tool, names: list[str]) -> Tool:
    return replace(tool, schema=tool.schema | {"properties": {name: tool.parameters[name] for name in names}})


def _usual_place(evidence: Evidence, name: str) -> float:
    def place(prompt: str, value: Any) -> int:
        return prompt.casefold().find(str(value).casefold().partition(",")[0])

    places = [
        found / len(label.prompt)
        for label in evidence.labels
        for value in accepted_values(label.args.get(name, ABSENT))
        if label.prompt and (found := place(label.prompt, value)) >= 0
    ]
    return mean(places) if places else 1


MOVES = (require, require_free_text, order)
