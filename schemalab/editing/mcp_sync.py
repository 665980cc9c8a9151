"""Bringing a variant up to date with its MCP server, without losing what was edited here."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any
from urllib.parse import urlsplit

from schemalab.errors import InputError
from schemalab.model.dialects import read_tools
from schemalab.model.record import Record
from schemalab.model.tool import Tool
from schemalab.values import JsonObject, ValuePath


class Missing(Enum):
    ABSENT = "absent"
    UNKNOWN = "unknown"


class McpSource(Record, frozen=True):
    url: str
    tools: list[JsonObject]
    """What the server said last time."""
    local_names: dict[str, str] = {}
    """By the server's name, for tools that were renamed here."""

    def following(self, renames: Mapping[str, str]) -> "McpSource":
        names = {str(tool["name"]): str(tool["name"]) for tool in self.tools} | self.local_names
        renamed = {theirs: renames.get(ours, ours) for theirs, ours in names.items()}
        return self.model_copy(update={"local_names": {old: new for old, new in renamed.items() if old != new}})


@dataclass(frozen=True)
class Conflict:
    """Both sides changed one value. Either may be ABSENT."""

    path: ValuePath
    """The tool's name, then the path inside it."""
    mine: Any
    theirs: Any


@dataclass(frozen=True)
class Merged:
    tools: list[JsonObject]
    conflicts: list[Conflict]


def storable_url(url: str) -> str:
    """Without the parts that may hold a key."""
    parts = urlsplit(url.strip())
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def merge_tools(
    last: McpSource | None, mine: list[Tool], theirs: list[Tool], take_theirs: Collection[ValuePath] = ()
) -> Merged:
    """A three-way merge. A conflict keeps my value unless its path is in `take_theirs`.

    Without `last`, nobody can tell who changed what, so every difference but a new tool is a conflict.
    """
    names = last.local_names if last else {}
    ours, served = _by_name(mine, {}), _by_name(theirs, names)
    if len(ours) < len(mine):
        raise InputError("Two of this variant's tools have the same name. Rename one, then refresh.")
    base = _by_name(read_tools(last.tools).tools, names) if last else dict.fromkeys(ours, Missing.UNKNOWN)
    conflicts: list[Conflict] = []

    def merge(path: ValuePath, before: Any, own: Any, other: Any) -> Any:
        if _same(own, before):
            return other
        if _same(other, before) or _same(other, own):
            return own
        if not (isinstance(own, dict) and isinstance(other, dict)):
            conflicts.append(Conflict(path, own, other))
            return other if path in take_theirs else own
        values = {
            key: merge((*path, key), _inside(before, key), own.get(key, Missing.ABSENT), other.get(key, Missing.ABSENT))
            for key in own | other
        }
        return {key: value for key, value in values.items() if value is not Missing.ABSENT}

    return Merged(list(merge((), base, ours, served).values()), conflicts)


def _by_name(tools: list[Tool], names: Mapping[str, str]) -> JsonObject:
    renamed = (replace(tool, name=names.get(tool.name, tool.name), dialect="mcp") for tool in tools)
    return {tool.name: tool.written() for tool in renamed}


def _inside(before: Any, key: str) -> Any:
    if before is Missing.UNKNOWN:
        return Missing.UNKNOWN
    return before.get(key, Missing.ABSENT) if isinstance(before, dict) else Missing.ABSENT


def _same(one: Any, other: Any) -> bool:
    """Key order counts, as it does for a model."""
    return json.dumps(one, default=repr) == json.dumps(other, default=repr)
