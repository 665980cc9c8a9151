"""Edited tools or cases, written back into the file that `$file` points at.

Each function returns None where that would cost the file something else that it holds.
"""

import csv
import io
from pathlib import PurePath
from typing import Any

from schemalab.errors import InputError
from schemalab.formats.case_files import read_cases, write_csv, write_jsonl
from schemalab.formats.case_rows import COLUMNS
from schemalab.formats.experiment_file import with_line_ends_of
from schemalab.formats.openapi import is_openapi
from schemalab.formats.pointers import cases_content
from schemalab.model.experiment import Case
from schemalab.text import Document, parse_document
from schemalab.text.rewrite import rewrite
from schemalab.values import to_json

_DATA_SUFFIXES = (".json", ".yaml", ".yml")


def with_tools(name: str, text: str, tools: Any, comments: list[str]) -> str | None:
    """`comments` were typed beside the tools. Those that a YAML file lacks go to its top."""
    document = _as_data(name, text)
    if document is None or is_openapi(document.data) or not tools:
        return None
    old = document.data
    is_more_than_tools = isinstance(old, dict) and len(old) > 1 and "name" not in old and "function" not in old
    if is_more_than_tools and not (isinstance(tools, dict) and old.keys() <= tools.keys()):
        return None
    added = [f"{comment}\n" for comment in comments if comment not in text and document.syntax == "yaml"]
    return with_line_ends_of(text, "".join(added) + rewrite(document, tools))


def with_cases(name: str, text: str, cases: list[Case]) -> str | None:
    try:
        before = read_cases(text)
        is_table = PurePath(name).suffix.lower() in (".csv", ".tsv")
        new = _as_table(text, len(before.cases), cases) if is_table else _as_records(name, text, before.cases, cases)
        if new is None or before.notes or read_cases(new).cases != cases:
            return None
    except (InputError, csv.Error):
        return None
    return new


def _as_data(name: str, text: str, is_data: bool = False) -> Document | None:
    """None for code, a command or prose, of which only a part is read."""
    if PurePath(name).suffix.lower() not in _DATA_SUFFIXES or text.lstrip().startswith(("```", "curl")):
        return None
    document = parse_document(with_line_ends_of("\n", text), is_data)
    return document if document.syntax in ("json", "yaml") else None


def _as_table(text: str, count: int, cases: list[Case]) -> str | None:
    separator = max(",;\t", key=text.partition("\n")[0].count)
    rows = [row for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator) if any(map(str.strip, row))]
    if len(rows) != count + 1:  # it has a title or remarks
        return None
    header, *body = csv.reader(io.StringIO(write_csv(cases).removeprefix("\ufeff"), newline=""))
    used = [index for index, column in enumerate(header) if column in rows[0] or any(row[index] for row in body)]
    output = io.StringIO()
    writer = csv.writer(output, delimiter=separator, lineterminator="\r\n" if "\r\n" in text else "\n")
    writer.writerows([row[index] for index in used] for row in [header, *body])
    return output.getvalue() if output.getvalue().isascii() else "\ufeff" + output.getvalue()  # for Excel


def _as_records(name: str, text: str, before: list[Case], cases: list[Case]) -> str | None:
    is_lines = PurePath(name).suffix.lower() in (".jsonl", ".ndjson")
    document = parse_document(text, is_data=True) if is_lines else _as_data(name, text, is_data=True)
    if document is None:
        return None
    is_wrapped = isinstance(document.data, dict) and "cases" in document.data
    records = document.data["cases"] if is_wrapped else document.data
    records = records if isinstance(records, list) else [records]
    known = {*COLUMNS, *Case.model_fields}
    if len(records) != len(before) or any(not record.keys() <= known for record in records):
        return None
    if is_lines:
        return write_jsonl(cases)
    spellings = {to_json(case.to_data()): record for case, record in zip(before, records, strict=True)}
    new = [spellings.get(to_json(case), case) for case in cases_content(cases)]
    return with_line_ends_of(text, rewrite(document, document.data | {"cases": new} if is_wrapped else new))
