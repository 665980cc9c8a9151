"""schemalab import FILE: Python, which is run, or an OpenAPI document."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from schemalab import api
from schemalab.cli.common import NumberRange, read_input, show, show_json, tell
from schemalab.cli.opening import operation_option, operations_for, require_operations_used
from schemalab.errors import InputError
from schemalab.formats.mcp_config import configured_servers
from schemalab.formats.sources import read_toolset
from schemalab.importers.python import TIMEOUT_SECONDS, MissingModuleError, is_python_target
from schemalab.paths import user_path
from schemalab.text import Document, parse_document
from schemalab.values import JsonObject, listing, plural


def or_from_a_file(from_server: Callable[..., None]) -> Callable[..., None]:
    """Gives the command the options for a file, and takes over where it is given one."""

    @click.option("--python", metavar="PATH", help="The interpreter for FILE.py. It needs no Schema Lab.")
    @click.option("--timeout", type=NumberRange(1, 3600), metavar="S", help=f"For FILE.py [{TIMEOUT_SECONDS:g}].")
    @operation_option
    @wraps(from_server)
    def command(url: str | None, python: str | None, timeout: float | None, **server: Any) -> None:
        target = url or ""
        is_python = is_python_target(target)
        if (python or timeout) and not is_python:
            raise InputError("--python and --timeout go with FILE.py.")
        if not (is_python or target == "-" or user_path(target).is_file()):
            require_operations_used()
            from_server(url=url, **server)
            return
        if any(server.values()):
            raise InputError("Give either a file, or a server with its options.")
        document = None if is_python else parse_document(read_input(target))
        if document and (servers := configured_servers(document.data)):
            tell(f"Found {plural(len(servers), 'server')}, and started none. Run the command of the one that you want.")
            show("\n\n".join(map(str, servers)))
            return
        tools = _written_tools(document) if document else _python_tools(target, python, timeout)
        names = listing(tool.get("function", tool)["name"] for tool in tools)
        tell(f"Imported {plural(len(tools), 'tool')}: {names}.")
        show_json(tools)

    return command


def _python_tools(target: str, python: str | None, timeout: float | None) -> list[JsonObject]:
    require_operations_used()
    try:
        return api.import_tools(target, python, timeout or TIMEOUT_SECONDS, tell)
    except MissingModuleError as error:
        raise InputError(f"{error} --python does that.") from None


def _written_tools(document: Document) -> list[JsonObject]:
    toolset = read_toolset(document, operations_for(document))
    require_operations_used()
    for note in toolset.notes:
        tell(note)
    return [tool.written() for tool in toolset.tools]
