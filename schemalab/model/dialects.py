"""Find the tools in plain data of any dialect: one tool, a list, or a whole request body."""

import copy
import re
from dataclasses import dataclass, field
from typing import Any

from schemalab import limits
from schemalab.errors import InputError, nearest
from schemalab.model.parameter_tables import as_schema, entries_of, names_types
from schemalab.model.tool import Dialect, Tool
from schemalab.schema.walk import walk
from schemalab.values import JsonObject, ValuePath, format_path, listing, quote

NO_FOLDER = (
    "$file works only as the whole of `tools` or `cases`, in an experiment that is opened from disk with "
    "`schemalab ui FILE` or another command. Here, put in the file's content."
)
_SCHEMA_KEYS: dict[str, Dialect] = {
    "input_schema": "anthropic",
    "inputSchema": "mcp",
    "parameters": "responses",
    "parametersJsonSchema": "gemini",
    "parameters_json_schema": "gemini",
}
_WRAPPERS: dict[str, Dialect | None] = {
    "function": "openai",
    "toolSpec": "bedrock",
    "functionDeclarations": "gemini",
    "function_declarations": "gemini",
    "tools": None,
    "functions": None,
    "toolConfig": None,
    "result": None,
    "config": None,
    "body": None,
    "params": None,
}
_SOUNDS_LIKE_PARAMETERS = re.compile(r"(?i)param|arg(?:s|ument)|input(?!_?example)|schema|field|prop|signature")
_NOT_INPUT = ("output", "response", "return", "result", "annotations", "meta", "_meta", "cache", "icons", "example")
_GEMINI_SPELLINGS = {
    "any_of": "anyOf",
    "min_items": "minItems",
    "max_items": "maxItems",
    "min_length": "minLength",
    "max_length": "maxLength",
    "min_properties": "minProperties",
    "max_properties": "maxProperties",
}


@dataclass
class Toolset:
    tools: list[Tool] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What was skipped or converted on the way in."""


def read_tools(data: Any) -> Toolset:
    toolset = Toolset()
    if data is not None:
        _collect(data, (), None, toolset)
    if toolset.notes and not toolset.tools:
        raise InputError(f"No tool was found. A tool needs a name and an input schema. {toolset.notes[0]}")
    if converted := [
        tool.name for tool in toolset.tools if tool.dialect == "gemini" and tool.schema_path[-1] == "parameters"
    ]:
        toolset.notes.append(
            f"Read Gemini's notation as JSON Schema (lower-case types, nullable as null) in {listing(converted)}."
        )
    if tabled := [tool for tool in toolset.tools if is_from_table(tool)]:
        keys = listing(dict.fromkeys(str(tool.schema_path[-1]) for tool in tabled))
        toolset.notes.append(f"Read {keys} as JSON Schema in {listing(tool.name for tool in tabled)}.")
    toolset.notes += [
        f"{tool.name} has no parameters: {key} was not read. If it lists them, move them into its schema."
        for tool in toolset.tools
        for key, value in tool.extras.items()
        if not tool.parameters and not key.lower().startswith(_NOT_INPUT) and entries_of(value)
    ]
    return toolset


def is_from_table(tool: Tool) -> bool:
    """Whether its schema was made from parameters that are listed one by one."""
    return tool.schema_path[-1] not in (*_SCHEMA_KEYS, "json")


def holds_tools(data: Any) -> bool:
    """Whether a mapping is a tool, or has a key under which tools are found."""
    return "name" in data or any(key in data for key in _WRAPPERS)


def _collect(data: Any, path: ValuePath, dialect: Dialect | None, toolset: Toolset) -> None:
    if isinstance(data, list):
        for index, item in enumerate(data):
            _collect(item, (*path, index), dialect, toolset)
        return
    if not isinstance(data, dict):
        raise InputError(
            f"Expected a tool with a name, a description and an input schema, but found {quote(data, 40)}.", path=path
        )
    if "name" not in data and "$file" in data:
        raise InputError(NO_FOLDER, path=path)
    if "name" not in data and "openapi" in data:
        raise InputError(
            "This is an OpenAPI document. Import it with Bring your tools, or name it in $file.", path=path
        )
    has_schema = any(key in data for key in _SCHEMA_KEYS)
    wrappers = [key for key in _WRAPPERS if isinstance(data.get(key), dict | list)]
    # A named mapping may be a server with its tools, or a tool with a field of its own such as `config`.
    if "name" in data:
        wrappers = [key for key in wrappers if key in ("tools", "function", "functions")]
    if wrappers and not has_schema:
        if isinstance(data.get("nextCursor"), str):
            toolset.notes.append("This is one page of a longer list. Import from the server to get every page.")
        key = wrappers[0]
        # Beside a tool or a list of tools, unlike in a request body, a field was meant for the model.
        beside = [other for other in (data if _WRAPPERS[key] else wrappers) if other not in (key, "type")]
        if skipped := [other for other in beside if _WRAPPERS[key] or other in ("functions", "functionDeclarations")]:
            toolset.notes.append(f"Skipped {listing(skipped, 4)} beside {format_path((*path, key))}.")
        _collect(data[key], (*path, key), _WRAPPERS[key] or dialect, toolset)
    elif not has_schema and data.get("type") not in (None, "function", "custom", "object"):
        toolset.notes.append(f"Skipped {data.get('name', data['type'])}: a built-in tool of type {data['type']}.")
    elif "name" in data and not (data.get("type") == "custom" and not has_schema):
        toolset.tools.append(_tool(data, path, dialect))
        if len(toolset.tools) > limits.TOOLS_PER_VARIANT:
            raise InputError(f"This holds more than the limit of {limits.TOOLS_PER_VARIANT:,} tools. Split it up.")
    elif has_schema or ("description" in data and "name" not in data) or "properties" in data:
        raise InputError("This tool has no name. Give it `name`, `description` and `input_schema`.", path=path)
    else:
        where = f" at {format_path(path)}" if path else ""
        toolset.notes.append(f"Skipped {listing(data, 4) or 'an empty entry'}{where}: not a function tool.")


def _tool(data: JsonObject, path: ValuePath, wrapper: Dialect | None) -> Tool:
    name, description = data["name"], data.get("description")
    if not isinstance(name, str) or not name.strip():
        raise InputError(f"A tool's name must be text, not {quote(name)}.", path=(*path, "name"))
    if not isinstance(description, str | None):
        raise InputError(f"The description of {name} must be text. Quote it.", path=(*path, "description"))
    keys = [key for key in _SCHEMA_KEYS if data.get(key) is not None]
    if len(keys) > 1:
        raise InputError(f"{name} has both {keys[0]} and {keys[1]}. Keep one.", path=(*path, keys[1]))
    other_key = None if keys else _key_of_parameters(data, path)
    table_key = other_key if other_key and _table_in(other_key, data[other_key]) else None
    key = keys[0] if keys else table_key or ("parameters" if wrapper or "parameters" in data else "input_schema")
    schema, schema_path, dialect = data.get(key), (*path, key), wrapper or _SCHEMA_KEYS.get(key, "responses")
    if table_key:
        schema = as_schema(entries_of(schema) or {})
    elif schema is None:
        schema = {"type": "object", "properties": {}}
    elif key == "inputSchema" and isinstance(schema, dict) and list(schema) == ["json"]:
        schema, schema_path, dialect = schema["json"], (*schema_path, "json"), "bedrock"
    elif key == "parameters" and isinstance(schema, dict) and (dialect == "gemini" or schema.get("type") == "OBJECT"):
        schema, dialect = _from_gemini(schema), "gemini"
    extras = {
        field: value
        for field, value in data.items()
        if field not in {"name", "description", "type", key, *_SCHEMA_KEYS}
    }
    return Tool(
        name,
        description or "",
        schema,
        extras,
        dialect,
        path,
        schema_path,
        description == "",
        None if table_key else other_key,
    )


def _key_of_parameters(data: JsonObject, path: ValuePath) -> str | None:
    """For a tool without a schema: the key that seems to hold its parameters. A misplaced schema is refused."""
    for key, value in data.items():
        is_json = isinstance(value, str) and value.lstrip().startswith("{") and key not in ("name", "description")
        if not value or not (is_json or isinstance(value, dict | list)) or key.lower().startswith(_NOT_INPUT):
            continue
        meant, entries = nearest(key, _SCHEMA_KEYS, cutoff=0.75), _table_in(key, value)
        if not entries and isinstance(value, dict) and (meant or key == "properties" or "properties" in value):
            fix = "Move it into input_schema." if key == "properties" else f"Rename it to {meant or 'input_schema'}."
            raise InputError(f"'{key}' is not where {data['name']}'s schema is looked for. {fix}", path=(*path, key))
        if (
            meant
            or _SOUNDS_LIKE_PARAMETERS.search(key)
            or _holds_properties(value)
            or (entries and names_types(entries))
        ):
            return key
    return None


def _table_in(key: str, value: Any) -> dict[str, JsonObject] | None:
    return None if key == "properties" or _holds_properties(value) else entries_of(value)


def unread_parameters(tool: Tool) -> str:
    return (
        f"'{tool.unread_key}' is not where {tool.name}'s schema is looked for. "
        "Rename it to input_schema. It must hold a JSON Schema."
    )


def read_whole_tools(data: Any) -> Toolset:
    """For tools that come in from outside. Inside an experiment, which must still open, lint stops such a tool."""
    toolset = read_tools(data)
    for tool in toolset.tools:
        if tool.unread_key:
            raise InputError(unread_parameters(tool), path=(*tool.path, tool.unread_key))
    return toolset


def _holds_properties(value: Any) -> bool:
    if not isinstance(value, dict):
        return False
    return "properties" in value or any(key in value for key in _SCHEMA_KEYS) or _holds_properties(value.get("json"))


def _from_gemini(original: JsonObject) -> JsonObject:
    schema = copy.deepcopy(original)
    for _, node in walk(schema):
        fields = {_GEMINI_SPELLINGS.get(key, key): value for key, value in node.items()}
        node.clear()
        for key, value in fields.items():
            if key in ("propertyOrdering", "property_ordering", "nullable") or (key, value) == ("format", "enum"):
                continue
            counted = key in _GEMINI_SPELLINGS.values() and isinstance(value, str) and value.isdecimal()
            node[key] = int(value) if counted else value.lower() if key == "type" and isinstance(value, str) else value
        if node.get("type") == "type_unspecified":
            del node["type"]
        if node.get("type") == "integer" and isinstance(node.get("enum"), list):  # Gemini spells every enum as text
            node["enum"] = [int(item) if str(item).removeprefix("-").isdecimal() else item for item in node["enum"]]
        if fields.get("nullable") is True:
            _allow_null(node)
    return schema


def _allow_null(node: JsonObject) -> None:
    if isinstance(node.get("type"), str):
        node["type"] = [node["type"], "null"]
    if isinstance(node.get("enum"), list):
        node["enum"].append(None)
    if isinstance(node.get("anyOf"), list):
        node["anyOf"].append({"type": "null"})
