"""Ask one model, get past what can be got past, and always come back with a Reply."""

import time
from functools import cached_property
from typing import Any

from schemalab import limits
from schemalab.errors import LabError, StoppedError
from schemalab.model.reply import Reply, failed
from schemalab.providers import failures
from schemalab.providers.adapters import adapter_for
from schemalab.providers.adjustments import Adjustment, adjustment_for
from schemalab.providers.caller import Caller
from schemalab.providers.cancel import current_cancel
from schemalab.providers.corrections import corrected, with_swallowed_call
from schemalab.providers.endpoint import Endpoint, without_folder
from schemalab.providers.engines import ENGINES, identified
from schemalab.providers.pace import pace_of
from schemalab.providers.prices import cost_of
from schemalab.providers.probabilities import with_choices
from schemalab.providers.rate_limits import LONGEST_WAIT
from schemalab.providers.request import Request
from schemalab.providers.tokens import estimate_request_tokens
from schemalab.providers.transport import Answer, Transport
from schemalab.values import JsonObject, check_plain

RETRY_DELAYS = (0.5, 1.0, 2.0)
"""For a fault that may be about one request alone."""
_OVERLOADED = (429, 502, 503, 504, 529)
_MOST_TIMES_PASSED_OVER = 20
_LISTING_SECONDS = 5
_LONG_PROMPT_TOKENS = 2500


class Connection:
    """One model on one server. Safe to share between threads."""

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = identified(endpoint)
        self.adapter = adapter_for(self.endpoint)
        self.engine = ENGINES[self.endpoint.profile.engine](self.endpoint)
        self._transport = Transport(self.endpoint, self.engine.server)
        self._pace = pace_of(self.endpoint)
        self._adjustments: dict[str, Adjustment] = {}
        self._last_tools: list[JsonObject] | None = None

    @cached_property
    def identity(self) -> str | None:
        return self.engine.identity()

    def send(self, request: Request, caller: Caller | None = None) -> Reply:
        """Raises StoppedError if the call was stopped, which is neither a reply nor the server's failure."""
        caller = caller or Caller()
        token = current_cancel.set(caller.cancel)
        try:
            reply = self._send(request, caller)
        finally:
            current_cancel.reset(token)
        if caller.cancel.hung_up:
            raise StoppedError("It was stopped.")
        return reply

    def constrains(self, request: Request, response: Any = None) -> bool:
        """Whether the server is known to hold all arguments to the schema. A gateway may strip `strict`."""
        profile = self.endpoint.profile
        is_llama_cpp = isinstance(response, dict) and "timings" in response  # its grammar follows the schema
        is_strict = bool(request.tools) and all(tool.get("strict") for tool in request.tools)
        return (
            profile.always_constrained
            or is_llama_cpp
            or (is_strict and profile.honours_strict and self.endpoint.is_vendor)
        )

    def brought_up_to_date(self, request: Request, stored: Reply) -> Reply:
        """Version 0.1.0 trusted `strict` on any server, and took hidden reasoning for a swallowed call."""
        if stored.lost_call and isinstance(stored.response, dict):
            usage = self._read(stored.response).usage
            if usage and usage.reasoning_tokens:
                stored = with_swallowed_call(stored.changed(lost_call=None, usage=usage))
        return stored.changed(constrained=self.constrains(request, stored.response))

    def list_models(self) -> list[str]:
        answer = Answer(instead=self._missing_key())
        if answer.instead is None:
            answer = self._transport.get(self.adapter.MODELS_PATH, _LISTING_SECONDS)
        if failure := answer.instead and answer.instead.failure:
            too_slow = f"The server listed no models within {_LISTING_SECONDS} s. Check it, or type an id."
            raise LabError(too_slow if failure.kind == "timeout" else failure.message)
        try:
            return [
                str(model["id"]).removeprefix(self.endpoint.profile.listed_prefix)
                for model in answer.content["data"] or ()
            ]
        except (LookupError, TypeError):
            raise LabError("The server gave no list of models. Check the base URL, or type a model's id.") from None

    def count_input_tokens(self, request: Request) -> int | None:
        """Claude's own free count."""
        if not self.endpoint.profile.counts_tokens or self._missing_key():
            return None
        body = {key: value for key, value in self.adapter.body(request).items() if key != "max_tokens"}
        content = self._transport.post("/v1/messages/count_tokens", body).content
        tokens = content.get("input_tokens") if isinstance(content, dict) else None
        return tokens if isinstance(tokens, int) else None

    def _send(self, request: Request, caller: Caller) -> Reply:
        body = self.adapter.body(request)
        if caller.wants_probabilities and self.endpoint.wire == "openai" and self.endpoint.is_free:
            body |= self.engine.PROBABILITY_FIELDS
        with caller.doing(self._reading_status(request)):
            reply = self._missing_key() or self.engine.before(request, caller)
            if reply is None:
                caller.spend_call()
                reply = self._with_room(request, body, caller)
        sent = reply.request or body
        reply = reply.changed(request=sent | {"model": without_folder(sent["model"])})
        if reply.failure:
            return reply
        return with_choices(corrected(reply, request), request).changed(
            cost=cost_of(self.endpoint, reply.usage), constrained=self.constrains(request, reply.response)
        )

    def _reading_status(self, request: Request) -> str:
        """A local engine may take minutes over a long prompt, and then remembers its start."""
        is_new, self._last_tools = request.tools is not self._last_tools, request.tools
        tokens = estimate_request_tokens(request) if is_new and self.endpoint.is_free else 0
        return f"reading a prompt of about {round(tokens, -2):,} tokens" if tokens > _LONG_PROMPT_TOKENS else ""

    def _missing_key(self) -> Reply | None:
        if not self.endpoint.lacks_key:
            return None
        name = self.endpoint.provider.key_variable
        return failed(
            "key", f"There is no API key. Enter one in the sidebar, or set {name} in the environment or .env."
        )

    def _with_room(self, request: Request, body: JsonObject, caller: Caller) -> Reply:
        def ask() -> Reply:
            reply = self._with_adjustments(body, caller)
            return reply if reply.failure else self.engine.after(request, reply, caller)

        reply = ask()
        if reply.failure and reply.failure.kind == "context":
            return self.engine.make_room(request, reply) or ask()
        return reply

    def _with_adjustments(self, body: JsonObject, caller: Caller) -> Reply:
        """An adjustment is kept for later calls only once it has led to a reply."""
        adjustments = self._adjustments.copy()
        for adjustment in adjustments.values():
            body = adjustment.apply(body)
        while True:
            reply, answer = self._with_retries(body, caller)
            is_rejected = reply.failure and answer.status in (400, 422)
            further = (
                adjustment_for(failures.words_of(answer.content), body, self.endpoint.wire) if is_rejected else None
            )
            if further is None or further.setting in adjustments:
                break
            adjustments[further.setting], body = further, further.apply(body)
        if reply.failure:
            return reply.changed(request=body)
        self._adjustments.update(adjustments)
        return reply.changed(
            request=body, adjusted={name: each.note for name, each in adjustments.items() if each.note}
        )

    def _with_retries(self, body: JsonObject, caller: Caller) -> tuple[Reply, Answer]:
        delays, passed_over, answers = iter(RETRY_DELAYS), 0, self._pace.answers
        while True:
            started = self._pace.wait_for_turn(caller)
            reply, answer = self._send_once(body, caller)
            kind = reply.failure.kind if reply.failure else None
            if kind not in ("busy", "down"):
                if kind is None:
                    self._pace.answered(started)
                return reply, answer
            if (answer.retry_after or 0) > LONGEST_WAIT or caller.cancel.hung_up:
                return reply, answer
            if answer.status in _OVERLOADED:
                passed_over, answers = passed_over + (self._pace.answers > answers), self._pace.answers
                worth_waiting = self._pace.refused(started, answer.status == 429, answer.retry_after)
                if not worth_waiting or passed_over > _MOST_TIMES_PASSED_OVER:
                    return reply, answer
                continue
            delay = next(delays, None)
            # A server that has answered before may be restarting. One that never has gets one more try.
            if delay is None or (kind == "down" and (answer.status or (not answers and delay > RETRY_DELAYS[0]))):
                return reply, answer
            with caller.doing("trying again after a fault"):
                caller.pause(answer.retry_after or delay)

    def _send_once(self, body: JsonObject, caller: Caller) -> tuple[Reply, Answer]:
        try:
            self._transport.client()  # starting an engine or loading an SDK is not the model's time
        except LabError as error:
            return failed("model", failures.scrub(str(error), self.endpoint)), Answer()
        reading_fields = self.engine.READING_FIELDS if caller.status else {}
        started = time.perf_counter()
        answer = self._stream(body | reading_fields, caller) if caller.wants_stream or reading_fields else None
        if answer is None:
            started = time.perf_counter()
            answer = self._transport.post(self.adapter.PATH, body)
        reply = answer.instead or self._read(answer.content)
        return reply.changed(seconds=round(time.perf_counter() - started, 3)), answer

    def _stream(self, body: JsonObject, caller: Caller) -> Answer | None:
        """None if only a plain call can tell: some servers do not stream, and some end a stream on an error unsaid."""
        caller.pieces = []
        answer = self._transport.stream(body, caller, self.engine.loses_probabilities)
        if answer.instead and not answer.instead.failure:  # an error that is about what the model wrote
            return answer
        is_refused = answer.status in (400, 422) and "stream" in failures.words_of(answer.content).lower().replace(
            "upstream", ""
        )
        if not (answer.broke_off or is_refused):
            return answer
        caller.raise_if_stopped()
        caller.pieces = []
        return None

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
