"""Fetch the tools of a running MCP server. Nothing is ever called."""

import asyncio
import logging
import os
import re
import tempfile
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from schemalab import limits
from schemalab.errors import InputError, LabError
from schemalab.text.files import check_size
from schemalab.values import JsonObject, check_plain, format_path, shorten, to_json

TIMEOUT_SECONDS = 60.0
_MOST_PAGES = 2 * limits.TOOLS_PER_VARIANT
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_HEADER_VALUE = re.compile(r"[\t -~]*")
_OTHER_TRANSPORT = (400, 404, 405)
_ADVICE_FOR_STATUS = {
    401: "It wants a key. Give an Authorization header, or check the one you gave.",
    403: "It refused access. Check the Authorization header and what its key may do.",
    404: "Check the path, which often ends in /mcp.",
    405: "Check the path. It often ends in /mcp or /sse.",
}

# Left alone, the SDK logs tracebacks to stderr for faults that we report in a sentence.
for _name in ("mcp", "client"):
    logging.getLogger(_name).addHandler(logging.NullHandler())


def parse_headers(lines: Iterable[str]) -> dict[str, str]:
    """Headers written as `Name: value`, one a line."""
    pairs = [line.partition(":") for line in lines if line.strip()]
    if not all(colon for _, colon, _ in pairs):
        raise InputError("Write each header as Name: value, as in Authorization: Bearer TOKEN.")
    return {name.strip(): value.strip() for name, _, value in pairs}


def fetch_tools_http(url: str, headers: dict[str, str], timeout: float = TIMEOUT_SECONDS) -> list[JsonObject]:
    """By Streamable HTTP or the older SSE. The SDK follows a redirect only within the URL's own origin."""
    import httpx2
    from mcp.client.sse import sse_client
    from mcp.client.streamable_http import streamable_http_client

    url = url.strip()
    server = f"The MCP server at {_shown_address(url)}"
    if not all(_HEADER_NAME.fullmatch(name) and _HEADER_VALUE.fullmatch(value) for name, value in headers.items()):
        raise InputError("A header has a character that HTTP does not allow. Write it on one line, in plain ASCII.")
    statuses: list[int] = []

    async def remember(response: httpx2.Response) -> None:
        if response.request.method == "POST":
            statuses.append(response.status_code)

    def sse() -> Any:
        return sse_client(url, headers, timeout, max_sse_event_size=limits.FILE_BYTES)

    async def streamable() -> list[JsonObject]:
        async with httpx2.AsyncClient(headers=headers, timeout=None, event_hooks={"response": [remember]}) as client:
            return await _list_tools(
                lambda: streamable_http_client(url, http_client=client, max_sse_event_size=limits.FILE_BYTES)
            )

    async def fetch() -> list[JsonObject]:
        by_name = urlsplit(url).path.rstrip("/").endswith("/sse")  # some of those answer a POST with an endless stream
        try:
            return await (_list_tools(sse) if by_name else streamable())
        except Exception as error:
            cause = _root_cause(error)
            if isinstance(cause, httpx2.HTTPStatusError):
                statuses.append(cause.response.status_code)
            if statuses[:1] and statuses[0] in _OTHER_TRANSPORT and not isinstance(cause, LabError):
                with suppress(Exception):
                    return await (streamable() if by_name else _list_tools(sse))
            raise

    try:
        return _run(fetch, timeout)
    except Exception as error:  # the SDK wraps all sorts in exception groups
        cause = _root_cause(error)
        reason = _reason(cause, timeout)
        if isinstance(cause, httpx2.TransportError):
            reason = f"cannot be reached ({_detail(cause)}). Check the address, and that the server is running."
        elif statuses and statuses[-1] in _ADVICE_FOR_STATUS and not isinstance(cause, TimeoutError):
            reason = f"answered {statuses[-1]}. {_ADVICE_FOR_STATUS[statuses[-1]]}"
        elif statuses and statuses[-1] >= 500:
            reason = f"answered {statuses[-1]}. Look at its log, or try again later."
        raise LabError(f"{server} {shorten(_without_secrets(reason, url, headers), 500)}") from None


def fetch_tools_stdio(command: list[str], timeout: float = TIMEOUT_SECONDS) -> list[JsonObject]:
    """Start `command` as the shell would, with this environment, and end it when its tools are listed."""
    from mcp.client.stdio import StdioServerParameters, stdio_client

    if not command:
        raise InputError("Name the command that starts the MCP server.")
    parameters = StdioServerParameters(command=command[0], args=command[1:], env=dict(os.environ))
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as log:
        try:
            return _run(lambda: _list_tools(lambda: stdio_client(parameters, errlog=log)), timeout)
        except Exception as error:
            cause = _root_cause(error)
            if isinstance(cause, OSError) and not isinstance(cause, TimeoutError | ConnectionError):
                raise LabError(f"Cannot start {command[0]}: {cause.strerror}. Check the command.") from None
            log.seek(0)
            last_words = log.read(limits.FILE_BYTES).strip().rpartition("\n")[2]
            printed = f" It last printed: {shorten(last_words, 300)}" if last_words else ""
            raise LabError(f"The MCP server {command[0]} {shorten(_reason(cause, timeout), 500)}{printed}") from None


def _run(fetch: Callable[[], Awaitable[list[JsonObject]]], timeout: float) -> list[JsonObject]:
    import anyio

    async def in_time() -> list[JsonObject]:
        with anyio.fail_after(timeout):
            return await fetch()

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:  # as in a notebook, where this thread's loop is taken
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(anyio.run, in_time).result()
    return anyio.run(in_time)


async def _list_tools(connect: Callable[[], Any]) -> list[JsonObject]:
    """The older handshake comes first, because the newer one's discovery request ends some older servers."""
    from mcp.shared.exceptions import ConnectionClosedError, MCPError

    try:
        return await _list_pages(connect(), "legacy")
    except Exception as error:
        cause = _root_cause(error)
        if not isinstance(cause, MCPError) or isinstance(cause, ConnectionClosedError):
            raise
    return await _list_pages(connect(), "auto")


async def _list_pages(transport: Any, mode: str) -> list[JsonObject]:
    from mcp import Client, types

    pages: list[JsonObject] = []

    async def take_page(message: Any, call_next: Any) -> Any:
        """The SDK would reorder keys, drop unknown ones, and refuse every tool for a fault in one, which lint names."""
        result = await call_next(message)
        if message.method != "tools/list" or not isinstance(result.get("tools"), list):
            return result
        pages.append(result)
        return result | {"tools": []}

    tools: list[JsonObject] = []
    cursors: set[str | None] = set()
    cursor, size = None, 0
    async with Client(transport, mode=mode, cache=None, middleware=[take_page]) as client:
        while cursor not in cursors and len(cursors) < _MOST_PAGES:
            cursors.add(cursor)
            request = types.ListToolsRequest(params=types.PaginatedRequestParams(cursor=cursor))
            await client.session.send_request(request, types.ListToolsResult)
            page = pages.pop()
            tools += page["tools"]
            if not all(isinstance(tool, dict) and isinstance(tool.get("name"), str) for tool in page["tools"]):
                raise LabError("One of its tools has no name. Give it one there.")
            check_plain(page)
            check_size(size := size + len(to_json(page)))
            if len(tools) > limits.TOOLS_PER_VARIANT:
                raise LabError(f"It has more than the limit of {limits.TOOLS_PER_VARIANT:,} tools. Offer fewer.")
            if (cursor := page.get("nextCursor")) is None:
                return tools
    raise LabError("Its pages never end. It must leave out nextCursor on the last one.")


def _shown_address(url: str) -> str:
    """Without the parts that may hold a key."""
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
    except ValueError:
        pass
    raise InputError("An MCP server's address starts with http:// or https://, as in http://localhost:8000/mcp.")


def _root_cause(error: BaseException) -> BaseException:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error


def _detail(error: BaseException) -> str:
    return str(error).partition("\n")[0] or type(error).__name__


def _reason(cause: BaseException, timeout: float) -> str:
    from pydantic import ValidationError

    if isinstance(cause, TimeoutError):
        return f"did not list its tools within {timeout:g} s. Check that it speaks MCP and is not waiting for input."
    if isinstance(cause, LabError):
        return f"cannot be imported. {cause}"
    if isinstance(cause, ValidationError):
        problem = cause.errors()[0]
        where = format_path(problem["loc"])
        return f"sent a reply that breaks the protocol at {where}: {problem['msg']}. Correct it there."
    return f"did not list its tools ({_detail(cause)}). Check that it is an MCP server that offers tools."


def _without_secrets(text: str, url: str, headers: dict[str, str]) -> str:
    """A server may quote the request in its error."""
    parts = urlsplit(url)
    values = [*headers.values(), parts.password or "", *(pair.partition("=")[2] for pair in parts.query.split("&"))]
    secrets = {secret for value in values for secret in (value, value.rpartition(" ")[2]) if len(secret) > 3}
    for secret in sorted(secrets, key=len, reverse=True):
        text = text.replace(secret, "[hidden]")
    return text
