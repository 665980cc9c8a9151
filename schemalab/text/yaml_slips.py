"""Unquoted text that YAML would cut short at a # or a comma. It is read whole, or refused where that is a guess."""

import re
from itertools import accumulate
from typing import Any

from schemalab.errors import InputError
from schemalab.text.curly_quotes import is_left_open
from schemalab.values import ValuePath, quote, shorten, to_json

_PROSE_KEYS = {"prompt", "description", "system", "notes", "title", "try_next", "user", "assistant", "message"} | {
    "error",
    "retry_hint",
}
_DATA_KEYS = {"args", "result", "when", "files", "input_examples"}
_SCHEMA_VALUE_KEYS = {"default", "const", "enum", "examples", "pattern"}

_LINE = re.compile("[^\n\x85\u2028\u2029]*.?", re.DOTALL)
_HASH = re.compile(r"( +)(#[^\n]*)")
_COMMENT = re.compile(r"\s+#(?:\s|$)")
_REMARK = re.compile(r"#(?:[\s#!=*-]|$|(?:TODO|FIXME|NOTE|XXX|noqa)\b)", re.IGNORECASE)
_NUMBER_OR_COLOUR = re.compile(r"#(?:[A-Z]*-?\d|(?:[0-9a-fA-F]{3}){1,2}\b(?<!add|bad|fee))")
_UNFINISHED = re.compile(
    r"(?:\b(?:a|an|the|to|in|into|on|at|of|for|from|with|about|and|or|as|like|channel|hashtag|tag|tagged)|e\.g\.|,)$",
    re.IGNORECASE,
)
_NEVER_ENDS_A_TEXT = re.compile(r"\s(?:a|an|the|my|your|our|am)$")
_ASKS = re.compile(r"(?:what|where|when|which|who|why|how|is|are|was|do|does|did|can|could|has|have)\b[^.?!]*$", re.I)
_SPACED_NUMBER_SIGN = re.compile(
    r"\b(?:order|ticket|issue|invoice|account|room|flight|tracking|pr) # [A-Z-]*\d|\b(?:the|max|min|total) # of\b",
    re.IGNORECASE,
)
_SPLIT_NUMBER = re.compile(r"[-+]?[\d.]+(?:,[\d.]+)+")
_MISTYPED_PAIR = re.compile(r"[^\W\d][\w$-]*\s*(?:=|：|:(?!//))")


def holds_prose(path: ValuePath) -> bool:
    return _last_key(path) in _PROSE_KEYS and not _holds_data(path)


def _holds_data(path: ValuePath) -> bool:
    return _last_key(path) in _SCHEMA_VALUE_KEYS or ("properties" not in path and not _DATA_KEYS.isdisjoint(path))


def _last_key(path: ValuePath) -> str:
    return next((step for step in reversed(path) if isinstance(step, str)), "")


class Slips:
    """Looks at the source around a scalar, and notes the quotes that would have made its meaning plain."""

    def __init__(self, source: str, is_data: bool) -> None:
        self.source = source
        self.is_data = is_data
        self.line_starts = [0, *accumulate(map(len, _LINE.findall(source)))]
        self.repairs: dict[int, tuple[int, str]] = {}

    def offset(self, mark: Any) -> int:
        return int(self.line_starts[mark.line] + mark.column)

    def note(self, start: int, end: int, text: str) -> None:
        self.repairs[start] = (end, to_json(text))

    def repaired_source(self) -> str:
        pieces, position = [], 0
        for start, (end, text) in sorted(self.repairs.items()):
            pieces += [self.source[position:start], text if start and self.source[start - 1] != ":" else f" {text}"]
            position = end
        return "".join([*pieces, self.source[position:]]).removeprefix(" " if 0 in self.repairs else "")

    def after_hash(self, event: Any, path: ValuePath) -> str:
        """The rest of a text's line, where a # in it was not meant to start a comment."""
        found = _HASH.match(self.source, self.offset(event.end_mark))
        if not found or not self._holds_text(path):
            return ""
        before, gap, rest = event.value, found[1], _COMMENT.split(found[2], maxsplit=1)[0].rstrip()
        if is_left_open(before):
            return gap + rest
        if len(gap) > 1 and before:
            return ""
        if _REMARK.match(rest):
            goes_on = _NEVER_ENDS_A_TEXT.search(before[-10:]) or (rest.endswith("?") and _ASKS.match(before))
            if not goes_on and not _SPACED_NUMBER_SIGN.search(f"{before.rpartition(' ')[2]} {rest[:20]}"):
                return ""
        elif (not before and " " not in rest) or _NUMBER_OR_COLOUR.match(rest) or _UNFINISHED.search(before[-10:]):
            return gap + rest
        elif not holds_prose(path) and " " not in before and " " in rest:  # a word at most, and then a remark
            return ""
        raise InputError(
            f"{quote(rest, 30)} could be part of the text or a comment. "
            "Put quotes around the text, or two spaces before a comment.",
            line=event.end_mark.line + 1,
        )

    def lacks_colon(self, key: Any) -> bool:
        position = self.offset(key.end_mark)
        return not self.source[position : position + 200].lstrip().startswith(":")

    def check_continues(self, start: int | None, piece: Any, path: ValuePath) -> None:
        """Raise unless `piece`, which stands between commas in braces, goes on with the text from `start`."""
        line, end = piece.start_mark.line + 1, self.offset(piece.end_mark)
        if start is not None and end - start < 40 and _SPLIT_NUMBER.fullmatch(number := self.source[start:end]):
            raise InputError(
                f"The comma splits {number} in two, and it could be a decimal or thousands. "
                "Write the number with a point or no separator, or put quotes around it.",
                line=line,
            )
        if _MISTYPED_PAIR.match(piece.value) and not (holds_prose(path) and self.source[end - 1] != ":"):
            raise InputError(f"In {quote(piece.value, 30)}, put a colon and a space after the key.", line=line)
        if start is None or not self._holds_text(path):
            raise InputError(
                f"'{shorten(piece.value, 30)}' has no value. Give it one, or put quotes around text that holds a "
                "comma and square brackets around a list.",
                line=line,
            )

    def _holds_text(self, path: ValuePath) -> bool:
        return self.is_data or holds_prose(path) or _holds_data(path)
