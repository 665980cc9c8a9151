"""The OpenAI chat format: OpenAI, Ollama, the built-in engine and every compatible server."""

from collections.abc import Iterator
from typing import Any

from schemalab.model.message import AssistantMessage, Block, Message, Text, ToolMessage, ToolUse, UserMessage
from schemalab.model.reply import Reply, Usage, failed
from schemalab.providers.adapters.calls import tool_use, with_distinct_ids
from schemalab.providers.profiles import Unsupported
from schemalab.providers.request import Request
from schemalab.values import JsonObject, to_json

NAME = "openai"
PATH = "/chat/completions"
MODELS_PATH = "/models"
UNSUPPORTED: tuple[Unsupported, ...] = ()

_STOP_REASONS = {
    "stop": "end_turn",
    "length": "max_tokens",
    "tool_calls": "tool_use",
    "function_call": "tool_use",
    "content_filter": "refusal",
}


def sdk() -> Any:
    import openai

    return openai


def client(base_url: str, api_key: str, http_client: Any) -> Any:
    return sdk().OpenAI(
        base_url=base_url, api_key=api_key, http_client=http_client, timeout=http_client.timeout, max_retries=0
    )


def body(request: Request) -> JsonObject:
    endpoint, settings = request.endpoint, dict(request.settings)
    choice = settings.pop("tool_choice", None)
    if endpoint.profile.max_tokens_field != "max_tokens":
        settings[endpoint.profile.max_tokens_field] = settings.pop("max_tokens")
    messages = [{"role": "system", "content": request.system}] if request.system else []
    messages += [part for message in request.messages for part in _messages(message)]
    sent = {
        "model": endpoint.model_id,
        "messages": messages,
        **settings,
    }
    if request.tools:
        sent["tools"] = [_tool(tool) for tool in request.tools]
        if choice:
            named = {"type": "function", "function": {"name": choice}}
            sent["tool_choice"] = choice if choice in ("none", "required") else named
    return sent


def _tool(tool: JsonObject) -> JsonObject:
    function = {"parameters" if key == "input_schema" else key: value for key, value in tool.items()}
    return {"type": "function", "function": function}


def _messages(message: Message) -> Iterator[JsonObject]:
    match message:
        case UserMessage():
            yield {"role": "user", "content": message.text}
        case AssistantMessage():
            calls = [_call(call) for call in message.calls]
            yield {"role": "assistant", "content": message.text, **({"tool_calls": calls} if calls else {})}
        case ToolMessage():
            for result in message.results:
                yield {"role": "tool", "tool_call_id": result.call_id, "content": result.content}


def _call(call: ToolUse) -> JsonObject:
    # Servers refuse a history whose arguments are not JSON, so those go back as {}.
    return {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": to_json(call.input or {})}}


def read(response: JsonObject) -> Reply:
    choice = response["choices"][0]
    message, finish = choice["message"], choice.get("finish_reason")
    if finish in ("error", "abort"):
        return failed("busy", f"The server gave up partway through the reply ({finish}). Try again.")
    content = message.get("content") or ""
    thinking = message.get("reasoning") or message.get("reasoning_content")
    if isinstance(content, list):  # Mistral's reasoning is one of the parts
        thinking = thinking or "".join(_text_of(part.get("thinking") or "") for part in content)
        content = _text_of(content)
    blocks: list[Block] = [Text(type="thinking", text=thinking)] if thinking else []
    blocks += [Text(text=text) for text in (content, message.get("refusal")) if text]
    calls = message.get("tool_calls") or (
        [{"function": message["function_call"]}] if message.get("function_call") else []
    )
    for position, call in enumerate(calls):
        function = call["function"]
        blocks.append(tool_use(call.get("id"), position, function.get("name"), function.get("arguments", "")))
    stop_reason = "refusal" if message.get("refusal") else _STOP_REASONS.get(finish, finish)
    return Reply(
        stop_reason="tool_use" if calls and stop_reason in ("end_turn", None) else stop_reason,
        provider_stop_reason=finish,
        blocks=with_distinct_ids(blocks),
        usage=_usage(response.get("usage")),
        constrained="timings" in response,  # llama.cpp's mark; its grammar follows the schema
    )


def _text_of(parts: str | list[JsonObject]) -> str:
    return parts if isinstance(parts, str) else "".join(part.get("text", "") for part in parts)


def _usage(usage: JsonObject | None) -> Usage | None:
    if not usage:
        return None
    return Usage(
        input_tokens=usage.get("prompt_tokens") or 0,
        output_tokens=usage.get("completion_tokens") or 0,
        cache_read_tokens=(usage.get("prompt_tokens_details") or {}).get("cached_tokens") or 0,
    )
