"""Tables in text: CSV with any usual separator, or Markdown, alone or inside a chat's answer."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from typing import Any

from schemalab import limits
from schemalab.errors import InputError

Row = tuple[int, list[str]]
"""Its line, and its cells."""

_SEPARATORS = "\x1f,;\t|"  # the first splits nothing, for a plain list whose commas were never quoted
# Apostrophes are included so that adding one and removing one undo each other.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r])")
_MARKDOWN_RULE = re.compile(r"(?=.*\|)(?=.*--|.*\|-)[-:| \t]+")
_MARKDOWN_WRAPPING = re.compile(r'\*\*([^*]+)\*\*|\*([^*]+)\*|_([^_]+)_|"([^"]+)"|“([^“”]+)”')
_MARKDOWN_ESCAPE = re.compile(r"\\([_*|<>#\[\]$])")

csv.field_size_limit(limits.FILE_BYTES)


@dataclass(frozen=True)
class Table:
    rows: Callable[..., Iterator[Row]]
    separator: str = ""
    """Only for CSV, whose `rows` takes `strict`."""


def csv_readings(text: str, lines_before: int = 0) -> list[Table]:
    """The text as each separator would split it."""
    return [Table(partial(_csv_rows, text, separator, lines_before), separator) for separator in _SEPARATORS]


def markdown_tables(text: str, lines_before: int = 0) -> list[Table]:
    """Each starts at the line above a rule. A row is a line with a bar that follows a row, or opens with a bar."""
    lines = [line.strip() for line in re.split(r"\r\n?|\n", text)] if "|" in text else []
    tables: list[list[tuple[int, str]]] = []
    follows_row = False
    for number, (line, below) in enumerate(zip_longest(lines, lines[1:], fillvalue=""), start=lines_before + 1):
        if _MARKDOWN_RULE.fullmatch(line):
            continue
        is_boxed = line.startswith("|") and line.endswith("|")
        if "|" in line and not follows_row and (_MARKDOWN_RULE.fullmatch(below) or (is_boxed and not tables)):
            tables.append([])
            follows_row = True
        follows_row = bool(tables) and "|" in line and (follows_row or line.startswith("|"))
        if follows_row:
            tables[-1].append((number, line))
    return [Table(partial(_markdown_rows, rows)) for rows in tables]


def guarded(cell: str) -> str:
    """So that no spreadsheet takes it for a formula. Reading CSV takes the apostrophe off."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _csv_rows(text: str, separator: str, lines_before: int, strict: bool = False) -> Iterator[Row]:
    reader: Any = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)
    line = lines_before + 1
    try:
        for cells in reader:
            yield line, [_unguarded(cell) for cell in cells]
            line = lines_before + reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise InputError(
                f'A quote in this row is not closed properly ({error}). Inside a quoted cell, write " as "".', line=line
            ) from None


def _unguarded(cell: str) -> str:
    text = cell.replace("\r\n", "\n")
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _markdown_rows(lines: list[tuple[int, str]]) -> Iterator[Row]:
    for number, line in lines:
        inner = re.sub(r"^\||(?<!\\)\|$", "", line)
        yield number, [_without_markup(cell.strip()) for cell in re.split(r"(?<!\\)\|", inner)]


def _without_markup(cell: str) -> str:
    if cell.startswith("`"):  # one span of code, or several with separators between them
        return re.sub(r"`([^`]*)`", r"\1", cell).replace("\\|", "|").replace("<br>", "\n")
    while wrapped := _MARKDOWN_WRAPPING.fullmatch(cell):
        cell = wrapped[wrapped.lastindex or 0]
    return _MARKDOWN_ESCAPE.sub(r"\1", re.sub(r"<br ?/?>", "\n", cell))
