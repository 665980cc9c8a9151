"""Valid JSON Schema"""

import re
import warnings
from collections.abc import Iterator
from typing import Any

from schemalab.errors import nearest
from schemalab.lint.finding import SCHEMA, Fix, Hit, Patch
from schemalab.lint.fixes import removing, renaming_key, setting
from schemalab.lint.metaschema import faults
from schemalab.lint.subject import Subject, label
from schemalab.lint.table import tool_rule
from schemalab.model.dialects import unread_parameters
from schemalab.providers.ollama_schema import decoded_parts, is_kept
from schemalab.schema.keywords import KEYWORDS, LOWER_BOUNDS, TYPES, UPPER_BOUNDS, is_number
from schemalab.schema.sandbox import UncheckableError
from schemalab.schema.validation import validate
from schemalab.schema.walk import NAMED_SCHEMAS, is_property, named, required_of
from schemalab.values import JsonObject, ValuePath, format_path, listing, quote, shorten, strict_json, value_at

_TYPE_SPELLINGS = {
    **dict.fromkeys(("str", "text"), "string"),
    **dict.fromkeys(("int", "long", "int32", "int64"), "integer"),
    **dict.fromkeys(("float", "double", "decimal"), "number"),
    **dict.fromkeys(("list", "tuple", "set"), "array"),
    **dict.fromkeys(("dict", "map"), "object"),
    "bool": "boolean",
    "none": "null",
}
_TYPES_THAT_ARE_FORMATS = {"date": "date", "datetime": "date-time", "date-time": "date-time", "email": "email"}
_SHAPES_OLLAMA_READS: dict[str, tuple[type, ...]] = {
    "type": (str, list),
    "required": (list,),
    "anyOf": (list,),
    "items": (object,),
}
_NEEDS = {
    "type": f"one of {', '.join(TYPES)}",
    "required": "a list of distinct parameter names",
    **dict.fromkeys(NAMED_SCHEMAS, "an object"),
    **dict.fromkeys(("enum", "examples"), "a list"),
    **dict.fromkeys(("anyOf", "oneOf", "allOf", "prefixItems"), "a list of at least one schema"),
    **dict.fromkeys(("description", "title", "pattern", "format", "$ref"), "text"),
    **dict.fromkeys(LOWER_BOUNDS + UPPER_BOUNDS, "a whole number from 0"),
    **dict.fromkeys(("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"), "a number"),
    **dict.fromkeys(("items", "not"), "one schema"),
    "additionalProperties": "true, false or a schema",
}


@tool_rule("unread-parameters", "error", "The model would be offered the tool with no parameters.")
def parameters_not_read(subject: Subject) -> Iterator[Hit]:
    """A tool has no schema, and another key seems to hold its parameters."""
    if key := subject.tool.unread_key:
        yield Hit((key,), unread_parameters(subject.tool))


@tool_rule("invalid-schema", "error", "No call can be checked against it, and providers refuse it or misread it.")
def invalid_schema(subject: Subject) -> Iterator[Hit]:
    """The schema breaks the draft that it declares, or draft 2020-12 if it declares none."""
    schema = subject.tool.schema
    if not isinstance(schema, dict | bool):
        repaired = {"type": "object", "properties": {}} if not schema else _decoded(schema)
        fix = setting("Write it as an object", (SCHEMA,), repaired) if isinstance(repaired, dict) else None
        yield Hit((SCHEMA,), f"The input schema is {quote(schema, 40)} where an object is needed.", fix)
    for path, node in subject.nodes:
        for inner, reason in faults(subject.root, node):
            fix = _repair(subject, path, node, inner) if inner else None
            fault = _explain(path, node, inner, reason)
            refusal = ", and Ollama refuses the request" if _stops_ollama(subject, path, node, inner) else ""
            yield Hit((*path, *inner), f"{fault}{refusal}.{f' {fix.title}.' if fix else ''}", fix)


@tool_rule("invalid-pattern", "error", "No value can be checked against a pattern that does not compile.")
def invalid_pattern(subject: Subject) -> Iterator[Hit]:
    """A `pattern`, or a key of `patternProperties`, is not a regular expression."""
    for path, node in subject.nodes:
        patterns: dict[ValuePath, Any] = {("patternProperties", key): key for key in named(node, "patternProperties")}
        for where, pattern in (patterns | {("pattern",): node.get("pattern")}).items():
            if isinstance(pattern, str) and (reason := _pattern_fault(pattern)):
                message = f"The pattern {quote(pattern, 60)} of {label(path)} is not a regular expression: {reason}."
                yield Hit((*path, *where), message)


def _pattern_fault(pattern: str) -> str | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            re.compile(pattern)
    except (re.error, OverflowError, RecursionError, ValueError) as error:
        try:  # Python's dialect lacks \p{L} and more, so the engine that checks calls decides
            validate({"pattern": pattern}, "")
        except UncheckableError:
            return str(error)
    return None


def _explain(path: ValuePath, node: JsonObject, inner: ValuePath, reason: str) -> str:
    if not inner:
        return f"The schema of {label(path)} is not valid: {shorten(reason, 160)}"
    value = value_at(node, inner)
    found = "an empty list" if value == [] else quote(value, 40)
    if len(inner) == 2 and inner[0] == "properties":
        return f'The schema of {label((*path, *inner))} is {found} where an object such as {{"type": …}} is needed'
    if len(inner) == 1 and inner[0] in _NEEDS:
        return f"In {label(path)}, {inner[0]} is {found} where {_NEEDS[str(inner[0])]} is needed"
    return f"In {label(path)}, {format_path(inner)} is not valid: {shorten(reason, 160)}"


def _stops_ollama(subject: Subject, path: ValuePath, node: JsonObject, inner: ValuePath) -> bool:
    if not subject.mode.applies("ollama") or not inner or value_at(node, inner) is None:
        return False
    keyword = str(inner[0])
    if keyword == "$defs":
        return False
    # It decodes by shape alone: an unknown type name or a repeated name passes.
    tolerated = len(inner) == 1 and isinstance(node[keyword], _SHAPES_OLLAMA_READS.get(keyword, ()))
    return is_kept(path[1:], keyword) and not tolerated and any(part is node for _, part in decoded_parts(subject.root))


def _decoded(value: Any) -> Any:
    """What a text such as "5", "False" or "{...}" spells, or None."""
    try:
        return strict_json(value.lower() if len(value) < 6 else value) if isinstance(value, str) else None
    except ValueError:
        return None


def _type_meant(name: Any) -> str | None:
    spelled = str(name).strip().lower()
    return _TYPE_SPELLINGS.get(spelled) or nearest(spelled, TYPES, cutoff=0.8)


def _repair(subject: Subject, path: ValuePath, node: JsonObject, inner: ValuePath) -> Fix | None:
    where, keyword, value = (*path, *inner), str(inner[0]), value_at(node, inner)
    if len(inner) > 1:
        return _repair_property(path, node, str(inner[1])) if keyword == "properties" and len(inner) == 2 else None
    if value is None:
        return removing(f"Remove {keyword}", where)
    if keyword == "type":
        return _repair_type(path, value)
    if keyword == "required":
        return _repair_required(subject, path, value)
    if keyword in NAMED_SCHEMAS and value == []:
        return setting("Write {} for a tool without parameters" if len(path) == 1 else "Write {}", where, {})
    if keyword == "items" and isinstance(value, list) and value:
        if len(value) == 1:
            return setting("Use that schema for every item", where, value[0])
        return None if node.keys() & {"prefixItems", "additionalItems"} else renaming_key(where, "prefixItems")
    if keyword == "items" and isinstance(value, str) and (meant := _type_meant(value)):
        return setting(f"Write {quote({'type': meant})}", where, {"type": meant})
    if keyword.startswith("exclusiveM") and isinstance(value, bool):
        bound = keyword.removeprefix("exclusive").lower()
        if value and is_number(node.get(bound)):
            patches = (Patch("set", where, node[bound]), Patch("remove", (*path, bound)))
            return Fix(f"Write {keyword}: {node[bound]}", patches)
        return removing(f"Remove {keyword}", where)
    if keyword == "enum" and isinstance(value, str) and _decoded(value) is None:
        return setting("Write the choices as a list", where, [part.strip() for part in re.split("[,|]", value)])
    for candidate in (_decoded(value), [value] if keyword == "examples" else None):
        if candidate is not None and not any(faults(subject.root, {keyword: candidate})):
            return setting(f"Write {quote(candidate, 40)}", where, candidate)
    return None


def _repair_property(path: ValuePath, node: JsonObject, name: str) -> Fix | None:
    where, value = (*path, "properties", name), node["properties"][name]
    is_own_type = name == "type" and value != "object"
    if name in KEYWORDS and name not in node and not is_own_type and not (name != "type" and value in TYPES):
        return Fix(f"Move {name} out of properties", (Patch("remove", where), Patch("set", (*path, name), value)))
    if isinstance(value, str) and (meant := _type_meant(value)):
        return setting(f"Write {quote({'type': meant})}", where, {"type": meant})
    return None


def _repair_type(path: ValuePath, value: Any) -> Fix | None:
    where = (*path, "type")
    if form := _TYPES_THAT_ARE_FORMATS.get(str(value).lower()):
        patches = (Patch("set", where, "string"), Patch("set", (*path, "format"), form))
        return Fix(f"Write a string with format {form}", patches)
    meant = list(dict.fromkeys(map(_type_meant, value if isinstance(value, list) else [value])))
    if not meant or None in meant:
        return None
    return setting(f"Write {listing(map(str, meant))}", where, meant if isinstance(value, list) else meant[0])


def _repair_required(subject: Subject, path: ValuePath, value: Any) -> Fix | None:
    where = (*path, "required")
    if isinstance(value, bool):
        if not value or not is_property(path):
            return removing("Remove it", where)
        names = list(dict.fromkeys([*required_of(subject.node_at(path[:-2])), path[-1]]))
        patches = (Patch("remove", where), Patch("set", (*path[:-2], "required"), names))
        return Fix(f"List {path[-1]} in its object's required", patches)
    given = [part.strip() for part in value.split(",")] if isinstance(value, str) else value
    if isinstance(given, list) and all(isinstance(name, str) for name in given):
        return setting(f"Write {quote(list(dict.fromkeys(given)), 60)}", where, list(dict.fromkeys(given)))
    return None
