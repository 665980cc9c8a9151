"""Which keywords of a schema break its draft's metaschema."""

import copy
from collections.abc import Callable, Iterator
from typing import Any

from schemalab.schema.keywords import KEYWORDS, TYPES, is_number
from schemalab.schema.walk import children
from schemalab.values import JsonObject, ValuePath, value_at

_USUAL_DRAFTS = ("https://json-schema.org/draft/2020-12/schema", "http://json-schema.org/draft-07/schema#")


def _is_schema(value: Any) -> bool:
    return isinstance(value, dict | bool)


def _are_names(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(name, str) for name in value) and len(set(value)) == len(value)


_SHAPES: dict[str, Callable[[Any], bool]] = {
    "type": lambda value: value in TYPES or (_are_names(value) and bool(value) and set(value) <= set(TYPES)),
    "required": _are_names,
    "$schema": lambda value: value in _USUAL_DRAFTS,
    **dict.fromkeys(("default", "const"), lambda _: True),
    **dict.fromkeys(("description", "title", "format", "pattern", "$ref"), lambda value: isinstance(value, str)),
    **dict.fromkeys(("enum", "examples"), lambda value: isinstance(value, list)),
    **dict.fromkeys(("uniqueItems", "deprecated"), lambda value: isinstance(value, bool)),
    **dict.fromkeys(("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"), is_number),
    **dict.fromkeys(("minLength", "maxLength", "minItems", "maxItems"), lambda n: type(n) is int and n >= 0),
    **dict.fromkeys(("items", "additionalProperties", "propertyNames", "not"), _is_schema),
    **dict.fromkeys(
        ("properties", "$defs", "definitions"),
        lambda value: isinstance(value, dict) and all(map(_is_schema, value.values())),
    ),
    **dict.fromkeys(
        ("anyOf", "oneOf", "allOf"),
        lambda value: isinstance(value, list) and bool(value) and all(map(_is_schema, value)),
    ),
}


def faults(root: JsonObject, node: JsonObject) -> Iterator[tuple[ValuePath, str]]:
    """Each path inside `node`, its subschemas aside, that is invalid, with jsonschema's reason."""
    # jsonschema takes a millisecond a node and longer to load, so it sees only what is not plainly right.
    if root.get("$schema", _USUAL_DRAFTS[0]) in _USUAL_DRAFTS and all(
        _SHAPES[key](value) if key in _SHAPES else key not in KEYWORDS for key, value in node.items()
    ):
        return
    from schemalab.schema.schema_check import draft_of

    try:
        draft = draft_of(root)
    except ValueError:
        if node is root:
            yield ("$schema",), "it is not a URL"
        return
    shallow = {key: copy.copy(value) for key, value in node.items()}
    for step, child in children(node):
        if isinstance(child, dict):
            value_at(shallow, step[:-1])[step[-1]] = {}
    reasons: dict[ValuePath, str] = {}
    for error in draft(draft.META_SCHEMA).iter_errors(shallow):
        reasons.setdefault(tuple(error.absolute_path), error.message)
    yield from reasons.items()
