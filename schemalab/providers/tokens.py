"""Token estimates, for when no tokenizer is at hand."""

import json
import re
from collections.abc import Sequence

from schemalab.model.message import AssistantMessage, Message, ToolMessage
from schemalab.providers.ollama_schema import as_ollama_sees
from schemalab.providers.request import Request
from schemalab.values import JsonObject, to_json

_PIECE = re.compile(r"[A-Za-z][a-z]{0,9}|\d{1,3}|[!-/:-@\[-`{-~]{1,3}|[^\x00-\x7f]")


def estimate_tokens(text: str) -> int:
    return len(_PIECE.findall(text))


def estimate_tool_tokens(tool: JsonObject) -> int:
    """For a tool of a Request, as Ollama prints it."""
    return estimate_tokens(
        json.dumps({"type": "function", "function": tool}, ensure_ascii=False, separators=(",", ":"))
    )


def estimate_request_tokens(request: Request) -> int:
    """As a local engine prints it."""
    tools = request.tools
    if request.endpoint.profile.drops_keywords:
        tools = [tool | {"input_schema": as_ollama_sees(tool["input_schema"])} for tool in tools]
    return (
        estimate_tokens(request.system)
        + sum(map(estimate_tool_tokens, tools))
        + estimate_message_tokens(request.messages)
    )


def estimate_message_tokens(messages: Sequence[Message]) -> int:
    texts: list[str] = []
    for message in messages:
        if isinstance(message, ToolMessage):
            texts += [result.content for result in message.results]
        else:
            texts.append(message.text)
        if isinstance(message, AssistantMessage):
            texts += [call.name + to_json(call.input) for call in message.calls]
    return sum(map(estimate_tokens, texts))
