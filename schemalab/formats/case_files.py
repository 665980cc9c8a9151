"""Cases as CSV and JSON Lines, as spreadsheets and scripts really save them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from schemalab import limits
from schemalab.errors import InputError, nearest, too_many_cases
from schemalab.formats.case_rows import COLUMNS, case_from_row, case_to_row
from schemalab.model.experiment import Case
from schemalab.text import parse_document
from schemalab.text.document import unfenced
from schemalab.values import JsonObject, listing, to_json, value_at

_SPELLINGS = {
    "prompt": ("prompt", "prompts", "input", "question", "query", "userprompt", "message"),
    "tool": ("tool", "expectedtool", "toolname", "function", "expectedfunction"),
    "args": ("args", "arguments", "expectedargs", "expectedarguments", "parameters", "expectedparameters"),
    "tags": ("tags", "tag"),
    "id": ("id", "caseid"),
    "expect": ("expect", "expected", "expectedcalls"),
    "expect_for": ("expectfor",),
}
_COLUMN_OF = {spelling: column for column, spellings in _SPELLINGS.items() for spelling in spellings}
_SEPARATORS = ",;\t|"
_HEADER_WITHIN_ROWS = 50
# Apostrophes are included so that adding one and removing one undo each other.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r])")

csv.field_size_limit(limits.FILE_BYTES)


@dataclass(frozen=True)
class ImportedCases:
    cases: list[Case]
    notes: list[str]


def write_csv(cases: Iterable[Case]) -> str:
    output = io.StringIO()
    writer = csv.writer(output, quoting=csv.QUOTE_ALL)
    writer.writerow(COLUMNS)
    for case in cases:
        writer.writerow("'" + cell if _FORMULA.match(cell) else cell for cell in case_to_row(case).values())
    return "\ufeff" + output.getvalue()  # without the mark, Excel misreads UTF-8


def write_jsonl(cases: Iterable[Case]) -> str:
    return "".join(to_json(case.to_data()) + "\n" for case in cases)


def read_cases(text: str) -> ImportedCases:
    text = unfenced(text.removeprefix("\ufeff"))
    is_json = re.match(r"(\s|//.*|#.*)*+(\{|\[\s*\{)", text)
    cases: list[Case] = []
    ignored: dict[str, None] = {}
    for line, record in _json_records(text) if is_json else _csv_records(text):
        try:
            cases.append(case_from_row(_known_cells(record, ignored)))
        except InputError as error:
            raise InputError(error.message, line=line) from None
        if len(cases) > limits.CASES:
            raise too_many_cases()
    if not cases:
        raise InputError("This file holds no case. Put one on each row below the header.")
    return ImportedCases(cases, [f"These columns were not used: {listing(ignored)}."] if ignored else [])


def _column(heading: str) -> str | None:
    return _COLUMN_OF.get(_letters(heading))


def _letters(heading: str) -> str:
    return re.sub(r"\(.*\)|[\W_]", "", heading.lower())


def _known_cells(record: JsonObject, ignored: dict[str, None]) -> JsonObject:
    cells: JsonObject = {}
    for heading, value in record.items():
        if column := _column(heading):
            if column in cells:
                raise InputError(f"Two columns both give the {column}. Remove or rename '{heading}'.")
            cells[column] = value
        elif heading not in ignored:
            if meant := nearest(_letters(heading), _COLUMN_OF, cutoff=0.85):
                raise InputError(f"The column '{heading}' is not known. Did you mean '{_COLUMN_OF[meant]}'?")
            ignored[heading] = None
    return cells


def _json_records(text: str) -> Iterator[tuple[int, JsonObject]]:
    document = parse_document(text)
    prefix = ("cases",) if isinstance(document.data, dict) and "cases" in document.data else ()
    data = value_at(document.data, prefix)
    for index, record in enumerate(data if isinstance(data, list) else [data]):
        line = document.line((*prefix, index))
        if not isinstance(record, dict):
            raise InputError('A case is an object, such as {"prompt": "Hello", "expect": []}.', line=line)
        yield line, record


def _csv_records(text: str) -> Iterator[tuple[int, JsonObject]]:
    separator, header_line, header = _find_header(text)
    for line, cells in _rows(text, separator, strict=True):
        if line <= header_line or not any(map(str.strip, cells)) or cells == header:
            continue
        if len(header) == 1:  # a plain list of prompts, whose commas were never quoted
            cells = [separator.join(cells)]
        if any(map(str.strip, cells[len(header) :])):
            raise InputError(
                f"This row has more cells than the header. Put quotes around text that holds {separator!r}.", line=line
            )
        headings = (heading.strip() or f"column {number}" for number, heading in enumerate(header, start=1))
        pairs = zip(headings, map(_unescaped, cells), strict=False)
        yield line, {heading: cell for heading, cell in pairs if cell.strip() or _column(heading)}


def _find_header(text: str) -> tuple[str, int, list[str]]:
    """The separator and row that name the most known columns, a prompt among them. Title rows may come first."""
    found = []
    for separator in _SEPARATORS:
        for _, (line, cells) in zip(range(_HEADER_WITHIN_ROWS), _rows(text, separator), strict=False):
            columns = [column for column in map(_column, cells) if column]
            if "prompt" in columns:
                found.append((len(set(columns)), -line, len(cells), separator, cells))
    if not found:
        raise InputError("No header row was found. Name the columns: prompt, and optionally tool, args and tags.")
    _, negative_line, _, separator, header = max(found, key=lambda candidate: candidate[:3])
    named = [heading.strip() for heading in header if _column(heading)]
    if len(set(named)) < len(named):
        raise InputError("A column's name appears twice. Remove or rename one.", line=-negative_line)
    return separator, -negative_line, header


def _rows(text: str, separator: str, strict: bool = False) -> Iterator[tuple[int, list[str]]]:
    reader: Any = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise InputError(
                f'A quote in this row is not closed properly ({error}). Inside a quoted cell, write " as "".', line=line
            ) from None


def _unescaped(cell: str) -> str:
    text = cell.replace("\r\n", "\n")
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
