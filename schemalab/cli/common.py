"""What the commands share. Results go to stdout; progress and messages go to stderr."""

import contextlib
import math
import os
import sys
from typing import Any, NoReturn, TextIO

import click

from schemalab import limits
from schemalab.errors import InputError
from schemalab.paths import user_path
from schemalab.text.control_codes import inert, inert_json
from schemalab.text.encoding import checked_encoding, decoded
from schemalab.text.files import ENCODING_VARIABLE, check_size, read_bytes
from schemalab.values import to_json

GATE_FAILED = 1
BAD_INPUT = 2

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
paste_option = click.option(
    "--paste", type=click.Choice(["python", "json"]), help="List the changes tool by tool, to paste into this source."
)
encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    envvar=ENCODING_VARIABLE,
    expose_value=False,
    callback=lambda context, _, name: context.meta.update(encoding=name and checked_encoding(name)),
    help="Of files that are not Unicode, such as cp1250 or gbk. Without it, it is guessed.",
)


class NumberRange(click.FloatRange):
    """NaN is neither under nor over any bound, so click lets it through."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if math.isnan(number):
            self.fail(f"{value} is not a number from {self.min} to {self.max}.", param, ctx)
        return number


def check_not_an_input(output: str | None, *inputs: str | None) -> None:
    for each in filter(None, inputs):
        with contextlib.suppress(OSError, ValueError):  # one of the two is not there
            if output and user_path(output).is_file() and user_path(output).samefile(user_path(each)):
                raise InputError(f"{output} is read by this command, and would be overwritten. Choose another path.")


def show(text: str) -> None:
    _print(inert(text))


def tell(text: str) -> None:
    try:
        click.echo(inert(text), err=True)
    except OSError:  # with nowhere to say it, the exit code must still be the right one
        _discard(sys.stderr)


def show_json(value: Any) -> None:
    show_json_text(to_json(value, indent=2))


def show_json_text(text: str) -> None:
    _print(inert_json(text))


def named_encoding() -> str | None:
    return click.get_current_context().meta.get("encoding")


def read_input(file: str, limit: int = limits.FILE_BYTES) -> str:
    """The text of a file, or of standard input for `-`."""
    return text_in(input_bytes(file, limit), file)


def input_bytes(file: str, limit: int) -> bytes:
    data = sys.stdin.buffer.read(limit + 1) if file == "-" else read_bytes(file, limit)
    check_size(len(data), limit)
    return data


def text_in(data: bytes, file: str) -> str:
    try:
        result = decoded(data, named_encoding())
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    if not result.is_unicode and not named_encoding():
        tell(f"{file}: {result.notice}\nIf that is garbled, name the encoding with --encoding.")
    return result.text


def exit_unwritten(error: OSError) -> NoReturn:
    _discard(sys.stdout)
    if not isinstance(error, BrokenPipeError):  # a reader such as `head` has simply had enough
        tell(f"Error: The output could not be written: {error.strerror}. Make room, or send it elsewhere.")
    sys.exit(BAD_INPUT)


def _print(text: str) -> None:
    try:
        click.echo(text.encode(errors="replace"))  # UTF-8, also when Windows redirects it
    except OSError as error:
        exit_unwritten(error)


def _discard(stream: TextIO) -> None:
    """Python flushes the stream again at exit, and would report the same error with an exit code of its own."""
    with contextlib.suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
