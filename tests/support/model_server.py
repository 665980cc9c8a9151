"""A scripted model on loopback. It speaks both wire formats and, when asked to, Ollama's own API."""

import contextlib
import json
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

Body = dict[str, Any]


@dataclass
class Say:
    """A reply. Arguments given as text go out as they are."""

    text: str = ""
    calls: list[tuple[str, Any]] = field(default_factory=list)
    finish: str | None = None
    thinking: str | None = None
    tokens: tuple[int, int] = (100, 20)


@dataclass
class Raw:
    status: int
    content: Any
    headers: dict[str, str] = field(default_factory=dict)


def call(name: str, **arguments: Any) -> Say:
    return Say(calls=[(name, arguments)])


def prompt_of(body: Body) -> str:
    return str(next(message["content"] for message in body["messages"] if message["role"] == "user"))


def tools_of(body: Body) -> dict[str, Body]:
    return {tool.get("function", tool)["name"]: tool.get("function", tool) for tool in body.get("tools", [])}


def in_turn(*replies: Say | Raw) -> Callable[[Body], Say | Raw]:
    """Gives these replies one after another, then the last one for ever."""
    left = list(replies)
    return lambda _: left.pop(0) if len(left) > 1 else left[0]


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class ModelServer:
    def __init__(
        self, script: Callable[[Body], Say | Raw] | None = None, ollama: bool = False, delay: float = 0
    ) -> None:
        self.script = script or (lambda _: Say("Hello."))
        self.delay = delay
        self.bodies: list[Body] = []
        self.headers: list[dict[str, str]] = []
        self.routes: dict[str, Any] = {"/v1/models": {"data": [{"id": "scripted"}]}}
        if ollama:
            model = {"name": "scripted:latest", "digest": "first", "context_length": 4096}
            self.routes |= {"/api/version": {"version": "0.24.0"}, "/api/show": {"capabilities": ["tools"]}}
            self.routes |= {"/api/tags": {"models": [model]}, "/api/ps": {"models": [model]}}

    def __enter__(self) -> Self:
        answer = self._answer

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def do_POST(self) -> None:
                body = json.loads(self.rfile.read(int(self.headers.get("content-length", 0))) or "{}")
                raw = answer(self.path.partition("?")[0], {k.lower(): v for k, v in self.headers.items()}, body)
                is_text = isinstance(raw.content, str)
                content = (raw.content if is_text else json.dumps(raw.content)).encode()
                kind = "text/html" if is_text else "application/json"
                with contextlib.suppress(OSError):  # a client may have given up
                    self.send_response(raw.status)
                    for name, value in {"content-type": kind, "content-length": len(content), **raw.headers}.items():
                        self.send_header(name, str(value))
                    self.end_headers()
                    self.wfile.write(content)

            def do_GET(self) -> None:
                self.do_POST()

            def log_message(self, *_: Any) -> None:
                pass

        self._http = _Server(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._http.shutdown()
        self._http.server_close()

    def _answer(self, path: str, headers: dict[str, str], body: Body) -> Raw:
        self.headers.append(headers)
        if path not in ("/v1/chat/completions", "/v1/messages"):
            route = self.routes.get(path, Raw(404, {"error": "not found"}))
            return route if isinstance(route, Raw) else Raw(200, route)
        self.bodies.append(body)
        time.sleep(self.delay)
        said = self.script(body)
        if isinstance(said, Raw):
            return said
        return Raw(200, _anthropic(said) if path == "/v1/messages" else _openai(said))


def _openai(said: Say) -> Body:
    calls = [
        {
            "id": f"call_{n}",
            "type": "function",
            "function": {"name": name, "arguments": args if isinstance(args, str) else json.dumps(args)},
        }
        for n, (name, args) in enumerate(said.calls)
    ]
    message = {"role": "assistant", "content": said.text, "tool_calls": calls or None, "reasoning": said.thinking}
    choice = {"index": 0, "message": message, "finish_reason": said.finish or ("tool_calls" if calls else "stop")}
    return {"choices": [choice], "usage": {"prompt_tokens": said.tokens[0], "completion_tokens": said.tokens[1]}}


def _anthropic(said: Say) -> Body:
    content: list[Body] = (
        [] if said.thinking is None else [{"type": "thinking", "thinking": said.thinking, "signature": "signed"}]
    )
    if said.text:
        content.append({"type": "text", "text": said.text, "citations": None})
    content += [
        {"type": "tool_use", "id": f"toolu_{n}", "name": name, "input": args}
        for n, (name, args) in enumerate(said.calls)
    ]
    return {
        "type": "message",
        "role": "assistant",
        "content": content,
        "stop_reason": said.finish or ("tool_use" if said.calls else "end_turn"),
        "usage": {"input_tokens": said.tokens[0], "output_tokens": said.tokens[1]},
    }
