"""Expected arguments, compared by meaning."""

import re
from collections.abc import Iterator
from typing import Any

from schemalab.model.expectation import as_matcher, describe
from schemalab.schema.walk import facets, items_of, properties_of
from schemalab.values import JsonObject, quote, strict_json

ABSENT: Any = object()
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.ASCII | re.IGNORECASE)


def mismatches(expected: JsonObject, actual: JsonObject, schema: Any) -> Iterator[tuple[str, str]]:
    """For each listed argument that differs, its name and a clause that says how. Others are free."""
    declared = properties_of(schema, schema)
    for name, wanted in expected.items():
        given = actual.get(name, ABSENT)
        if not matches(wanted, given, declared.get(name), schema):
            found = "missing" if given is ABSENT else quote(given, 60)
            yield name, f"{name} is {found}, where {describe(wanted)} was expected"


def matches(expected: Any, actual: Any, node: Any = None, root: Any = None) -> bool:
    """Whether `actual`, which may be ABSENT, means `expected`. `node` is its schema inside `root`."""
    matcher = as_matcher(expected)
    match matcher:
        case ("$one_of", options):
            return any(matches(option, actual, node, root) for option in options)
        case ("$optional", inner):
            return actual is ABSENT or matches(inner, actual, node, root)
        case ("$absent", _):
            return actual is ABSENT
    if actual is ABSENT:
        actual = _default(node, root)
    match matcher:
        case ("$exact", value):
            return same_json(value, actual)
        case ("$contains", text):
            return isinstance(actual, str) and str(text).strip().casefold() in actual.casefold()
    if isinstance(actual, str):
        if isinstance(expected, str):
            return expected.strip().casefold() == actual.strip().casefold()
        actual = _spelled(actual.strip())
    if isinstance(expected, list) and isinstance(actual, list):
        items = items_of(root, node)
        return len(expected) == len(actual) and all(
            matches(wanted, given, items, root) for wanted, given in zip(expected, actual, strict=True)
        )
    if isinstance(expected, dict) and isinstance(actual, dict):
        declared = properties_of(root, node)
        # Inside a value nothing is free: an extra key makes it another value, unless it restates a default.
        return all(
            matches(wanted, actual.get(key, ABSENT), declared.get(key), root) for key, wanted in expected.items()
        ) and all(same_json(actual[key], _default(declared.get(key), root)) for key in actual.keys() - expected.keys())
    return same_json(expected, actual)


def same_json(left: Any, right: Any) -> bool:
    """Equality as JSON has it: 32 is 32.0, but true is not 1."""
    if isinstance(left, list) and isinstance(right, list):
        return len(left) == len(right) and all(map(same_json, left, right))
    if isinstance(left, dict) and isinstance(right, dict):
        return left.keys() == right.keys() and all(same_json(value, right[key]) for key, value in left.items())
    return isinstance(left, bool) == isinstance(right, bool) and bool(left == right)


def _default(node: Any, root: Any) -> Any:
    return next((facet["default"] for facet in facets(root, node) if "default" in facet), ABSENT)


def _spelled(text: str) -> Any:
    """The number, boolean, list or object that a text spells."""
    try:
        if _NUMBER.fullmatch(text):
            return int(text) if text.lstrip("+-").isdecimal() else float(text)
        if text.lower() in ("true", "false"):
            return text.lower() == "true"
        return strict_json(text) if text.startswith(("[", "{")) else ABSENT
    except ValueError:
        return ABSENT
