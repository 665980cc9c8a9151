"""Cases as CSV, Markdown, workbooks and JSON Lines, as spreadsheets, scripts and chats really give them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice

from schemalab import limits
from schemalab.errors import InputError, nearest, too_many_cases
from schemalab.formats.case_rows import COLUMNS, CONVERSATION_COLUMNS, case_from_row, case_to_row
from schemalab.formats.tables import Row, Table, csv_readings, guarded, markdown_tables
from schemalab.formats.workbook import read_sheets
from schemalab.model.experiment import Case
from schemalab.text import parse_document
from schemalab.text.fences import Block, fenced_blocks
from schemalab.values import JsonObject, listing, quote, to_json, value_at

Records = Iterator[tuple[int, JsonObject]]
"""Each with its line."""

_SPELLINGS = {
    "prompt": ("prompt", "prompts", "input", "question", "query", "userprompt", "message", "usermessage", "userquery"),
    "tool": ("tool", "expectedtool", "toolname", "function", "expectedfunction"),
    "args": ("args", "arguments", "expectedargs", "expectedarguments", "parameters", "expectedparameters"),
    "tags": ("tags", "tag"),
    "id": ("id", "caseid"),
    "expect": ("expect", "expected", "expectedcalls"),
    "expect_for": ("expectfor",),
    "never": ("never", "nevercall"),
    "history": ("history",),
    "results": ("results",),
}
_COLUMN_OF = {spelling: column for column, spellings in _SPELLINGS.items() for spelling in spellings}
# Tables often have such columns for other things, so they count only where they hold a list or a mapping.
_ONLY_STRUCTURED = ("history", "results")
_HEADER_WITHIN_ROWS = 50
_NO_HEADER = "No header row was found. Name the columns: prompt, and optionally tool, args and tags."
_JSON_START = re.compile(r"(\s|//.*|#.*)*+(\{|\[\s*\{|cases:|- +\{?\w+: )")
_SENTENCE = re.compile(r"\s.*[.!?:]$|[。！？]$")


@dataclass(frozen=True)
class ImportedCases:
    cases: list[Case]
    notes: list[str]


def write_csv(cases: Iterable[Case]) -> str:
    output = io.StringIO()
    writer = csv.writer(output, quoting=csv.QUOTE_ALL)
    rows = list(map(case_to_row, cases))
    columns = [*COLUMNS, *(column for column in CONVERSATION_COLUMNS if any(row[column] for row in rows))]
    writer.writerow(columns)
    writer.writerows([guarded(row[column]) for column in columns] for row in rows)
    return "\ufeff" + output.getvalue()  # without the mark, Excel misreads UTF-8


def write_jsonl(cases: Iterable[Case]) -> str:
    return "".join(to_json(case.to_data()) + "\n" for case in cases)


def read_cases(text: str) -> ImportedCases:
    text = text.removeprefix("\ufeff")
    before, blocks = fenced_blocks(text)
    if not blocks or (before.count('"') % 2 and _find_header(csv_readings(before))):  # a fence inside a quoted cell
        return _imported(_parts(Block(text, 0)), [])
    found = {block: _parts(block) for block in blocks}
    skipped = [f"The code block at line {block.lines_before} holds no cases." for block in blocks if not found[block]]
    return _imported(list(chain(*found.values())) or _parts(Block(text, 0)), skipped)


def read_workbook_cases(data: bytes) -> ImportedCases:
    """From every sheet that has a header."""
    cases, notes = [], []
    for name, rows in read_sheets(data).items():
        if header := _find_header([Table(partial(iter, rows))]):
            try:
                sheet = _cases(_table_records(*header))
            except InputError as error:
                raise InputError(
                    f"Row {error.line} of {name}: {error.message}" if error.line else error.message
                ) from None
            cases += sheet.cases
            notes += [f"{name}: {note}" for note in sheet.notes]
        elif rows:
            notes.append(f"The sheet {name} has no prompt column, and was not used.")
        if len(cases) > limits.CASES:
            raise too_many_cases()
    if not cases:
        raise InputError("No sheet holds cases. Put one on each row, below a header that has a prompt column.")
    return ImportedCases(cases, notes)


def _parts(block: Block) -> list[Records]:
    """The records of each list or table in a text."""
    if _JSON_START.match(block.text):
        return [_json_records(block)]
    as_csv = _find_header(csv_readings(block.text, block.lines_before))
    as_markdown = [_find_header([table]) for table in markdown_tables(block.text, block.lines_before)]
    tables = [header for header in as_markdown if header]
    # A cell of CSV may quote a table, and a line of prose may look like a header.
    if as_csv and (not tables or (as_csv[0].separator != "|" and as_csv[1][0] < tables[0][1][0] and '"' in block.text)):
        return [_table_records(*as_csv)]
    return [_table_records(*header) for header in tables]


def _imported(parts: list[Records], notes: list[str]) -> ImportedCases:
    if not parts:
        raise InputError(_NO_HEADER)
    imported = _cases(chain(*parts))
    if not imported.cases:
        raise InputError("This file holds no case. Put one on each row below the header.")
    return ImportedCases(imported.cases, notes + imported.notes)


def _cases(records: Records) -> ImportedCases:
    cases: list[Case] = []
    ignored: dict[str, None] = {}
    for line, record in records:
        try:
            cases.append(case_from_row(_known_cells(record, ignored)))
        except InputError as error:
            raise InputError(error.message, line=line) from None
        if len(cases) > limits.CASES:
            raise too_many_cases()
    return ImportedCases(cases, [f"These columns were not used: {listing(ignored)}."] if ignored else [])


def _column(heading: str) -> str | None:
    return _COLUMN_OF.get(_letters(heading))


def _letters(heading: str) -> str:
    return re.sub(r"\(.*\)|[\W_]", "", heading[:200].lower())


def _known_cells(record: JsonObject, ignored: dict[str, None]) -> JsonObject:
    cells: JsonObject = {}
    for heading, value in record.items():
        column = _column(heading)
        if column in _ONLY_STRUCTURED and value and not str(value).lstrip().startswith(("[", "{")):
            ignored[heading] = None
        elif column:
            if column in cells:
                raise InputError(f"Two columns both give the {column}. Remove or rename '{heading}'.")
            cells[column] = value
        elif heading not in ignored:
            if (meant := nearest(_letters(heading), _COLUMN_OF, cutoff=0.85)) and meant != "results":
                raise InputError(f"The column '{heading}' is not known. Did you mean '{_COLUMN_OF[meant]}'?")
            ignored[heading] = None
    return cells


def _json_records(block: Block) -> Records:
    document = parse_document("\n" * block.lines_before + block.text, is_data=True)
    prefix = ("cases",) if isinstance(document.data, dict) and "cases" in document.data else ()
    data = value_at(document.data, prefix)
    for index, record in enumerate(data if isinstance(data, list) else [data]):
        line = document.line((*prefix, index))
        if not isinstance(record, dict):
            raise InputError('A case is an object, such as {"prompt": "Hello", "expect": []}.', line=line)
        yield line, record


def _table_records(table: Table, header_row: Row) -> Records:
    header_line, header = header_row
    named = [heading.strip() for heading in header if _column(heading)]
    if len(set(named)) < len(named):
        raise InputError("A column's name appears twice. Remove or rename one.", line=header_line)
    headings = [heading.strip() or f"column {number}" for number, heading in enumerate(header, start=1)]
    columns = list(map(_column, headings))
    follows_gap, narrowest = False, len(header)
    for line, cells in table.rows(strict=True) if table.separator else table.rows():
        if line <= header_line or not any(map(str.strip, cells)) or cells == header:
            follows_gap = line > header_line
            continue
        if table.separator:
            _check_is_row(line, cells, columns, is_cut_off=follows_gap and len(cells) == 1 < narrowest)
        if any(map(str.strip, cells[len(header) :])):
            fix = f"Put quotes around text that holds {table.separator!r}."
            other_fix = "Give each column a heading; in Markdown, write a bar in text as \\|."
            raise InputError(
                f"This row has more cells than the header. {fix if table.separator else other_fix}", line=line
            )
        follows_gap, narrowest = False, min(narrowest, len(cells))
        row = zip(headings, columns, cells, strict=False)
        yield line, {heading: cell for heading, column, cell in row if cell.strip() or column}


def _check_is_row(line: int, cells: list[str], columns: list[str | None], is_cut_off: bool) -> None:
    """A remark below a table, or a prompt with a bare comma, would pass for a case."""
    tool = dict(zip(columns, cells, strict=False)).get("tool", "").strip()
    if is_cut_off:
        raise InputError(
            f"{quote(cells[0], 40)} stands apart from the table. Delete it, or give it its other cells.", line=line
        )
    if _SENTENCE.search(tool[-200:]):
        raise InputError(
            f"{quote(tool, 40)} stands where a tool's name should. Delete the line if it is a remark, "
            "or put quotes around its prompt.",
            line=line,
        )


def _find_header(readings: list[Table]) -> tuple[Table, Row] | None:
    """The reading and row that name the most known columns, a prompt among them. Title rows may come first."""
    found = []
    for table in readings:
        for line, cells in islice(table.rows(), _HEADER_WITHIN_ROWS):
            columns = {column for column in map(_column, cells) if column}
            if "prompt" in columns:
                found.append(((len(columns), -line, len(cells)), (table, (line, cells))))
    return max(found, key=lambda candidate: candidate[0])[1] if found else None
