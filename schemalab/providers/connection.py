"""Send a request through the provider's own SDK, and always come back with a Reply."""

import json
import re
import threading
import time
from functools import cached_property
from typing import Any

import httpx2

from schemalab import limits
from schemalab.errors import LabError, StoppedError
from schemalab.model.reply import Reply, failed
from schemalab.providers import failures
from schemalab.providers.adapters import adapter_for
from schemalab.providers.cancel import Cancel, current_cancel
from schemalab.providers.endpoint import Endpoint, without_folder
from schemalab.providers.engines import ENGINES, identified
from schemalab.providers.http import http_client, reply_timeout
from schemalab.providers.prices import cost_of
from schemalab.providers.request import Request
from schemalab.values import check_plain

RETRY_DELAYS = (0.5, 1.0, 2.0)
_LONGEST_RETRY_AFTER = 10.0
_LISTING_SECONDS = 5
_SHORTEST_SECRET = 8  # a placeholder key such as "ollama" is an ordinary word in a reply
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


class Connection:
    """One model on one server. Safe to share between threads."""

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = identified(endpoint)
        self.adapter = adapter_for(endpoint)
        self.engine = ENGINES[self.endpoint.profile.engine](self.endpoint)
        self._clients: dict[Endpoint, Any] = {}
        self._lock = threading.Lock()

    @cached_property
    def identity(self) -> str:
        return self.engine.identity()

    def send(self, request: Request, cancel: Cancel | None = None) -> Reply:
        """Raises StoppedError if the call was hung up on, which is neither a reply nor the server's failure."""
        token = current_cancel.set(cancel)
        try:
            reply = self._send(request, cancel)
        finally:
            current_cancel.reset(token)
        if cancel and cancel.hung_up:
            raise StoppedError("It was stopped.")
        return reply

    def _send(self, request: Request, cancel: Cancel | None) -> Reply:
        body = self.adapter.body(request)
        reply = self._missing_key() or self.engine.before(request) or self._send_with_retries(body, cancel)
        if not reply.failure:
            reply = self.engine.after(request, reply)
        sent = body | {"model": without_folder(body["model"])}
        if reply.failure:
            return reply.changed(request=sent)
        constrained = self.constrains(request)
        return _with_swallowed_call(_with_hidden_limit(reply, request)).changed(
            request=sent, cost=cost_of(self.endpoint, reply.usage), constrained=reply.constrained or constrained
        )

    def constrains(self, request: Request) -> bool:
        """Whether the server holds arguments to the schema. `strict` is only sent where it is honoured."""
        return self.endpoint.profile.always_constrained or any(tool.get("strict") for tool in request.tools)

    def list_models(self) -> list[str]:
        if missing := self._missing_key():
            raise LabError(missing.failure.message if missing.failure else "")
        path = self.adapter.MODELS_PATH
        answer, _ = self._exchange(
            lambda client: client.get(path, cast_to=httpx2.Response, options={"timeout": _LISTING_SECONDS})
        )
        if isinstance(answer, Reply) and answer.failure and answer.failure.kind == "timeout":
            raise LabError(f"The server listed no models within {_LISTING_SECONDS} s. Check it, or type an id.")
        if isinstance(answer, Reply):
            raise LabError(answer.failure.message if answer.failure else "The models could not be listed.")
        try:
            return [str(model["id"]) for model in answer["data"] or ()]
        except (LookupError, TypeError):
            raise LabError("The server gave no list of models. Check the base URL, or type a model's id.") from None

    def count_input_tokens(self, request: Request) -> int | None:
        """Claude's own free count."""
        if not self.endpoint.profile.counts_tokens or self._missing_key():
            return None
        body = {key: value for key, value in self.adapter.body(request).items() if key != "max_tokens"}
        answer, _ = self._post("/v1/messages/count_tokens", body)
        tokens = answer.get("input_tokens") if isinstance(answer, dict) else None
        return tokens if isinstance(tokens, int) else None

    def _missing_key(self) -> Reply | None:
        if not self.endpoint.lacks_key:
            return None
        name = self.endpoint.provider.key_variable
        return failed(
            "key", f"There is no API key. Enter one in the sidebar, or set {name} in the environment or .env."
        )

    def _send_with_retries(self, body: dict[str, Any], cancel: threading.Event | None) -> Reply:
        for attempt, delay in enumerate((*RETRY_DELAYS, None)):
            reply, retry_after = self._send_once(body)
            kind = reply.failure.kind if reply.failure else None
            # One more try tells a dropped connection from a dead server.
            worth_retrying = kind == "busy" or (kind == "down" and attempt == 0 and bool(self.endpoint.base_url))
            if delay is None or not worth_retrying or (cancel or threading.Event()).wait(retry_after or delay):
                break
        return reply

    def _send_once(self, body: dict[str, Any]) -> tuple[Reply, float]:
        try:
            self._client()  # starting an engine or loading an SDK is not the model's time
        except LabError as error:
            return failed("model", failures.scrub(str(error), self.endpoint)), 0
        started = time.perf_counter()
        answer, retry_after = self._post(self.adapter.PATH, body)
        seconds = round(time.perf_counter() - started, 3)
        return (answer if isinstance(answer, Reply) else self._read(answer)).changed(seconds=seconds), retry_after

    def _read(self, response: Any) -> Reply:
        try:
            reply = self.adapter.read(response)
        except (LookupError, TypeError, AttributeError, ValueError):
            if isinstance(response, dict) and response.get("error"):
                return failures.from_status(self.endpoint, 200, response)
            return failures.garbled(self.endpoint, response)
        if isinstance(model := response.get("model"), str):
            response["model"] = without_folder(model)
        try:
            check_plain(response, max_depth=limits.DEPTH * 2)
        except ValueError:
            return failures.garbled(self.endpoint, "JSON with NaN, infinity or endless nesting")
        return reply.changed(response=response)

    def _post(self, path: str, body: dict[str, Any]) -> tuple[Any, float]:
        return self._exchange(lambda client: client.post(path, body=body, cast_to=httpx2.Response))

    def _exchange(self, call: Any) -> tuple[Any, float]:
        """The parsed response or a failed Reply, and how long the server asks us to wait."""
        sdk = self.adapter.sdk()
        try:
            return self._parsed(call(self._client())), 0
        except sdk.APIStatusError as error:
            response = error.response
            return failures.from_status(self.endpoint, response.status_code, self._parsed(response)), _retry_after(
                response
            )
        except sdk.APIConnectionError as error:
            if isinstance(error, sdk.APITimeoutError) and not isinstance(error.__cause__, httpx2.ConnectTimeout):
                return failures.timed_out(reply_timeout()), 0
            return failures.unreachable(self.endpoint, error.__cause__ or error), 0
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            return failures.unreachable(self.endpoint, error), 0

    def _parsed(self, response: httpx2.Response) -> Any:
        text = response.text
        if len(self.endpoint.api_key) >= _SHORTEST_SECRET:
            text = text.replace(self.endpoint.api_key, "[key]")
        try:
            value = json.loads(text)
            if "\\ud" in text.lower():
                value = json.loads(_HALF_CHARACTER.sub("\ufffd", json.dumps(value, ensure_ascii=False)))
        except (ValueError, RecursionError):
            return text
        return value

    def _client(self) -> Any:
        server = self.engine.server()
        with self._lock:
            if server not in self._clients:
                # With no key of its own, an SDK would take the environment's.
                self._clients[server] = self.adapter.client(
                    server.base_url, server.api_key or "none", http_client(server)
                )
            return self._clients[server]


def _retry_after(response: httpx2.Response) -> float:
    seconds = response.headers.get("retry-after", "")
    return min(float(seconds), _LONGEST_RETRY_AFTER) if re.fullmatch(r"\d+(\.\d+)?", seconds) else 0


def _with_hidden_limit(reply: Reply, request: Request) -> Reply:
    """Ollama and others report `tool_calls` for a reply that the output limit cut short."""
    at_limit = reply.usage is not None and reply.usage.output_tokens >= request.settings["max_tokens"]
    return reply.changed(stop_reason="max_tokens") if at_limit and reply.stop_reason == "tool_use" else reply


def _with_swallowed_call(reply: Reply) -> Reply:
    """A server that cannot parse a call may drop it, which looks like a model that chose not to call."""
    if reply.calls or reply.lost_call:
        return reply
    if reply.stop_reason == "tool_use" or "malformed" in (reply.stop_reason or "").lower():
        return reply.changed(lost_call="The server reported a tool call but returned none.")
    tokens = reply.usage.output_tokens if reply.usage else 0
    has_thought = any(block.type == "thinking" for block in reply.blocks)  # which accounts for the tokens
    if reply.stop_reason in ("end_turn", None) and not reply.text.strip() and not has_thought and tokens > 3:
        return reply.changed(
            lost_call=f"The model wrote {tokens} tokens, yet no text and no call came back: the server swallowed a "
            "call that it could not parse, such as one with broken JSON or an unknown name."
        )
    return reply
