"""The command line. Each command lives in the module of its name and loads only when used."""

import errno
import sys
from importlib import import_module
from typing import Any

import click

from schemalab import __version__
from schemalab.cli.common import BAD_INPUT, exit_unwritten, tell
from schemalab.errors import LabError

_COMMANDS = ("ui", "run", "import", "lint", "convert", "cases", "draft", "diff", "share", "report", "ablate", "improve")
_MODULES = {"import": "import_tools"}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"schemalab.cli.{_MODULES.get(cmd_name, cmd_name)}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        opens_the_app = not args or args[0].startswith("--port")
        return super().parse_args(ctx, ["ui", *args] if opens_the_app else args)

    def main(self, *args: Any, **options: Any) -> Any:
        try:
            return super().main(*args, **options)
        except OSError as error:  # click prints the help, the version and usage errors by itself
            if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise
            exit_unwritten(error)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except LabError as error:
            tell(f"Error: {error}")
            sys.exit(BAD_INPUT)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__)
def main() -> None:
    """A playground for LLM tool schemas. With no command, it opens the app.

    Exit 0: done. Exit 1: a gate failed. Exit 2: bad input, or a run with errors.
    """
