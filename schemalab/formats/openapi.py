"""An OpenAPI 3.0 or 3.1 document as tools, one for each operation. Nothing is fetched."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from typing import Any

from schemalab import limits
from schemalab.errors import InputError, did_you_mean
from schemalab.formats.openapi_schemas import Schemas, UnreadableError
from schemalab.model.dialects import Toolset
from schemalab.model.tool import Tool
from schemalab.schema.walk import description_of, listed, named, required_of
from schemalab.values import JsonObject, ValuePath, fingerprint, listing, plural, quote, to_json

_METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace")
_LONGEST_NAME = 64
_HEADERS_OF_THE_CLIENT = ("accept", "content-type", "authorization")  # the specification says to ignore them
_SPREADABLE = {"type", "properties", "required", "additionalProperties", "title", "description", "examples"}


@dataclass(frozen=True)
class Operation:
    name: str
    """Of its tool."""
    method: str
    route: str
    fields: JsonObject
    shared_parameters: list[Any]

    @property
    def label(self) -> str:
        return f"{self.method.upper()} {self.route}"

    @property
    def tags(self) -> list[str]:
        return [str(tag) for tag in listed(self.fields, "tags")]

    def matches(self, pattern: str) -> bool:
        words = (self.name, str(self.fields.get("operationId", "")), self.label, self.route, *self.tags)
        return any(word == pattern or fnmatchcase(word.casefold(), pattern.casefold()) for word in words)


def is_openapi(data: Any) -> bool:
    return isinstance(data, dict) and bool(data.keys() & {"openapi", "swagger"}) and "name" not in data


class Api:
    def __init__(self, data: JsonObject) -> None:
        version = str(data.get("openapi", data.get("swagger")))
        if not version.startswith("3"):
            raise InputError(f"This is Swagger or OpenAPI {version}. Convert it to OpenAPI 3.0 or 3.1 first.")
        self._schemas = Schemas(data)
        self._notes: list[str] = []
        self.operations = list(_named_apart(self._operations(named(data, "paths"))))
        if not self.operations:
            raise InputError(
                f"This OpenAPI document has no operation under `paths`. {' '.join(self._notes[:1])}".strip()
            )

    def choose(self, patterns: Sequence[str]) -> list[Operation]:
        """By name, tag, path or method and path, with * for anything. Without patterns, all of them."""
        for pattern in patterns:
            if not any(operation.matches(pattern) for operation in self.operations):
                known = dict.fromkeys(word for each in self.operations for word in (each.name, *each.tags))
                hint = did_you_mean(pattern, known) or f" Choose from {listing(known, 12)}."
                raise InputError(f"No operation has the name, tag or path {quote(pattern)}.{hint}")
        return [each for each in self.operations if not patterns or any(map(each.matches, patterns))]

    def toolset(self, operations: Sequence[Operation]) -> Toolset:
        if len(operations) > limits.TOOLS_PER_VARIANT:
            raise _too_much(operations, f"the limit of {limits.TOOLS_PER_VARIANT:,} tools")
        tools, notes, size = [], list(self._notes), 0
        for operation in operations:
            try:
                tools.append(self._tool(operation))
            except UnreadableError as error:
                notes.append(f"Skipped {operation.label}: {error}")
                continue
            size += len(to_json(tools[-1].schema))
            if size > limits.FILE_BYTES:
                raise _too_much(operations, f"the limit of {limits.FILE_BYTES // 1_000_000} MB")
        if not tools:
            raise InputError(f"No operation could be read. {notes[-1]}")
        return Toolset(tools, notes)

    def _operations(self, paths: JsonObject) -> Iterator[Operation]:
        for route, written in paths.items():
            try:
                item = self._schemas.followed(written) if route.startswith("/") and written else {}
            except UnreadableError as error:
                self._notes.append(f"Skipped {route}: {error}")
                continue
            for method, fields in item.items():
                if method in _METHODS and isinstance(fields, dict):
                    name = _as_name(str(fields.get("operationId") or "")) or _as_name(f"{method} {route}")
                    yield Operation(name, method, route, fields, listed(item, "parameters"))

    def _tool(self, operation: Operation) -> Tool:
        properties, required = self._parameters(operation)
        schema: JsonObject = {"type": "object", "properties": properties, "required": required}
        if operation.fields.get("requestBody"):
            self._add_body(schema, self._schemas.followed(operation.fields["requestBody"]))
        texts = (str(operation.fields.get(key) or "").strip() for key in ("summary", "description"))
        path: ValuePath = ("paths", operation.route, operation.method)
        return Tool(
            operation.name,
            "\n\n".join(dict.fromkeys(filter(None, texts))),
            self._schemas.standalone(schema),
            path=path,
            schema_path=(*path, "input_schema"),
        )

    def _parameters(self, operation: Operation) -> tuple[JsonObject, list[str]]:
        declared = map(self._schemas.followed, [*operation.shared_parameters, *listed(operation.fields, "parameters")])
        by_place = {(str(each.get("name", "")), str(each.get("in"))): each for each in declared}
        properties: JsonObject = {}
        required = []
        for (name, place), parameter in by_place.items():
            if not name:
                raise UnreadableError("a parameter has no name.")
            if place == "header" and name.lower() in _HEADERS_OF_THE_CLIENT:
                continue
            key = f"{name}_{place}" if name in properties else name
            schema = self._schemas.converted(parameter.get("schema", _schema_in(parameter)))
            said = {"description": description_of(parameter), "deprecated": parameter.get("deprecated")}
            said["examples"] = "example" in parameter and [parameter["example"]]
            properties[key] = schema | {word: value for word, value in said.items() if value}
            required += [key] if place == "path" or parameter.get("required") is True else []
        return properties, required

    def _add_body(self, schema: JsonObject, body: JsonObject) -> None:
        """Its fields stand beside the parameters where that means the same, and otherwise inside `body`."""
        content, is_required = self._schemas.converted(_schema_in(body)), body.get("required") is True
        fields = self._schemas.opened(content)
        if (
            named(fields)
            and fields.keys() <= _SPREADABLE
            and fields.get("type", "object") == "object"
            and not named(fields).keys() & schema["properties"].keys()
            and (is_required or not required_of(fields))
        ):
            schema["properties"] |= named(fields)
            schema["required"] += required_of(fields)
            schema |= {key: fields[key] for key in ("additionalProperties",) if key in fields}
            return
        key = "request_body" if "body" in schema["properties"] else "body"
        schema["properties"][key] = content | ({"description": body["description"]} if description_of(body) else {})
        schema["required"] += [key] if is_required else []


def _schema_in(holder: JsonObject) -> Any:
    """Of its JSON content, or else of the first kind that it lists."""
    content = named(holder, "content")
    kind = next((kind for kind in content if "json" in kind), next(iter(content), ""))
    return named(content, kind).get("schema", {})


def _as_name(words: str) -> str:
    """Within what every provider accepts."""
    name = re.sub(r"[^\w-]+", "_", words, flags=re.ASCII).strip("_")
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 7]}_{fingerprint(name)[:6]}"


def _named_apart(operations: Iterator[Operation]) -> Iterator[Operation]:
    taken: set[str] = set()
    for operation in operations:
        name = operation.name
        if name in taken:
            name = f"{name[: _LONGEST_NAME - 7]}_{fingerprint(operation.label)[:6]}"
        taken.add(name)
        yield replace(operation, name=name)


def _too_much(operations: Sequence[Operation], limit: str) -> InputError:
    tags = dict.fromkeys(tag for operation in operations for tag in operation.tags)
    return InputError(
        f"As tools, {plural(len(operations), 'operation')} are more than {limit}. "
        f"Choose operations by name, path or tag{f' ({listing(tags)})' if tags else ''}."
    )
