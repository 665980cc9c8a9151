import json

import pytest

from schemalab.errors import InputError
from schemalab.formats.experiment_file import load_experiment
from schemalab.formats.logs import check_size_of_cases, read_log, setup_for
from tests.support.samples import cli, write
from tests.support.shop import FIND, logged_failure

ASKED = {"role": "user", "content": "Where is it?"}
ARGS = {"email": "a"}
CALLED = {"calls": [{"tool": "find_orders", "args": ARGS, "result": "Sent"}]}
FUNCTION = {"name": "find_orders", "arguments": json.dumps(ARGS)}
CALL_ITEM = {"type": "function_call", "call_id": "1", **FUNCTION}
OUTPUT_ITEM = {"type": "function_call_output", "call_id": "1", "output": "Sent"}
CHAT = [
    {"role": "developer", "content": "Be brief."},
    ASKED,
    {"role": "assistant", "tool_calls": [{"id": "1", "function": FUNCTION}]},
    {"role": "tool", "tool_call_id": "1", "content": "Sent"},
]
BLOCKS = [
    ASKED,
    {"role": "assistant", "content": [{"type": "tool_use", "id": "1", "name": "find_orders", "input": ARGS}]},
    {
        "role": "user",
        "content": [{"type": "tool_result", "tool_use_id": "1", "content": [{"type": "text", "text": "Sent"}]}],
    },
]
REQUESTS = [
    {"messages": CHAT, "tools": [FIND]},
    {"instructions": "Be brief.", "input": [ASKED, CALL_ITEM, OUTPUT_ITEM], "tools": [FIND]},
    {"system": [{"type": "text", "text": "Be brief."}], "messages": BLOCKS, "tools": [FIND]},
]
CASES = [{"prompt": "Where is it?"}, {"history": [{"user": "Where is it?"}, CALLED]}]
WRAPPINGS = [
    lambda request: json.dumps(request, indent=2),
    lambda request: "2026-01-01 INFO " + json.dumps({"request": {"body": json.dumps(request)}}),
    lambda request: f"curl https://example.com -H 'x-api-key: secret' \\\n -d '{json.dumps(request)}'",
    lambda request: f"client.create({', '.join(f'{key}={value!r}' for key, value in request.items())})",
]


def lines(*records):
    return "\n".join(each if isinstance(each, str) else json.dumps(each) for each in records)


def cases_in(log):
    return [turn.case.to_data() for turn in log.turns]


@pytest.mark.parametrize("wrapped", WRAPPINGS)
@pytest.mark.parametrize("body", REQUESTS)
def test_each_format_gives_the_same_cases_and_expects_nothing(body, wrapped):
    log = read_log(wrapped(body))
    setup = setup_for(log.turns)
    assert (cases_in(log), log.notes, setup.system, len(setup.toolset.tools)) == (CASES, [], "Be brief.", 1)
    assert log.turns[0].marked_right().expect == [{"tool": "find_orders", "args": ARGS}]
    assert not log.turns[1].can_be_right


def test_a_turn_that_later_requests_repeat_counts_once_and_a_bad_line_loses_nothing():
    log = read_log(lines({"messages": CHAT[:2]}, '{"messages": [', {"messages": [ASKED, 3]}, "", {"a": 1}, REQUESTS[0]))
    assert cases_in(log) == CASES
    assert [note.split(" was")[0] for note in log.notes] == ["Line 2", "Line 3", "Line 5"]


def test_responses_that_name_the_one_before_are_joined():
    second = {"model": "m", "previous_response_id": "r1", "input": [OUTPUT_ITEM]}
    assert (
        cases_in(read_log(lines({"model": "m", "input": "Where is it?"}, {"id": "r1", "output": [CALL_ITEM]}, second)))
        == CASES
    )
    with pytest.raises(InputError, match="only the server has"):
        read_log(lines(second))


def test_keys_are_dropped_and_images_are_named(tmp_path):
    key = "sk-" + "a1" * 20
    content = [{"type": "text", "text": f"Use {key}"}, {"type": "image_url", "image_url": {"url": "data:x"}}]
    tools = [FIND, {"type": "mcp", "server_label": "s", "authorization": "hidden"}]
    request = {"messages": [{"role": "user", "content": content}], "tools": tools, "api_key": "hidden"}
    result = cli("cases", write(tmp_path / "log", {"headers": {"x": "hidden"}, "body": request}), "--experiment")
    assert (key in result.output, "hidden" in result.output) == (False, False)
    assert ("Left out: images" in result.stderr, "looks like a key" in result.stderr) == (True, True)


def test_a_streamed_call_is_put_together_unless_it_broke_off():
    events = [
        {"type": "content_block_start", "index": 0, "content_block": {"type": "tool_use", "name": "f", "input": {}}},
        *({"type": "content_block_delta", "index": 0, "delta": {"partial_json": part}} for part in ('{"a"', ": 1}")),
        {"type": "message_stop"},
    ]
    for count, outcome in ((4, 'f {"a": 1}'), (3, "The log has no reply.")):
        stream = "".join(f"data: {json.dumps(event)}\n\n" for event in events[:count])
        assert read_log(lines({"request": {"messages": [ASKED]}, "response": stream})).turns[0].outcome == outcome


def test_one_endless_conversation_is_read_and_refused_as_cases():
    log = read_log(lines({"messages": [ASKED, {"role": "assistant", "content": "Here."}] * 1000}))
    assert len(log.turns) == 1000
    with pytest.raises(InputError, match="limit"):
        check_size_of_cases(log.turns)


def test_the_command_prints_the_cases_of_a_table_or_a_log(tmp_path):
    (tmp_path / "t.csv").write_text("input,tool\nHi,no call\n")
    for table in ("t.csv", write(tmp_path / "t.jsonl", {"input": "Hi", "model": "m", "expected": []})):
        assert json.loads(cli("cases", table).stdout) == [{"prompt": "Hi", "expect": []}]
    file = write(tmp_path / "log.jsonl", logged_failure())
    assert [list(case) for case in json.loads(cli("cases", file).stdout)] == [["prompt"], ["history"]]
    experiment = load_experiment(cli("cases", file, "--experiment", "--expect-logged").stdout)
    assert (experiment.system, experiment.cases[1].expect[0]["tool"]) == (
        "You help a shop's customers.",
        "cancel_order",
    )


def test_real_recordings(corpus):
    files = sorted((corpus / "recordings").glob("*.json"))
    logs = {file.stem: read_log(file.read_text(encoding="utf-8")) for file in files}
    assert not [note for log in logs.values() for note in log.notes if "skipped" in note or "with no" in note]
    for name, first in {
        "anthropic-thinking-call": "get_user_country {}",
        "gemini-compatible-no-ids": "get_current_time {}",
        "openai-chat-stream": 'get_capital {"country": "UK"}',
        "openai-responses-call": 'get_weather {"city": "Paris"}',
        "openai-responses-stream": 'get_capital {"country": "France"}',
    }.items():
        called, answered = logs[name].turns
        assert (called.outcome, answered.marked_right().expect) == (first, [])
        assert answered.case.history[-1].calls[0].tool == first.split()[0]


def asked(prompt, **ids):
    return {**ids, "body": {"messages": [{"role": "user", "content": prompt}]}}


def answered(text, **ids):
    return {**ids, "response": {"role": "assistant", "content": text}}


@pytest.mark.parametrize(
    ("records", "replies", "skipped"),
    [
        ([asked("1"), "", answered("1"), asked("2"), answered("2")], ["1", "2"], 0),
        ([asked("1"), asked("2"), answered("2")], [None, "2"], 0),
        ([asked("1", custom_id="a"), asked("2", custom_id="b"), answered("1", custom_id="a")], ["1", None], 0),
        (
            [answered("2", requestId=2), answered("1", requestId=1), asked("1", requestId=1), asked("2", requestId=2)],
            ["1", "2"],
            0,
        ),
        ([asked("1", request_id="a"), answered("9", request_id="z")], [None], 1),
        (
            [
                asked("1", id=1, trace_id="t"),
                answered("1", id=2, trace_id="t"),
                asked("2", id=3, trace_id="t"),
                answered("2", id=4, trace_id="t"),
            ],
            ["1", "2"],
            0,
        ),
        ([asked("0"), answered("0"), asked("1"), asked("2"), answered("1"), answered("2")], ["0", None, None], 2),
        ([asked("1"), asked("2"), answered("1"), asked("3"), answered("2"), answered("3")], [None] * 3, 3),
        ([asked("1"), '{"messages": [', answered("2")], [None], 2),
    ],
)
def test_a_response_goes_to_its_own_request_or_to_none(records, replies, skipped):
    log = read_log(lines(*records))
    assert ([turn.said and turn.said.text for turn in log.turns], len(log.notes)) == (replies, skipped)


@pytest.mark.parametrize(
    "response",
    [
        {"role": "assistant", "content": "I will", "stop_reason": "max_tokens"},
        {"choices": [{"message": {"content": "I will"}, "finish_reason": "length"}]},
        {"output": [{"role": "assistant", "content": "I will"}], "status": "incomplete"},
        'data: {"choices": [{"delta": {"content": "I will"}, "finish_reason": "length"}]}',
    ],
)
def test_a_reply_that_was_cut_off_cannot_be_marked_right(response):
    log = read_log(lines({"request": {"messages": [ASKED]}, "response": response}))
    assert (log.turns[0].can_be_right, log.notes) == (False, ["Left out: a reply that the token limit cut off."])
