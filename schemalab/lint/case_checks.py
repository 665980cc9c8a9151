"""What is wrong with the cases, found before anything is spent. Nothing here stops a run."""

import contextlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from schemalab.errors import did_you_mean
from schemalab.grading.matching import ABSENT, matches, spelled
from schemalab.lint.conversation_checks import conversation_problems
from schemalab.model.expectation import ExpectedCall, as_matcher, describe
from schemalab.model.experiment import Case, Experiment, Offer
from schemalab.model.renaming import case_for
from schemalab.model.tool import Tool
from schemalab.schema.keywords import is_number
from schemalab.schema.place import Place
from schemalab.schema.sandbox import UncheckableError
from schemalab.schema.validation import validate
from schemalab.schema.walk import facets, items_of, properties_of, required_of
from schemalab.values import JsonObject, listing, to_json


def check_cases(experiment: Experiment, variants: Sequence[str] = ()) -> list[str]:
    offers = [experiment.offer(name) for name in variants or experiment.variants]
    messages = [message for offer in offers for message in _against_variant(experiment, offer)]
    messages += _about_conversations(experiment, offers)
    expectations = [case.expected(offer.name) for case in experiment.cases for offer in offers]
    if experiment.cases and not any([] in expected for expected in expectations if expected):
        messages.append('There is no "no call" case, so a model that always calls a tool would go unnoticed.')
    registered = {tool.name for variant in experiment.variants.values() for tool in variant.registered}
    for runtime in (experiment.runtime, *(experiment.variant(offer.name).runtime for offer in offers)):
        for name in runtime.keys() - registered:
            messages.append(
                f"The runtime of {name} is not used: no tool has that name.{did_you_mean(name, registered)}"
            )
    by_key: dict[str, list[int]] = defaultdict(list)
    for number, case in enumerate(experiment.cases, start=1):
        by_key[case.key].append(number)
    for numbers in by_key.values():
        if len(numbers) > 1:
            same = "history and prompt" if experiment.cases[numbers[0] - 1].history else "prompt"
            messages.append(f"{_cases(numbers)} have the same {same}, so they count as one case.")
    return messages


def plainest_arguments(expected: JsonObject, tool: Tool) -> JsonObject | None:
    """Valid arguments that meet the expectation, where it says enough to write them down."""
    declared, required = properties_of(tool.schema, tool.schema), required_of(tool.schema)
    nodes = {name: node for name in required if isinstance(node := declared.get(name), dict)}
    defaults = {name: node["default"] for name, node in nodes.items() if "default" in node and name not in expected}
    arguments = {}
    try:
        for name, wanted in (expected | defaults).items():
            if name in required or not matches(wanted, ABSENT):
                arguments[name] = next(valid_values(wanted, tool, name))
        return None if validate(tool.schema, arguments) else arguments
    except (StopIteration, UncheckableError):
        return None


def valid_values(expected: Any, tool: Tool, name: str) -> Iterator[Any]:
    """Values of that parameter which meet both the expectation and the schema, the plainest first."""
    node = properties_of(tool.schema, tool.schema).get(name)
    return (value for value in _ways_to_say(expected, node, tool.schema) if not _problems_with(tool, name, value))


def _about_conversations(experiment: Experiment, offers: list[Offer]) -> list[str]:
    problems: dict[str, dict[int, None]] = defaultdict(dict)
    for offer in offers:
        for number, case in enumerate(experiment.cases, start=1):
            for problem in conversation_problems(experiment, offer, case):
                problems[problem][number] = None
    return [f"{_cases(sorted(numbers))}: {problem}" for problem, numbers in problems.items()]


def _against_variant(experiment: Experiment, offer: Offer) -> Iterator[str]:
    problems: dict[tuple[str, str], dict[int, None]] = defaultdict(dict)
    covered: set[str] = set()
    uncheckable: set[str] = set()
    for number, case in enumerate(experiment.cases, start=1):
        alternatives = case.expected(offer.name) or []
        covered |= {call.tool for calls in [*alternatives, case.forbidden] for call in calls}
        found = [
            [problem for call in calls for problem in _problems(call, offer, uncheckable)] for calls in alternatives
        ]
        if found and all(found):  # one workable alternative is enough
            for problem in found[0]:
                problems["expect", problem][number] = None
        for problem in _never_matching(experiment, offer, case, uncheckable):
            problems["forbid", problem][number] = None
    for (verb, problem), numbers in problems.items():
        yield f"{_cases(list(numbers))} {verb}{'s' if len(numbers) == 1 else ''} {problem}"
    if experiment.cases and (uncovered := [name for name in offer.by_name if name not in covered]):
        yield f"No case covers {listing(uncovered)} in {offer.name}."


def _never_matching(experiment: Experiment, offer: Offer, case: Case, uncheckable: set[str]) -> Iterator[str]:
    """Such a `never` would let every call pass."""
    for call in case_for(experiment, offer.name, case).forbidden if case.never else ():
        if (tool := offer.by_name.get(call.tool)) is None:
            continue
        declared = properties_of(tool.schema, tool.schema)
        unknown = [
            f"{call.tool} with {name}, which is no parameter of it in {offer.name}.{did_you_mean(name, declared)}"
            for name in call.args
            if declared and name not in declared
        ]
        yield from unknown or _problems(call, offer, uncheckable)


_hint = lru_cache(maxsize=1024)(did_you_mean)


def _cases(numbers: list[int]) -> str:
    return f"Case{'s' if len(numbers) > 1 else ''} {listing(map(str, numbers))}"


def _problems(call: ExpectedCall, offer: Offer, uncheckable: set[str]) -> list[str]:
    if call.tool not in offer.by_name:
        lacks = "does not expose" if call.tool in offer.hidden else "lacks"
        return [f"the tool {call.tool}, which {offer.name} {lacks}.{_hint(call.tool, tuple(offer.by_name))}"]
    if call.tool in uncheckable:
        return []
    try:
        return [
            f"{call.tool} with {name} as {describe(expected)}, which the schema in {offer.name} forbids: {reason}"
            for name, expected in call.args.items()
            if (reason := _forbidden(offer.by_name[call.tool], name, expected))
        ]
    except UncheckableError:  # lint and the run report this
        uncheckable.add(call.tool)
        return []


def _forbidden(tool: Tool, name: str, expected: Any) -> str | None:
    """Why the label contradicts the schema: it accepts leaving out what is required, or no valid value at all."""
    node = properties_of(tool.schema, tool.schema).get(name)
    if (
        matches(expected, ABSENT)
        and _problems_with(tool, name, None)
        and (missing := _problems_with(tool, name, ABSENT))
    ):
        return missing[0]
    if '"$contains"' in to_json(expected):
        return None
    absent = [value for value in (ABSENT, None) if matches(expected, value, node, tool.schema)]
    reason = None
    for value in (*_ways_to_say(expected, node, tool.schema), *absent):
        own = _problems_with(tool, name, value)
        if not own:
            return None
        reason = reason or own[0]
    return reason


def _problems_with(tool: Tool, name: str, value: Any) -> list[str]:
    problems = validate(tool.schema, {} if value is ABSENT else {name: value})
    return [problem.message for problem in problems if problem.path[:1] == (name,)]


def _ways_to_say(expected: Any, node: Any, root: Any) -> Iterator[Any]:
    """Values that mean `expected`, the plainest first."""
    match as_matcher(expected):
        case ("$one_of", options):
            for option in options:
                yield from _ways_to_say(option, node, root)
        case ("$optional", inner):
            yield from _ways_to_say(inner, node, root)
        case ("$any_order", items):
            yield from _ways_to_say(items, node, root)
        case ("$exact", value):
            yield value
            if isinstance(value, str) and matches(expected, spelled(value), node, root):
                yield spelled(value)
        case None:
            value = _plainest(expected, node, root)
            yield value
            others = (value.upper(), value.lower(), value.title()) if isinstance(value, str) else (to_json(value),)
            yield from (other for other in others if matches(value, other, node, root))


def _plainest(expected: Any, node: Any, root: Any) -> Any:
    if isinstance(expected, list):
        return [next(_ways_to_say(item, items_of(root, node), root), None) for item in expected]
    if isinstance(expected, dict):
        declared = properties_of(root, node)
        values = {key: next(_ways_to_say(item, declared.get(key), root), ABSENT) for key, item in expected.items()}
        return {key: value for key, value in values.items() if value is not ABSENT}
    for facet in facets(root, node):
        with contextlib.suppress(TypeError, StopIteration):
            return next(member for member in facet.get("enum", ()) if matches(expected, member, node, root))
    place = Place.of(root, node)
    if isinstance(expected, str) and place.types and not place.takes_text and spelled(expected) is not ABSENT:
        return spelled(expected)
    return to_json(expected) if is_number(expected) and place.takes_text and not place.takes_numbers else expected
