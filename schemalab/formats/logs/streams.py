"""A logged stream of server-sent events, put together as the response that it amounts to."""

import re
from collections import defaultdict
from contextlib import suppress

from schemalab.values import JsonObject, strict_json


def assembled(stream: str) -> JsonObject | None:
    """None for one that broke off, since half a reply says nothing about what the model chose."""
    events = []
    for data in re.findall(r"^data: ?(\{.*)", stream, re.MULTILINE):
        with suppress(ValueError):
            events.append(strict_json(data))
    kinds = {event.get("type"): event for event in events}
    if "response.completed" in kinds:
        return dict(kinds["response.completed"]["response"])
    if "message_stop" in kinds:
        return _from_blocks(events)
    choices = [choice for event in events for choice in event.get("choices") or () if not choice.get("index")]
    return _from_deltas(choices) if any(choice.get("finish_reason") for choice in choices) else None


def _from_blocks(events: list[JsonObject]) -> JsonObject:
    blocks = {event["index"]: event["content_block"] for event in events if "content_block" in event}
    pieces: dict[int, list[str]] = defaultdict(list)
    for event in events:
        if event.get("type") == "content_block_delta":
            pieces[event["index"]].append(event["delta"].get("text") or event["delta"].get("partial_json") or "")
    for index, block in blocks.items():
        if text := "".join(pieces[index]):
            block["text" if block["type"] == "text" else "input"] = text
    ending: JsonObject = next((event["delta"] for event in events if event.get("type") == "message_delta"), {})
    return {"role": "assistant", "content": list(blocks.values()), "stop_reason": ending.get("stop_reason")}


def _from_deltas(choices: list[JsonObject]) -> JsonObject:
    deltas = [choice.get("delta") or {} for choice in choices]
    pieces: dict[object, list[JsonObject]] = defaultdict(list)
    for delta in deltas:
        for call in delta.get("tool_calls") or ():
            pieces[call.get("index", call.get("id"))].append(call.get("function") or {})
    calls = [
        {"function": {key: "".join(piece.get(key) or "" for piece in each) for key in ("name", "arguments")}}
        for each in pieces.values()
    ]
    return {
        "role": "assistant",
        "content": "".join(delta.get("content") or "" for delta in deltas),
        "tool_calls": calls,
        "finish_reason": next(filter(None, (choice.get("finish_reason") for choice in choices))),
    }
