"""Ollama, and the checks for what its OpenAI endpoint keeps quiet about."""

import json
import re
from dataclasses import replace
from functools import cached_property

from schemalab.model.message import UserMessage
from schemalab.model.reply import Reply, failed
from schemalab.providers import failures
from schemalab.providers.adapters import openai_chat
from schemalab.providers.caller import Caller
from schemalab.providers.endpoint import Endpoint
from schemalab.providers.engines.base import Engine, Shortfall, context_for
from schemalab.providers.ollama import Ollama
from schemalab.providers.probabilities import ALTERNATIVES
from schemalab.providers.request import Request
from schemalab.providers.tokens import estimate_request_tokens
from schemalab.values import JsonObject, quote, to_json

_SMALLEST_CONTEXT = 2048
_ESTIMATE_MARGIN = 1.15
_GO_STRUCT_TEMPLATE = re.compile(r"\{\{-?\s*(\$\w*)?\.(Function(\.Parameters)?)?\s*-?\}\}")


class OllamaEngine(Engine):
    PROBABILITY_FIELDS = {"logprobs": True, "top_logprobs": ALTERNATIVES}

    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(endpoint)
        self.api = Ollama(endpoint)
        self._context: int | None = None
        self._measured: tuple[list[JsonObject], str, int] | None = None
        self._listed: JsonObject | None = None

    def server(self) -> Endpoint:
        endpoint = self.endpoint
        is_root = endpoint.provider.base_url_is_root and endpoint.wire == openai_chat.NAME
        return replace(endpoint, base_url=endpoint.base_url + "/v1") if is_root else endpoint

    def identity(self) -> str | None:
        entry = self._entry()
        return None if entry is None else str(entry.get("digest", ""))

    def context_length(self) -> int | None:
        self._context = self._context or self.api.context_length()
        return self._context

    def before(self, request: Request, caller: Caller) -> Reply | None:
        # /v1 cuts a long prompt and answers 200. The native endpoint can be told to refuse instead.
        sent = openai_chat.body(request)
        most_tokens = len(to_json([sent["messages"], sent.get("tools")]).encode()) // 2
        if most_tokens < _SMALLEST_CONTEXT or most_tokens < (self.context_length() or 0):
            return None
        if self._surely_fits(request) or not self._may_probe():
            return None
        caller.spend_call()
        probe = _native(sent) | {"stream": False, "truncate": False, "options": {"num_predict": 1}}
        answer = self.api.ask("/api/chat", probe, quick=False)
        if "context" in str(answer.get("error", "")):
            return self._overflow(answer)
        if isinstance(tokens := answer.get("prompt_eval_count"), int):
            self._measured = (request.tools, request.system, tokens)
        return None

    def after(self, request: Request, reply: Reply, caller: Caller) -> Reply:
        if reply.usage is None:
            return reply
        tokens, context = reply.usage.input_tokens, self.context_length()
        if context and tokens >= context:
            return self._overflow(reply.response)
        if not context and tokens >= _SMALLEST_CONTEXT and not self._is_measured(request) and self._is_local():
            return failed(
                "busy",
                "Ollama did not tell the size of its context, so it may have cut this long prompt. Try again.",
                reply.response,
            )
        if not reply.calls and reply.blocks and (hidden := self._text_held_back(request, reply, caller)):
            return reply.changed(
                lost_call=f"After its text the model wrote a call that Ollama swallowed: {quote(hidden, 200)}."
            )
        return reply

    def shortfall(self, request: Request) -> Shortfall | None:
        tokens = estimate_request_tokens(request)
        if tokens < _SMALLEST_CONTEXT or not self._may_probe():
            return None
        context = self.context_length() or self.api.context_once_loaded()
        if not context or tokens < context:
            return None
        enough, limit = context_for(int(tokens * _ESTIMATE_MARGIN), request), self.api.model_limit()
        return Shortfall(
            self.endpoint, tokens, context, None if limit and tokens >= limit else min(enough, limit or enough)
        )

    def render(self, request: Request) -> str | None:
        if not self._may_probe():
            return None
        probe = _native(openai_chat.body(request)) | {"stream": False, "options": {"num_predict": 1}}
        answer = self.api.ask("/api/chat", probe | {"_debug_render_only": True}, quick=False)
        rendered = (answer.get("_debug_info") or {}).get("rendered_template")
        return rendered if isinstance(rendered, str) else None

    def prints_go_structs(self, request: Request) -> bool:
        if not request.tools or not _GO_STRUCT_TEMPLATE.search(self._template):
            return False
        return looks_like_go_structs(self.render(request.asking([UserMessage(text="Hello")])) or "")

    @cached_property
    def _template(self) -> str:
        return str(self.api.show(self.endpoint.name).get("template", ""))

    def _entry(self) -> JsonObject | None:
        if self._listed is None:
            self._listed = self.api.own_entry("/api/tags")
        return self._listed

    def _is_local(self) -> bool:
        """A cloud model can have any name, and then only the list of models tells."""
        return self.endpoint.is_free and not (self._entry() or {}).get("remote_host")

    def _may_probe(self) -> bool:
        """Only where it is known to cost nothing."""
        return self._is_local() and self._listed is not None

    def _is_measured(self, request: Request) -> bool:
        return bool(self._measured and self._measured[0] is request.tools and self._measured[1] == request.system)

    def _surely_fits(self, request: Request) -> bool:
        """Once a toolset has been measured, a conversation adds at most a token for each of its bytes."""
        if not self._measured or not self._is_measured(request):
            return False
        said = to_json(openai_chat.body(replace(request, system=""))["messages"])
        return self._measured[2] + len(said.encode()) < (self.context_length() or 0)

    def _overflow(self, response: object) -> Reply:
        message = failures.context_overflow(self.endpoint.profile, self.context_length())
        return failed("context", f"{message} Ollama would cut the prompt without a word.", response)

    def _text_held_back(self, request: Request, reply: Reply, caller: Caller) -> str:
        """When far more tokens were made than came back, replay the same seed and read the tokens themselves."""
        assert reply.usage
        returned = sum(len(getattr(block, "text", "").encode()) for block in reply.blocks)
        repeatable = "seed" in reply.request and reply.response.get("system_fingerprint") == "fp_ollama"
        if not repeatable or (reply.text.strip() and reply.usage.output_tokens < returned / 4 + 14):
            return ""
        if not self._may_probe():
            return ""
        caller.spend_call()
        replay = self.api.ask("/v1/chat/completions", reply.request | {"logprobs": True}, quick=False)
        try:
            generated = "".join(token["token"] for token in replay["choices"][0]["logprobs"]["content"])
        except (LookupError, TypeError):
            return ""
        _, found, rest = generated.rpartition(getattr(reply.blocks[-1], "text", "").strip()[-20:] or "\0")
        return rest.strip() if found and "{" in rest else ""


def looks_like_go_structs(rendered: str) -> bool:
    return re.search(r"\{(object|) <nil> |<nil> \[", rendered) is not None


def _native(sent: JsonObject) -> JsonObject:
    """An OpenAI body for /api/chat, which wants a call's arguments as an object."""
    messages = json.loads(to_json(sent["messages"]))
    for message in messages:
        if "reasoning" in message:
            message["thinking"] = message.pop("reasoning")
        for call in message.get("tool_calls", ()):
            call["function"]["arguments"] = json.loads(call["function"]["arguments"])
    return {"model": sent["model"], "messages": messages, "tools": sent.get("tools", [])}
