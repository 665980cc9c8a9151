import json

import pytest

from schemalab.loop import boundary
from schemalab.loop.boundary import Decision
from schemalab.loop.conversation import Conversation
from schemalab.loop.executors import ToolError, execute
from schemalab.model.experiment import ToolRuntime
from schemalab.providers.endpoint import ModelChoice
from schemalab.runner.progress import Progress
from schemalab.runner.sides import Side, send
from schemalab.summary import summarize
from tests.support.model_server import Raw, Say, call, in_turn
from tests.support.samples import WIRES, endpoint_on, pair, run_on

RIGHT = call("convert", value=0, unit="celsius")
RUNTIME = {"executor": "convert_temperature", "rules": [{"check": "value < 1000", "message": "too hot"}]}


def looped(runtime=RUNTIME, **loop):
    return pair(1, runtime={"convert": runtime}, loop={"enabled": True, **loop})


def transcript(server, experiment, wire="openai", **options):
    return run_on(server, experiment, wire, variants=["good"], **options).trials[0].transcript


def results_sent(body):
    last = body["messages"][-1]
    if last["role"] == "tool":
        return [message["content"] for message in body["messages"] if message["role"] == "tool"]
    return [block["content"] for block in last["content"]]


@pytest.fixture
def executions(monkeypatch):
    made = []
    monkeypatch.setattr(
        boundary, "execute", lambda runtime, arguments: made.append(arguments) or execute(runtime, arguments)
    )
    return made


@pytest.mark.parametrize("wire", WIRES)
@pytest.mark.parametrize(
    ("said", "gate", "code"),
    [
        (call("delete_all"), "exposed name", "unknown_tool"),
        (Say(calls=[("convert", '{"value": ')]), "JSON object", "malformed_arguments"),
        (Say(calls=RIGHT.calls, finish="max_tokens"), "JSON object", "incomplete_call"),
        (call("convert", value=0), "schema", "invalid_arguments"),
        (call("convert", value=0, unit="celsius", extra=1), "schema", "invalid_arguments"),
        (call("convert", value="0", unit="celsius"), "schema", "invalid_arguments"),
        (call("convert", value=0, unit="kelvin"), "schema", "invalid_arguments"),
        (call("convert", value=5000, unit="celsius"), "runtime rules", "broken_rule"),
        (Say(calls=RIGHT.calls * 2), "one call", "too_many_calls"),
    ],
    ids=["unknown", "bad JSON", "cut", "missing", "extra", "mistyped", "enum", "rule", "batch"],
)
def test_a_bad_call_is_stopped_before_execution_and_the_model_is_told(server, executions, wire, said, gate, code):
    server.script = in_turn(said, Say("Sorry."))
    made = transcript(server, looped(one_call=True), wire)
    assert executions == []
    assert {(result.gate, result.state) for result in made.steps[0].results} == {(gate, "failed")}
    errors = list(map(json.loads, results_sent(server.bodies[1])))
    assert [error["code"] for error in errors] == [code] * len(said.calls)
    assert all(errors[0][key] for key in ("error", "retry_hint"))
    assert made.recovered is False


@pytest.mark.parametrize("wire", WIRES)
def test_recovery_is_counted_while_the_outcome_judges_the_first_reply(server, executions, wire):
    server.script = in_turn(call("convert", value="0"), RIGHT, Say("32 F."))
    summary = summarize(run_on(server, looped(), wire, variants=["good"]))
    assert summary.run.trials[0].verdict.outcome == "invalid_args"
    assert (summary.arms[0].recovered.rate, summary.arms[0].mean_steps, summary.arms[0].input_tokens) == (1, 3, 300)
    assert executions == [{"value": 0, "unit": "celsius"}]
    assert results_sent(server.bodies[2])[-1] == '{"value": 32.0, "unit": "fahrenheit"}'


def test_claudes_turn_goes_back_whole_with_results_first_and_in_order(server):
    server.script = in_turn(Say("Two.", [*RIGHT.calls, ("nope", {})], thinking=""), Say("Done."))
    transcript(server, looped(), "anthropic")
    _, assistant, user = server.bodies[1]["messages"]
    assert assistant["content"][:2] == [
        {"type": "thinking", "thinking": "", "signature": "signed"},
        {"type": "text", "text": "Two."},
    ]
    assert [(block["tool_use_id"], block.get("is_error")) for block in user["content"]] == [
        ("toolu_0", None),
        ("toolu_1", True),
    ]


def test_a_bare_error_says_nothing(server):
    server.script = in_turn(call("nope"), Say("Oh."))
    transcript(server, looped(retry_hints=False))
    assert results_sent(server.bodies[1]) == ["Error"]


def test_the_cap_on_steps(server):
    server.script = lambda _: RIGHT
    assert (transcript(server, looped(max_steps=3)).end, len(server.bodies)) == ("capped", 3)


def test_a_server_that_dies_mid_loop_makes_the_run_incomplete_and_blames_no_model(server):
    server.script = in_turn(call("nope"), Raw(401, {}))
    run = run_on(server, looped(), variants=["good"])
    assert (run.is_complete, run.trials[0].transcript.recovered) == (False, None)


def test_declared_results_are_chosen_by_arguments_and_in_sequence(server):
    results = [
        {"when": {"value": 1}, "result": "one"},
        {"sequence": [{"error": "Busy.", "code": "busy"}, {"result": None}]},
    ]
    server.script = in_turn(call("convert", value=1, unit="celsius"), RIGHT, RIGHT, RIGHT, Say("Done."))
    contents = [step.results[0].content for step in transcript(server, looped({"results": results})).steps[:4]]
    assert [contents[0], json.loads(contents[1])["code"], *contents[2:]] == ["one", "busy", "null", "null"]


def test_a_risky_tool_waits_for_approval(server, executions):
    experiment = looped(RUNTIME | {"risk": "high"})
    assert (transcript(server, experiment).end, executions) == ("waiting", [])
    assert transcript(server, experiment, approve_risky=True).end == "answered"


@pytest.mark.parametrize(
    ("decision", "sent"),
    [(Decision(False), "declined"), (Decision(True), "32.0"), (Decision(True, "By hand"), "By hand")],
)
def test_stepping_by_hand_then_following_up(server, decision, sent):
    experiment = looped(RUNTIME | {"risk": "high"}, enabled=False)
    endpoint, loop = endpoint_on(server), experiment.loop
    side = send(experiment, experiment.cases[0], "good", ModelChoice.of(endpoint), endpoint, Progress())
    side = side.carried_on(loop, Conversation.run_to_end, endpoint, Progress())
    assert side.conversation(loop).state == "waiting"
    side = side.moved(loop, lambda conversation: conversation.decide(0, decision))
    for move in (Conversation.run_to_end, lambda conversation, ask: conversation.ask(ask, "And again?")):
        side = Side.model_validate_json(side.model_dump_json()).carried_on(loop, move, endpoint, Progress())
    assert sent in results_sent(server.bodies[1])[0]
    assert [message["role"] for message in server.bodies[2]["messages"]] == [
        "user",
        "assistant",
        "tool",
        "assistant",
        "user",
    ]
    assert server.bodies[2]["tools"] == server.bodies[0]["tools"]


def run(executor, given, **runtime):
    return execute(ToolRuntime(executor=executor, **runtime), given)


def test_executors():
    assert run("convert_temperature", {"value": 32, "unit": "celsius"})["value"] == 89.6
    assert run("convert_temperature", {"value": "-40", "unit": "°F"}) == {"value": -40, "unit": "celsius"}
    assert run("describe_table", {"data": '[{"a": 1}, {"b": 2}]'}) == {"rows": 2, "columns": ["a", "b"]}
    files = {"/a.txt": "one\ntwo\nthree"}
    assert (
        run("read_file", {"p": "/a.txt", "start_line": 2}, files=files, arguments={"path": "p"})["content"]
        == "two\nthree"
    )


def test_log_pages_add_up():
    query, seen, cursor = {"start": "2026-03-02", "end": "2026-03-04", "level": "error", "limit": 4}, [], None
    for _ in range(2):
        page = run("search_logs", query | {"cursor": cursor})
        seen, cursor = seen + page["entries"], page["next_cursor"]
    assert (len({entry["time"] for entry in seen}), cursor) == (6, None)


def test_read_file_never_reads_the_disk(tmp_path):
    (tmp_path / "real.txt").write_text("secret")
    for path in (str(tmp_path / "real.txt"), "real.txt"):
        with pytest.raises(ToolError):
            run("read_file", {"path": path})


@pytest.mark.parametrize("order", [1, -1])
def test_an_approval_and_a_typed_result_add_up_in_either_order(server, order):
    experiment, endpoint = looped({"risk": "high"}, enabled=False), endpoint_on(server)
    conversation = send(
        experiment, experiment.cases[0], "good", ModelChoice.of(endpoint), endpoint, Progress()
    ).conversation(experiment.loop)
    for decision in [Decision(True), Decision(None, "Typed")][::order]:
        conversation.decide(0, decision)
    assert (conversation.state, conversation.steps[0].results[0].content) == ("results", "Typed")
