"""One request through a provider's own SDK. No fault of the server or the network raises."""

import json
import re
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import httpx2

from schemalab.model.reply import Reply
from schemalab.providers import failures
from schemalab.providers.adapters import adapter_for
from schemalab.providers.caller import Caller
from schemalab.providers.endpoint import Endpoint
from schemalab.providers.http import http_client, reply_timeout
from schemalab.providers.rate_limits import retry_after
from schemalab.values import JsonObject

_SHORTEST_SECRET = 8  # a placeholder key such as "ollama" is an ordinary word in a reply
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Answer:
    content: Any = None
    instead: Reply | None = None
    """What stands in for an answer that is an error, or that never came."""
    status: int | None = None
    retry_after: float | None = None
    broke_off: bool = False
    """A stream began, but did not end in a whole reply."""


class Transport:
    def __init__(self, endpoint: Endpoint, server: Callable[[], Endpoint]) -> None:
        self.endpoint, self.adapter, self._server = endpoint, adapter_for(endpoint), server
        self._clients: dict[Endpoint, Any] = {}
        self._lock = threading.Lock()

    def client(self) -> Any:
        """Raises LabError if the built-in engine cannot start."""
        server = self._server()
        with self._lock:
            if server not in self._clients:
                # With no key of its own, an SDK would take the environment's.
                self._clients[server] = self.adapter.client(
                    server.base_url, server.api_key or "none", http_client(server)
                )
            return self._clients[server]

    def get(self, path: str, seconds: float) -> Answer:
        return self._exchange(
            lambda: self._whole(self.client().get(path, cast_to=httpx2.Response, options={"timeout": seconds}))
        )

    def post(self, path: str, body: JsonObject) -> Answer:
        return self._exchange(lambda: self._whole(self.client().post(path, body=body, cast_to=httpx2.Response)))

    def stream(self, body: JsonObject, caller: Caller, breaks_off: Callable[[JsonObject], bool]) -> Answer:
        """The events are put together into the response that a plain call would have got."""
        return self._exchange(lambda: self._streamed(body, caller, breaks_off))

    def _streamed(self, body: JsonObject, caller: Caller, breaks_off: Callable[[JsonObject], bool]) -> Answer:
        adapter, sdk = self.adapter, self.adapter.sdk()
        with self.client().post(
            adapter.PATH, body=body | adapter.STREAM_FIELDS, cast_to=object, stream=True, stream_cls=sdk.Stream[object]
        ) as events:
            if "event-stream" not in events.response.headers.get("content-type", ""):
                events.response.read()
                return self._whole(events.response)
            try:
                response = adapter.assemble(self._shown(takewhile(lambda event: not breaks_off(event), events), caller))
            except sdk.APIConnectionError:
                raise
            except sdk.APIError as error:
                content = self._parsed(json.dumps({"error": error.body}))
                return Answer(
                    content,
                    failures.from_status(self.endpoint, failures.status_in(content) or 500, content),
                    broke_off=True,
                )
            except (LookupError, TypeError, AttributeError, ValueError, RecursionError):
                response = None
        return Answer(self._parsed(json.dumps(response)), status=200, broke_off=response is None)

    def _shown(self, events: Iterator[JsonObject], caller: Caller) -> Iterator[JsonObject]:
        for event in events:
            if reading := event.pop("prompt_progress", None):
                caller.share = reading["processed"] / max(reading["total"], 1)
            if piece := self.adapter.piece_of(event):
                caller.status, caller.share = "", None
                caller.pieces.append(_HALF_CHARACTER.sub("\ufffd", self._without_key(piece)))
            yield event

    def _whole(self, response: httpx2.Response) -> Answer:
        content, status = self._parsed(response.text), response.status_code
        if response.is_success:  # a gateway sends 200 before it knows how the call goes
            status = failures.status_in(content) or status
        if status < 300:
            return Answer(content, status=status)
        wait = retry_after(response.headers, content)
        return Answer(content, failures.from_status(self.endpoint, status, content, wait), status, wait)

    def _exchange(self, call: Callable[[], Answer]) -> Answer:
        sdk = self.adapter.sdk()
        try:
            return call()
        except sdk.APIStatusError as error:
            return self._whole(error.response)
        except (sdk.APIConnectionError, httpx2.HTTPError, httpx2.InvalidURL) as error:
            cause = (error.__cause__ or error) if isinstance(error, sdk.APIConnectionError) else error
        if isinstance(cause, httpx2.ReadTimeout | httpx2.WriteTimeout):
            return Answer(instead=failures.timed_out(reply_timeout()))
        if isinstance(cause, httpx2.ReadError | httpx2.WriteError | httpx2.RemoteProtocolError):
            return Answer(instead=failures.dropped(self.endpoint, cause))
        return Answer(instead=failures.unreachable(self.endpoint, cause))

    def _without_key(self, text: str) -> str:
        key = self.endpoint.api_key
        return text.replace(key, "[key]") if len(key) >= _SHORTEST_SECRET else text

    def _parsed(self, text: str) -> Any:
        text = self._without_key(text)
        try:
            value = json.loads(text)
            if "\\ud" in text.lower():
                value = json.loads(_HALF_CHARACTER.sub("\ufffd", json.dumps(value, ensure_ascii=False)))
        except (ValueError, RecursionError):
            return text
        return value
