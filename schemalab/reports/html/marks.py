"""Where two sides differ."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import SequenceMatcher, unified_diff
from itertools import islice, takewhile
from typing import Any

from schemalab.grading.matching import ABSENT, same_json
from schemalab.model.experiment import Variant
from schemalab.model.reply import Reply
from schemalab.text import dump_yaml, parse_document
from schemalab.values import ValuePath

MarkedLines = list[tuple[str, str]]
"""Each line, and the name of its mark or nothing."""


@dataclass(frozen=True)
class Differences:
    """What one reply has that the other does not. Calls are paired by position."""

    stop_reason: bool = False
    names: set[int] = field(default_factory=set)
    arguments: set[tuple[int, str]] = field(default_factory=set)

    @classmethod
    def between(cls, own: Reply | None, other: Reply | None) -> "Differences":
        if own is None or other is None or own.failure or other.failure:
            return cls()
        names, arguments = set(), set()
        for position, call in enumerate(own.calls):
            twin = other.calls[position] if position < len(other.calls) else None
            if twin is None or twin.name != call.name:
                names.add(position)
            theirs = (twin.input if twin else None) or {}
            for name, value in (call.input or {}).items():
                if twin and not same_json(value, theirs.get(name, ABSENT)):
                    arguments.add((position, name))
        return cls(own.stop_reason != other.stop_reason, names, arguments)


def variant_text(variant: Variant) -> str:
    """Everything that sets a variant apart, in one dialect, so that only real differences show."""
    own = {key: value for key, value in variant.to_data().items() if key != "tools"}
    return dump_yaml([tool.entry() for tool in variant.registered]) + (dump_yaml(own) if own else "")


def marked_sides(left: str, right: str) -> tuple[MarkedLines, MarkedLines]:
    before, after = left.splitlines(), right.splitlines()
    marked_left: MarkedLines = []
    marked_right: MarkedLines = []
    for tag, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        marked_left += [(line, "" if tag == "equal" else "removed") for line in before[start:end]]
        marked_right += [(line, "" if tag == "equal" else "added") for line in after[new_start:new_end]]
    return marked_left, marked_right


def marked_paths(data: Any, marks: Mapping[ValuePath, str]) -> MarkedLines:
    """`data` as YAML with one key a line, and a mark on the lines of the value at each path."""
    document = parse_document(dump_yaml(data, one_value_a_line=True))
    lines = document.text.splitlines()
    marked = [""] * len(lines)
    for path, mark in sorted(marks.items(), key=lambda item: len(item[0])):  # an inner mark wins
        if path in document.lines:
            first = document.line(path) - 1
            depth = len(lines[first]) - len(lines[first].lstrip(" -"))
            is_inside = re.compile(rf"$| {{{depth}}}[ -]").match
            count = 1 + len(list(takewhile(is_inside, islice(lines, first + 1, None))))
            marked[first : first + count] = [mark] * count
    return list(zip(lines, marked, strict=True))


def changed_lines(before: str, after: str) -> MarkedLines:
    """What was removed and added, with a little of what stands around it."""
    diff = islice(unified_diff(before.splitlines(), after.splitlines(), lineterm=""), 2, None)
    marks = {"-": "removed", "+": "added", " ": ""}
    return [("…", "") if line[0] == "@" else (line[1:], marks[line[0]]) for line in diff]
