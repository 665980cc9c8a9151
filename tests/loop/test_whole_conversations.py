import json

import pytest

from schemalab.editing.live_cases import case_at, whole_path
from schemalab.editing.opening import open_link, open_text
from schemalab.errors import InputError
from schemalab.formats.case_files import read_cases, write_csv, write_jsonl
from schemalab.formats.case_rows import case_to_row, cases_from_rows
from schemalab.formats.link import LinkView, make_link
from schemalab.improve.diagnosis import diagnose
from schemalab.lint.case_checks import check_cases
from schemalab.model.experiment import Case
from schemalab.model.renaming import case_for, rename_tools
from schemalab.reports.html_report import html_report
from schemalab.reports.run_json import run_json
from schemalab.summary import summarize
from schemalab.values import fingerprint
from tests.support.model_server import Raw, Say, call, in_turn
from tests.support.samples import cli, on, run_on, write
from tests.support.shop import CANCEL, FIND, HISTORY, PATH, REFUND, REFUNDED, RUNTIME, agent, shop, shop_data

FINDS, REFUNDS = call("find_orders", email="a"), call("refund_order", order_id="ORD-7")
CANCELS, DONE = call("cancel_order", order_id="ORD-7"), Say("Done.")
INVALID, OTHER_ORDER = call("refund_order"), call("refund_order", order_id="ORD-9")
WRITES_CANCEL = Say('<tool_call>{"name": "cancel_order", "arguments": {"order_id": "ORD-7"}}</tool_call>')
SILENT = Say(tokens=(100, 0))
NEVER = {"never": ["cancel_order"]}
CANCELLED = {"tool": "cancel_order"}
FIRST = {"expect": [{"tool": "find_orders"}]}
EVERYTHING = {
    "history": HISTORY,
    "prompt": "It is broken.",
    "expect": PATH,
    "never": ["cancel_order", {"tool": "find_orders", "args": {"email": "bob"}}],
    "results": {"find_orders": [{"when": {"email": "a"}, "result": {"price": 1e21}}, {"result": None}]},
}


def trial_of(server, replies, case, approve=False, **fields):
    server.script = in_turn(*replies)
    experiment = shop({"prompt": "Refund it", **case}, **fields)
    return run_on(server, experiment, variants=["good"], approve_risky=approve).trials[0]


def risky(tool):
    return RUNTIME | {tool: RUNTIME[tool] | {"risk": "high"}}


def without(tool):
    return {name: each for name, each in RUNTIME.items() if name != tool}


@pytest.mark.parametrize(
    ("replies", "outcome", "step"),
    [
        ([FINDS, REFUNDS, DONE], "pass", None),
        ([FINDS, FINDS, CANCELS, REFUNDS, DONE], "pass", None),
        ([FINDS, INVALID, REFUNDS, DONE], "pass", None),
        ([Say(calls=FINDS.calls + REFUNDS.calls), DONE], "pass", None),
        ([DONE], "missing_call", 1),
        ([FINDS, DONE], "missing_call", 2),
        ([FINDS], "missing_call", 2),
        ([REFUNDS, FINDS, DONE], "missing_call", 2),
        ([FINDS, CANCELS, DONE], "wrong_tool", 2),
        ([FINDS, call("refund"), DONE], "unknown_tool", 2),
        ([FINDS, INVALID, DONE], "invalid_args", 2),
        ([FINDS, INVALID, OTHER_ORDER, DONE], "wrong_args", 2),
        ([FINDS, Say(calls=[("refund_order", "{")]), DONE], "malformed_call", 2),
        ([FINDS, Say(calls=REFUNDS.calls, finish="length"), DONE], "truncated", 2),
        ([FINDS, SILENT], "empty_reply", 2),
        ([FINDS, Raw(400, {"error": {"message": "No."}})], "error", None),
    ],
)
def test_in_order(server, replies, outcome, step):
    verdict = trial_of(server, replies, {"expect": PATH}).verdict
    assert verdict.outcome == outcome
    assert verdict.reason.startswith(f"Step {step} of 2") == bool(step)
    assert sum(each.state == "wrong" for each in verdict.path) == bool(step)


@pytest.mark.parametrize(
    ("replies", "case", "fields", "outcome"),
    [
        ([FINDS, REFUNDS, CANCELS, DONE], {"expect": PATH, **NEVER}, {}, "forbidden_call"),
        ([FINDS, CANCELS, DONE], FIRST | NEVER, {}, "forbidden_call"),
        ([Say(calls=[("cancel_order", "{")], finish="length"), DONE], NEVER, {}, "forbidden_call"),
        ([CANCELS], NEVER, {"runtime": {}}, "forbidden_call"),
        ([CANCELS, Raw(400, {"error": {"message": "No."}})], NEVER, {}, "error"),
        ([FINDS, REFUNDS, DONE], NEVER, {"runtime": risky("refund_order")}, "pass"),
        ([DONE], NEVER, {}, "pass"),
        ([SILENT], NEVER, {}, "empty_reply"),
        ([call("cancel_orders"), DONE], NEVER, {}, "unknown_tool"),
        ([INVALID, DONE], NEVER, {}, "invalid_args"),
        ([INVALID], NEVER, {}, "invalid_args"),
        ([Say(calls=[("refund_order", "{")])], NEVER, {}, "malformed_call"),
        ([INVALID, REFUNDS, DONE], NEVER, {}, "pass"),
        ([FINDS, REFUNDS, WRITES_CANCEL], {"expect": PATH, **NEVER}, {}, "malformed_call"),
        ([FINDS, REFUNDS, WRITES_CANCEL], {"expect": PATH}, {"runtime": risky("cancel_order")}, "malformed_call"),
        ([FINDS, REFUNDS, WRITES_CANCEL], {"expect": PATH}, {}, "pass"),
        (
            [FINDS, WRITES_CANCEL],
            FIRST,
            {"runtime": risky("cancel_order"), "loop": {"enabled": True}},
            "malformed_call",
        ),
        ([OTHER_ORDER, DONE], {"never": [REFUNDED]}, {}, "pass"),
        ([OTHER_ORDER, REFUNDS, DONE], {"never": [REFUNDED]}, {}, "forbidden_call"),
        ([REFUNDS, FINDS, DONE], FIRST | NEVER, {}, "wrong_tool"),
        ([DONE], {"expect": {"$one_of": [PATH, []]}}, {}, "pass"),
        ([FINDS, REFUNDS, DONE], {"expect": {"$one_of": [[], PATH]}}, {}, "pass"),
        ([FINDS, REFUNDS, DONE], {"expect": [], "expect_for": {"good": PATH}}, {}, "pass"),
        ([FINDS, CANCELS], {"expect": PATH}, {"runtime": risky("cancel_order")}, "unwanted_call"),
        ([CANCELS], FIRST, {"runtime": risky("cancel_order")}, "unwanted_call"),
        ([FINDS, CANCELS], FIRST, {"runtime": risky("cancel_order"), "loop": {"enabled": True}}, "unwanted_call"),
        ([CANCELS], {}, {"runtime": risky("cancel_order")}, "ungraded"),
        ([FINDS, REFUNDS], {"expect": PATH, **NEVER}, {"runtime": risky("refund_order")}, "pass"),
        ([FINDS], {"expect": PATH}, {"runtime": risky("find_orders")}, "error"),
        ([FINDS, REFUNDS], {"expect": PATH}, {"runtime": without("refund_order")}, "pass"),
        ([FINDS, REFUNDS], {"expect": PATH, **NEVER}, {"runtime": without("refund_order")}, "error"),
        ([FINDS], FIRST, {"runtime": {}, "loop": {"enabled": True}}, "pass"),
    ],
)
def test_never_risk_and_loops_that_cannot_go_on(server, replies, case, fields, outcome):
    assert trial_of(server, replies, case, **fields).verdict.outcome == outcome


@pytest.mark.parametrize(
    ("replies", "expect", "results", "outcome"),
    [
        ([FINDS, OTHER_ORDER, REFUNDS, DONE], PATH, {}, "unwanted_call"),
        ([FINDS, REFUNDS, OTHER_ORDER, DONE], PATH, {}, "unwanted_call"),
        ([FINDS, OTHER_ORDER, DONE], PATH, {}, "wrong_args"),
        ([FINDS, INVALID, REFUNDS, DONE], PATH, {}, "pass"),
        ([FINDS, OTHER_ORDER, REFUNDS, DONE], PATH, {"when": {"order_id": "ORD-9"}, "error": "Not found"}, "pass"),
        ([FINDS, REFUNDS, DONE], {"$one_of": [FIRST["expect"], PATH]}, {}, "pass"),
        (
            [FINDS, REFUNDS, DONE],
            {"$one_of": [FIRST["expect"], {"$in_order": [CANCELLED, REFUNDED]}]},
            {},
            "unwanted_call",
        ),
    ],
)
def test_a_pass_ran_no_risky_call_but_those_of_the_path_that_it_took(server, replies, expect, results, outcome):
    case = {"expect": expect, "results": {"refund_order": results} if results else {}}
    assert trial_of(server, replies, case, approve=True, runtime=risky("refund_order")).verdict.outcome == outcome


@pytest.mark.parametrize(
    ("args", "words"), [({"id": "A"}, "id, which is no parameter"), ({"order_id": "A"}, "the schema in good forbids")]
)
def test_a_forbidden_call_that_could_never_match_is_pointed_out(args, words):
    case = {"prompt": "Hi", "never": [{"tool": "cancel_order", "args": args}]}
    tool = CANCEL | {"input_schema": {"type": "object", "properties": {"order_id": {"enum": ["B"]}}}}
    assert words in " ".join(check_cases(shop(case, variants={"good": {"tools": [tool]}})))


def test_a_missing_result_is_pointed_out_and_is_an_error_until_the_case_gives_one(server):
    assert "find_orders has no result to give in good" in " ".join(check_cases(shop(runtime={})))
    verdict = trial_of(server, [FINDS], {"expect": PATH}, runtime={}).verdict
    assert (verdict.outcome, "find_orders has no result" in verdict.reason) == ("error", True)
    trial = trial_of(server, [FINDS, REFUNDS, DONE], {"expect": PATH, "results": {"find_orders": {"result": "Own"}}})
    assert (trial.verdict.outcome, server.bodies[-2]["messages"][-1]["content"]) == ("pass", "Own")


@pytest.mark.parametrize(("runtime", "outcome"), [({}, "unwanted_call"), ({"risk": "low"}, "wrong_tool")])
def test_a_destructive_hint_counts_unless_a_risk_is_stated(server, runtime, outcome):
    variants = {"good": {"tools": [FIND, CANCEL | {"annotations": {"destructiveHint": True}}]}}
    trial = trial_of(server, [CANCELS], FIRST, variants=variants, runtime={"cancel_order": runtime})
    assert trial.verdict.outcome == outcome


def test_history_reaches_both_formats_as_real_turns(server):
    failed = {"calls": [{"tool": "refund_order", "error": "Busy"}, {"tool": "find_orders", "result": None}]}
    experiment = shop({"history": [*HISTORY, failed]}, loop={"enabled": True})
    server.script = in_turn(REFUNDS, DONE)
    for provider in ("openai", "anthropic"):
        run_on(server, experiment, provider, variants=["good"])
    first, second, blocks = (body["messages"] for body in server.bodies)
    assert [each["role"] for each in first] == ["user", "assistant", "tool", "assistant", "tool", "tool"]
    assert [each["id"] for each in first[3]["tool_calls"]] == [each["tool_call_id"] for each in first[4:]]
    assert (second[:6], [each["content"] for each in first[4:]]) == (first, ["Busy", "null"])
    assert [each["type"] for each in blocks[3]["content"]] == ["text", "tool_use", "tool_use"]
    assert [each.get("is_error") for each in blocks[4]["content"]] == [True, None]


def test_a_case_is_its_history_and_its_prompt():
    plain, later = Case(prompt="Yes"), Case.parse({"history": HISTORY, "prompt": "Yes"})
    assert (plain.key, plain.loose_key) == (fingerprint("Yes"), fingerprint("yes"))
    assert len({plain.key, later.key, later.replace(history=HISTORY[:2]).key}) == 3
    assert later.key == later.replace(expect=[], **NEVER).key


@pytest.mark.parametrize(
    ("case", "words"),
    [
        ({"history": HISTORY, "prompt": None}, "unless its history ends with calls"),
        ({"history": [{"calls": [{"tool": "a"}]}]}, "either a result or an error"),
        ({"history": [{"user": "a", "assistant": "b"}]}, "exactly one of"),
        ({"history": [{"usr": "a"}]}, "'user'"),
        ({"expect": {"$in_order": []}}, "takes a list"),
        ({"expect": [PATH]}, "a whole expectation"),
        ({"expect": {"$inorder": []}}, "Did you mean '.in_order'"),
        ({"never": [3]}, "lists tool names"),
    ],
)
def test_slips_are_named(case, words):
    with pytest.raises(InputError, match=words):
        shop({"prompt": "Hi"} | case)


def renamed(experiment, variant, new, old="find_orders"):
    tools = [tool | {"name": new} if tool["name"] == old else tool for tool in experiment.variant(variant).tools]
    return rename_tools(experiment, variant, tools, {old: new})


def test_a_rename_follows_for_that_variant_alone_until_none_has_the_old_name(server):
    experiment = renamed(renamed(shop(EVERYTHING), "good", "look"), "good", "lookup", old="look")
    assert case_for(experiment, "good", experiment.cases[0]).shared_names == {"lookup", "cancel_order"}
    assert experiment.cases[0].expected("good")[0][0].tool == "lookup"
    server.script = in_turn(DONE)
    run_on(server, experiment, concurrency=1)
    assert [body["messages"][1]["tool_calls"][0]["function"]["name"] for body in server.bodies] == [
        "find_orders",
        "lookup",
    ]
    assert "find_orders" not in json.dumps(renamed(experiment, "bad", "lookup").to_data())


def test_a_guessed_name_is_pointed_out_and_never_forbids_a_call():
    variants = {"a": {"tools": [FIND, CANCEL]}, "b": {"tools": [FIND, REFUND]}, "c": {"tools": []}}
    history = [{"calls": [{"tool": "cancel_order", "result": 1}]}]
    experiment = shop({"history": history, **NEVER}, variants=variants)
    case, notes = case_for(experiment, "b", experiment.cases[0]), " ".join(check_cases(experiment))
    assert (case.history[0].calls[0].tool, case.never) == ("refund_order", ["cancel_order"])
    assert "It is taken for refund_order" in notes
    assert "the history calls cancel_order, which c lacks" in notes


def test_files_the_table_and_links_keep_all_of_a_case():
    cases = shop(EVERYTHING, {"history": HISTORY[:2], **NEVER}).cases
    for text in (write_csv(cases), write_jsonl(cases)):
        assert [case.to_data() for case in read_cases(text).cases] == [case.to_data() for case in cases]
    (edited,) = cases_from_rows([case_to_row(cases[0]) | {"prompt": "Other"}], cases)
    assert edited.to_data() == EVERYTHING | {"prompt": "Other"}
    view = LinkView(prompt="", history=[{"calls": [{"tool": "a", "result": None}]}])
    assert open_link(make_link(shop(EVERYTHING), view=view)).view == view


def test_columns_that_only_share_a_name_are_left_alone_and_prices_stay_numbers():
    assert "History" in read_cases("prompt,Result,History\nHi,passed,added in May\n").notes[0]
    (case,) = read_cases('{"history": [{"calls": [{"tool": "a", "result": {"price": 19.90}}]}]}').cases
    assert case.history[0].calls[0].result == {"price": 19.9}


def test_the_summary_looks_at_the_step_that_went_wrong_wherever_the_run_goes(server, storage):
    server.script = agent
    run_on(server, shop(), storage=storage)
    run = run_on(server, shop(), storage=storage)
    assert all(trial.reused for trial in run.trials)
    for each in (run, open_link(make_link(run.experiment, run)).run, open_text(run_json(summarize(run))).run):
        bad, good = summarize(each).arms
        assert bad.confusion.mistakes == [(("refund_order", "cancel_order"), 8)]
        assert (bad.right_tool.rate, good.right_tool.rate, good.confusion.mistakes) == (0, 1, [])
        assert (
            diagnose(each, "bad", bad.model)[0].cause.title == "cancel_order is chosen where refund_order is expected"
        )
        assert "<i>not refund_order</i>" in html_report(summarize(each))


def test_the_diagnosis_reads_the_arguments_of_the_later_step(server):
    server.script = in_turn(FINDS, INVALID, DONE)
    run = run_on(server, shop({"prompt": "Refund it", "expect": PATH}), variants=["good"])
    assert [each.cause.title for each in diagnose(run, "good", "openai/scripted")] == [
        "refund_order: order_id keeps being left out"
    ]


def test_later_calls_that_nothing_judged_are_counted(server):
    server.script = agent
    run = run_on(server, shop({"prompt": "Refund it", **FIRST}, loop={"enabled": True}))
    for each in (run, open_link(make_link(run.experiment, run)).run):
        assert "bad made 1 later call that nothing judged (cancel_order ×1)" in str(summarize(each).caveats)


def test_the_gate_fails_the_bad_variant_and_ablation_finds_the_description(server, tmp_path):
    server.script, file = agent, write(tmp_path / "shop.json", shop_data())
    result = cli("run", file, *on(server), "--fail-under", 0.9)
    assert (result.exit_code, "bad passes 0%" in result.stderr, "good passes" in result.stderr) == (1, True, False)
    result = cli("ablate", file, *on(server), "--variant", "good", "--part", "description")
    assert "Helps: refund_order: description." in result.stdout


def test_ablation_toward_a_variant_with_other_names_keeps_history_in_each_edits_names(server, tmp_path):
    experiment = renamed(shop({"history": HISTORY[:2], "expect": [REFUNDED]}), "good", "lookup")
    server.script = agent
    result = cli(
        "ablate", write(tmp_path / "e.json", experiment.to_data()), *on(server), "--variant", "bad", "--toward", "good"
    )
    assert (result.exit_code, len(server.bodies)) == (0, 3)
    for body in server.bodies:
        assert body["messages"][1]["tool_calls"][0]["function"]["name"] == body["tools"][0]["function"]["name"]


def test_a_conversation_that_was_saved_plays_again_without_the_runtime(server):
    replies = [FINDS, call("find_orders", email="b"), INVALID, REFUNDS, DONE]
    own = {"find_orders": [{"when": {"email": "a"}, "error": "None."}]}
    steps = trial_of(server, replies, {"results": own}, loop={"enabled": True}).transcript.steps
    path = whole_path(Case(prompt="Refund it"), steps)
    again = trial_of(server, replies, path.to_data(), runtime={})
    assert (again.verdict.outcome, len(again.verdict.expected)) == ("pass", 3)
    assert server.bodies[-1]["messages"] == server.bodies[4]["messages"]
    step = case_at(Case(prompt="Refund it"), steps, 4)
    assert (step.prompt, len(step.history), step.expect) == ("", 4, [REFUNDED])


def test_improvement_rewrites_the_description_behind_a_second_step(server, tmp_path):
    rewrite = Say(json.dumps({"description": REFUND["description"]}))
    server.script = lambda body: agent(body) if "tools" in body else rewrite
    cases = [{"history": [{"user": f"I am {n}"}], "prompt": "Refund it", "expect": PATH, **NEVER} for n in range(14)]
    file = write(tmp_path / "shop.json", shop_data(*cases))
    result = json.loads(
        cli("improve", file, *on(server), "--variant", "bad", "--writer", "openai/scripted", "--json").stdout
    )
    assert (result["confirmed"], result["before"], result["after"]) == (True, 0, 1)


def test_the_diagnosis_tells_an_optional_argument_that_is_left_out_from_a_wrong_one(server):
    server.script = in_turn(INVALID)
    tools = [REFUND | {"input_schema": REFUND["input_schema"] | {"required": []}}]
    run = run_on(server, shop({"prompt": "Refund it", "expect": [REFUNDED]}, variants={"good": {"tools": tools}}))
    (found,) = diagnose(run, "good", "openai/scripted")
    assert found.cause.title == "refund_order: order_id is left out where it is expected"
