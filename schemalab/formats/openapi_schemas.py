"""OpenAPI's schemas as plain JSON Schema that stands by itself."""

import copy
import re
from typing import Any

from schemalab import limits
from schemalab.schema.inlining import inline_references, merged, replace_content
from schemalab.schema.keywords import ANNOTATIONS, DEFINITIONS, IDENTIFIERS
from schemalab.schema.walk import facets, listed, lookup, named, required_of, types_of, walk
from schemalab.values import JsonObject, check_plain, quote

_DEFINED = "#/$defs/"
_NOT_FOR_A_MODEL = {"xml", "externalDocs", "discriminator", "readOnly", "writeOnly", *IDENTIFIERS, *DEFINITIONS}
_BOUNDS = {"exclusiveMinimum": "minimum", "exclusiveMaximum": "maximum"}
_LEVELS_AROUND_A_SCHEMA = 8  # in an experiment, and in a request


class UnreadableError(Exception):
    """Why one operation cannot become a tool."""


class Schemas:
    """Converts each schema of a document once, however many operations use it."""

    def __init__(self, document: JsonObject) -> None:
        self._document = document
        self._names: dict[str, str] = {}
        """By reference into the document: its name under $defs."""
        self._references: dict[str, str] = {}
        self._definitions: JsonObject = {}

    def followed(self, node: Any) -> JsonObject:
        """A path, parameter or body, wherever its references lead."""
        for _ in range(limits.DEPTH):
            if not isinstance(node, dict):
                raise UnreadableError(f"{quote(node, 40)} stands where a mapping should.")
            if "$ref" not in node:
                return node
            target, beside = self._target(node["$ref"]), {key: node[key] for key in node if key != "$ref"}
            node = target | beside if isinstance(target, dict) else target
        raise UnreadableError("its references go round in a circle.")

    def converted(self, written: Any) -> JsonObject:
        """A copy, whose references lead into $defs."""
        schema = copy.deepcopy(written) if isinstance(written, dict) else {"not": {}} if written is False else {}
        nodes = [node for _, node in walk(schema)]
        for node in nodes:
            self._drop_read_only(node)
        for node in reversed(nodes):  # children first, since making a node nullable may move its content
            self._convert(node)
        return schema

    def opened(self, schema: JsonObject, depth: int = 0) -> JsonObject:
        """With what its own $ref and allOf say written out, as far as that accepts the same values."""
        if depth > limits.DEPTH // 4:
            return schema
        parts = [part for part in listed(schema, "allOf") if isinstance(part, dict)]
        parts += [self._definition(schema["$ref"].removeprefix(_DEFINED))] if "$ref" in schema else []
        own = {key: value for key, value in schema.items() if key not in ("$ref", "allOf")}
        whole: JsonObject | None = {}
        for part in parts:
            whole = _extended(whole, self.opened(part, depth + max(1, len(parts) - 1)))
        return _extended(whole, own) or schema

    def standalone(self, schema: JsonObject) -> JsonObject:
        """With its references written out. Those that recurse or are very large keep their $defs."""
        whole = inline_references(schema | {"$defs": self._reachable(schema)})
        whole.pop("$defs", None)
        if definitions := self._reachable(whole):
            whole["$defs"] = definitions
        try:
            check_plain(whole, limits.DEPTH - _LEVELS_AROUND_A_SCHEMA)
        except ValueError as error:
            raise UnreadableError(f"{error}.") from None
        return whole

    def _reachable(self, schema: JsonObject) -> JsonObject:
        found: JsonObject = {}
        pending = [schema]
        while pending:
            for name in [node["$ref"].removeprefix(_DEFINED) for _, node in walk(pending.pop()) if "$ref" in node]:
                if name not in found:
                    found[name] = self._definition(name)
                    pending.append(found[name])
        return found

    def _definition(self, name: str) -> JsonObject:
        if name not in self._definitions:
            self._definitions[name] = self.converted(self._target(self._references[name]))
        definition: JsonObject = self._definitions[name]
        return definition

    def _target(self, reference: Any) -> Any:
        if isinstance(reference, str) and not reference.startswith("#"):
            raise UnreadableError(
                f"it refers to {quote(reference)}, outside this file, and nothing is fetched. Bundle the files first."
            )
        target = lookup(self._document, reference)
        if target is None:
            raise UnreadableError(f"it refers to {quote(reference)}, which the document does not define.")
        return target

    def _name(self, reference: str) -> str:
        if reference not in self._names:
            name = re.sub(r"[^\w.-]", "_", reference.rpartition("/")[2])
            self._names[reference] = name = f"{name}_{len(self._names)}" if name in self._references else name
            self._references[name] = reference
        return self._names[reference]

    def _drop_read_only(self, node: JsonObject) -> None:
        """The server sets these, so a request neither has nor needs them, also where an allOf inherits them."""
        parts = [part for part in [node, *listed(node, "allOf")] if isinstance(part, dict) and required_of(part)]
        if parts:
            fields = (field for facet in facets(self._document, node) for field in named(facet).items())
            set_by_server = {name for name, child in fields if self._is_read_only(child)}
            for part in parts:
                part["required"] = [name for name in required_of(part) if name not in set_by_server]
        for name, child in list(named(node).items()):
            if self._is_read_only(child):
                del node["properties"][name]

    def _is_read_only(self, node: Any) -> bool:
        return any(facet.get("readOnly") is True for facet in facets(self._document, node))

    def _convert(self, node: JsonObject) -> None:
        for key in [key for key in node if key in _NOT_FOR_A_MODEL or key.startswith("x-")]:
            del node[key]
        if "$ref" in node:
            node["$ref"] = _DEFINED + self._name(str(node["$ref"]))
        if "example" in node:
            node.setdefault("examples", [node.pop("example")])
        for exclusive, bound in _BOUNDS.items():
            if isinstance(node.get(exclusive), bool) and node.pop(exclusive) and bound in node:
                node[exclusive] = node.pop(bound)
        if not isinstance(node.get("required", []), list):
            del node["required"]
        if node.pop("nullable", None) is True:
            _allow_null(node)


def _extended(base: JsonObject | None, more: JsonObject) -> JsonObject | None:
    """Both in one, with the fields of `base` first."""
    return None if base is None else merged(more, base)


def _allow_null(node: JsonObject) -> None:
    if node.keys() & {"$ref", "allOf", "anyOf", "oneOf", "not", "const"}:
        said = {key: value for key, value in node.items() if key in ANNOTATIONS}
        rest = {key: value for key, value in node.items() if key not in ANNOTATIONS}
        replace_content(node, {"anyOf": [rest, {"type": "null"}], **said})
        return
    if types_of(node):
        node["type"] = list(dict.fromkeys([*types_of(node), "null"]))
    if listed(node, "enum") and None not in node["enum"]:
        node["enum"].append(None)
