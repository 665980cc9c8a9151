"""schemalab import"""

import click

from schemalab import api
from schemalab.cli.common import NumberRange, read_input, show, show_json, tell
from schemalab.cli.opening import operation_option, operations_for, require_operations_used
from schemalab.errors import InputError
from schemalab.formats.mcp_config import configured_servers
from schemalab.formats.sources import read_toolset
from schemalab.importers.mcp import fetch_tools_http, fetch_tools_stdio, parse_headers
from schemalab.importers.python import TIMEOUT_SECONDS, MissingModuleError, is_python_target
from schemalab.paths import user_path
from schemalab.text import Document, parse_document
from schemalab.values import JsonObject, listing, plural


class _Command(click.Command):
    """Only what follows `--` is ever started, so that a mistyped address is not run as a program."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        end = args.index("--") if "--" in args else len(args)
        rest = super().parse_args(ctx, args[:end])
        ctx.params["program"] = args[end + 1 :]
        return rest


@click.command("import", cls=_Command)
@click.argument("source", default="", metavar="(FILE.py[:NAME] | OPENAPI | CONFIG | URL | -- COMMAND...)")
@click.option("--header", "headers", multiple=True, metavar="'NAME: VALUE'", help="Send this header. Repeatable.")
@click.option("--python", metavar="PATH", help="The interpreter for FILE.py. It needs no Schema Lab.")
@click.option("--timeout", type=NumberRange(1, 3600), metavar="S", help=f"For FILE.py [{TIMEOUT_SECONDS:g}].")
@operation_option
def command(
    source: str, headers: tuple[str, ...], python: str | None, timeout: float | None, program: list[str]
) -> None:
    """Print the tools of a Python file (which is run), an OpenAPI document, or an MCP server at a URL or on stdio.

    For a CONFIG file with mcpServers, print the command that imports each. None of them is started.
    """
    is_python = is_python_target(source)
    is_named_as_file = "://" not in source and source.endswith((".json", ".yaml", ".yml"))
    is_file = is_python or is_named_as_file or source == "-" or user_path(source).is_file()
    if bool(source) == bool(program):
        raise InputError("Give either a file, a URL, or -- and the command that starts the server.")
    if (python or timeout) and not is_python:
        raise InputError("--python and --timeout go with FILE.py.")
    if headers and (program or is_file):
        raise InputError("--header goes with a URL. A command takes its keys from the environment.")
    if is_python:
        _print(_python_tools(source, python, timeout))
    elif is_file:
        _from_document(parse_document(read_input(source)))
    else:
        require_operations_used()
        _print(fetch_tools_http(source, parse_headers(headers)) if source else fetch_tools_stdio(program))


def _print(tools: list[JsonObject]) -> None:
    names = listing(str(tool.get("function", tool).get("name")) for tool in tools)
    tell(f"Imported {plural(len(tools), 'tool')}{f': {names}' if names else ''}.")
    show_json(tools)


def _python_tools(target: str, python: str | None, timeout: float | None) -> list[JsonObject]:
    require_operations_used()
    try:
        return api.import_tools(target, python, timeout or TIMEOUT_SECONDS, tell)
    except MissingModuleError as error:
        raise InputError(f"{error} --python does that.") from None


def _from_document(document: Document) -> None:
    if servers := configured_servers(document.data):
        tell(f"Found {plural(len(servers), 'server')}, and started none. Run the command of the one that you want.")
        show("\n\n".join(map(str, servers)))
        return
    toolset = read_toolset(document, operations_for(document))
    require_operations_used()
    for note in toolset.notes:
        tell(note)
    _print([tool.written() for tool in toolset.tools])
