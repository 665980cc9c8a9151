"""The one schema walker. It visits schema positions only: a property may itself be named `type`."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from schemalab.values import JsonObject, ValuePath, format_path

NAMED_SCHEMAS = frozenset({"properties", "patternProperties", "dependentSchemas", "$defs", "definitions"})
LISTED_SCHEMAS = frozenset({"anyOf", "oneOf", "allOf", "prefixItems", "items"})
SINGLE_SCHEMAS = frozenset(
    {"items", "additionalItems", "unevaluatedItems", "contains", "additionalProperties", "unevaluatedProperties"}
    | {"propertyNames", "not", "if", "then", "else", "contentSchema"}
)
COMBINATORS = ("anyOf", "oneOf", "allOf")


def children(node: JsonObject) -> Iterator[tuple[ValuePath, Any]]:
    """Whatever stands at a schema position directly inside `node`, with its relative path."""
    for keyword, value in node.items():
        if keyword in NAMED_SCHEMAS and isinstance(value, dict):
            yield from (((keyword, name), child) for name, child in value.items())
        elif keyword in LISTED_SCHEMAS and isinstance(value, list):
            yield from (((keyword, index), child) for index, child in enumerate(value))
        elif keyword in SINGLE_SCHEMAS:
            yield (keyword,), value


def walk(schema: Any, path: ValuePath = ()) -> Iterator[tuple[ValuePath, JsonObject]]:
    """Every object-form schema, parents first. A node changed when it is yielded is walked as changed."""
    if isinstance(schema, dict):
        yield path, schema
        for step, child in list(children(schema)):
            yield from walk(child, (*path, *step))


def lookup(root: Any, reference: Any) -> Any:
    """What a `#/...` reference points at, or None. Nothing outside the schema is ever consulted."""
    if not isinstance(reference, str) or not (reference == "#" or reference.startswith("#/")):
        return None
    referent = root
    for part in unquote(reference).split("/")[1:]:
        name = part.replace("~1", "/").replace("~0", "~")
        try:
            referent = referent[int(name) if isinstance(referent, list) else name]
        except (LookupError, TypeError, ValueError):
            return None
    return referent


def facets(root: Any, node: Any) -> list[JsonObject]:
    """`node` and every schema that describes the same value, through references and combinators."""
    found: dict[int, JsonObject] = {}
    pending = [node]
    while pending:
        current = pending.pop()
        if isinstance(current, dict) and id(current) not in found:
            found[id(current)] = current
            pending.append(lookup(root, current.get("$ref")))
            for keyword in COMBINATORS:
                if isinstance(branches := current.get(keyword), list):
                    pending += reversed(branches)
    return list(found.values())


def properties_of(root: Any, node: Any) -> JsonObject:
    """The properties declared for a value, wherever its facets declare them."""
    declared: JsonObject = {}
    for facet in facets(root, node):
        if isinstance(properties := facet.get("properties"), dict):
            for name, child in properties.items():
                declared.setdefault(name, child)
    return declared


def items_of(root: Any, node: Any) -> Any:
    return next((facet["items"] for facet in facets(root, node) if "items" in facet), None)


def types_of(node: JsonObject) -> list[str]:
    declared = node.get("type")
    return [name for name in (declared if isinstance(declared, list) else [declared]) if isinstance(name, str)]


def steps(path: ValuePath) -> list[ValuePath]:
    """A path cut into the steps that `children` gives, so that a name is never taken for a keyword."""
    found: list[ValuePath] = []
    for part in path:
        continues = found and len(found[-1]) == 1 and (found[-1][0] in NAMED_SCHEMAS or isinstance(part, int))
        found.append((*found.pop(), part) if continues else (part,))
    return found


def is_property(path: ValuePath) -> bool:
    """Whether the path ends at a property's own schema, rather than at a keyword."""
    last = steps(path)[-1] if path else ()
    return len(last) == 2 and last[0] == "properties"


def format_schema_path(path: ValuePath) -> str:
    """As people say it: speed.maximum rather than properties.speed.maximum."""
    named_steps = (step[1:] if step[0] == "properties" and len(step) == 2 else step for step in steps(path))
    return format_path(part for step in named_steps for part in step)


def listed(node: JsonObject, keyword: str) -> list[Any]:
    value = node.get(keyword)
    return value if isinstance(value, list) else []


def named(node: JsonObject, keyword: str = "properties") -> JsonObject:
    value = node.get(keyword)
    return value if isinstance(value, dict) else {}


def required_of(node: JsonObject) -> list[str]:
    return [name for name in listed(node, "required") if isinstance(name, str)]


def has_fixed_values(node: JsonObject) -> bool:
    return "enum" in node or node.get("type") == "boolean"


def description_of(node: JsonObject) -> str:
    description = node.get("description")
    return description if isinstance(description, str) else ""
