"""A scripted model on loopback. It speaks every wire format, streamed or not, and, when asked to, Ollama's own API."""

import contextlib
import json
import threading
import time
from collections.abc import Callable, Iterator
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


@dataclass
class Drip:
    """Bytes of the whole HTTP response, sent one piece at a time. With none, the connection is dropped."""

    pieces: list[bytes] = field(default_factory=list)
    seconds: float = 0


STREAM_HEAD = b"HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\nconnection: close\r\n\r\n"


def streamed(events: list[Body], seconds: float = 0) -> Drip:
    named = [(f"event: {event['type']}\n" if "type" in event else "", json.dumps(event)) for event in events]
    return Drip([STREAM_HEAD, *(f"{name}data: {data}\n\n".encode() for name, data in named)], seconds)


def call(name: str, **arguments: Any) -> Say:
    return Say(calls=[(name, arguments)])


def prompt_of(body: Body) -> str:
    return str(
        next(message["content"] for message in body.get("messages") or body["input"] if message["role"] == "user")
    )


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
        self.seconds_between_events = 0.0
        self.paths: list[str] = []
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
                if isinstance(raw, Drip):
                    self.close_connection = True
                    with contextlib.suppress(OSError):
                        for piece in raw.pieces:
                            self.wfile.write(piece)
                            time.sleep(raw.seconds)
                    return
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

    def _answer(self, path: str, headers: dict[str, str], body: Body) -> Raw | Drip:
        self.headers.append(headers)
        self.paths.append(path)
        if path not in _FORMATS:
            route = self.routes.get(path, Raw(404, {"error": "not found"}))
            route = route(body) if callable(route) else route
            return route if isinstance(route, Raw | Drip) else Raw(200, route)
        self.bodies.append(body)
        time.sleep(self.delay)
        said = self.script(body)
        if isinstance(said, Raw | Drip):
            return said
        write, events_of = _FORMATS[path]
        if body.get("stream"):
            return streamed(list(events_of(write(said))), self.seconds_between_events)
        return Raw(200, write(said))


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


def _responses(said: Say) -> Body:
    output: list[Body] = []
    if said.thinking is not None:
        summary = [{"type": "summary_text", "text": said.thinking}]
        output.append({"type": "reasoning", "id": "rs_1", "summary": summary, "encrypted_content": "sealed"})
    if said.text:
        output.append({"type": "message", "id": "msg_1", "content": [{"type": "output_text", "text": said.text}]})
    for item in _openai(said)["choices"][0]["message"]["tool_calls"] or ():
        output.append({"type": "function_call", "id": f"fc_{item['id']}", "call_id": item["id"], **item["function"]})
    return {
        "status": "incomplete" if said.finish else "completed",
        "incomplete_details": said.finish and {"reason": said.finish},
        "output": output,
        "usage": {"input_tokens": said.tokens[0], "output_tokens": said.tokens[1]},
    }


def _pieces(text: str | None) -> list[str]:
    return [text[start : start + 8] for start in range(0, len(text), 8)] if text else []


def _openai_events(response: Body) -> Iterator[Body]:
    (choice,) = response["choices"]
    message = choice["message"]
    deltas: list[Body] = [{key: piece} for key in ("reasoning", "content") for piece in _pieces(message[key])]
    for index, item in enumerate(message["tool_calls"] or ()):
        deltas.append({"tool_calls": [item | {"index": index, "function": item["function"] | {"arguments": ""}}]})
        for piece in _pieces(item["function"]["arguments"]):
            deltas.append({"tool_calls": [{"index": index, "function": {"arguments": piece}}]})
    yield from ({"choices": [{"delta": delta}]} for delta in deltas)
    yield {"choices": [{"delta": {}, "finish_reason": choice["finish_reason"]}]}
    yield {"choices": [], "usage": response["usage"]}


def _anthropic_events(response: Body) -> Iterator[Body]:
    yield {"type": "message_start", "message": response | {"content": [], "stop_reason": None}}
    for index, block in enumerate(response["content"]):
        is_call = block["type"] == "tool_use"
        key, text = ("partial_json", json.dumps(block["input"])) if is_call else (block["type"], block[block["type"]])
        yield {
            "type": "content_block_start",
            "index": index,
            "content_block": block | ({"input": {}} if is_call else {key: ""}),
        }
        yield from ({"type": "content_block_delta", "index": index, "delta": {key: piece}} for piece in _pieces(text))
    yield {"type": "message_delta", "delta": {"stop_reason": response["stop_reason"]}, "usage": response["usage"]}


def _responses_events(response: Body) -> Iterator[Body]:
    for item in response["output"]:
        yield {"type": "response.output_item.added", "item": item}
        text = item.get("arguments") or (item.get("content") or item["summary"])[0]["text"]
        yield from ({"type": "response.output_text.delta", "delta": piece} for piece in _pieces(text))
    yield {"type": f"response.{response['status']}", "response": response}


_FORMATS = {
    "/v1/chat/completions": (_openai, _openai_events),
    "/v1/messages": (_anthropic, _anthropic_events),
    "/v1/responses": (_responses, _responses_events),
}
