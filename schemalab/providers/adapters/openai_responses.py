"""OpenAI's Responses format. Nothing is stored at the vendor, so reasoning travels back encrypted."""

from collections.abc import Iterable, Iterator

from schemalab.model.message import AssistantMessage, Block, Message, Text, ToolMessage, ToolUse, UserMessage
from schemalab.model.reply import Reply, Usage
from schemalab.providers.adapters import openai_chat
from schemalab.providers.adapters.calls import arguments_of, tool_use, with_distinct_ids, with_opaque
from schemalab.providers.profiles import Unsupported, Wire
from schemalab.providers.request import Request
from schemalab.values import JsonObject, to_json

NAME: Wire = "responses"
PATH = "/responses"
MODELS_PATH = "/models"
STREAM_FIELDS: JsonObject = {"stream": True}
UNSUPPORTED: tuple[Unsupported, ...] = (
    Unsupported("seed", "The Responses format has no seed, so replies can differ from run to run."),
)

sdk = openai_chat.sdk
client = openai_chat.client

_LEAST_OUTPUT_TOKENS = 16
_STOP_REASONS = {"completed": "end_turn", "max_output_tokens": "max_tokens", "content_filter": "refusal"}
_LAST_EVENTS = ("response.completed", "response.incomplete", "response.failed")


def body(request: Request) -> JsonObject:
    settings = request.settings
    sent: JsonObject = {"model": request.endpoint.name}
    if request.system:
        sent["instructions"] = request.system
    sent |= {
        "input": [item for message in request.messages for item in _items(message)],
        "max_output_tokens": max(settings["max_tokens"], _LEAST_OUTPUT_TOKENS),
        "store": False,
        "include": ["reasoning.encrypted_content"],
        **request.thinking_fields(NAME),
    }
    if "temperature" in settings:
        sent["temperature"] = settings["temperature"]
    if request.tools:
        # Left out, strict is on here, and the schema is rewritten to suit it.
        sent["tools"] = [
            {"type": "function", **openai_chat.function_of(tool), "strict": bool(tool.get("strict"))}
            for tool in request.tools
        ]
        if choice := settings.get("tool_choice"):
            sent["tool_choice"] = choice if choice in ("none", "required") else {"type": "function", "name": choice}
    return sent


def _items(message: Message) -> Iterator[JsonObject]:
    match message:
        case UserMessage():
            yield {"role": "user", "content": message.text}
        case AssistantMessage():
            yield from _assistant_items(message.blocks)
        case ToolMessage():
            for result in message.results:
                yield {"type": "function_call_output", "call_id": result.call_id, "output": result.content}


def _assistant_items(blocks: list[Block]) -> Iterator[JsonObject]:
    """Reasoning is refused without the item that followed it, and an item's id without its reasoning."""
    has_ids = all(block.opaque.get(NAME) for block in blocks if block.type == "thinking")
    for position, block in enumerate(blocks):
        own = block.opaque.get(NAME, {}) if has_ids else {}
        if isinstance(block, ToolUse):
            yield {
                "type": "function_call",
                "call_id": block.id,
                "name": block.name,
                "arguments": arguments_of(block),
            } | own
        elif block.type == "text" and own:
            content = [{"type": "output_text", "text": block.text, "annotations": []}]
            yield {"type": "message", "role": "assistant", "status": "completed", "content": content} | own
        elif block.type == "text" and block.text:
            yield {"role": "assistant", "content": block.text}
        elif own and any(later.type in ("text", "tool_use") for later in blocks[position:]):
            yield own


def read(response: JsonObject) -> Reply:
    status = response["status"]
    if response.get("error") or status not in ("completed", "incomplete"):
        raise ValueError(status)
    blocks = with_distinct_ids([_block(item, position) for position, item in enumerate(response["output"])])
    finish = (response.get("incomplete_details") or {}).get("reason") or status
    stop_reason = _STOP_REASONS.get(finish, "max_tokens")
    if any(part.get("type") == "refusal" for item in response["output"] for part in item.get("content") or ()):
        stop_reason = "refusal"
    elif stop_reason == "end_turn" and any(isinstance(block, ToolUse) for block in blocks):
        stop_reason = "tool_use"
    return Reply(
        stop_reason=stop_reason, provider_stop_reason=finish, blocks=blocks, usage=_usage(response.get("usage"))
    )


def _block(item: JsonObject, position: int) -> Block:
    def fields(*names: str) -> JsonObject:
        return {name: item[name] for name in names if item.get(name) is not None}

    parts = item.get("content") or []
    match item["type"]:
        case "function_call":
            call = tool_use(item.get("call_id"), position, item.get("name"), item.get("arguments", ""))
            return with_opaque(call, NAME, fields("id"))
        case "message":
            text = "".join(part.get("text") or part.get("refusal") or "" for part in parts)
            return with_opaque(Text(text=text), NAME, fields("id", "phase"))
        case "reasoning":
            thought = Text(type="thinking", text="\n\n".join(part["text"] for part in item.get("summary") or parts))
            is_whole = item.get("encrypted_content") or parts  # an id alone would have to be looked up at the vendor
            return with_opaque(
                thought, NAME, fields("type", "id", "summary", "content", "encrypted_content") if is_whole else {}
            )
    return Text(type="other", text=to_json(item))


def _usage(usage: JsonObject | None) -> Usage | None:
    if not usage:
        return None
    return Usage(
        input_tokens=usage.get("input_tokens") or 0,
        output_tokens=usage.get("output_tokens") or 0,
        cache_read_tokens=(usage.get("input_tokens_details") or {}).get("cached_tokens") or 0,
        reasoning_tokens=(usage.get("output_tokens_details") or {}).get("reasoning_tokens") or 0,
    )


def piece_of(event: JsonObject) -> str:
    if event["type"] == "response.output_item.added" and event["item"]["type"] == "function_call":
        return f"\n{event['item']['name']} "
    return event["delta"] if isinstance(event.get("delta"), str) else ""


def assemble(events: Iterable[JsonObject]) -> JsonObject | None:
    return next((event["response"] for event in events if event["type"] in _LAST_EVENTS), None)
