"""A parsed text that remembers on which line each value stands."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from schemalab import limits
from schemalab.errors import InputError
from schemalab.text.files import check_size
from schemalab.text.json_text import json_lines, read_json
from schemalab.text.python_text import read_python
from schemalab.text.yaml_text import read_yaml
from schemalab.values import ValuePath, check_plain

Syntax = Literal["json", "yaml", "python"]

_FENCED = re.compile(r"\A(\s*)```[\w-]*[ \t\r]*(\n.*\n)[ \t]*```\s*\Z", re.DOTALL)
_LEADING_COMMENTS = re.compile(r"(?:\s+|#.*|//.*|/\*[\s\S]*?\*/)*+")
_PYTHON_START = re.compile(
    r"[\w.]+\s*(?::\s*[\w.\[\], |]+)?=\s*(?:[\[{(]|[\w.]+\()|import \w|from [\w.]+ import |\"\"\""
)
_BARE_KEY_START = re.compile(r"[\s\[{]*[\w$]+\s*:")
_NO_BREAK_IN_SYNTAX = re.compile(r"(?:^[ -]*|[:,=\[{] ?)\xa0")
_PYTHON_SIGNS = re.compile(r"\b(?:True|False|None)\b|[\[{,]\s*'|:\s*['(]|^\s*#", re.MULTILINE)


@dataclass(frozen=True)
class Document:
    data: Any
    syntax: Syntax
    text: str
    find_lines: Callable[[], dict[ValuePath, int]] = field(repr=False, compare=False)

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


def unfenced(text: str) -> str:
    """Without the Markdown fence that a copy from a chat brings along. Line numbers stay as they are."""
    fenced = _FENCED.match(text)
    return fenced[1] + fenced[2] if fenced else text


def parse_document(text: str) -> Document:
    """Read JSON, YAML 1.2 or a Python literal. Nothing is ever run."""
    check_size(len(text.encode(errors="replace")))
    source = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    source = unfenced(source)
    try:
        document = _parse(source, text)
        _check_values(document)
    except InputError as error:
        raise _no_break_space(source, error.line) or error from None
    except (RecursionError, MemoryError):
        raise InputError(f"This is nested deeper than the limit of {limits.DEPTH} levels. Flatten it.") from None
    except ValueError as error:
        raise InputError(f"This cannot be read: {error}.") from None
    return document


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


def _no_break_space(source: str, line: int | None) -> InputError | None:
    """Text copied from a web page has them, and they look like spaces. YAML notices one a line late."""
    lines = source.split("\n")
    for number in (line, line - 1) if line else ():
        if 0 < number <= len(lines) and _NO_BREAK_IN_SYNTAX.search(lines[number - 1]):
            return InputError("This has a no-break space where a plain one is needed. Replace it.", line=number)
    return None


def _parse(source: str, text: str) -> Document:
    comments = _LEADING_COMMENTS.match(source)
    start = comments.end() if comments else 0
    if _PYTHON_START.match(source, start):
        return _with_lines(read_python(source), "python", text)
    if not source.startswith(("{", "["), start) or _BARE_KEY_START.match(source, start):
        return _with_lines(read_yaml(source), "yaml", text)
    try:
        return Document(read_json(source), "json", text, lambda: json_lines(source))
    except InputError as json_error:
        try:
            return _with_lines(read_python(source), "python", text)
        except InputError as python_error:
            stumbled_on = source.split("\n")[(json_error.line or 1) - 1]
            raise (python_error if _PYTHON_SIGNS.search(stumbled_on) else json_error) from None


def _with_lines(parsed: tuple[Any, dict[ValuePath, int]], syntax: Syntax, text: str) -> Document:
    data, lines = parsed
    return Document(data, syntax, text, lambda: lines)
