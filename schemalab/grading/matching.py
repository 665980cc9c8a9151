"""Expected arguments, compared by meaning."""

from collections.abc import Iterator
from typing import Any

from schemalab.grading.pairing import Pairing
from schemalab.grading.scalars import folded, number_in, same_instant, same_number, spells
from schemalab.model.expectation import as_matcher, describe, texts
from schemalab.schema.keywords import is_number
from schemalab.schema.place import Place
from schemalab.values import JsonObject, composed, quote, strict_json

ABSENT: Any = object()


def mismatches(expected: JsonObject, actual: JsonObject, schema: Any) -> Iterator[tuple[str, str]]:
    """For each listed argument that differs, its name and a clause that says how. Others are free."""
    arguments = Place.of(schema, schema)
    for name, wanted in expected.items():
        given = actual.get(name, ABSENT)
        if not _matches(wanted, given, arguments.member(name)):
            found = "missing" if given is ABSENT else quote(given, 60)
            yield name, f"{name} is {found}, where {describe(wanted)} was expected"


def matches(expected: Any, actual: Any, node: Any = None, root: Any = None) -> bool:
    """Whether `actual`, which may be ABSENT, means `expected`. `node` is its schema inside `root`."""
    return _matches(expected, actual, Place.of(node if root is None else root, node))


def same_json(left: Any, right: Any) -> bool:
    """Equality as JSON has it: 32 is 32.0, but true is not 1."""
    if isinstance(left, list) and isinstance(right, list):
        return len(left) == len(right) and all(map(same_json, left, right))
    if isinstance(left, dict) and isinstance(right, dict):
        return left.keys() == right.keys() and all(same_json(value, right[key]) for key, value in left.items())
    return isinstance(left, bool) == isinstance(right, bool) and bool(left == right)


def spelled(text: str) -> Any:
    """The number, boolean, list or object that a text spells, or ABSENT."""
    text = text.strip()
    if (number := number_in(text)) is not None:
        return number
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    try:
        return strict_json(text) if text.startswith(("[", "{")) else ABSENT
    except ValueError:
        return ABSENT


def _matches(expected: Any, actual: Any, place: Place) -> bool:
    matcher = as_matcher(expected)
    is_left_out = actual is ABSENT or (actual is None and place.allows_null)
    match matcher:
        case ("$one_of", options):
            return any(_matches(option, actual, place) for option in options)
        case ("$optional", inner):
            return is_left_out or _matches(inner, actual, place)
        case ("$absent", _):
            return is_left_out
        case ("$exact", None):
            return actual is None
    # For a required argument, as every one is in strict mode, null is the only way to ask for the default.
    if actual is ABSENT or (is_left_out and place.is_required and expected is not None):
        actual = _default(place)
    match matcher:
        case ("$exact", value):
            return _is_exactly(value, actual, place)
        case ("$contains", text):
            normal = composed if isinstance(actual, str) and _case_counts(actual, place) else folded
            return isinstance(actual, str) and all(normal(str(each).strip()) in normal(actual) for each in texts(text))
    if isinstance(actual, str) and isinstance(expected, str):
        return _same_text(expected.strip(), actual.strip(), place)
    if isinstance(actual, str) and is_number(expected) and place.takes_text and not place.takes_numbers:
        return spells(actual.strip(), expected)
    if isinstance(expected, str) and is_number(actual) and place.takes_text:
        return spells(expected.strip(), actual)
    if isinstance(actual, str):
        actual = spelled(actual)
    elif isinstance(expected, str) and (expected := spelled(expected)) is ABSENT:
        return False
    if matcher:
        return isinstance(actual, list) and _same_in_any_order(matcher[1], actual, place)
    if isinstance(expected, list) and isinstance(actual, list):
        return _same_items(expected, actual, place)
    if isinstance(expected, dict) and isinstance(actual, dict):
        return _same_members(expected, actual, place)
    return same_number(expected, actual) if is_number(expected) and is_number(actual) else same_json(expected, actual)


def _same_text(expected: str, actual: str, place: Place) -> bool:
    if folded(expected) != folded(actual):
        return same_instant(expected, actual)
    return composed(expected) == composed(actual) or not _case_counts(actual, place)


def _case_counts(text: str, place: Place) -> bool:
    """Whether the schema tells this text from another by letter case alone, as with mW and MW."""
    wanted = folded(text.strip())
    choices = {composed(choice.strip()) for choice in place.choices if isinstance(choice, str)}
    return sum(folded(choice) == wanted for choice in choices) > 1


def _same_items(expected: list[Any], actual: list[Any], place: Place) -> bool:
    is_tuple = any(isinstance(items, list) for items in place.values_of("prefixItems") + place.values_of("items"))
    if True in place.values_of("uniqueItems") and not is_tuple:
        return _same_in_any_order(expected, actual, place)
    return len(expected) == len(actual) and all(
        _matches(wanted, actual[index], place.item(index)) for index, wanted in enumerate(expected)
    )


def _same_in_any_order(expected: list[Any], actual: list[Any], place: Place) -> bool:
    if len(expected) != len(actual):
        return False
    wanted, given = sorted(expected, key=_rough_order), sorted(enumerate(actual), key=lambda at: _rough_order(at[1]))
    pairing = Pairing(
        len(given), lambda row, column: _matches(wanted[row], given[column][1], place.item(given[column][0]))
    )
    return all(map(pairing.place, range(len(wanted))))


def _rough_order(value: Any) -> str:
    """Puts most equal values at the same position, which spares comparing each with each."""
    if isinstance(value, dict):
        return str([(key, _rough_order(value[key])) for key in sorted(value)])
    return folded(str(value).strip()).removesuffix(".0")


def _same_members(expected: JsonObject, actual: JsonObject, place: Place) -> bool:
    """Inside a value nothing is free: an extra key makes it another value, unless it says nothing new."""
    return all(
        _matches(wanted, actual.get(key, ABSENT), place.member(key)) for key, wanted in expected.items()
    ) and all(_says_nothing(actual[key], place.member(key)) for key in actual.keys() - expected.keys())


def _says_nothing(value: Any, place: Place) -> bool:
    return same_json(value, _default(place)) or (value is None and bool(place.facets) and place.allows_null)


def _is_exactly(expected: Any, actual: Any, place: Place) -> bool:
    if isinstance(expected, list) and isinstance(actual, list):
        return len(expected) == len(actual) and all(
            _is_exactly(wanted, actual[index], place.item(index)) for index, wanted in enumerate(expected)
        )
    if isinstance(expected, dict) and isinstance(actual, dict):
        return expected.keys() == actual.keys() and all(
            _is_exactly(wanted, actual[key], place.member(key)) for key, wanted in expected.items()
        )
    if isinstance(expected, str) and isinstance(actual, str):
        return composed(expected) == composed(actual)
    if isinstance(expected, str) and is_number(actual) and not place.takes_text:
        # A numeral such as 3.10 is read as text to keep its spelling. A plain one is text only if it was quoted.
        return number_in(expected) == actual and not spells(expected, number_in(expected) or 0)
    return same_json(expected, actual)


def _default(place: Place) -> Any:
    return next(iter(place.values_of("default")), ABSENT)
