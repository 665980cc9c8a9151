"""The sheets of an .xlsx file as tables of text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from itertools import islice
from typing import Any

from schemalab import limits
from schemalab.errors import InputError
from schemalab.formats.tables import Row

_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"
_MOST_ROWS = 1_048_576
_MOST_COLUMNS = 200
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')
_FIXED_DIGITS = re.compile(r"(0+)(?:\.(0+))?")


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", _OLD_OR_LOCKED))


def read_sheets(data: bytes) -> dict[str, list[Row]]:
    """The rows that hold something, of every sheet that is not hidden."""
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(part.file_size for part in archive.infolist()) > limits.FILE_BYTES:
                raise InputError(
                    f"Unpacked, this workbook is larger than the limit of {limits.FILE_BYTES // 1_000_000} MB. "
                    "Save the sheet of cases by itself."
                )
            values, formulas = (load_workbook(io.BytesIO(data), read_only=True, data_only=way) for way in (True, False))
            return {
                sheet.title: list(_rows(sheet, formulas[sheet.title], archive))
                for sheet in values.worksheets
                if sheet.sheet_state == "visible"
            }
    except InputError:
        raise
    except Exception:  # a damaged file can fail in any way, anywhere inside the library
        raise InputError(
            "This cannot be read as an .xlsx workbook. Save it as one, without a password, or as CSV UTF-8."
        ) from None


def _rows(sheet: Any, formulas: Any, archive: zipfile.ZipFile) -> Iterator[Row]:
    from openpyxl.utils import column_index_from_string

    # A sheet that is only read does not list its merged cells. Each counts for all the rows that it spans.
    merged_down_to = {
        (int(top), column_index_from_string(column.decode()) - 1): int(bottom)
        for column, top, bottom in _MERGED.findall(archive.read(sheet._worksheet_path))
    }
    spanning: dict[int, tuple[int, str]] = {}
    sheet.reset_dimensions()  # some programs state a wrong size
    formulas.reset_dimensions()
    for line, (cells, written) in enumerate(islice(zip(sheet.rows, formulas.rows, strict=True), _MOST_ROWS), start=1):
        texts = [_text(*pair, sheet.title) for pair in zip(cells[:_MOST_COLUMNS], written, strict=False)]
        if any(texts):
            texts += [""] * (max(spanning, default=0) + 1 - len(texts))
            for column, text in enumerate(texts):
                if (line, column) in merged_down_to:
                    spanning[column] = (merged_down_to[line, column], text)
                elif line <= spanning.get(column, (0, ""))[0]:
                    texts[column] = spanning[column][1]
            yield line, texts


def _text(cell: Any, written: Any, sheet: str) -> str:
    value = cell.value
    if value is None and written.data_type == "f" and cell.data_type == "n":
        raise InputError(
            f"Cell {written.coordinate} of {sheet} is a formula that was never worked out. "
            "Open and save the file in a spreadsheet, or type the text with an apostrophe in front."
        )
    if cell.data_type == "e":
        raise InputError(f"Cell {cell.coordinate} of {sheet} holds the error {value}. Type what it should say.")
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, bool | timedelta):
        return str(value).lower()
    if isinstance(value, int | float) and (digits := _FIXED_DIGITS.fullmatch(cell.number_format)):
        return f"{value:0{len(digits[0])}.{len(digits[2] or '')}f}"  # as it is shown: 007, 3.10
    return "" if value is None else str(value)
