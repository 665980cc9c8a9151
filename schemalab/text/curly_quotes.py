"""The quotes that word processors and phones put in place of straight ones."""

import re

OPENING = "“„”‘‚«"
_WRAPPED = re.compile(r"[“„”]([^“„”]*)[”“]|[‘‚]((?:[^‘’]|(?<=\w)’(?=\w))*)[’‘]|«\s?([^«»]*?)\s?»")
_STRAIGHT_STRING = re.compile(r""""(?:[^"\\\n]|\\.)*+"?|(?<!\w)'(?:[^'\\\n]|\\.)*+'?""")
_IN_SYNTAX = re.compile(r"(?:^|[\[{(:,=-])\s*[“„”‘]|[”“’]\s*(?:[:,\]})]|$)")


def unwrapped(text: str) -> str:
    """Without curly quotes that enclose the whole of it. Those around only a part of it are punctuation."""
    wrapped = _WRAPPED.fullmatch(text)
    return wrapped[wrapped.lastindex or 0] if wrapped else text


def is_left_open(text: str) -> bool:
    return text.startswith(tuple(OPENING)) and not _WRAPPED.match(text)


def stand_for_straight_ones(line: str) -> bool:
    return bool(_IN_SYNTAX.search(without_strings(line)))


def without_strings(source: str) -> str:
    """Its syntax alone: whatever stands in straight quotes is emptied."""
    return _STRAIGHT_STRING.sub('""', source)
