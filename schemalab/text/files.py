"""Reading and writing the user's files."""

import shutil
import uuid
from pathlib import Path

import chardet

from schemalab import limits
from schemalab.errors import InputError
from schemalab.paths import user_path

# What editors and spreadsheets really write. Among all code pages, a short file is often taken for a rare one.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1251", "big5", "gb18030", "cp932")


def check_size(size: int, limit: int = limits.FILE_BYTES) -> None:
    if size > limit:
        raise InputError(f"This is larger than the limit of {limit // 1_000_000} MB a file. Split it up.")


def decode(data: bytes, limit: int = limits.FILE_BYTES) -> str:
    check_size(len(data), limit)
    try:
        return data.decode(chardet.detect(data, max_bytes=limit, include_encodings=_ENCODINGS)["encoding"] or "utf-8")
    except UnicodeDecodeError:
        raise InputError("This cannot be read as text. Save it as UTF-8 (for a spreadsheet, as CSV UTF-8).") from None


def read_text(path: str | Path, limit: int = limits.FILE_BYTES) -> str:
    try:
        with user_path(path).open("rb") as file:
            return decode(file.read(limit + 1), limit)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def write_text(path: str | Path, text: str) -> None:
    """Replace the file in one step, so that a crash never leaves half of it."""
    destination = user_path(path).resolve()
    partial = destination.with_name(f".{destination.name}.{uuid.uuid4().hex}")
    try:
        if destination.exists() and not destination.is_file():  # a device or a pipe must not be replaced
            destination.write_bytes(text.encode())
            return
        partial.write_bytes(text.encode())
        if destination.exists():
            shutil.copymode(destination, partial)
        partial.replace(destination)
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another path.") from None
