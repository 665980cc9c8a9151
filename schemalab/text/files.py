"""Reading and writing the user's files."""

import os
import shutil
import uuid
from pathlib import Path

from schemalab import limits
from schemalab.errors import InputError
from schemalab.paths import user_path
from schemalab.text.encoding import decoded

ENCODING_VARIABLE = "SCHEMALAB_ENCODING"


def check_size(size: int, limit: int = limits.FILE_BYTES) -> None:
    if size > limit:
        raise InputError(f"This is larger than the limit of {limit // 1_000_000} MB a file. Split it up.")


def decode(data: bytes, limit: int = limits.FILE_BYTES, encoding: str | None = None) -> str:
    check_size(len(data), limit)
    return decoded(data, encoding).text


def read_bytes(path: str | Path, limit: int = limits.FILE_BYTES) -> bytes:
    try:
        with user_path(path).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    check_size(len(data), limit)
    return data


def read_text(path: str | Path, limit: int = limits.FILE_BYTES, encoding: str | None = None) -> str:
    return decoded(read_bytes(path, limit), encoding or os.environ.get(ENCODING_VARIABLE)).text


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
