"""What sets two variants apart, short enough for a slide. All that they share is folded."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from schemalab.model.experiment import Offer
from schemalab.model.tool import Tool
from schemalab.values import listing, to_json

_MOST_WHOLE_TOOLS = 3
_MOST_LINES = 40
_ROW_WIDTH = 55
_MOST_WORDS_COMPARED = 400

Facts = dict[str, str]
"""A tool or an offer, one line for each key."""


@dataclass(frozen=True)
class Line:
    key: str
    parts: list[tuple[str, bool]]
    """The value in pieces, each with whether the other side lacks it."""
    is_heading: bool = False


@dataclass(frozen=True)
class Folded:
    title: str
    lines: list[Line]
    same_tools: str
    """The names of those in which nothing differs."""
    unchanged: int
    left_out: int
    """Lines that differ, beyond those that there is room for."""

    @property
    def height(self) -> int:
        """In rows, once long lines have wrapped."""
        return sum(1 + len(line.key + "".join(text for text, _ in line.parts)) // _ROW_WIDTH for line in self.lines)


def folded(own: Offer, other: Offer, first: Collection[str] = ()) -> Folded:
    """One side of the comparison, with the tools in `first` at the top."""
    lines = list(_differing(_facts_of_offer(own), _facts_of_offer(other)))
    unchanged, twins = len(_facts_of_offer(own)) - len(lines), _twins(own, other)
    is_brief, same_tools = len(own.tools) - len(twins) > _MOST_WHOLE_TOOLS, []
    for tool in sorted(own.tools, key=lambda tool: tool.name not in first):
        if twin := twins.get(tool.name):
            facts = _facts_of_tool(tool, own) | _facts_of_runtime(tool, own)
            changed = list(_differing(facts, _facts_of_tool(twin, other) | _facts_of_runtime(twin, other)))
            unchanged += len(facts) - len(changed)
            if changed or twin.name != tool.name:
                lines += [Line("", [(tool.name, twin.name != tool.name)], is_heading=True), *changed]
            else:
                same_tools.append(tool.name)
        elif is_brief:
            lines.append(Line("", [(tool.name, True), (f"  {tool.description}", False)], is_heading=True))
        else:
            lines += [Line("", [(tool.name, True)], is_heading=True), *_differing(_facts_of_tool(tool, own), {})]
    in_own_order = [twin.name for twin in twins.values()]
    if in_own_order != sorted(in_own_order, key={name: place for place, name in enumerate(other.by_name)}.__getitem__):
        lines.append(Line("order", [(", ".join(twins), True)]))
    return Folded(own.name, lines[:_MOST_LINES], listing(same_tools, 4), unchanged, max(len(lines) - _MOST_LINES, 0))


def _twins(own: Offer, other: Offer) -> dict[str, Tool]:
    """By name: the other side's tool of the same name, or else the one that differs in nothing but its name."""
    renamed = {_content(tool): tool for tool in other.tools if tool.name not in own.by_name}
    twins = {tool.name: other.by_name.get(tool.name) or renamed.pop(_content(tool), None) for tool in own.tools}
    return {name: twin for name, twin in twins.items() if twin}


def _content(tool: Tool) -> str:
    return to_json([tool.description, tool.schema])


def _facts_of_offer(offer: Offer) -> Facts:
    settings = offer.settings.model_dump(exclude_defaults=True)
    return ({"system": offer.system} if offer.system else {}) | {key: _flow(value) for key, value in settings.items()}


def _facts_of_tool(tool: Tool, offer: Offer) -> Facts:
    schema = dict(tool.schema) if isinstance(tool.schema, dict) else {"input_schema": tool.schema}
    parameters = schema.pop("properties") if isinstance(schema.get("properties"), dict) else {}
    examples = [*tool.input_examples, *(example.to_data() for example in offer.examples.get(tool.name, []))]
    facts = {"description": tool.description} if tool.description else {}
    facts |= {f"properties.{name}": _flow(value) for name, value in parameters.items()}
    facts |= {key: _flow(value) for key, value in schema.items() if (key, value) != ("type", "object")}
    return facts | _numbered("example", examples) | ({"strict": "true"} if tool.strict else {})


def _facts_of_runtime(tool: Tool, offer: Offer) -> Facts:
    runtime = offer.runtime_of(tool.name).to_data()
    listed = _numbered("rule", runtime.pop("rules", [])) | _numbered("result", runtime.pop("results", []))
    return listed | {key: _flow(value) for key, value in runtime.items()}


def _numbered(kind: str, items: list[Any]) -> Facts:
    return {f"{kind} {number}": _flow(each) for number, each in enumerate(items, 1)}


def _flow(value: Any) -> str:
    """Like YAML on one line, but with no quotes: it is only to be read."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_flow(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    return value if isinstance(value, str) and value else to_json(value)


def _differing(own: Facts, other: Facts) -> Iterator[Line]:
    """A line that has moved differs too, since order matters to a model."""
    moved = {key for key, theirs in zip(_shared(own, other), _shared(other, own), strict=True) if key != theirs}
    for key, value in own.items():
        if value != other.get(key) or key in moved:
            yield Line(key, _marked_words(value, other.get(key, "")))


def _shared(own: Facts, other: Facts) -> list[str]:
    return [key for key in own if key in other and key.startswith("properties.")]


def _marked_words(own: str, other: str) -> list[tuple[str, bool]]:
    words, theirs = (re.findall(r"\w+\s*|\W\s*", text) for text in (own, other))
    if max(len(words), len(theirs)) > _MOST_WORDS_COMPARED:
        return [(own, own != other)]
    matcher = SequenceMatcher(None, list(map(str.strip, words)), list(map(str.strip, theirs)), autojunk=False)
    return [
        ("".join(words[start:end]), tag != "equal") for tag, start, end, _, _ in matcher.get_opcodes() if end > start
    ]
