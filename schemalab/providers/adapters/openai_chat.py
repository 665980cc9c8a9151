"""The OpenAI chat format: OpenAI, Ollama, the built-in engine and every compatible server."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from schemalab.model.message import AssistantMessage, Message, Text, ToolMessage, ToolUse, UserMessage
from schemalab.model.reply import Reply, Usage, failed
from schemalab.providers.adapters.calls import arguments_of, tool_use, with_distinct_ids, with_opaque
from schemalab.providers.endpoint import Endpoint
from schemalab.providers.profiles import Unsupported, Wire
from schemalab.providers.request import Request
from schemalab.values import JsonObject

NAME: Wire = "openai"
PATH = "/chat/completions"
MODELS_PATH = "/models"
STREAM_FIELDS: JsonObject = {"stream": True, "stream_options": {"include_usage": True}}
UNSUPPORTED: tuple[Unsupported, ...] = ()

_REASONING_FIELDS = ("reasoning", "reasoning_content")
_SENT_IN_PIECES = ("content", "refusal", "arguments", "text", "summary", *_REASONING_FIELDS)
_NOT_THE_MODELS_CALL = {"extra_content": {"google": {"thought_signature": "skip_thought_signature_validator"}}}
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
    settings.pop("thinking", None)
    if endpoint.profile.max_tokens_field != "max_tokens":
        settings[endpoint.profile.max_tokens_field] = settings.pop("max_tokens")
    messages = [{"role": "system", "content": request.system}] if request.system else []
    messages += [part for message in request.messages for part in _messages(message, endpoint)]
    sent = {
        "model": endpoint.model_id,
        "messages": messages,
        **settings,
        **request.thinking_fields(NAME),
    }
    if request.tools:
        sent["tools"] = [{"type": "function", "function": function_of(tool)} for tool in request.tools]
        if choice:
            named = {"type": "function", "function": {"name": choice}}
            sent["tool_choice"] = choice if choice in ("none", "required") else named
    return sent


def function_of(tool: JsonObject) -> JsonObject:
    return {"parameters" if key == "input_schema" else key: value for key, value in tool.items()}


def _messages(message: Message, endpoint: Endpoint) -> Iterator[JsonObject]:
    match message:
        case UserMessage():
            yield {"role": "user", "content": message.text}
        case AssistantMessage():
            yield _assistant_turn(message, endpoint)
        case ToolMessage():
            for result in message.results:
                yield {"role": "tool", "tool_call_id": result.call_id, "content": result.content}


def _assistant_turn(message: AssistantMessage, endpoint: Endpoint) -> JsonObject:
    profile = endpoint.profile
    turn: JsonObject = {"role": "assistant", "content": message.text}
    if profile.needs_reasoning:  # also in a turn that had none, such as one that a person wrote
        turn[profile.reasoning_field] = ""
    for block in message.blocks:
        own = block.opaque.get(NAME, {})
        if block.type == "thinking" and (field := profile.reasoning_field or own.get("field")):
            turn[field] = block.text
        turn |= _field(own, "reasoning_details")
    if calls := [_call(call) for call in message.calls]:
        if profile.signing_models and re.match(profile.signing_models, endpoint.name):
            calls[0] = calls[0] if "extra_content" in calls[0] else calls[0] | _NOT_THE_MODELS_CALL
        turn["tool_calls"] = calls
    return turn


def _call(call: ToolUse) -> JsonObject:
    sent = {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": arguments_of(call)}}
    return sent | _field(call.opaque.get(NAME, {}), "extra_content")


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
    field = {"field": "reasoning_content"} if message.get("reasoning_content") else {}
    blocks = [with_opaque(Text(type="thinking", text=thinking), NAME, field)] if thinking else []
    blocks += [Text(text=text) for text in (content, message.get("refusal")) if text]
    calls = message.get("tool_calls") or (
        [{"function": message["function_call"]}] if message.get("function_call") else []
    )
    for position, call in enumerate(calls):
        function = call["function"]
        block = tool_use(call.get("id"), position, function.get("name"), function.get("arguments", ""))
        blocks.append(with_opaque(block, NAME, _field(call, "extra_content")))
    blocks[:1] = [with_opaque(block, NAME, _field(message, "reasoning_details")) for block in blocks[:1]]
    stop_reason = "refusal" if message.get("refusal") else _STOP_REASONS.get(finish, finish)
    return Reply(
        stop_reason="tool_use" if calls and stop_reason in ("end_turn", None) else stop_reason,
        provider_stop_reason=finish,
        blocks=with_distinct_ids(blocks),
        usage=_usage(response.get("usage")),
    )


def _field(holder: JsonObject, name: str) -> JsonObject:
    return {name: holder[name]} if holder.get(name) else {}


def _text_of(parts: str | list[JsonObject]) -> str:
    return parts if isinstance(parts, str) else "".join(part.get("text", "") for part in parts)


def _usage(usage: JsonObject | None) -> Usage | None:
    if not usage:
        return None
    prompt, completion = usage.get("prompt_tokens") or 0, usage.get("completion_tokens") or 0
    uncounted = max((usage.get("total_tokens") or 0) - prompt - completion, 0)  # Gemini's thinking, which it bills
    return Usage(
        input_tokens=prompt,
        output_tokens=completion + uncounted,
        cache_read_tokens=(usage.get("prompt_tokens_details") or {}).get("cached_tokens") or 0,
        reasoning_tokens=(usage.get("completion_tokens_details") or {}).get("reasoning_tokens") or uncounted,
    )


def piece_of(event: JsonObject) -> str:
    delta = (event.get("choices") or [{}])[0].get("delta") or {}
    pieces = [delta.get("reasoning") or delta.get("reasoning_content") or "", _text_of(delta.get("content") or "")]
    for call in delta.get("tool_calls") or ():
        function = call.get("function") or {}
        pieces += [f"\n{function['name']} " if function.get("name") else "", str(function.get("arguments") or "")]
    return "".join(pieces)


def assemble(events: Iterable[JsonObject]) -> JsonObject | None:
    response: JsonObject = {}
    message: JsonObject = {}
    tokens: list[JsonObject] = []
    finish = None
    for event in events:
        response |= {key: value for key, value in event.items() if value is not None}
        for choice in event.get("choices") or ():
            _add_delta(message, choice.get("delta") or {})
            finish = choice.get("finish_reason") or finish
            tokens += (choice.get("logprobs") or {}).get("content") or ()
    if finish is None:
        return None
    if "x_groq" in response:
        response.setdefault("usage", response["x_groq"].get("usage"))
    choice = {"index": 0, "message": message, "finish_reason": finish}
    if tokens:
        choice["logprobs"] = {"content": tokens}
    return response | {"object": "chat.completion", "choices": [choice]}


def _add_delta(whole: JsonObject, delta: JsonObject) -> None:
    for key, value in delta.items():
        earlier = whole.get(key)
        if isinstance(value, list):
            if isinstance(earlier, str) and earlier:  # Mistral's content is text in one event and parts in the next
                earlier = [{"type": "text", "text": earlier}]
            parts = whole[key] = earlier or []
            for part in value:
                _add_part(parts, part)
        elif not earlier:
            whole[key] = earlier if value is None else value
        elif isinstance(value, dict):
            _add_delta(earlier, value)
        elif value and key in _SENT_IN_PIECES:
            whole[key] = [*earlier, {"type": "text", "text": value}] if isinstance(earlier, list) else earlier + value


def _add_part(parts: list[JsonObject], part: JsonObject) -> None:
    """An index does not always tell calls apart: some servers leave it out, or give every call the same."""
    same = next((each for each in reversed(parts) if each.get("index") == part.get("index")), None)
    if same is None or _starts_another(same, part):
        parts.append(part)
    else:
        _add_delta(same, part)


def _starts_another(earlier: JsonObject, part: JsonObject) -> bool:
    if "function" not in earlier:
        return part.get("index") is None or part.get("type") != earlier.get("type") or "data" in part
    function = part.get("function") or {}
    is_other_id = bool(part.get("id")) and part["id"] != earlier.get("id")
    reopens = str(function.get("arguments")).startswith("{") and str(earlier["function"].get("arguments")).endswith("}")
    return bool(function.get("name")) and (is_other_id or reopens)
