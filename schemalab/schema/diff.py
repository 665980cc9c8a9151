"""Compare two schemas by the arguments that they accept. In doubt, a change counts as breaking."""

import json
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from schemalab.schema.keywords import LOWER_BOUNDS, UPPER_BOUNDS, is_number, type_of
from schemalab.schema.shapes import ANY, TooComplexError, shapes
from schemalab.schema.walk import description_of, facets, listed, lookup, named, required_of, walk
from schemalab.values import JsonObject, ValuePath, listing, quote

_MOST_DIFFERENCES = 500
_MOST_COMPARISONS = 50_000
_SUBSCHEMAS = {"items": "[]", "additionalProperties": "*"}
_HANDLED = {"type", "enum", "properties", "required", "oneOf", *_SUBSCHEMAS, *LOWER_BOUNDS, *UPPER_BOUNDS}
_EXCLUSIVE = {"minimum": "exclusiveMinimum", "maximum": "exclusiveMaximum"}


class Difference(NamedTuple):
    path: ValuePath
    """Into the arguments, with "[]" for any item and "*" for any other key."""
    breaking: bool
    predicate: str
    """The rest of a sentence whose subject is the value at `path`."""


def schema_differences(old: Any, new: Any) -> list[Difference]:
    try:
        return _Comparison(old, new).compare(_as_object(old), _as_object(new))
    except (TooComplexError, RecursionError):
        return [Difference((), True, "changed, and is too complex to compare. Check it by hand")]


def _as_object(schema: Any) -> Any:
    return {"type": "object"} | schema if isinstance(schema, dict) else schema


def _canonical(value: Any) -> str:
    return json.dumps(int(value) if type_of(value) == "integer" else value, sort_keys=True)


class _Comparison:
    def __init__(self, old_root: Any, new_root: Any) -> None:
        self.old_root = old_root
        self.new_root = new_root
        self.known: dict[str, list[Difference]] = {}
        self.comparisons = 0

    def compare(self, old: Any, new: Any) -> list[Difference]:
        key = json.dumps([old, new])
        if key not in self.known:
            self.known[key] = []  # a recursive schema meets this pair again, and its differences are told once
            found = list(dict.fromkeys([*self._alternatives(old, new), *self._annotations(old, new)]))
            self.known[key] = sorted(found, key=lambda difference: not difference.breaking)[:_MOST_DIFFERENCES]
        return self.known[key]

    def _annotations(self, old: Any, new: Any) -> Iterator[Difference]:
        sides = facets(self.old_root, old), facets(self.new_root, new)
        before, after = (list(filter(None, map(description_of, facets))) for facets in sides)
        if before != after:
            yield Difference((), False, "has a new description" if after else "lost its description")
        was, now = (
            next((quote(facet["default"]) for facet in facets if "default" in facet), "none") for facets in sides
        )
        if was != now:
            yield Difference((), False, f"changed its default from {was} to {now}")

    def _alternatives(self, old: Any, new: Any) -> Iterator[Difference]:
        olds, news = shapes(self.old_root, old), shapes(self.new_root, new)
        matched: set[int] = set()
        is_narrowed = False
        for shape in olds:
            options = {
                index: list(self._shape(shape, other)) for index, other in enumerate(news) if _covers(other, shape)
            }
            if not options:
                is_narrowed = True
                continue
            closest = min(options, key=lambda index: _distance(options[index]))
            matched.add(closest)
            yield from options[closest]
        was, now = (" or ".join(dict.fromkeys(shape["type"] for shape in side)) or "nothing" for side in (olds, news))
        if is_narrowed or set(was.split(" or ")) != set(now.split(" or ")):
            yield Difference((), is_narrowed, f"changed its type from {was} to {now}")
        elif len(matched) < len(news):
            # Another branch of an overlapping oneOf can make a value fit twice, which fails.
            had, has = (max((shape.get("oneOf", 0) for shape in side), default=0) for side in (olds, news))
            yield Difference((), has > had, "has a new alternative")

    def _shape(self, old: JsonObject, new: JsonObject) -> Iterator[Difference]:
        self.comparisons += 1
        if self.comparisons > _MOST_COMPARISONS:
            raise TooComplexError
        yield from _choices(old, new)
        yield from _bounds(old, new)
        yield from self._properties(old, new)
        for keyword, step in _SUBSCHEMAS.items():
            before, after = old.get(keyword, True), new.get(keyword, True)
            if isinstance(before, list) or isinstance(after, list):
                yield from self._other_keyword(keyword, old, new)
            elif keyword == "additionalProperties" and (before is False) != (after is False):
                yield Difference((), after is False, f"{'no longer' if after is False else 'now'} accepts other keys")
            elif keyword in old or keyword in new:
                yield from _under(step, self.compare(before, after))
        if ("oneOf" in old) != ("oneOf" in new):
            yield Difference(
                (), "oneOf" in new, f"must now fit {'exactly' if 'oneOf' in new else 'at least'} one choice"
            )
        for keyword in old | new:
            if keyword not in _HANDLED:
                yield from self._other_keyword(keyword, old, new)

    def _properties(self, old: JsonObject, new: JsonObject) -> Iterator[Difference]:
        before, after = named(old), named(new)
        was_required, is_required = set(required_of(old)), set(required_of(new))
        for name in dict.fromkeys([*before, *after, *required_of(old), *required_of(new)]):
            if name in before and name not in after:
                yield Difference((name,), True, "was removed")
            elif name in after and name not in before:
                is_demanded = name in is_required
                yield Difference((name,), is_demanded, f"was added and is {'required' if is_demanded else 'optional'}")
            else:
                if (name in was_required) != (name in is_required):
                    yield Difference(
                        (name,), name in is_required, f"is now {'required' if name in is_required else 'optional'}"
                    )
                if name in before:
                    yield from _under(name, self.compare(before[name], after[name]))

    def _other_keyword(self, keyword: str, old: JsonObject, new: JsonObject) -> Iterator[Difference]:
        before, after = (
            None if (keyword, side.get(keyword)) == ("uniqueItems", False) else side.get(keyword) for side in (old, new)
        )
        if after is None and before is not None:
            yield Difference((), False, f"no longer has {keyword} {quote(before)}")
        elif before is None and after is not None:
            yield Difference((), True, f"now has {keyword} {quote(after)}")
        elif _canonical(before) != _canonical(after):
            is_looser = keyword == "multipleOf" and _divides(after, before)
            yield Difference((), not is_looser, f"changed {keyword} from {quote(before)} to {quote(after)}")
        elif _reached(self.old_root, {keyword: before}) != _reached(self.new_root, {keyword: after}):
            yield Difference((), True, f"changed a definition that its {keyword} refers to")


def _covers(new: JsonObject, old: JsonObject) -> bool:
    return new["type"] in (old["type"], ANY) or (old["type"], new["type"]) == ("integer", "number")


def _distance(differences: list[Difference]) -> tuple[int, int]:
    return sum(difference.breaking for difference in differences), len(differences)


def _under(step: str, differences: list[Difference]) -> Iterator[Difference]:
    return (difference._replace(path=(step, *difference.path)) for difference in differences)


def _choices(old: JsonObject, new: JsonObject) -> Iterator[Difference]:
    before, after = ({_canonical(choice): quote(choice, 30) for choice in listed(side, "enum")} for side in (old, new))
    if after and not before:
        yield Difference((), True, f"now accepts only {listing(after.values())}")
    elif before and not after:
        yield Difference((), False, "is no longer limited to an enum")
    else:
        if lost := [text for key, text in before.items() if key not in after]:
            yield Difference((), True, f"no longer accepts {listing(lost)}")
        if gained := [text for key, text in after.items() if key not in before]:
            yield Difference((), False, f"now also accepts {listing(gained)}")


def _bounds(old: JsonObject, new: JsonObject) -> Iterator[Difference]:
    for keyword in LOWER_BOUNDS + UPPER_BOUNDS:
        if keyword not in _EXCLUSIVE.values():
            (before, was), (after, now) = _bound(keyword, old), _bound(keyword, new)
            if before != after:
                change = f"changed from {was} to {now}" if was and now else f"now has {now}" if now else f"lost {was}"
                yield Difference((), after > before, change)


def _bound(keyword: str, shape: JsonObject) -> tuple[tuple[float, bool], str]:
    """How tight a bound is, as a value that grows with tightness, and how it is written."""
    sign = 1 if keyword in LOWER_BOUNDS else -1
    is_count = keyword in LOWER_BOUNDS and keyword not in _EXCLUSIVE
    bounds = [((int(keyword == "minContains") if is_count else float("-inf"), False), "")]
    exclusive = _EXCLUSIVE.get(keyword, "")
    for key in (keyword, exclusive):
        if is_number(value := shape.get(key)):
            is_open = key == exclusive or shape.get(exclusive) is True  # the latter is draft 4's spelling
            if is_open and shape["type"] == type_of(value) == "integer":
                bounds.append(((sign * value + 1, False), f"{key} {value}"))
            else:
                bounds.append(
                    ((sign * value, is_open), f"{'exclusive ' if is_open and key != exclusive else ''}{key} {value}")
                )
    return max(bounds[1:] or bounds)


def _divides(step: Any, multiple: Any) -> bool:
    return is_number(step) and is_number(multiple) and step != 0 and not Fraction(str(multiple)) % Fraction(str(step))


def _reached(root: Any, node: Any) -> dict[str, Any]:
    """Every definition that `node` refers to, however indirectly."""
    found: dict[str, Any] = {}
    pending = [node]
    while pending:
        for _, inner in walk(pending.pop()):
            if isinstance(reference := inner.get("$ref"), str) and reference not in found:
                found[reference] = lookup(root, reference)
                pending.append(found[reference])
    return found
