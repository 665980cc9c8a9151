"""What differs between the engines behind one wire format."""

import json
import re
from dataclasses import replace
from functools import cached_property

import httpx2

from schemalab.model.message import UserMessage
from schemalab.model.reply import Reply, failed
from schemalab.providers import failures
from schemalab.providers.adapters import openai_chat
from schemalab.providers.builtin import process, weights
from schemalab.providers.endpoint import Endpoint
from schemalab.providers.http import http_client
from schemalab.providers.ollama import Ollama
from schemalab.providers.profiles import OLLAMA, EngineKind
from schemalab.providers.request import Request
from schemalab.values import JsonObject, quote, to_json

_SMALLEST_OLLAMA_CONTEXT = 2048
_GO_STRUCT_TEMPLATE = re.compile(r"\{\{-?\s*(\$\w*)?\.(Function(\.Parameters)?)?\s*-?\}\}")


class Engine:
    """A server about which nothing special is known."""

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint

    def server(self) -> Endpoint:
        """Where requests go, as the SDK wants the address."""
        return self.endpoint

    def identity(self) -> str:
        """Changes when the same name comes to mean other weights."""
        return ""

    def before(self, request: Request) -> Reply | None:
        """A failure that is known without generating anything."""
        return None

    def after(self, request: Request, reply: Reply) -> Reply:
        return reply

    def is_ready(self) -> bool:
        """Whether it can be asked without a download."""
        return True

    def prepare(self, report: weights.Report) -> None:
        """Make it ready."""

    def render(self, request: Request) -> str | None:
        """The prompt exactly as the model gets it, where the engine will tell."""
        return None

    def count_tokens(self, text: str) -> int | None:
        return None

    def context_length(self) -> int | None:
        return None

    def prints_go_structs(self, request: Request) -> bool:
        return False


class OllamaEngine(Engine):
    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(endpoint)
        self.api = Ollama(endpoint)
        self._context: int | None = None
        self._measured: tuple[list[JsonObject], str, int] | None = None

    def server(self) -> Endpoint:
        endpoint = self.endpoint
        is_root = endpoint.provider.base_url_is_root and endpoint.provider.wire == openai_chat.NAME
        return replace(endpoint, base_url=endpoint.base_url + "/v1") if is_root else endpoint

    def identity(self) -> str:
        return self.api.digest()

    def context_length(self) -> int | None:
        self._context = self._context or self.api.context_length()
        return self._context

    def before(self, request: Request) -> Reply | None:
        # /v1 cuts a long prompt and answers 200. The native endpoint can be told to refuse instead.
        sent = openai_chat.body(request)
        most_tokens = len(to_json([sent["messages"], sent.get("tools")]).encode()) // 2
        if most_tokens < _SMALLEST_OLLAMA_CONTEXT or most_tokens < (self.context_length() or 0):
            return None
        if not self.endpoint.is_free or self._surely_fits(request):  # in the cloud a probe costs money
            return None
        probe = _native(sent) | {"stream": False, "truncate": False, "options": {"num_predict": 1}}
        answer = self.api.ask("/api/chat", probe, quick=False)
        if "context" in str(answer.get("error", "")):
            return self._overflow(answer)
        if isinstance(tokens := answer.get("prompt_eval_count"), int) and len(request.messages) == 1:
            self._measured = (request.tools, request.system, tokens)
        return None

    def _surely_fits(self, request: Request) -> bool:
        """Once a toolset has been measured, a prompt adds at most a token for each of its bytes."""
        if not self._measured or len(request.messages) > 1:
            return False
        tools, system, tokens = self._measured
        same_toolset = tools is request.tools and system == request.system
        return same_toolset and tokens + len(request.messages[0].model_dump_json().encode()) < (
            self.context_length() or 0
        )

    def after(self, request: Request, reply: Reply) -> Reply:
        if reply.usage is None:
            return reply
        context = self.context_length()
        if context and reply.usage.input_tokens >= context:
            return self._overflow(reply.response)
        if not reply.calls and reply.blocks and (hidden := self._text_held_back(request, reply)):
            return reply.changed(
                lost_call=f"After its text the model wrote a call that Ollama swallowed: {quote(hidden, 200)}."
            )
        return reply

    def _overflow(self, response: object) -> Reply:
        message = failures.context_overflow(self.endpoint.profile, self.context_length())
        return failed("context", f"{message} Ollama would cut the prompt without a word.", response)

    def _text_held_back(self, request: Request, reply: Reply) -> str:
        """When far more tokens were made than came back, replay the same seed and read the tokens themselves."""
        assert reply.usage
        returned = sum(len(getattr(block, "text", "").encode()) for block in reply.blocks)
        repeatable = "seed" in request.settings and reply.response.get("system_fingerprint") == "fp_ollama"
        if not repeatable or (reply.text.strip() and reply.usage.output_tokens < returned / 4 + 14):
            return ""
        replay = self.api.ask("/v1/chat/completions", openai_chat.body(request) | {"logprobs": True}, quick=False)
        try:
            generated = "".join(token["token"] for token in replay["choices"][0]["logprobs"]["content"])
        except (LookupError, TypeError):
            return ""
        _, found, rest = generated.rpartition(getattr(reply.blocks[-1], "text", "").strip()[-20:] or "\0")
        return rest.strip() if found and "{" in rest else ""

    def render(self, request: Request) -> str | None:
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


def looks_like_go_structs(rendered: str) -> bool:
    return re.search(r"\{(object|) <nil> |<nil> \[", rendered) is not None


def _native(sent: JsonObject) -> JsonObject:
    """An OpenAI body for /api/chat, which wants a call's arguments as an object."""
    messages = json.loads(to_json(sent["messages"]))
    for message in messages:
        for call in message.get("tool_calls", ()):
            call["function"]["arguments"] = json.loads(call["function"]["arguments"])
    return {"model": sent["model"], "messages": messages, "tools": sent.get("tools", [])}


class BuiltinEngine(Engine):
    def server(self) -> Endpoint:
        return process.running_server(self.endpoint)

    def identity(self) -> str:
        return weights.identity(self.endpoint.name)

    def is_ready(self) -> bool:
        return not weights.needs_download(self.endpoint)

    def prepare(self, report: weights.Report) -> None:
        weights.ensure_default_model(report)

    def context_length(self) -> int:
        return process.context_size()

    def after(self, request: Request, reply: Reply) -> Reply:
        used = reply.usage.input_tokens + reply.usage.output_tokens if reply.usage else 0
        if reply.stop_reason == "max_tokens" and used >= self.context_length() - 1:
            return failed(
                "context", failures.context_overflow(self.endpoint.profile, self.context_length()), reply.response
            )
        return reply

    def render(self, request: Request) -> str | None:
        prompt = self._post("/apply-template", openai_chat.body(request)).get("prompt")
        return prompt if isinstance(prompt, str) else None

    def count_tokens(self, text: str) -> int | None:
        return len(self._post("/tokenize", {"content": text}).get("tokens", ())) or None

    def _post(self, path: str, body: JsonObject) -> JsonObject:
        server = self.server()
        try:
            with http_client(server) as http:
                return dict(http.post(server.base_url.removesuffix("/v1") + path, json=body).json())
        except (httpx2.HTTPError, ValueError):
            return {}


ENGINES: dict[EngineKind, type[Engine]] = {"remote": Engine, "ollama": OllamaEngine, "builtin": BuiltinEngine}


def identified(endpoint: Endpoint) -> Endpoint:
    """Asks a server that could be anything whether it is Ollama, which is the same whatever format reaches it."""
    if endpoint.detected is None and endpoint.may_be_any_server and Ollama(endpoint).version():
        return replace(endpoint, detected=OLLAMA)
    return endpoint
