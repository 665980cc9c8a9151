"""The Anthropic messages format."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from schemalab.model.message import AssistantMessage, Block, Message, Text, ToolMessage, ToolUse, UserMessage
from schemalab.model.reply import Reply, Usage
from schemalab.providers.adapters.calls import tool_use, with_distinct_ids, with_opaque
from schemalab.providers.profiles import Unsupported, Wire
from schemalab.providers.request import Request
from schemalab.values import JsonObject, strict_json, to_json

NAME: Wire = "anthropic"
PATH = "/v1/messages"
MODELS_PATH = "/v1/models?limit=1000"
STREAM_FIELDS: JsonObject = {"stream": True}
UNSUPPORTED: tuple[Unsupported, ...] = (
    Unsupported("seed", "The Anthropic format has no seed, so replies can differ from run to run."),
)

_READ_FIELDS = {
    "text": {"type", "text"},
    "thinking": {"thinking"},
    "tool_use": {"type", "id", "name", "input"},
}


def sdk() -> Any:
    import anthropic

    return anthropic


def client(base_url: str, api_key: str, http_client: Any) -> Any:
    return sdk().Anthropic(
        base_url=base_url,
        api_key=api_key,
        http_client=http_client,
        timeout=http_client.timeout,
        max_retries=0,
        open_telemetry=False,
    )


def body(request: Request) -> JsonObject:
    sent: JsonObject = {"model": request.endpoint.name, "max_tokens": request.settings["max_tokens"]}
    if "temperature" in request.settings:
        sent["temperature"] = request.settings["temperature"]
    sent |= request.thinking_fields(NAME)
    if request.system:
        sent["system"] = request.system
    sent["messages"] = [turn for message in request.messages if (turn := _turn(message))["content"]]
    if request.tools:
        sent["tools"] = list(request.tools)
        if request.endpoint.profile.caches_marked_tools:  # then every case of a run reuses the tools' tokens
            sent["tools"][-1] = request.tools[-1] | {"cache_control": {"type": "ephemeral"}}
        if choice := request.settings.get("tool_choice"):
            plain = {"none": {"type": "none"}, "required": {"type": "any"}}
            sent["tool_choice"] = plain.get(choice, {"type": "tool", "name": choice})
    return sent


def _turn(message: Message) -> JsonObject:
    match message:
        case UserMessage():
            return {"role": "user", "content": message.text}
        case AssistantMessage():
            return {"role": "assistant", "content": [sent for block in message.blocks if (sent := _sendable(block))]}
        case ToolMessage():
            results = [
                {"type": "tool_result", "tool_use_id": result.call_id, "content": result.content}
                | ({"is_error": True} if result.is_error else {})
                for result in message.results
            ]
            return {"role": "user", "content": results}


def _sendable(block: Block) -> JsonObject:
    """Empty for what Claude would refuse: blank text, and thinking that it did not write itself."""
    opaque = block.opaque.get(NAME, {})
    if isinstance(block, ToolUse):
        return {"type": "tool_use", "id": block.id, "name": block.name, "input": block.input or {}} | opaque
    if block.type == "text":
        return {"type": "text", "text": block.text} | opaque if block.text else {}
    return {"type": "thinking", "thinking": block.text} | opaque if opaque.get("type") == "thinking" else opaque


def read(response: JsonObject) -> Reply:
    blocks = with_distinct_ids([_block(block, position) for position, block in enumerate(response["content"] or [])])
    if explanation := (response.get("stop_details") or {}).get("explanation"):
        blocks.append(Text(type="other", text=explanation))
    stop_reason = response["stop_reason"]
    return Reply(
        stop_reason=stop_reason, provider_stop_reason=stop_reason, blocks=blocks, usage=_usage(response.get("usage"))
    )


def _block(block: JsonObject, position: int) -> Block:
    read = _READ_FIELDS.get(block["type"], ())
    rest = {key: value for key, value in block.items() if key not in read and value is not None}
    return with_opaque(_content(block, position), NAME, rest)


def _content(block: JsonObject, position: int) -> Block:
    match block["type"]:
        case "text":
            return Text(text=block["text"])
        case "thinking":
            return Text(type="thinking", text=block.get("thinking") or "")
        case "redacted_thinking":
            return Text(type="thinking", text="(redacted by the provider)")
        case "tool_use":
            return tool_use(block.get("id"), position, block.get("name"), to_json(block.get("input", {})))
    return Text(type="other", text=to_json(block))


def _usage(usage: JsonObject | None) -> Usage | None:
    if not usage:
        return None
    read, written = usage.get("cache_read_input_tokens") or 0, usage.get("cache_creation_input_tokens") or 0
    return Usage(
        input_tokens=(usage.get("input_tokens") or 0) + read + written,
        output_tokens=usage.get("output_tokens") or 0,
        cache_read_tokens=read,
        cache_write_tokens=written,
    )


def piece_of(event: JsonObject) -> str:
    if block := event.get("content_block"):
        return f"\n{block['name']} " if block["type"] == "tool_use" else "\n"
    delta = event.get("delta") or {}
    return str(delta.get("text") or delta.get("thinking") or delta.get("partial_json") or "")


def assemble(events: Iterable[JsonObject]) -> JsonObject | None:
    message: JsonObject = {}
    blocks: dict[int, JsonObject] = {}
    pieces: dict[tuple[int, str], list[str]] = defaultdict(list)
    for event in events:
        match event["type"]:
            case "message_start":
                message = event["message"]
            case "content_block_start":
                blocks[event["index"]] = event["content_block"]
            case "content_block_delta":
                for field in event["delta"].keys() & {"text", "thinking", "signature", "partial_json"}:
                    pieces[event["index"], field].append(event["delta"][field])
            case "message_delta":
                counted = {key: value for key, value in (event.get("usage") or {}).items() if value is not None}
                message |= event["delta"] | {"usage": (message.get("usage") or {}) | counted}
    for (index, field), parts in pieces.items():
        if field != "partial_json":
            blocks[index][field] = (blocks[index].get(field) or "") + "".join(parts)
        elif any(parts):
            try:
                blocks[index]["input"] = strict_json("".join(parts))
            except ValueError:  # a plain call gives empty arguments for a call that was cut short
                if message.get("stop_reason") == "tool_use":
                    raise
    return message | {"content": list(blocks.values())} if message.get("stop_reason") else None
