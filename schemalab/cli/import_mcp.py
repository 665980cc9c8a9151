"""schemalab import"""

import click

from schemalab.cli.common import show_json, tell
from schemalab.cli.import_file import or_from_a_file
from schemalab.errors import InputError
from schemalab.importers.mcp import fetch_tools_http, fetch_tools_stdio, parse_headers
from schemalab.values import plural


class _Command(click.Command):
    """Only what follows `--` is ever started, so that a mistyped address is not run as a program."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        end = args.index("--") if "--" in args else len(args)
        rest = super().parse_args(ctx, args[:end])
        ctx.params["program"] = args[end + 1 :]
        return rest


@click.command("import", cls=_Command)
@click.argument("url", required=False, metavar="(FILE.py[:NAME] | OPENAPI | CONFIG | URL | -- COMMAND...)")
@click.option("--header", "headers", multiple=True, metavar="'NAME: VALUE'", help="Send this header. Repeatable.")
@or_from_a_file
def command(url: str | None, headers: tuple[str, ...], program: list[str]) -> None:
    """Print the tools of a Python file (which is run), an OpenAPI document, or an MCP server at a URL or on stdio.

    For a CONFIG file with mcpServers, print the command that imports each. None of them is started.
    """
    if bool(url) == bool(program):
        raise InputError("Give either a file, a URL, or -- and the command that starts the server.")
    if program and headers:
        raise InputError("--header goes with a URL. A command takes its keys from the environment.")
    tools = fetch_tools_http(url, parse_headers(headers)) if url else fetch_tools_stdio(program)
    tell(f"Imported {plural(len(tools), 'tool')}.")
    show_json(tools)
