"""A schema as Ollama passes it on. Ollama decodes tools into fixed structs, and the rest vanishes."""

import copy
from collections.abc import Iterator
from typing import Any

from schemalab.schema.in_words import is_stated, required_groups, sentence, with_sentences
from schemalab.schema.inlining import inline_references, merged, replace_content
from schemalab.schema.keywords import ASSERTIONS, are_exclusive, declares_draft
from schemalab.schema.walk import children, description_of, listed, named, walk
from schemalab.values import JsonObject, ValuePath, value_at

# In lower case, because Go matches a field's name whatever its case.
_KEPT_AT_ROOT = frozenset({"type", "properties", "required", "$defs", "items"})
_KEPT_IN_PROPERTY = frozenset({"type", "description", "enum", "properties", "required", "anyof", "items"})
_INFORMATIVE = ASSERTIONS | {"default", "examples", "example", "deprecated"}
_SILENT_WHEN_BOOLEAN = ("additionalProperties", "unevaluatedProperties", "additionalItems", "unevaluatedItems")
_IDLE_VALUES = {"default": None, "uniqueItems": False, "deprecated": False, "minLength": 0, "minItems": 0}
_LARGEST_SAFE_INTEGER = 2**53 - 1  # Zod writes it as the bound of every integer


def decoded_parts(node: Any, path: ValuePath = ()) -> Iterator[tuple[ValuePath, Any]]:
    """What Ollama decodes into a struct, parents first. Inside `items` and `$defs` it keeps everything."""
    yield path, node
    if isinstance(node, dict):
        for step, child in list(children(node)):
            if len(step) == 2 and (step[0] == "properties" or (path and step[0] == "anyOf")):
                yield from decoded_parts(child, (*path, *step))


def is_kept(path: ValuePath, keyword: str) -> bool:
    return keyword.lower() in (_KEPT_IN_PROPERTY if path else _KEPT_AT_ROOT)


def lost_parts(schema: Any) -> list[ValuePath]:
    """The path of each keyword that Ollama drops."""
    return [
        (*path, keyword)
        for path, node in decoded_parts(schema)
        if isinstance(node, dict)
        for keyword in node
        if not is_kept(path, keyword)
    ]


def as_ollama_sees(schema: Any) -> Any:
    seen = copy.deepcopy(schema)
    for path in lost_parts(schema):
        del value_at(seen, path[:-1])[path[-1]]
    return seen


def matters(path: ValuePath, schema: Any) -> bool:
    """Whether losing the keyword at `path` can change what a model does. Not if a description repeats it."""
    node, keyword = value_at(schema, path[:-1]), str(path[-1])
    if keyword == "definitions":
        seen = walk(as_ollama_sees(schema))
        return any(str(inner.get("$ref")).startswith("#/definitions/") for _, inner in seen)
    if not _informs(keyword, node):
        return False
    if len(path) == 1:
        return not any(sentence(keyword, node) in description_of(child) for child in _concerned(keyword, node))
    return not is_stated(keyword, node)


def restate_for_ollama(schema: Any) -> Any:
    """A schema that accepts the same arguments, written so that Ollama hides none of its meaning."""
    if not isinstance(schema, dict):
        return schema
    restated = inline_references(schema)
    references = [str(node["$ref"]) for _, node in walk(restated) if "$ref" in node]
    may_move = not any("/oneOf" in reference or "/allOf" in reference for reference in references)
    for path, node in decoded_parts(restated):
        if not isinstance(node, dict):
            continue
        if may_move:
            _flatten_all_of(node)
        if path:
            _respell(node, may_move, has_const=not declares_draft(schema, 3, 4))
        _spell_out_booleans(node)
    for path in [path for path in lost_parts(restated) if path[-1] != "definitions" and matters(path, restated)]:
        node, keyword = value_at(restated, path[:-1]), str(path[-1])
        # The root's own description is dropped too, so its rules go to the parameters that they concern.
        for described in [node] if len(path) > 1 else _concerned(keyword, node):
            described["description"] = with_sentences(description_of(described), [sentence(keyword, node)])
    return restated


def _informs(keyword: str, node: JsonObject) -> bool:
    value = node[keyword]
    if keyword in _SILENT_WHEN_BOOLEAN:
        return isinstance(value, dict) and bool(value)
    if keyword in _IDLE_VALUES and value == _IDLE_VALUES[keyword]:
        return False
    if keyword in ("minimum", "maximum") and value in (_LARGEST_SAFE_INTEGER, -_LARGEST_SAFE_INTEGER):
        return False
    return keyword in _INFORMATIVE and (keyword, value) != ("propertyNames", {"type": "string"})


def _concerned(keyword: str, root: JsonObject) -> list[JsonObject]:
    parameters = {name: child for name, child in named(root).items() if isinstance(child, dict)}
    names = [name for group in required_groups(keyword, root) for name in group if name in parameters]
    return [parameters[name] for name in names or list(parameters)[:1]]


def _flatten_all_of(node: JsonObject) -> None:
    while branches := listed(node, "allOf"):
        whole: JsonObject | None = {key: value for key, value in node.items() if key != "allOf"}
        for branch in branches:
            plain = isinstance(branch, dict) and not branch.keys() & {"$ref", "$id"}
            whole = merged(whole, branch) if plain and whole is not None else None
        if whole is None:
            return
        replace_content(node, whole)


def _respell(node: JsonObject, may_move: bool, has_const: bool) -> None:
    if "$ref" in node:  # in older drafts its neighbours are ignored
        return
    if has_const and "const" in node and "enum" not in node:
        node["enum"] = [node.pop("const")]
    if (branches := listed(node, "oneOf")) and "anyOf" not in node and not required_groups("oneOf", node):
        # Where branches may overlap, anyOf alone would accept more, so oneOf stays beside it.
        node["anyOf"] = node.pop("oneOf") if may_move and are_exclusive(branches) else copy.deepcopy(branches)


def _spell_out_booleans(node: JsonObject) -> None:
    """Ollama refuses `true` and `false` as schemas."""
    for step, child in list(children(node)):
        if isinstance(child, bool) and len(step) == 2 and step[0] in ("properties", "anyOf"):
            node[str(step[0])][step[1]] = {} if child else {"not": {}}
