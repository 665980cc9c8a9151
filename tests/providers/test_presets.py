"""The vendors' profiles. Requests are only built, or go to loopback."""

import subprocess
import sys
from dataclasses import replace

import pytest

from schemalab.model.message import UserMessage
from schemalab.model.reply import Usage
from schemalab.providers.adapters import adapter_for, openai_chat, openai_responses
from schemalab.providers.building import build_request
from schemalab.providers.endpoint import resolve_endpoint
from schemalab.providers.prices import cost_of
from schemalab.providers.profiles import OPENAI, PROFILES
from schemalab.providers.support import ignored_settings
from schemalab.reports.code import python_code
from schemalab.runner.estimate import estimate
from schemalab.runner.execution import execute
from schemalab.runner.plan import Plan
from tests.providers.test_messages import WRITTEN
from tests.support.model_server import Raw, Say, call, in_turn
from tests.support.samples import CONVERT, endpoint_on, pair, run_on

PRESETS = ["openrouter", "gemini", "deepseek", "groq", "lmstudio", "vllm", "responses"]


def body_for(model, messages=(), url=None, **settings):
    endpoint = resolve_endpoint(model, url)
    return adapter_for(endpoint).body(build_request(pair(settings=settings).offer("good"), endpoint).asking(messages))


@pytest.mark.parametrize("name", PRESETS)
def test_each_gets_its_own_key_and_no_other_address_does(server, monkeypatch, name):
    server.script = lambda _: call("convert", value=0, unit="celsius")
    for each in PROFILES.values():
        monkeypatch.setenv(each.key_variable or "UNUSED", f"secret-{each.key_variable}")
    assert run_on(server, pair(1), name).is_complete
    assert "secret" not in str(server.headers)
    monkeypatch.setitem(PROFILES, name, replace(PROFILES[name], url=server.url + "/v1"))
    assert execute(Plan(pair(1), [resolve_endpoint(f"{name}/m")])).is_complete
    assert server.headers[-1]["authorization"] == f"Bearer secret-{PROFILES[name].key_variable}"


def test_a_vendor_is_known_by_its_address_too():
    assert "seed" not in body_for("openai/gemini-3-pro", url=PROFILES["gemini"].url)


def test_openais_current_models_are_asked_in_the_responses_format_and_nothing_is_stored():
    body = body_for("openai/gpt-6.2", WRITTEN, tool_choice="convert")
    assert (body["store"], body["max_output_tokens"], body.keys() & {"seed", "temperature"}) == (False, 4096, set())
    assert (body["tools"][0]["strict"], body["tool_choice"]) == (False, {"type": "function", "name": "convert"})
    assert body["input"][1:4] == [
        {"role": "assistant", "content": "Sure."},
        {"type": "function_call", "call_id": "a", "name": "convert", "arguments": '{"v": 1}'},
        {"type": "function_call_output", "call_id": "a", "output": "No unit."},
    ]
    assert "messages" in body_for("openai/gpt-4o-mini")


def test_a_gateway_that_wants_the_responses_format_says_how(server):
    server.script = lambda _: Raw(400, {"error": "Function tools are not supported. Please use /v1/responses instead."})
    assert "responses/NAME" in run_on(server, pair()).stopped


def test_a_responses_reply_that_is_cut_short_is_truncated(server):
    server.script = lambda _: Say(thinking="Hmm", finish="max_output_tokens")
    assert run_on(server, pair(1), "responses").trials[0].verdict.outcome == "truncated"


def test_reasoning_that_was_not_handed_over_is_not_referred_to():
    output = [{"type": "reasoning", "id": "rs_1"}, {"type": "function_call", "id": "fc_1", "call_id": "a", "name": "f"}]
    reply = openai_responses.read({"status": "completed", "output": output})
    assert body_for("responses/m", [reply])["input"] == [
        {"type": "function_call", "call_id": "a", "name": "f", "arguments": "{}"}
    ]


def test_signatures_go_back_and_a_written_call_is_marked_as_such():
    signed = {"id": "", "function": {"name": "f"}, "extra_content": {"google": {"thought_signature": "s"}}}
    details = [{"type": "reasoning.encrypted", "data": "d"}]
    reply = openai_chat.read({"choices": [{"message": {"tool_calls": [signed], "reasoning_details": details}}]})
    written, own = body_for("gemini/gemini-3-pro", [WRITTEN[1], reply])["messages"]
    assert (own["tool_calls"][0]["extra_content"], own["reasoning_details"]) == (signed["extra_content"], details)
    assert "skip_thought_signature_validator" in str(written["tool_calls"][0]["extra_content"])


def test_call_ids_are_distinct_over_the_whole_conversation(server):
    server.script = lambda _: call("convert", value=0, unit="celsius")
    variants = {"v": {"tools": [CONVERT], "runtime": {"convert": {"results": [{"result": "32"}]}}}}
    run_on(server, pair(1, variants=variants, loop={"enabled": True, "max_steps": 4}))
    assert len({turn["tool_call_id"] for turn in server.bodies[-1]["messages"] if turn["role"] == "tool"}) == 3


@pytest.mark.parametrize(
    ("model", "level", "fields"),
    [
        ("ollama/m", "off", {"reasoning_effort": "none"}),
        ("ollama/m", False, {"reasoning_effort": "none"}),
        ("openai/gpt-6.2", "low", {"reasoning": {"effort": "low"}}),
        ("openrouter/m", "low", {"reasoning": {"effort": "low"}}),
        ("deepseek/deepseek-v4-flash", "off", {"thinking": {"type": "disabled"}, "temperature": 0}),
        ("anthropic/claude-sonnet-5-5", "off", {"thinking": {"type": "between_tools"}}),
        ("anthropic/claude-opus-5-6", "low", {"thinking": {"type": "adaptive"}, "output_config": {"effort": "low"}}),
        ("builtin/my.gguf", "off", {"chat_template_kwargs": {"enable_thinking": False}}),
        ("anthropic/claude-opus-5-6", "off", {}),
        ("openai/gpt-4o", "low", {}),
        ("builtin", "off", {}),
    ],
)
def test_thinking_is_asked_for_in_each_servers_way_or_noted_as_ignored(model, level, fields):
    assert body_for(model, thinking=level) == body_for(model) | fields
    notes = ignored_settings(pair(settings={"thinking": level}).offer("good"), resolve_endpoint(model))
    assert len(notes) == (not fields)


@pytest.mark.parametrize(
    ("usage", "outcome"),
    [
        ({"completion_tokens": 300, "completion_tokens_details": {"reasoning_tokens": 296}}, "empty_reply"),
        ({"prompt_tokens": 10, "completion_tokens": 0, "total_tokens": 310}, "empty_reply"),
        ({"completion_tokens": 340, "completion_tokens_details": {"reasoning_tokens": 300}}, "malformed_call"),
    ],
)
def test_hidden_reasoning_is_no_swallowed_call(server, storage, usage, outcome):
    server.script = in_turn(Raw(200, {"choices": [{"message": {}, "finish_reason": "stop"}], "usage": usage}))
    assert run_on(server, pair(1), storage=storage, variants=["good"]).trials[0].verdict.outcome == outcome
    ((key,),) = storage.database.rows("SELECT key FROM replies")
    storage.replies.put(key, storage.replies.get(key).changed(lost_call="As 0.1.0 stored it."))
    assert run_on(server, pair(1), storage=storage, variants=["good"]).trials[0].verdict.outcome == outcome


def test_strict_is_believed_only_of_a_vendor_that_is_known_to_honour_it(server, monkeypatch):
    server.script = lambda _: Say("Hi.")
    strict = pair(1, settings={"strict": True})
    assert not any(run_on(server, strict, name).trials[0].reply.constrained for name in ("openai", "openrouter"))
    monkeypatch.setitem(PROFILES, "openai", replace(OPENAI, url=server.url + "/v1"))
    assert execute(Plan(strict, [resolve_endpoint("openai/gpt-4o", api_key="k")])).trials[0].reply.constrained


def test_claudes_estimate_counts_its_tokens_and_its_cache():
    model = resolve_endpoint("anthropic/claude-sonnet-5-5")
    variants = {"v": {"tools": [CONVERT | {"description": "word " * 10_000}]}}
    one, hundred = (estimate(Plan(pair(cases, variants=variants), [model]), None).cost for cases in (1, 100))
    assert one == pytest.approx(
        cost_of(model, Usage(input_tokens=14_100, cache_write_tokens=14_100, output_tokens=150)), rel=0.03
    )
    assert hundred < 15 * one


@pytest.mark.parametrize("name", ["responses", "deepseek"])
def test_the_exported_python_runs(server, monkeypatch, name):
    server.script = lambda _: Say("Hi.")
    endpoint, offer = endpoint_on(server, name), pair(settings={"thinking": "off"}).offer("good")
    monkeypatch.setenv(PROFILES[name].url_variable, endpoint.base_url)
    monkeypatch.setenv(PROFILES[name].key_variable, "k")
    messages = [UserMessage(text="Hello")]
    subprocess.run([sys.executable, "-"], input=python_code(offer, endpoint, messages, "openai").encode(), check=True)
    assert server.bodies == [adapter_for(endpoint).body(build_request(offer, endpoint).asking(messages))]
