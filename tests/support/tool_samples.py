"""Tools to test with, and strategies that make schemas."""

import json

from hypothesis import strategies as st

from schemalab.schema.keywords import KEYWORDS, TYPES

DESCRIPTION = "Finds books in the library and returns their titles. Use it when the user asks for a book."


def text(description="Words from the title.", **keywords):
    return {"type": "string", "description": description, **keywords}


def closed(properties, **keywords):
    schema = {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}
    return {key: value for key, value in (schema | keywords).items() if value is not None}


def tool(properties=None, *, root=None, **fields):
    """A tool with nothing wrong, but for what is passed. None in `root` leaves a keyword out."""
    schema = closed({"title": text()} if properties is None else properties, **(root or {}))
    return {"name": "find_book", "description": DESCRIPTION, "input_schema": schema} | fields


def saved(folder, data, name="tools.json"):
    path = folder / name
    path.write_text(data if isinstance(data, str) else json.dumps(data, indent=2), encoding="utf-8")
    return path


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=8,
)

_WORDS = [*TYPES, "#", "#/$defs/a", "#/properties/a", "a", "(", "", "5", "http://json-schema.org/draft-04/schema#"]
_COMMON = ["type", "properties", "required", "items", "enum", "anyOf", "oneOf", "allOf", "$ref", "$defs", "a"]
broken_schemas = st.recursive(
    st.sampled_from([None, True, False, 0, -1, 1.5, 10**400, [], {}, *_WORDS]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(_COMMON) | st.sampled_from(sorted(KEYWORDS)), inner, max_size=4)
    ),
    max_leaves=12,
)

_LEAVES = [
    {},
    {"type": "integer"},
    {"type": "integer", "minimum": 1},
    {"type": "number", "exclusiveMaximum": 2},
    {"type": "string", "maxLength": 1},
    {"type": ["string", "null"], "pattern": "^a"},
    {"enum": ["a", 1]},
    {"const": "a"},
    {"$ref": "#/$defs/small"},
    {"$ref": "#/$defs/small", "minimum": 1},
    {"$ref": "#/$defs/tree"},
]
_DEFINITIONS = {
    "small": {"type": "integer", "maximum": 1},
    "tree": {"type": "object", "properties": {"a": {"$ref": "#/$defs/tree"}, "b": {"type": "integer"}}},
}
valid_schemas = st.recursive(
    st.sampled_from(_LEAVES),
    lambda inner: st.one_of(
        st.builds(
            lambda keyword, branches: {keyword: branches},
            st.sampled_from(["anyOf", "oneOf", "allOf"]),
            st.lists(inner, min_size=1, max_size=3),
        ),
        st.fixed_dictionaries({"type": st.just("array"), "items": inner}, optional={"maxItems": st.just(1)}),
        st.fixed_dictionaries(
            {"type": st.just("object"), "properties": st.dictionaries(st.sampled_from("ab"), inner)},
            optional={"required": st.just(["a"]), "additionalProperties": st.just(False)},
        ),
    ),
    max_leaves=5,
).map(lambda value: json.loads(json.dumps({"type": "object", "properties": {"v": value}, "$defs": _DEFINITIONS})))

_SCALARS = [None, 0, 1, 2, 1.5, "a", "ab", "b"]
ARGUMENTS = [
    {"v": value}
    for scalar in _SCALARS
    for value in (scalar, [scalar], [scalar, 1], {"a": scalar}, {"b": scalar}, {"a": {"b": scalar}, "b": 1})
] + [{"v": {}}, {"v": []}]
