"""What a model really gets to see of a variant, and what that costs in tokens."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from schemalab.model.experiment import Offer
from schemalab.model.message import Message
from schemalab.model.tool import Tool
from schemalab.providers.building import build_request
from schemalab.providers.caller import Caller
from schemalab.providers.connection import Connection
from schemalab.providers.endpoint import Endpoint
from schemalab.providers.engines.ollama import looks_like_go_structs
from schemalab.providers.ollama_schema import as_ollama_sees, lost_parts, matters
from schemalab.providers.tokens import estimate_tokens, estimate_tool_tokens
from schemalab.values import JsonObject, ValuePath, to_json


@dataclass(frozen=True)
class ToolView:
    tool: Tool
    received: JsonObject
    lost: list[ValuePath]
    """Inside the schema. What changes nothing for a model, or is restated in words, does not count."""
    tokens: int


@dataclass(frozen=True)
class ModelView:
    tools: list[ToolView]
    rendered: str | None
    """The whole prompt, where the engine shows it."""
    drops_keywords: bool
    go_structs: bool
    tools_counted: bool
    """Whether the tools' tokens were counted by the model's tokenizer rather than estimated."""
    fit: str
    fits: bool


def model_view(offer: Offer, endpoint: Endpoint, messages: Sequence[Message]) -> ModelView:
    connection = Connection(endpoint)
    request = build_request(offer, connection.endpoint).asking(messages)
    engine, drops_keywords = connection.engine, connection.endpoint.profile.drops_keywords
    rendered = engine.render(request) if engine.is_ready() else None  # looking never starts a download
    printed = _tools_printed(rendered or "")
    views = []
    for tool, sent in zip(offer.tools, request.tools, strict=True):
        expected = sent | {"input_schema": as_ollama_sees(tool.schema)} if drops_keywords else sent
        text, received = printed.get(tool.name, (None, expected))
        if text:
            lost = list(_missing(tool.schema, received.get("parameters", {}), ()))
        else:
            lost = lost_parts(tool.schema) if drops_keywords else []
        harmless = {path for path in lost_parts(tool.schema) if not matters(path, tool.schema)}
        lost = [path for path in lost if path not in harmless]
        tokens = (engine.count_tokens(text) or estimate_tokens(text)) if text else estimate_tool_tokens(expected)
        views.append(ToolView(tool, received, lost, tokens))
    counted = engine.count_tokens(rendered) if rendered else connection.count_input_tokens(request)
    total = counted or (estimate_tokens(rendered) if rendered else sum(view.tokens for view in views))
    fit = f"The prompt takes {'' if counted else 'about '}{total:,} tokens"
    context = engine.context_length()
    overflow = engine.before(request, Caller())
    # Ollama's own refusal is exact, so an estimate decides there only when it is far over.
    fits = overflow is None and not (context and total >= context * (1.5 if drops_keywords else 1))
    fit += (
        f", and {'fits' if fits else 'does not fit'} the context of {context:,}."
        if context
        else "; the context's size is not known."
    )
    tools_counted = bool(counted and printed)
    return ModelView(views, rendered, drops_keywords, looks_like_go_structs(rendered or ""), tools_counted, fit, fits)


def _tools_printed(rendered: str) -> dict[str, tuple[str, JsonObject]]:
    """Each tool that stands in the prompt as JSON: its text, and what that holds."""
    printed: dict[str, tuple[str, JsonObject]] = {}
    decoder, end = json.JSONDecoder(), 0
    for start in re.finditer(r'\{\s*"(type|name|function)"\s*:', rendered):
        if start.start() < end:
            continue
        try:
            value, end = decoder.raw_decode(rendered, start.start())
        except ValueError:
            continue
        function = value.get("function", value)
        if isinstance(function, dict) and isinstance(function.get("name"), str) and "parameters" in function:
            printed.setdefault(function["name"], (rendered[start.start() : end], function))
    return printed


def _missing(written: Any, received: Any, path: ValuePath) -> Iterator[ValuePath]:
    if isinstance(written, list) and isinstance(received, list):
        for index, pair in enumerate(zip(written, received, strict=False)):
            yield from _missing(*pair, (*path, index))
    elif isinstance(written, dict):
        for key, value in written.items():
            if isinstance(received, dict) and key in received:
                yield from _missing(value, received[key], (*path, key))
            elif to_json(value) not in ("[]", "{}", '""'):
                yield (*path, key)
