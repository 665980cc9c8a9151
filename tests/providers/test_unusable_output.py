"""Which errors are the model's reply, and which count against nobody."""

import json

import pytest

from schemalab.model.experiment import Experiment
from schemalab.model.reply import Reply
from schemalab.runner.estimate import estimate
from schemalab.runner.plan import Plan
from tests.support.model_server import ModelServer, Raw
from tests.support.samples import endpoint_on, pair, run_on


def outcome_of(server, provider="openai", storage=None):
    return run_on(server, pair(1), provider, storage, variants=["good"]).trials[0].verdict.outcome


def refusal(message, written):
    return {"error": {"code": "tool_use_failed", "message": message, "failed_generation": written}}


@pytest.mark.parametrize("provider", ["openai", "ollama"])
@pytest.mark.parametrize(
    ("words", "outcome"),
    [
        ("failed to parse JSON", "error"),
        ("proxy: failed to parse JSON from upstream: unexpected end of JSON input", "error"),
        ("failed to parse JSON: invalid character '<' looking for beginning of value", "error"),
        ("Failed to parse XML configuration", "error"),
        ("Invalid tool_call_id", "error"),
        ("Failed to parse tool calls in the request", "error"),
        ("API key does not match the expected format", "error"),
        ('error parsing tool call: raw=\'{"note": "request body\', err=EOF', "malformed_call"),
        ("InternalServerError - Failed to parse tool call arguments as JSON", "malformed_call"),
        ("Failed to parse input at pos 12: <tool_call>", "malformed_call"),
        ("XML syntax error on line 4: element <parameter> closed by </function>", "malformed_call"),
    ],
)
def test_a_500_is_scored_and_stored_only_if_it_is_about_a_call(storage, provider, words, outcome):
    with ModelServer(lambda _: Raw(500, {"error": {"message": words}}), ollama=provider == "ollama") as server:
        assert outcome_of(server, provider, storage) == outcome
    assert len(storage.database.rows("SELECT key FROM replies")) == (outcome != "error")


def test_an_error_that_was_stored_as_a_broken_call_is_asked_again(server, storage):
    outcome_of(server, storage=storage)
    ((key,),) = storage.database.rows("SELECT key FROM replies")
    storage.replies.put(key, Reply(lost_call="Could not parse.", response='{"error": "failed to parse JSON"}'))
    assert estimate(Plan(pair(1), [endpoint_on(server)], ["good"]), storage).calls == 1
    assert outcome_of(server, storage=storage) == "pass"


@pytest.mark.parametrize("is_routed", [False, True])
@pytest.mark.parametrize(
    ("message", "written", "outcome"),
    [
        ("tool call validation failed", '{"name": "convert", "arguments": {"value": "0"}}', "invalid_args"),
        ("tool call validation failed", '<function=convert>{"value": 0}</function>', "invalid_args"),
        ("attempted to call tool 'nope'", '{"name": "nope", "arguments": {}}', "unknown_tool"),
        ("validation failed", '{"name": "convert", "arguments": {"value": 0, "unit": "celsius"}}', "malformed_call"),
        ("Tool choice is required, but model did not call a tool", "Hello.", "missing_call"),
        ("Tool choice is required, but model did not call a tool", "", "empty_reply"),
        ("Failed to call a function.", '<function=convert={"value": 0}</function>', "malformed_call"),
        ("tool call validation failed", None, "malformed_call"),
    ],
)
def test_a_refused_generation_is_graded_for_what_it_is(server, is_routed, message, written, outcome):
    error = refusal(message, written)
    routed = {"error": {"message": "Provider returned error", "metadata": {"raw": json.dumps(error)}}}
    server.script = lambda _: Raw(400, routed if is_routed else error)
    assert outcome_of(server) == outcome


@pytest.mark.parametrize(
    ("name", "outcome", "words"),
    [
        ("groq-invalid-arguments", "invalid_args", "foo is not a declared"),
        ("groq-text-for-a-call", "missing_call", "called no tool"),
        ("openrouter-error", "error", "rate-limited upstream"),
    ],
)
def test_recorded_errors(server, corpus, name, outcome, words):
    exchange = json.loads((corpus / "recordings" / f"{name}.json").read_text(encoding="utf-8"))[0]
    server.script = lambda _: Raw(exchange["status"], exchange["response"])
    tools = exchange["request"].get("tools", [])
    case = {"prompt": "p", "expect": [{"tool": tool["function"]["name"]} for tool in tools]}
    verdict = run_on(server, Experiment.parse({"variants": {"v": {"tools": tools}}, "cases": [case]})).trials[0].verdict
    assert (verdict.outcome, words in verdict.model_dump_json()) == (outcome, True)


def test_calls_that_share_an_id_get_one_each(server):
    same = {"id": "call_0", "function": {"name": "other", "arguments": "{}"}}
    server.script = lambda _: Raw(200, {"choices": [{"message": {"tool_calls": [same] * 3}}]})
    assert len({each.id for each in run_on(server, pair(1)).trials[0].reply.calls}) == 3
