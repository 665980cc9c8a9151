import json
import socket
import sys

import pytest
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse

from schemalab.errors import LabError
from schemalab.importers.mcp import fetch_tools_http, fetch_tools_stdio
from tests.support import mcp_server
from tests.support.mcp_server import McpServer
from tests.support.samples import cli, write
from tests.support.tool_samples import closed, saved, text

SCHEMA = closed({"zebra": text(), "apple": text()})
TOOLS = [{"name": f"find_{n}", "inputSchema": SCHEMA, "annotations": {"readOnlyHint": True}} for n in range(5)]
KEY = "Bearer very-secret"

# Written by hand, because a server built on the SDK cannot send fields that the SDK does not know.
OLDER_SERVER = """
import json, sys
results = {
    "initialize": {"protocolVersion": "2025-06-18", "capabilities": {}, "serverInfo": {"name": "s", "version": "1"}},
    "tools/list": {"tools": json.loads(sys.argv[1])},
}
for request in map(json.loads, sys.stdin):
    if "id" in request:
        result = results.get(request["method"])
        answer = {"result": result} if result else {"error": {"code": -32601, "message": "Method not found"}}
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **answer}), flush=True)
"""


@pytest.fixture
def server():
    with McpServer(TOOLS, page_size=2) as running:
        yield running


def failure(url, headers=None, **options):
    with pytest.raises(LabError) as caught:
        fetch_tools_http(url, headers or {}, **options)
    return str(caught.value)


def test_every_page_is_fetched_again(server):
    tools = fetch_tools_http(server.url, {})
    assert tools == TOOLS
    assert list(tools[0]["inputSchema"]["properties"]) == ["zebra", "apple"]
    server.tools = TOOLS[:1]
    assert fetch_tools_http(server.url, {}) == TOOLS[:1]


def test_endless_pages_and_too_many_tools_end_the_import(server):
    server.repeats_cursor = True
    assert "pages never end" in failure(server.url)
    server.repeats_cursor, server.page_size, server.tools = False, 600, TOOLS[:1] * 1001
    assert "limit of 1,000 tools" in failure(server.url)


def test_a_header_is_sent(server):
    server.require_key(KEY)
    assert json.loads(cli("import", server.url, "--header", f"Authorization: {KEY}").stdout) == TOOLS
    result = cli("import", server.url)
    assert result.exit_code == 2
    assert "401" in result.stderr


def test_a_key_never_shows_in_a_message(server):
    error = {"jsonrpc": "2.0", "id": None, "error": {"code": -32600, "message": "Bad token very-secret"}}
    server.intercept = lambda _: JSONResponse(error, status_code=400)
    assert "Bad token [hidden]" in failure(server.url, {"Authorization": KEY})
    assert "very-secret" not in failure(f"{server.url}?key=very-secret")
    assert "very-secret" not in failure(server.url, {"Authorization": f"{KEY}\n"})
    assert "very-secret" not in cli("import", server.url, "--header", KEY).stderr


def test_a_redirect_elsewhere_is_not_followed(server):
    with McpServer(TOOLS) as elsewhere:
        server.intercept = lambda _: RedirectResponse(elsewhere.url)
        assert "not followed" in failure(server.url, {"X-Key": KEY})
        assert elsewhere.seen_headers == []


def test_what_is_not_an_mcp_server(server):
    assert "ends in /mcp" in failure(server.url.removesuffix("mcp"))
    server.intercept = lambda _: HTMLResponse("<p>Hello</p>")
    assert "text/html" in failure(server.url)
    assert "starts with http" in failure("localhost/mcp")
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{silent.getsockname()[1]}/mcp"
        assert "cannot be reached" in failure(url)
        silent.listen()
        assert "within 0.3 s" in failure(url, timeout=0.3)


def test_import_from_a_command(tmp_path):
    result = cli("import", "--", sys.executable, mcp_server.__file__, saved(tmp_path, TOOLS))
    assert (result.exit_code, json.loads(result.stdout)) == (0, TOOLS)


def test_key_order_and_unknown_fields_are_kept():
    sent = json.dumps([{"novel": 1, "inputSchema": {"properties": {}, "type": "object"}, "name": "find"}])
    assert json.dumps(fetch_tools_stdio([sys.executable, "-c", OLDER_SERVER, sent])) == sent


def test_a_command_that_fails(tmp_path):
    for command, timeout, cause in (
        ([str(tmp_path / "missing")], 30, "Cannot start"),
        ([sys.executable, "-c", "raise SystemExit('Set BOOKS_TOKEN')"], 30, "last printed: Set BOOKS_TOKEN"),
        ([sys.executable, "-c", "import sys; sys.stdin.read()"], 0.3, "within 0.3 s"),
        ([sys.executable, "-c", OLDER_SERVER, '[{"inputSchema": {}}]'], 30, "has no name"),
    ):
        with pytest.raises(LabError, match=cause):
            fetch_tools_stdio(command, timeout)


@pytest.mark.parametrize("arguments", [(), ("python",), ("--header", "A: b", "--", "python")])
def test_unclear_arguments_start_nothing(arguments):
    assert cli("import", *arguments).exit_code == 2


def test_a_server_that_the_discovery_request_would_end_and_a_tool_with_no_type():
    fragile = OLDER_SERVER.replace('results.get(request["method"])', 'results[request["method"]]')
    tools = [TOOLS[0], {"name": "bare", "inputSchema": {"properties": {}}}]
    assert fetch_tools_stdio([sys.executable, "-c", fragile, json.dumps(tools)]) == tools


def test_a_server_that_has_only_the_newer_handshake(server):
    error = {"jsonrpc": "2.0", "id": 1, "error": {"code": -32601, "message": "Method not found"}}
    server.intercept = lambda headers: None if "mcp-method" in headers else JSONResponse(error, status_code=400)
    assert fetch_tools_http(server.url, {}) == TOOLS


@pytest.mark.parametrize("path", ["sse", "events"])
def test_the_older_sse_transport(server, path):
    server.require_key(KEY)
    url = server.url.removesuffix("mcp") + path
    assert fetch_tools_http(url, {"Authorization": KEY}) == TOOLS
    assert "wants a key" in failure(url)


def test_a_config_is_listed_without_its_keys_and_nothing_is_started(tmp_path):
    local = {"command": "touch", "args": ["was started"], "env": {"TOKEN": "very-secret"}}
    remote = {"url": "http://localhost:1/sse", "headers": {"Authorization": KEY}}
    file = write(tmp_path / "config.json", {"mcpServers": {"books\ntouch x": local, "web": remote, "odd": 5}})
    result = cli("import", file)
    assert [line for line in result.stdout.splitlines() if line and not line.startswith("#")] == [
        "schemalab import -- touch 'was started'",
        "schemalab import http://localhost:1/sse --header 'Authorization: VALUE'",
    ]
    assert ("set TOKEN" in result.stdout, "very-secret" in result.output) == (True, False)
    assert not (tmp_path / "was started").exists()
    assert "schemalab import" in cli("convert", file, "--to", "mcp").stderr
