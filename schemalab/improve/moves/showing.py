"""Moves that show whole arguments in the schema's `examples`. The model reads them as the JSON that it is to write."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from schemalab.grading.matching import same_json
from schemalab.improve.evidence import Evidence
from schemalab.improve.moves.candidate import Candidate, Situation, editable, failures_about, in_writing_order, proposal
from schemalab.improve.moves.structure import authors_order, reordered, requirable, requiring, valid_defaults
from schemalab.lint.case_checks import plainest_arguments
from schemalab.model.tool import Tool
from schemalab.schema.sandbox import UncheckableError
from schemalab.schema.validation import validate
from schemalab.schema.walk import has_fixed_values
from schemalab.values import JsonObject, listing, plural, to_json

_MOST_EXAMPLES = 3


def example_arguments(evidence: Evidence, situation: Situation) -> Iterator[Candidate]:
    """Also together with requiring and ordering: each of the three can fail alone where all three work."""
    if situation.profile.drops_keywords:
        return
    tool, defaults, names = evidence.tool, valid_defaults(evidence.tool), requirable(evidence)
    labelled = _varied(_labelled_arguments(evidence, defaults), defaults)
    # A value from a fixed set is the easiest to invent, so these show its way out every time.
    ways_out = {name: value for name, value in defaults.items() if has_fixed_values(editable(tool)[name])}
    reserved = {case: arguments | ways_out for case, arguments in labelled.items()}
    mistakes = [(name, each) for name in ways_out for each in evidence.mistakes.get(name, ())]
    invented = len({each.label.case for name, each in mistakes if evidence.was_invented(name, each)})
    wrong = failures_about(evidence, evidence.mistakes)
    surest_first = _by_how_often_stated(evidence, defaults)
    ways_out_first = sorted(authors_order(tool), key=lambda name: name not in ways_out)
    for shown, required, order, promise in (
        (reserved, [], None, 0.85 * invented),
        (reserved, names, surest_first, 0.5 * invented + 0.5 * wrong),
        (reserved, names, ways_out_first, 0.55 * invented),
        (labelled, names, None, 0.5 * wrong),
        (labelled, [], None, 0.4 * wrong),
    ):
        before = requiring(tool, required)
        if order:
            before = reordered(before, order)
        if examples := _valid_examples(before, shown):
            steps = [
                *([f"require {listing(required)}"] if required else []),
                *(["reorder its parameters"] if order and order != list(tool.parameters) else []),
                "show example arguments" + (f" with the default of {listing(ways_out)}" if shown != labelled else ""),
            ]
            change = proposal(
                tool,
                replace(before, schema=before.schema | {"examples": examples}),
                "; ".join(steps),
                f"Arguments were wrong in {plural(wrong, 'case')}, and a model follows the examples that it sees.",
                contract="narrower" if required else "same",
            )
            yield Candidate(change, "example arguments", promise, quotes=frozenset(shown.keys() & evidence.failing))


def _labelled_arguments(evidence: Evidence, defaults: JsonObject) -> dict[int, JsonObject]:
    """By case, with the defaults written out. Cases that pass come first, since a quoted one can show no gain."""
    labels = sorted(evidence.labels, key=lambda label: label.case in evidence.failing)
    found = {label.case: plainest_arguments(label.args, evidence.tool) for label in labels}
    return {case: defaults | arguments for case, arguments in found.items() if arguments is not None}


def _varied(arguments: dict[int, JsonObject], defaults: JsonObject) -> dict[int, JsonObject]:
    """A few that together show each parameter both stated and not, as far as the cases do."""
    traits = {case: {(name, _is_stated(name, each, defaults)) for name in each} for case, each in arguments.items()}
    chosen: dict[int, JsonObject] = {}
    seen: Counter[tuple[str, bool]] = Counter()
    while traits and len(chosen) < _MOST_EXAMPLES:
        case = min(traits, key=lambda case: sum(seen[trait] > 0 for trait in traits[case]))
        seen.update(traits.pop(case))
        chosen[case] = arguments[case]
    return chosen


def _by_how_often_stated(evidence: Evidence, defaults: JsonObject) -> list[str]:
    """A model that must start with what the user seldom says fills it with what they did say."""
    calls, nodes = _labelled_arguments(evidence, defaults).values(), editable(evidence.tool)
    return sorted(
        authors_order(evidence.tool),
        key=lambda name: (
            name in defaults and has_fixed_values(nodes[name]),
            -sum(_is_stated(name, each, defaults) for each in calls),
        ),
    )


def _valid_examples(tool: Tool, shown: dict[int, JsonObject]) -> list[JsonObject]:
    ordered = (in_writing_order(each, tool) for each in shown.values())
    distinct = {to_json(each): each for each in ordered if each}
    try:
        return [each for each in distinct.values() if not validate(tool.schema, each)]
    except UncheckableError:
        return []


def _is_stated(name: str, arguments: JsonObject, defaults: JsonObject) -> bool:
    return name in arguments and not (name in defaults and same_json(arguments[name], defaults[name]))


MOVES = (example_arguments,)
