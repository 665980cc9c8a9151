"""A real MCP server, built on the SDK, for tests. Run as a script, it serves the tools of a JSON file on stdio.

with McpServer([tool]) as server:
    fetch_tools_http(server.url, {})
    server.tools = [changed_tool]
"""

import json
import socket
import sys
import threading
import time
from pathlib import Path

import anyio
import uvicorn
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.sse import SseServerTransport
from mcp.server.stdio import stdio_server
from starlette.responses import Response


class McpServer:
    def __init__(self, tools, page_size=100):
        self.tools = tools
        self.page_size = page_size
        self.repeats_cursor = False
        self.intercept = None
        """Takes a request's headers, and gives a response to send in place of the server's, or None."""
        self.seen_headers = []
        self.sdk_server = Server("test", on_list_tools=self._list_tools)

    async def _list_tools(self, _context, params):
        cursor = params.cursor if params else None
        # The second page's cursor is the empty string, which still means "more".
        page = 0 if cursor is None or self.repeats_cursor else len(cursor) + 1
        start, end = page * self.page_size, (page + 1) * self.page_size
        tools = [types.Tool.model_validate(tool) for tool in self.tools[start:end]]
        return types.ListToolsResult(tools=tools, next_cursor="x" * page if end < len(self.tools) else None)

    def __enter__(self):
        sdk_app = self.sdk_server.streamable_http_app()

        sse = SseServerTransport("/messages")

        async def serve_sse(scope, receive, send):
            async with sse.connect_sse(scope, receive, send) as streams:
                await self.sdk_server.run(*streams, self.sdk_server.create_initialization_options())

        routes = {"GET /sse": serve_sse, "GET /events": serve_sse, "POST /messages": sse.handle_post_message}

        async def app(scope, receive, send):
            response = None
            if scope["type"] == "http":
                self.seen_headers.append({name.decode(): value.decode() for name, value in scope["headers"]})
                response = self.intercept and self.intercept(self.seen_headers[-1])
                response = response or routes.get(f"{scope['method']} {scope['path']}")
            await (response or sdk_app)(scope, receive, send)

        listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
        self._http = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none", timeout_graceful_shutdown=1))
        self._thread = threading.Thread(target=self._http.run, args=([listener],), daemon=True)
        self._thread.start()
        while not self._http.started and self._thread.is_alive():
            time.sleep(0.01)
        return self

    def __exit__(self, *_):
        self._http.should_exit = True
        self._thread.join()

    def require_key(self, key):
        self.intercept = lambda headers: None if headers.get("authorization") == key else Response(status_code=401)

    async def serve_stdio(self):
        async with stdio_server() as streams:
            await self.sdk_server.run(*streams, self.sdk_server.create_initialization_options())


if __name__ == "__main__":
    anyio.run(McpServer(json.loads(Path(sys.argv[1]).read_text()), page_size=2).serve_stdio)
