import json
from random import Random

import pytest

from schemalab.editing.opening import open_source
from schemalab.improve.draft_checks import judge
from schemalab.improve.drafting import Drafting
from schemalab.improve.sample_arguments import sample_arguments
from schemalab.model.dialects import read_tools
from schemalab.model.experiment import Case, Experiment
from schemalab.runner.progress import Progress
from schemalab.schema.validation import validate
from tests.support.model_server import ModelServer, Say
from tests.support.samples import CONVERT, WIRES, cli, endpoint_on, on, pair, write
from tests.support.writers import obedient_writer


def tool(name, description, **properties):
    schema = {"type": "object", "properties": properties, "required": list(properties)}
    return {"name": name, "description": description, "input_schema": schema}


def sample(entry, seed=0, **fields):
    offer = Experiment.parse({"variants": {"v": {"tools": [entry]}}, **fields}).offer("v")
    return sample_arguments(offer.tools[0], offer, Random(seed), lambda *_: "Maple")


NUMBER = {"type": "integer"}
CANCEL, REFUND, RENEW, WEATHER = read_tools(
    [
        tool("cancel_order", "Cancel an order.", order_id=NUMBER),
        tool("cancel_order_with_refund", "Cancel an order and refund it.", order_id=NUMBER),
        tool("auth.renewToken", "Renews the access token."),
        tool("get_weather", "查询城市的当前天气。", city={"type": "string"}),
    ]
).tools


@pytest.mark.parametrize(
    ("subject", "arguments", "prompt", "result"),
    [
        (REFUND, {"order_id": 41}, "Cancel order 41 and refund me.", "ticked"),
        (REFUND, {"order_id": 41}, "Cancel order 41.", "rival"),
        (REFUND, {"order_id": 41}, "Cancel order 410 and refund me.", "values"),
        (REFUND, {"order_id": 41}, "Cancel order 41.5 and refund me.", "values"),
        (REFUND, {"order_id": 41}, "Order 41 has been cancelled, with a refund.", "no_request"),
        (REFUND, {"order_id": 41}, "cancel_order_with_refund 41", "no_request"),
        (REFUND, {"order_id": 41}, "41", "no_request"),
        (REFUND, {"order_id": 41}, "How do I cancel order 41 for a refund?", "doubtful"),
        (REFUND, {"order_id": 41}, "Cancel and refund orders 41 and 42.", "doubtful"),
        (CANCEL, {"order_id": 41}, "Cancel order 41.", "ticked"),
        (CANCEL, {"order_id": 41}, "Cancel order 41 and refund me.", "rival"),
        (RENEW, {}, "What would I do?", "doubtful"),
        (WEATHER, {"city": "Lima"}, "The weather is fine in Lima.", "doubtful"),
        (RENEW, {}, "Renew my access token.", "ticked"),
        (WEATHER, {"city": "北京"}, "请查询北京的当前天气", "ticked"),
        (WEATHER, {"city": "北京"}, "请查询上海的当前天气", "values"),
    ],
)
def test_what_becomes_of_a_draft(subject, arguments, prompt, result):
    judgement = judge(prompt, subject, arguments, [other for other in (CANCEL, REFUND) if other is not subject])
    assert (judgement.fault or ("doubtful" if judgement.doubt else "ticked")) == result


@pytest.mark.parametrize(
    "node",
    [
        {"type": "integer", "exclusiveMinimum": 100, "maximum": 101},
        {"type": "integer", "maximum": -5},
        {"type": "integer", "minimum": 10, "multipleOf": 15},
        {"type": "number", "minimum": 0, "maximum": 1},
        {"type": "string", "format": "date-time"},
        {"type": "string", "format": "uuid"},
        {"type": "string", "pattern": "^[A-Z][a-z]+$"},
        {"anyOf": [{"type": "null"}, {"type": "array", "items": {"enum": ["a", "b"]}, "minItems": 2}]},
        {"type": "object", "properties": {"to": {"type": "string", "format": "email"}}, "required": ["to"]},
    ],
)
def test_sample_arguments_pass_the_schema(node):
    entry = tool("t", "", value=node)
    assert all(validate(entry["input_schema"], sample(entry, seed)) == [] for seed in range(5))


def test_sample_arguments_keep_runtime_rules_and_give_up_on_the_impossible():
    runtime = {"t": {"rules": [{"check": "low < high"}]}}
    drawn = [sample(tool("t", "", low=NUMBER, high=NUMBER), seed, runtime=runtime) for seed in range(5)]
    assert all(each["low"] < each["high"] for each in drawn)
    assert sample(tool("t", "", child={"$ref": "#"})) is None
    assert sample(tool("t", "", n=NUMBER | {"minimum": 5, "maximum": 4})) is None


def test_nearly_every_real_tool_gets_arguments(corpus):
    offers = [open_source(str(file)).experiment.offer("imported") for file in corpus.glob("catalogues/*.json")]
    drawn = [sample_arguments(each, offer, Random(0), lambda *_: "Maple") for offer in offers for each in offer.tools]
    assert drawn.count(None) <= len(drawn) // 50


def test_a_draft_expects_the_arguments_that_it_was_written_for(server):
    server.script = obedient_writer
    drafted = Drafting(pair(), "good", endpoint_on(server), ["convert"], seed=1).run(Progress())
    assert [case.tags for case in drafted.cases] == [["normal", "model-labelled"]] * 3 + [
        ["no-call", "model-labelled"]
    ] * 2
    for case in drafted.cases[:3]:
        arguments = case.expect[0]["args"]
        assert f'value {arguments["value"]}, unit "{arguments["unit"]}"' in case.prompt


@pytest.mark.parametrize("wire", WIRES)
def test_a_second_batch_is_new(server, wire):
    server.script = obedient_writer
    first = Drafting(pair(), "good", endpoint_on(server, wire), ["convert", "other"], seed=1).run(Progress())
    seen = {draft.case.loose_key for draft in first.drafts}
    second = Drafting(pair(), "good", endpoint_on(server, wire), ["convert", "other"], seen=seen, seed=1).run(
        Progress()
    )
    assert second.cases
    assert not seen & {draft.case.loose_key for draft in second.drafts}


def test_twins_are_reported_instead_of_labelled(server):
    server.script = obedient_writer
    twins = Experiment.parse({"variants": {"v": {"tools": [CONVERT, CONVERT | {"name": "convert_2"}]}}})
    drafted = Drafting(twins, "v", endpoint_on(server), ["convert"], with_no_call=False).run(Progress())
    assert (drafted.drafts, "No request set convert apart" in drafted.notes[1]) == ([], True)


def test_the_command_prints_cases_from_a_separate_writer(server, tmp_path):
    server.script = obedient_writer
    result = cli("draft", write(tmp_path / "tools.json", [CONVERT]), *on(server), "--writer", "openai/large")
    cases = [Case.parse(case) for case in json.loads(result.stdout)]
    assert (result.exit_code, cases[0].expect[0]["tool"]) == (0, "convert")
    assert {body["model"] for body in server.bodies} == {"large"}


def test_the_command_keeps_what_a_budget_paid_for(server, tmp_path):
    server.script = obedient_writer
    result = cli("draft", write(tmp_path / "tools.json", [CONVERT]), *on(server), "--budget", 1)
    assert (result.exit_code, len(json.loads(result.stdout)), "ended early" in result.stderr) == (2, 1, True)


def test_the_command_says_why_there_is_nothing(tmp_path):
    file = write(tmp_path / "tools.json", [CONVERT])
    with ModelServer(lambda _: Say("Sure, I can help with that.")) as server:
        assert "offers no tool 'covert'" in cli("draft", file, *on(server), "--tool", "covert").stderr
        result = cli("draft", file, *on(server))
    assert (result.exit_code, result.stdout, "came out as no request" in result.stderr) == (2, "", True)
