"""A parsed text that remembers on which line each value stands."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from schemalab import limits
from schemalab.errors import InputError
from schemalab.text import curly_quotes
from schemalab.text.curl_text import CURL_START, curl_body
from schemalab.text.fences import Block, fenced_blocks
from schemalab.text.files import check_size
from schemalab.text.javascript_text import read_javascript
from schemalab.text.json_text import json_lines, read_json
from schemalab.text.numerals import Numerals
from schemalab.text.python_source import refuse_definitions
from schemalab.text.python_text import read_python
from schemalab.text.yaml_text import read_yaml
from schemalab.values import ValuePath, check_plain

Syntax = Literal["json", "yaml", "python", "javascript"]

_LEADING_COMMENTS = re.compile(r"(?:\s+|#.*|//.*|/\*[\s\S]*?\*/)*+")
_PYTHON_START = re.compile(
    r"[\w.]++\s*(?::\s*[\w.\[\], |]+)?=\s*(?:await )?(?:[\[{(]|[\w.]+\()"
    r"|import \w|from [\w.]+ import |\"\"\"|\w+\.[\w.]+\("
)
_JAVASCRIPT_START = re.compile(
    r"""(?:export )?(?:const|let|var) (?:[\w$]+\s*[:=]|[{\[])|import (?:[{*'"]|type |[\w$]+(?:,| from ))"""
    r"""|export \w+ |module\.exports|(?:async )?function [\w$]+\(|await [\w.]+\(|interface \w+ \{|['"]use \w+['"]"""
)
_JAVASCRIPT_SIGNS = re.compile(r"(?:^|[,{\[])[ \t]*/[/*]|=>|: `|\bas const\b|\bz\.\w+\(|[\]}];", re.MULTILINE)
_BARE_KEY_START = re.compile(r"(?:[\s\[{]|//.*)*+[\w$]+\s*:")
_NO_BREAK_IN_SYNTAX = re.compile(r"(?:^[ -]*|[:,=\[{] ?)\xa0")
_PYTHON_SIGNS = re.compile(r"\b(?:True|False|None)\b|[\[{,]\s*'|:\s*['(]|^\s*#", re.MULTILINE)
_OPENS_LONG_TEXT = re.compile(
    r"""[:-] +[|>][-+\d]*[ \t]*(?:#.*)?$|^[ -]*\w+: (?:"[^"\n]*|'[^'\n]*)$|\"\"\"|\'\'\'""", re.MULTILINE
)
_DEFINES_TOOLS = re.compile(r"(?i)(?:input_?schema|parameter\w*|variants|description)[\"']?\s*[:=]")


@dataclass(frozen=True)
class Document:
    data: Any
    syntax: Syntax
    text: str
    find_lines: Callable[[], dict[ValuePath, int]] = field(repr=False, compare=False)
    yaml_source: str = field(default="", repr=False, compare=False)
    """The YAML alone, with quotes wherever it was read as meant rather than by the letter."""

    @cached_property
    def lines(self) -> dict[ValuePath, int]:
        return self.find_lines()

    def line(self, path: ValuePath) -> int:
        """The line of the value at `path`, or of its nearest ancestor that is written out."""
        while path and path not in self.lines:
            path = path[:-1]
        return self.lines.get(path, 1)

    @contextmanager
    def locating_errors(self) -> Iterator[None]:
        """Give a line to errors that know only their path."""
        try:
            yield
        except InputError as error:
            if error.path and not error.line:
                error.line = self.line(error.path)
            raise


def looks_like_json(text: str) -> bool:
    """Without parsing it, since text in an editor may not parse yet."""
    return text.lstrip().startswith(("[", "{"))


def parse_document(text: str, is_data: bool = False) -> Document:
    """Read JSON, YAML 1.2 or a literal in code, also inside a curl command or a chat's answer. Nothing is ever run.

    With `is_data`, all of it is taken for expected values, whose numerals keep their spelling.
    """
    check_size(len(text.encode(errors="replace")))
    source = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    documents = [_read_block(block, is_data) for block in _blocks(source)]
    if len(documents) == 1:
        return replace(documents[0], text=text)
    lines = {(index, *path): line for index, each in enumerate(documents) for path, line in each.lines.items()}
    return Document([each.data for each in documents], "json", text, lambda: lines)


def _blocks(source: str) -> list[Block]:
    """The whole text or, where it is prose around code blocks, those that define something."""
    before, blocks = fenced_blocks(source)
    start = _start(before)
    is_code = any(sign.match(before, start) for sign in (_PYTHON_START, _JAVASCRIPT_START, CURL_START))
    if not blocks or is_code or before.startswith(("{", "["), start) or _OPENS_LONG_TEXT.search(before):
        return [Block(source, 0)]
    return [block for block in blocks if _DEFINES_TOOLS.search(block.text)] or blocks


def _start(source: str) -> int:
    comments = _LEADING_COMMENTS.match(source)
    return comments.end() if comments else 0


def _read_block(block: Block, is_data: bool) -> Document:
    source, shift = block.text, block.lines_before
    numerals = Numerals(is_data)
    try:
        if CURL_START.match(source, _start(source)):
            source, lines_before = curl_body(source)
            shift += lines_before
        parsed = _parse(source, numerals)
        document = replace(parsed, data=numerals.settled(parsed.data))
        _check_values(document)
    except InputError as error:
        cause = _look_alike(source, error.line) or error
        raise InputError(cause.message, line=cause.line and cause.line + shift) from None
    except (RecursionError, MemoryError):
        raise InputError(f"This is nested deeper than the limit of {limits.DEPTH} levels. Flatten it.") from None
    except ValueError as error:
        raise InputError(f"This cannot be read: {error}.") from None
    if not shift:
        return document
    return replace(document, find_lines=lambda: {path: line + shift for path, line in parsed.lines.items()})


def _check_values(document: Document) -> None:
    try:
        check_plain(document.data)
    except ValueError as error:
        raise InputError(f"This cannot be read: {error}.", line=document.line(_odd_value(document.data))) from None


def _odd_value(data: Any, path: ValuePath = ()) -> ValuePath:
    """The path of the first value that check_plain refuses."""
    for step, inner in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        try:
            check_plain(inner, limits.DEPTH - len(path) - 1)
        except ValueError:
            return _odd_value(inner, (*path, step)) if len(path) < limits.DEPTH else path
    return path


def _look_alike(source: str, line: int | None) -> InputError | None:
    """Text from a web page or a word processor has signs that only look right. YAML may notice one a line late."""
    lines = source.split("\n")
    for number in (line, line - 1) if line else ():
        if 0 < number <= len(lines) and _NO_BREAK_IN_SYNTAX.search(lines[number - 1]):
            return InputError("This has a no-break space where a plain one is needed. Replace it.", line=number)
    if line and line <= len(lines) and curly_quotes.stand_for_straight_ones(lines[line - 1]):
        return InputError('This has curly quotes (“ ”) where straight ones (") are needed. Replace them.', line=line)
    return None


def _parse(source: str, numerals: Numerals) -> Document:
    def as_yaml() -> Document:
        data, lines, repaired = read_yaml(source, numerals)
        return Document(data, "yaml", source, lambda: lines, repaired)

    def as_code(syntax: Syntax) -> Document:
        data, lines = (read_python if syntax == "python" else read_javascript)(source, numerals)
        return Document(data, syntax, source, lambda: lines)

    start = _start(source)
    refuse_definitions(source, start)
    if _JAVASCRIPT_START.match(source, start):
        return as_code("javascript")
    if _PYTHON_START.match(source, start):
        try:
            return as_code("python")
        except InputError:
            if not re.search(r"\{\s*[\w$]+\s*:", source):  # bare keys are JavaScript's
                raise
            with suppress(InputError):
                return as_code("javascript")
            raise
    if not source.startswith(("{", "["), start):
        return as_yaml()
    if _BARE_KEY_START.match(source, start):
        try:
            return as_code("javascript")
        except InputError:
            if _JAVASCRIPT_SIGNS.search(curly_quotes.without_strings(source)):
                raise
            return as_yaml()
    try:
        return Document(read_json(source, numerals), "json", source, lambda: json_lines(source))
    except InputError as json_error:
        try:
            return as_code("python")
        except InputError as python_error:
            with suppress(InputError):
                return as_code("javascript")
            stumbled_on = source.split("\n")[(json_error.line or 1) - 1]
            raise (python_error if _PYTHON_SIGNS.search(stumbled_on) else json_error) from None
