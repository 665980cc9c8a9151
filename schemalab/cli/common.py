"""What the commands share. Results go to stdout; progress and messages go to stderr."""

import re
import sys
from typing import Any

import click

from schemalab.text import decode, read_text
from schemalab.values import to_json

GATE_FAILED = 1
BAD_INPUT = 2

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def show(text: str) -> None:
    click.echo(_inert(text).encode(errors="replace"))  # UTF-8, also when Windows redirects it


def tell(text: str) -> None:
    click.echo(_inert(text), err=True)


def show_json(value: Any) -> None:
    show_json_text(to_json(value, indent=2))


def show_json_text(text: str) -> None:
    click.echo(_CONTROL_CHARACTERS.sub(lambda match: f"\\u{ord(match[0]):04x}", text).encode())


def read_input(file: str) -> str:
    """The text of a file, or of standard input for `-`."""
    return decode(sys.stdin.buffer.read()) if file == "-" else read_text(file)


def _inert(text: str) -> str:
    """Text from files and models must not steer the terminal."""
    return _CONTROL_CHARACTERS.sub("\ufffd", text)
