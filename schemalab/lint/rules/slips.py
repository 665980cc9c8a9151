"""Slips that validators let pass"""

from collections.abc import Iterator
from functools import lru_cache

from schemalab.errors import nearest
from schemalab.lint.finding import Fix, Hit, Patch
from schemalab.lint.fixes import removing, renaming_key, setting
from schemalab.lint.subject import Subject, label
from schemalab.lint.table import tool_rule
from schemalab.schema.keywords import (
    KEYWORDS,
    KEYWORDS_OF_TYPE,
    LOWER_BOUNDS,
    TYPED_KEYWORDS,
    TYPES,
    UPPER_BOUNDS,
    choices_of,
    has_type,
    is_number,
)
from schemalab.schema.walk import facets, listed, named, required_of, types_of
from schemalab.values import JsonObject, ValuePath, listing, quote

_OTHER_WORDS = {
    "min": "minimum",
    "max": "maximum",
    "desc": "description",
    "regex": "pattern",
    **dict.fromkeys(("choices", "options", "values", "allowed_values", "allowedValues"), "enum"),
    **dict.fromkeys(("props", "fields"), "properties"),
    **dict.fromkeys(("default_value", "defaultValue"), "default"),
}
_KNOWN_EXTENSIONS = ("example", "nullable", "discriminator", "id", "propertyOrdering", "enumNames", "enumDescriptions")
_TOOL_FIELDS = ("description", "strict", "input_examples", "annotations")
_BOUND_FOR_TYPE = {"string": "{}Length", "array": "{}Items", "integer": "{}imum", "number": "{}imum"}


@lru_cache(maxsize=1024)
def _keyword_meant(key: str) -> str | None:
    if key in KEYWORDS or key in _KNOWN_EXTENSIONS or key.startswith("x-"):
        return None
    return _OTHER_WORDS.get(key) or nearest(key, sorted(KEYWORDS), cutoff=0.75 if len(key) < 6 else 0.8)


@tool_rule("misspelt-keyword", "warning", "An unknown keyword is ignored, so what it was to enforce is not enforced.")
def misspelt_keyword(subject: Subject) -> Iterator[Hit]:
    """A key is nearly a keyword, such as `requried` or `max_length`, or a parameter stands outside `properties`."""
    for path, node in subject.nodes:
        for key, value in node.items():
            if meant := _keyword_meant(key):
                fix = None if meant in node else renaming_key((*path, key), meant)
                yield Hit((*path, key), f"{key} in {label(path)} is not a keyword. Did you mean {meant}?", fix)
            elif key not in KEYWORDS and not key.startswith("x-") and _is_stray_parameter(node, value):
                patches = (
                    Patch("remove", (*path, key)),
                    Patch("set", (*path, "properties"), named(node) | {key: value}),
                )
                fix = None if key in named(node) else Fix("Move it into properties", patches)
                yield Hit((*path, key), f"{key} looks like a parameter, but stands outside properties.", fix)
    for key in subject.tool.extras:
        if key in ("required", "additionalProperties"):
            yield Hit((key,), f"{key} stands beside the input schema, where it is ignored. Move it inside.")
        elif key not in _TOOL_FIELDS and (meant := nearest(key, _TOOL_FIELDS, cutoff=0.8)):
            is_taken = meant in subject.tool.entry()
            fix = None if is_taken else renaming_key((key,), meant)
            yield Hit((key,), f"{key} is not a field of a tool. Did you mean {meant}?", fix)


def _is_stray_parameter(node: JsonObject, value: object) -> bool:
    return "object" in types_of(node) and isinstance(value, dict) and value.get("type") in TYPES


@tool_rule("idle-keyword", "warning", "It reads like a rule, but no validator applies it.")
def idle_keyword(subject: Subject) -> Iterator[Hit]:
    """A keyword has no effect where it stands: `minimum` on a string, `maxLength` on an array, or OpenAPI's
    `nullable`."""
    for path, node in subject.nodes:
        types = types_of(node)
        if node.get("nullable") is True and types and "null" not in types:
            patches = [Patch("remove", (*path, "nullable")), Patch("set", (*path, "type"), [*types, "null"])]
            patches += [Patch("set", (*path, "enum"), [*listed(node, "enum"), None])] if "enum" in node else []
            message = f"nullable is not JSON Schema, so {label(path)} still refuses null. Add null to its type."
            yield Hit((*path, "nullable"), message, Fix("Add null to the type", tuple(patches)))
        if not types or not set(types) <= set(TYPES):
            continue
        for key, value in node.items():
            is_idle = key in TYPED_KEYWORDS and not any(key in KEYWORDS_OF_TYPE.get(name, ()) for name in types)
            if is_idle and not (key == "required" and isinstance(value, bool)):
                meant = _BOUND_FOR_TYPE.get(types[0], "").format(key[:3]) if key[:3] in ("min", "max") else ""
                # A minimum on a string may mean a length, or that the string should be a number.
                is_clear = meant and meant not in node and type(value) is int and value >= 0 and key[3:] != "imum"
                message = f"{key} has no effect on {label(path)}, whose type is {' or '.join(types)}."
                yield Hit((*path, key), message, renaming_key((*path, key), meant) if is_clear else None)


@tool_rule("impossible-value", "warning", "A model that does as the schema says still fails validation.")
def impossible_value(subject: Subject) -> Iterator[Hit]:
    """An `enum` is empty or lists values of another type, or a lower bound is above its upper bound."""
    for path, node in subject.value_nodes:
        types, choices = types_of(node), choices_of(node)
        where = (*path, "const" if "const" in node else "enum")
        if choices == []:
            yield Hit(where, f"The enum of {label(path)} is empty, so no value is valid.", removing("Remove it", where))
        misfits = [quote(choice, 30) for choice in choices or () if not has_type(choice, types)]
        if misfits and types and set(types) <= set(TYPES):
            message = f"{label(path)} offers {listing(misfits, 4)}, but its type is {' or '.join(types)}."
            yield Hit(where, message, _moving_enum_to_items(path, node))
        for lower, upper in zip(LOWER_BOUNDS, UPPER_BOUNDS, strict=True):
            if is_number(node.get(lower)) and is_number(node.get(upper)) and node[lower] > node[upper]:
                message = f"{label(path)} has {lower} {node[lower]} above {upper} {node[upper]}, so nothing is valid."
                yield Hit((*path, lower), message)


def _moving_enum_to_items(path: ValuePath, node: JsonObject) -> Fix | None:
    if types_of(node) != ["array"] or not listed(node, "enum") or "enum" in named(node, "items"):
        return None
    items = named(node, "items") | {"enum": node["enum"]}
    return Fix("Move the enum into items", (Patch("remove", (*path, "enum")), Patch("set", (*path, "items"), items)))


@tool_rule(
    "required-undeclared", "error", "The model must supply a parameter that it is never shown.", refused_by="gemini"
)
def required_undeclared(subject: Subject) -> Iterator[Hit]:
    """`required` names something that is not among the properties. It is a warning, unless it is at a closed root:
    then no call can be valid."""
    for path, node in subject.value_nodes:
        if not (required := required_of(node)):
            continue
        related = facets(subject.root, [node, *subject.enclosing(path)][-1])
        declared = {name: None for facet in (node, *related) for name in named(facet)}
        is_fragment = not declared and len(path) > 1 and not types_of(node)
        if is_fragment or any(
            named(facet, "patternProperties") or named(facet, "additionalProperties") for facet in related
        ):
            continue
        unclaimed = [name for name in declared if name not in required]
        for name in [name for name in required if name not in declared][:20]:
            meant, where = nearest(name, unclaimed), (*path, "required")
            if meant:
                fix = setting(f"Require {meant}", where, [meant if old == name else old for old in required])
            else:
                fix = setting(f"Stop requiring {name}", where, [old for old in required if old != name])
            hopeless = len(path) == 1 and node.get("additionalProperties") is False
            message = (
                f"The required list of {label(path)} names {name}, which is not among the properties"
                f"{f' ({meant} is probably meant)' if meant else ''}. "
                + (
                    "No call can be valid."
                    if hopeless
                    else "The model is never shown it, and Gemini refuses the schema."
                )
            )
            yield Hit(where, message, fix, "error" if hopeless else subject.mode.gap())
