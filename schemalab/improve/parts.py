"""The parts of a variant that can be taken away one at a time."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, get_args

from schemalab.model.experiment import Variant
from schemalab.schema.walk import format_schema_path, is_property, walk
from schemalab.values import ValuePath, format_path, value_at

Kind = Literal["description", "parameter-description", "enum", "type", "required", "examples", "limit"]
KINDS: tuple[Kind, ...] = get_args(Kind)

_LIMITS = "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength pattern format const"
_LIMITS += " minItems maxItems uniqueItems default additionalProperties"
_KIND_OF: dict[str, Kind] = {
    "description": "parameter-description",
    "enum": "enum",
    "type": "type",
    "required": "required",
    "examples": "examples",
    **dict.fromkeys(_LIMITS.split(), "limit"),
}


@dataclass(frozen=True)
class Part:
    tool: str
    path: ValuePath
    """Inside the tool as `Tool.entry` spells it. ("examples",) is the variant's examples for the tool."""
    kind: Kind


def part_label(tool: str, path: ValuePath) -> str:
    inside = path[1:] if path[:1] == ("input_schema",) else ()
    if inside == ("description",):
        where = "schema description"
    elif is_property(inside):
        where = f"{format_schema_path(inside)} (parameter)"
    else:
        where = format_schema_path(inside) or format_path(path)
    return ": ".join(filter(None, [tool, where]))


def parts_of(variant: Variant) -> Iterator[Part]:
    for tool in variant.registered:
        if variant.expose is not None and tool.name not in variant.expose:
            continue
        if tool.description:
            yield Part(tool.name, ("description",), "description")
        if variant.examples.get(tool.name):
            yield Part(tool.name, ("examples",), "examples")
        if tool.input_examples:
            yield Part(tool.name, ("input_examples",), "examples")
        for path, node in walk(tool.schema):
            for keyword, value in node.items():
                is_root_type = not path and keyword == "type"  # no provider takes a schema without it
                if keyword in _KIND_OF and not is_root_type and value not in ("", []):
                    yield Part(tool.name, ("input_schema", *path, keyword), _KIND_OF[keyword])


def without(variant: Variant, part: Part) -> Variant:
    if part.path == ("examples",):
        return variant.replace(examples={name: each for name, each in variant.examples.items() if name != part.tool})
    entries = [tool.entry() for tool in variant.registered]
    position = next(index for index, entry in enumerate(entries) if entry["name"] == part.tool)
    entries[position] = copy.deepcopy(entries[position])
    del value_at(entries[position], part.path[:-1])[part.path[-1]]
    return variant.replace(tools=entries)
