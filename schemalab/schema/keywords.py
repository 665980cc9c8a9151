"""What JSON Schema's keywords and types are."""

from itertools import combinations
from typing import Any, TypeGuard

from schemalab.schema.walk import LISTED_SCHEMAS, NAMED_SCHEMAS, SINGLE_SCHEMAS, listed, named, required_of, types_of
from schemalab.values import JsonObject

TYPES = ("string", "number", "integer", "boolean", "array", "object", "null")
DEFINITIONS = ("$defs", "definitions")
ANNOTATIONS = frozenset(
    {"title", "description", "default", "examples", "deprecated", "readOnly", "writeOnly", "$comment"}
)
IDENTIFIERS = frozenset({"$schema", "$id", "$anchor", "$dynamicAnchor", "$recursiveAnchor", "$vocabulary"})
REFERENCES = ("$ref", "$dynamicRef", "$recursiveRef")
LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties", "minContains")
UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties", "maxContains")

_NUMERIC = frozenset({"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"})
KEYWORDS_OF_TYPE = {
    "string": frozenset({"minLength", "maxLength", "pattern"}),
    "number": _NUMERIC,
    "integer": _NUMERIC,
    "array": frozenset(
        {"items", "prefixItems", "additionalItems", "unevaluatedItems", "minItems", "maxItems", "uniqueItems"}
        | {"contains", "minContains", "maxContains"}
    ),
    "object": frozenset(
        {"properties", "required", "additionalProperties", "unevaluatedProperties", "patternProperties"}
        | {"propertyNames", "minProperties", "maxProperties", "dependentRequired", "dependentSchemas", "dependencies"}
    ),
}
TYPED_KEYWORDS = frozenset().union(*KEYWORDS_OF_TYPE.values())
KEYWORDS = frozenset(
    {"type", "enum", "const", "format", "contentEncoding", "contentMediaType", *REFERENCES}
    | ANNOTATIONS
    | IDENTIFIERS
    | TYPED_KEYWORDS
    | NAMED_SCHEMAS
    | LISTED_SCHEMAS
    | SINGLE_SCHEMAS
)
ASSERTIONS = KEYWORDS - ANNOTATIONS - IDENTIFIERS - set(DEFINITIONS)

_TYPE_NAMES = {str: "string", bool: "boolean", int: "integer", float: "number", list: "array", dict: "object"}


def type_of(value: Any) -> str:
    return "integer" if isinstance(value, float) and value.is_integer() else _TYPE_NAMES.get(type(value), "null")


def has_type(value: Any, types: list[str]) -> bool:
    return type_of(value) in types or (type_of(value) == "integer" and "number" in types)


def is_number(value: Any) -> TypeGuard[float]:
    return type(value) in (int, float)


def choices_of(node: JsonObject) -> list[Any] | None:
    """The only values that `node` allows, if it lists them."""
    if "const" in node:
        return [node["const"]]
    return listed(node, "enum") if isinstance(node.get("enum"), list) else None


def declares_draft(schema: Any, *numbers: int) -> bool:
    declared = schema.get("$schema") if isinstance(schema, dict) else None
    return isinstance(declared, str) and any(f"json-schema.org/draft-0{number}/" in declared for number in numbers)


def are_exclusive(branches: list[Any]) -> bool:
    """Whether no value can fit two of these, in which case oneOf and anyOf mean the same."""
    return len(branches) <= 200 and all(_exclude(one, other) for one, other in combinations(branches, 2))


def _exclude(one: Any, other: Any) -> bool:
    if not isinstance(one, dict) or not isinstance(other, dict):
        return False
    types, other_types = ({name.replace("integer", "number") for name in types_of(node)} for node in (one, other))
    if types and other_types and not types & other_types:
        return True
    choices, other_choices = choices_of(one), choices_of(other)
    if choices is not None and other_choices is not None:
        return not any(choice in other_choices for choice in choices)
    return types == other_types == {"object"} and any(
        _exclude(named(one).get(name), named(other).get(name)) for name in {*required_of(one), *required_of(other)}
    )
