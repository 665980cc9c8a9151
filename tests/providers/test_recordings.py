"""Real traffic, replayed through the SDKs on loopback."""

import json
from dataclasses import replace

import pytest

from schemalab.model.message import AssistantMessage, ToolMessage, ToolResult, ToolUse, UserMessage
from schemalab.providers.building import build_request
from schemalab.providers.caller import Caller
from schemalab.providers.connection import Connection
from schemalab.providers.profiles import OLLAMA
from tests.support.model_server import STREAM_HEAD, Drip, Raw
from tests.support.samples import endpoint_on, pair

# The provider, and for each exchange the tools called, the start of the text, and the output tokens.
RECORDINGS = {
    "anthropic-temperature": ("anthropic", [([], "Hello!", 16)]),
    "anthropic-thinking-call": ("anthropic", [(["get_user_country"], "I'll help", 155), ([], "Based on", 126)]),
    "anthropic-thinking-stream": ("anthropic", [([], "Here are", 282)]),
    "deepseek-reasoning": (
        "deepseek",
        [(["load_capability"], "Let me", 116), (["get_player_name", "roll_dice"], "Let me", 79), ([], "🎉", 61)],
    ),
    "gemini-compatible-no-ids": ("gemini", [(["get_current_time"], "", 74), ([], "The current time", 34)]),
    "groq-invalid-arguments": (
        "groq",
        [(["get_something_by_name"], "", None), (["get_something_by_name"], "", 52), ([], "The first", 96)],
    ),
    "groq-text-for-a-call": ("groq", [([], "maybe", None), (["final_result"], "", 174)]),
    "ollama-cloud-thinking": ("ollama", [([], "Paris.", 122), (["final_result"], "", 194)]),
    "openai-chat-stream": ("openai", [(["get_capital"], "", 15), ([], "The capital", 9)]),
    "openai-responses-call": ("responses", [(["get_weather"], "", 81), ([], "Currently", 17)]),
    "openai-responses-reasoning": ("responses", [(["update_plan"], "", 1926), ([], "Softly", 124)]),
    "openai-responses-stream": ("responses", [(["get_capital"], "", 16), ([], "The capital", 9)]),
}


@pytest.fixture
def recorded(corpus):
    return lambda name: json.loads((corpus / "recordings" / f"{name}.json").read_text(encoding="utf-8"))


def replay(server, provider, exchange, messages):
    content, streams = exchange["response"], exchange["request"]["stream"]
    server.script = lambda _: Drip([STREAM_HEAD, content.encode()]) if streams else Raw(exchange["status"], content)
    endpoint = endpoint_on(server, provider, exchange["request"]["model"])
    endpoint = replace(endpoint, detected=OLLAMA) if provider == "ollama" else endpoint
    request = build_request(pair().offer("good"), endpoint).asking(messages)
    return Connection(endpoint).send(request, Caller(wants_stream=streams))


def assistant_turns(body):
    turns = body.get("messages") or body["input"]
    return [
        each for each in turns if each.get("role") == "assistant" or each.get("type") in ("reasoning", "function_call")
    ]


def essence(value):
    """Without what is empty, the spacing of arguments, and the ids that the recording's client made up."""
    if isinstance(value, list):
        return [essence(item) for item in value]
    if not isinstance(value, dict):
        return value
    kept = {key: json.loads(item) if key == "arguments" else essence(item) for key, item in value.items()}
    return {key: item for key, item in kept.items() if item or key in ("reasoning_content", "summary")}


@pytest.mark.parametrize("name", RECORDINGS)
def test_each_reply_is_read(server, recorded, name):
    provider, expected = RECORDINGS[name]
    for exchange, (tools, start, tokens) in zip(recorded(name), expected, strict=True):
        reply = replay(server, provider, exchange, [UserMessage(text="Hello")])
        assert (reply.failure, reply.lost_call, reply.stop_reason) == (None, None, "tool_use" if tools else "end_turn")
        assert [call.name for call in reply.calls if call.id and call.input is not None] == tools
        assert (reply.text[: len(start)], reply.usage and reply.usage.output_tokens) == (start, tokens)
    assert len(server.bodies) == len(expected)


@pytest.mark.parametrize("name", [name for name, (_, expected) in RECORDINGS.items() if len(expected) > 1])
def test_the_reply_goes_back_as_it_really_did(server, recorded, name):
    provider, (first, second, *_) = RECORDINGS[name][0], recorded(name)
    messages = [UserMessage(text="Hello")]
    reply = replay(server, provider, first, messages)
    messages += [reply, ToolMessage(results=[ToolResult(call_id=call.id, tool=call.name) for call in reply.calls])]
    real = assistant_turns(second["request"])
    if provider == "deepseek":  # its client wrote a turn of its own, as a case's history does
        (call,) = real[1]["tool_calls"]
        written = ToolUse(id=call["id"], name=call["function"]["name"], input=json.loads(call["function"]["arguments"]))
        messages.append(AssistantMessage(blocks=[written]))
    for call in real[0].get("tool_calls", ()):
        if call["id"].startswith("pyd_ai"):
            call["id"] = reply.calls[0].id
    if name == "openai-responses-stream":  # its client sent the item's id for the call's
        real[0] |= {"id": real[0]["call_id"], "call_id": reply.calls[0].id}
    replay(server, provider, second, messages)
    assert essence(assistant_turns(server.bodies[-1])) == essence(real)


def test_the_cause_behind_openrouters_error_is_shown(server, recorded):
    reply = replay(server, "openrouter", recorded("openrouter-error")[0], [UserMessage(text="Hello")])
    assert (reply.failure.kind, "rate-limited upstream" in reply.failure.message) == ("busy", True)
