"""schemalab import"""

from pathlib import Path

import click

from schemalab.cli.common import read_input, show, show_json, tell
from schemalab.errors import InputError
from schemalab.formats.mcp_config import configured_servers
from schemalab.importers.mcp import fetch_tools_http, fetch_tools_stdio, parse_headers
from schemalab.text import parse_document
from schemalab.values import plural


class _Command(click.Command):
    """Only what follows `--` is ever started, so that a mistyped address is not run as a program."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        end = args.index("--") if "--" in args else len(args)
        rest = super().parse_args(ctx, args[:end])
        ctx.params["program"] = args[end + 1 :]
        return rest


@click.command("import", cls=_Command)
@click.argument("url", required=False, metavar="(URL | CONFIG | -- COMMAND...)")
@click.option("--header", "headers", multiple=True, metavar="'NAME: VALUE'", help="Send this header. Repeatable.")
def command(url: str | None, headers: tuple[str, ...], program: list[str]) -> None:
    """Print the tools of an MCP server: one at a URL, or one that COMMAND starts on stdio.

    For a CONFIG file with mcpServers, print the command that imports each. None of them is started.
    """
    if bool(url) == bool(program):
        raise InputError("Give either a URL, or -- and the command that starts the server.")
    if program and headers:
        raise InputError("--header goes with a URL. A command takes its keys from the environment.")
    if url and "://" not in url and (url.endswith(".json") or Path(url).is_file()):
        _list_servers(url)
        return
    tools = fetch_tools_http(url, parse_headers(headers)) if url else fetch_tools_stdio(program)
    tell(f"Imported {plural(len(tools), 'tool')}.")
    show_json(tools)


def _list_servers(file: str) -> None:
    servers = configured_servers(parse_document(read_input(file)).data)
    if not servers:
        raise InputError(f"{file} lists no server under mcpServers. For a file of tools, use `schemalab convert`.")
    tell(f"Found {plural(len(servers), 'server')}, and started none. Run the command of the one that you want.")
    show("\n\n".join(map(str, servers)))
