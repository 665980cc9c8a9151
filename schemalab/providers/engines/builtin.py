"""The built-in engine, whose context grows with the requests."""

from schemalab.errors import LabError
from schemalab.model.reply import Reply, failed
from schemalab.providers import failures
from schemalab.providers.adapters import openai_chat
from schemalab.providers.builtin import process, weights
from schemalab.providers.caller import Caller
from schemalab.providers.endpoint import Endpoint
from schemalab.providers.engines.base import Engine, context_for
from schemalab.providers.probabilities import ALTERNATIVES, begins_a_call
from schemalab.providers.request import Request
from schemalab.values import JsonObject


class BuiltinEngine(Engine):
    READING_FIELDS = {"return_progress": True}
    PROBABILITY_FIELDS = {"n_probs": ALTERNATIVES}  # it refuses `logprobs` in a stream that has tools

    def server(self) -> Endpoint:
        return process.running(self.endpoint).server

    def identity(self) -> str:
        return weights.identity(self.endpoint.name)

    def is_ready(self) -> bool:
        return not weights.needs_download(self.endpoint)

    def prepare(self, report: weights.Report) -> None:
        weights.ensure_default_model(report)

    def context_length(self) -> int | None:
        """The most that it can grow to."""
        return self._set_context() or (process.running(self.endpoint).model_limit if self.is_ready() else None)

    def loses_probabilities(self, event: JsonObject) -> bool:
        """It streams none for a tool's name."""
        return begins_a_call(event)

    def after(self, request: Request, reply: Reply, caller: Caller) -> Reply:
        usage = reply.usage
        if usage and reply.stop_reason == "max_tokens" and usage.output_tokens < request.settings["max_tokens"]:
            return failed(
                "context", "The context filled up before the reply was finished. Expose fewer tools.", reply.response
            )
        return reply

    def make_room(self, request: Request, overflow: Reply) -> Reply | None:
        try:
            tokens, most = self.count_tokens(self.render(request) or "") or 0, self.context_length() or 0
            if isinstance(overflow.response, dict):  # it was the reply that filled it
                tokens = overflow.response["usage"]["total_tokens"] + 1
            if tokens < most and not self._set_context():
                process.running(self.endpoint, min(context_for(tokens, request), most))
                return None
        except LabError as error:
            return failed("model", failures.scrub(str(error), self.endpoint))
        if self._set_context():
            return failed("context", failures.context_overflow(self.endpoint.profile, most), overflow.response)
        return failed(
            "context",
            f"The prompt does not fit the model's own limit of {most:,} tokens. "
            "Expose fewer tools, or choose a model with a larger context.",
            overflow.response,
        )

    def render(self, request: Request) -> str | None:
        prompt = process.ask(self.server(), "/apply-template", openai_chat.body(request)).get("prompt")
        return prompt if isinstance(prompt, str) else None

    def count_tokens(self, text: str) -> int | None:
        return len(process.ask(self.server(), "/tokenize", {"content": text}).get("tokens", ())) or None

    def _set_context(self) -> int | None:
        return process.fixed_context() or (None if self.endpoint.may_grow_context else process.FIRST_CONTEXT)
