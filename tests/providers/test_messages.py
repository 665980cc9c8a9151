import pytest

from schemalab.model.message import AssistantMessage, Text, ToolMessage, ToolResult, ToolUse, UserMessage
from schemalab.model.reply import Reply
from schemalab.providers.adapters import anthropic_messages
from schemalab.providers.building import build_request
from schemalab.providers.connection import Connection
from tests.support.samples import WIRES, endpoint_on, pair

WRITTEN = [
    UserMessage(text="Convert 1 C"),
    AssistantMessage(
        blocks=[
            Text(type="thinking", text="Mine."),
            Text(text="Sure."),
            ToolUse(id="a", name="convert", input={"v": 1}),
        ]
    ),
    ToolMessage(results=[ToolResult(call_id="a", tool="convert", state="failed", content="No unit.")]),
    UserMessage(text="Try again"),
]


def sent(server, wire, messages):
    endpoint = endpoint_on(server, wire)
    Connection(endpoint).send(build_request(pair().offer("good"), endpoint).asking(messages))
    return server.bodies[-1]["messages"]


def test_written_turns_reach_claude_as_real_turns(server):
    assert [message["content"] for message in sent(server, "anthropic", WRITTEN)] == [
        "Convert 1 C",
        [{"type": "text", "text": "Sure."}, {"type": "tool_use", "id": "a", "name": "convert", "input": {"v": 1}}],
        [{"type": "tool_result", "tool_use_id": "a", "content": "No unit.", "is_error": True}],
        "Try again",
    ]


def test_written_turns_reach_openai_as_real_turns(server):
    _, assistant, tool, _ = sent(server, "openai", WRITTEN)
    assert assistant["tool_calls"][0]["function"] == {"name": "convert", "arguments": '{"v": 1}'}
    assert tool == {"role": "tool", "tool_call_id": "a", "content": "No unit."}


@pytest.mark.parametrize("wire", WIRES)
def test_opaque_parts_survive_storage_and_go_back_in_their_own_format_alone(server, wire):
    content = [
        {"type": "thinking", "thinking": "Hmm.", "signature": "secret"},
        {"type": "redacted_thinking", "data": "secret"},
        {"type": "novel", "payload": "secret"},
        {"type": "tool_use", "id": "a", "name": "convert", "input": {}, "caller": {"type": "secret"}},
    ]
    reply = anthropic_messages.read({"content": content, "stop_reason": "tool_use"})
    turn = sent(server, wire, [WRITTEN[0], Reply.model_validate_json(reply.model_dump_json()), WRITTEN[2]])[1]
    assert turn["content"] == content if wire == "anthropic" else "secret" not in str(turn)
