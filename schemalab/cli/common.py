"""What the commands share. Results go to stdout; progress and messages go to stderr."""

import re
import sys
from typing import Any

import click

from schemalab import limits
from schemalab.errors import InputError
from schemalab.text.encoding import checked_encoding, decoded
from schemalab.text.files import ENCODING_VARIABLE, check_size, read_bytes
from schemalab.values import to_json

GATE_FAILED = 1
BAD_INPUT = 2

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    envvar=ENCODING_VARIABLE,
    expose_value=False,
    callback=lambda context, _, name: context.meta.update(encoding=name and checked_encoding(name)),
    help="Of files that are not Unicode, such as cp1250 or gbk. Without it, it is guessed.",
)


def show(text: str) -> None:
    click.echo(_inert(text).encode(errors="replace"))  # UTF-8, also when Windows redirects it


def tell(text: str) -> None:
    click.echo(_inert(text), err=True)


def show_json(value: Any) -> None:
    show_json_text(to_json(value, indent=2))


def show_json_text(text: str) -> None:
    click.echo(_CONTROL_CHARACTERS.sub(lambda match: f"\\u{ord(match[0]):04x}", text).encode())


def named_encoding() -> str | None:
    return click.get_current_context().meta.get("encoding")


def read_input(file: str, limit: int = limits.FILE_BYTES) -> str:
    """The text of a file, or of standard input for `-`."""
    data = sys.stdin.buffer.read(limit + 1) if file == "-" else read_bytes(file, limit)
    check_size(len(data), limit)
    try:
        result = decoded(data, named_encoding())
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    if not result.is_unicode and not named_encoding():
        tell(f"{file}: {result.notice}\nIf that is garbled, name the encoding with --encoding.")
    return result.text


def _inert(text: str) -> str:
    """Text from files and models must not steer the terminal."""
    return _CONTROL_CHARACTERS.sub("\ufffd", text)
