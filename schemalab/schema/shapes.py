"""A schema as a list of plain alternatives, so that two spellings of one meaning compare equal."""

from typing import Any

from schemalab.schema.keywords import (
    ASSERTIONS,
    KEYWORDS_OF_TYPE,
    LOWER_BOUNDS,
    TYPED_KEYWORDS,
    UPPER_BOUNDS,
    are_exclusive,
    choices_of,
    has_type,
    is_number,
    type_of,
)
from schemalab.schema.walk import listed, lookup, named, required_of, types_of
from schemalab.values import JsonObject, to_json

ANY = "any value"
_MOST_STEPS = 20_000


class TooComplexError(Exception):
    """Combinators multiply, and references can run in circles."""


def shapes(root: Any, node: Any) -> list[JsonObject]:
    """Alternatives that each have one `type` and no reference. What cannot be flattened is kept under `allOf`."""
    by_type = [shape for flat in _Flattener(root).flatten(node, ()) for shape in _split_by_type(flat)]
    found: list[JsonObject] = []
    enums: dict[str, JsonObject] = {}
    for shape in by_type:
        if shape.keys() != {"type", "enum"}:
            found.append(shape)
        elif shape["type"] in enums:
            enums[shape["type"]]["enum"] += shape["enum"]
        else:
            found.append(enums.setdefault(shape["type"], shape))
    return found


class _Flattener:
    def __init__(self, root: Any) -> None:
        self.root = root
        self.steps = 0

    def flatten(self, node: Any, inside: tuple[int, ...]) -> list[JsonObject]:
        self._count(1)
        if not isinstance(node, dict):
            return [] if node is False else [{}]
        if id(node) in inside or len(inside) > 100:
            raise TooComplexError
        inside = (*inside, id(node))
        own = {key: value for key, value in node.items() if key in ASSERTIONS - {"const", "anyOf", "oneOf", "allOf"}}
        if (choices := choices_of(node)) is not None:
            own["enum"] = choices
        factors = [self.flatten(branch, inside) for branch in listed(node, "allOf")]
        if (referent := lookup(self.root, node.get("$ref"))) is not None:
            del own["$ref"]
            factors.append(self.flatten(referent, inside))
        for keyword in ("anyOf", "oneOf"):
            if branches := listed(node, keyword):
                factors.append([flat for branch in branches for flat in self.flatten(branch, inside)])
                if keyword == "oneOf" and not are_exclusive(factors[-1]):
                    own["oneOf"] = len(branches)
        found = [own]
        for factor in factors:
            self._count(len(found) * len(factor))
            found = [_both(one, other) for one in found for other in factor]
        return found

    def _count(self, steps: int) -> None:
        self.steps += steps
        if self.steps > _MOST_STEPS:
            raise TooComplexError


def _both(one: JsonObject, other: JsonObject) -> JsonObject:
    both = other | one
    for key in [key for key in one if key in other and to_json(one[key]) != to_json(other[key])]:
        if key == "properties":
            twice = named(one).keys() & named(other).keys()
            both[key] = (
                named(one) | named(other) | {name: {"allOf": [one[key][name], other[key][name]]} for name in twice}
            )
        elif key == "required":
            both[key] = list(dict.fromkeys(required_of(one) + required_of(other)))
        elif key == "type":
            ours, theirs = (
                types_of(node) + (["integer"] if "number" in types_of(node) else []) for node in (one, other)
            )
            both[key] = [name for name in ours if name in theirs]
        elif key == "enum":
            both[key] = [choice for choice in listed(one, key) if choice in listed(other, key)]
        elif key in LOWER_BOUNDS + UPPER_BOUNDS and is_number(one[key]) and is_number(other[key]):
            both[key] = (max if key in LOWER_BOUNDS else min)(one[key], other[key])
        elif key == "items":
            both[key] = {"allOf": [one[key], other[key]]}
        else:
            both["allOf"] = [*listed(both, "allOf"), *(other[key] if key == "allOf" else [{key: other[key]}])]
    return both


def _split_by_type(flat: JsonObject) -> list[JsonObject]:
    choices = choices_of(flat)
    types = types_of(flat) if "type" in flat else [ANY] if choices is None else list(map(type_of, choices))
    found = []
    for name in dict.fromkeys(types):
        if name == "integer" and "number" in types:
            continue
        idle = set() if name == ANY else TYPED_KEYWORDS - KEYWORDS_OF_TYPE.get(name, frozenset())
        shape = {key: value for key, value in flat.items() if key not in idle} | {"type": name}
        if choices is not None:
            shape["enum"] = [choice for choice in choices if has_type(choice, [name])]
        if shape.get("enum") != []:
            found.append({"type": "null"} if name == "null" else shape)
    return found
