"""Put what a local `$ref` points at in its place, without changing what the schema accepts."""

import copy

from schemalab.schema.in_words import sentence, with_sentences
from schemalab.schema.keywords import ASSERTIONS, DEFINITIONS, IDENTIFIERS, REFERENCES, declares_draft
from schemalab.schema.walk import children, description_of, listed, lookup, named, required_of, walk
from schemalab.values import JsonObject, ValuePath, to_json

_MOST_CHARACTERS_ADDED = 100_000
_DEEPEST_PATH = 24
# Keywords that read their neighbours, and so change meaning when they get new ones.
_NEIGHBOURS = (
    {"items", "prefixItems", "additionalItems"},
    {"contains", "minContains", "maxContains"},
    {"if", "then", "else"},
    {"minimum", "exclusiveMinimum"},
    {"maximum", "exclusiveMaximum"},
)


def inline_references(schema: JsonObject) -> JsonObject:
    """A copy. A reference that recurses, or would make it too large, stays and is named in a description."""
    inlined = copy.deepcopy(schema)
    if any(path and "$id" in node for path, node in walk(schema)):
        return inlined  # below an $id, a reference starts from there
    _Inliner(schema).visit(inlined, (), frozenset({id(schema)}))
    in_use = {key: value for key, value in inlined.items() if key not in DEFINITIONS}
    return inlined if any(key in node for _, node in walk(in_use) for key in REFERENCES) else in_use


def merged(outer: JsonObject, inner: JsonObject) -> JsonObject | None:
    """One schema that accepts what both accept, with `outer`'s annotations; None if that takes an allOf."""
    ours, theirs = outer.keys() & ASSERTIONS, inner.keys() & ASSERTIONS
    if not ours or not theirs:
        return inner | outer
    for one, other in ((ours, theirs), (theirs, ours)):
        if one & {"unevaluatedProperties", "unevaluatedItems"}:
            return None
        if "additionalProperties" in one and other & {"properties", "patternProperties"}:
            return None
    if any(ours & group and theirs & group for group in _NEIGHBOURS) or named(outer).keys() & named(inner).keys():
        return None
    both = inner | outer
    for keyword in ours & theirs:
        if keyword == "properties":
            both[keyword] = named(inner) | named(outer)
        elif keyword == "required":
            both[keyword] = list(dict.fromkeys(required_of(inner) + required_of(outer)))
        elif to_json(outer[keyword]) != to_json(inner[keyword]):
            return None
    return both


def replace_content(node: JsonObject, content: JsonObject) -> None:
    kept = dict(content)
    node.clear()
    node.update(kept)


class _Inliner:
    def __init__(self, root: JsonObject) -> None:
        self.root = root
        self.budget = _MOST_CHARACTERS_ADDED
        self.ignores_neighbours = declares_draft(root, 3, 4, 6, 7)

    def visit(self, node: JsonObject, path: ValuePath, inside: frozenset[int]) -> None:
        for step, child in list(children(node)):
            if isinstance(child, dict) and step[0] not in DEFINITIONS:
                self.visit(child, (*path, *step), inside)
        referent = lookup(self.root, node.get("$ref"))
        if not isinstance(referent, dict) or sentence("$ref", node) in description_of(node):
            return
        size = len(to_json(referent)) if self.budget > 0 else 1
        if id(referent) in inside or size > self.budget or max(len(path), len(inside)) > _DEEPEST_PATH:
            node["description"] = with_sentences(description_of(node), [sentence("$ref", node)])
            return
        self.budget -= size
        inner = {
            key: copy.deepcopy(value) for key, value in referent.items() if key not in {*IDENTIFIERS, *DEFINITIONS}
        }
        self.visit(inner, path, inside | {id(referent)})
        dropped = ASSERTIONS if self.ignores_neighbours else {"$ref"}
        outer = {key: value for key, value in node.items() if key not in dropped}
        both = None if "$ref" in inner else merged(outer, inner)
        replace_content(node, outer | {"allOf": [*listed(outer, "allOf"), inner]} if both is None else both)
