"""Parameters that are listed one by one, as by Cohere, smolagents and LangChain, rather than as a JSON Schema."""

import re
from typing import Any

from schemalab.schema.keywords import TYPES
from schemalab.values import JsonObject

_PYTHON_TYPES = {
    "str": "string",
    "int": "integer",
    "float": "number",
    "bool": "boolean",
    "list": "array",
    "dict": "object",
}
_GENERIC = re.compile(r"(\w+)(?:\[(.*)\])?")


def entries_of(table: Any) -> dict[str, JsonObject] | None:
    """Each parameter's own fields by its name, or None if this is no table of parameters."""
    if isinstance(table, list) and all(isinstance(row, dict) and isinstance(row.get("name"), str) for row in table):
        named = {row["name"]: {key: value for key, value in row.items() if key != "name"} for row in table}
        table = named if len(named) == len(table) else None
    if not isinstance(table, dict) or not table:
        return None
    entries = {name: {"type": entry} if _is_type(entry) else entry for name, entry in table.items()}
    described = {"type", "description", "anyOf", "enum", "required"}
    is_table = all(isinstance(entry, dict) and described & entry.keys() for entry in entries.values())
    return entries if is_table else None


def names_types(entries: dict[str, JsonObject]) -> bool:
    return all(_is_type(entry.get("type")) for entry in entries.values())


def as_schema(entries: dict[str, JsonObject]) -> JsonObject:
    properties = {}
    for name, entry in entries.items():
        kept = {key: value for key, value in entry.items() if key != "type" and not _is_flag(key, value)}
        properties[name] = (_typed(entry["type"]) if "type" in entry else {}) | kept
    required = [name for name, entry in entries.items() if entry.get("required") is True]
    return {"type": "object", "properties": properties, **({"required": required} if required else {})}


def _is_flag(key: str, value: Any) -> bool:
    return key == "required" and isinstance(value, bool)


def _is_type(name: Any) -> bool:
    return isinstance(name, str) and _typed(name).get("type") in TYPES


def _typed(name: Any) -> JsonObject:
    """A type that is not known stays as it is, for lint to point out."""
    parts = _GENERIC.fullmatch(name.strip()) if isinstance(name, str) and len(name) < 200 else None
    outer = parts[1].lower() if parts else ""
    if parts and outer == "optional" and parts[2]:
        return _typed(parts[2])
    if not parts or _PYTHON_TYPES.get(outer, outer) not in TYPES:
        return {"type": name}
    items = {"items": _typed(parts[2])} if outer == "list" and parts[2] else {}
    return {"type": _PYTHON_TYPES.get(outer, outer), **items}
