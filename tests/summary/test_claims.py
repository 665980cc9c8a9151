"""A summary says what happened, and no more."""

import json

import pytest

from schemalab.improve.ablation import AblationPlan
from schemalab.improve.evaluator import Evaluator
from schemalab.reports.html_report import html_report
from schemalab.reports.markdown import markdown_summary
from schemalab.reports.run_json import run_json
from schemalab.runner.estimate import estimate
from schemalab.runner.execution import execute
from schemalab.runner.plan import Plan
from schemalab.runner.progress import Progress
from schemalab.summary import summarize
from schemalab.summary.across_runs import compare_runs
from tests.support.model_server import Raw, Say, tools_of
from tests.support.samples import better_when_described, degrees, endpoint_on, pair, pair_data, run_on


def codes(summary):
    return {note.code for note in summary.caveats}


def test_an_incomplete_run_claims_no_winner(server):
    def script(body):
        is_good = tools_of(body)["convert"]["description"] != "Vague."
        return Raw(400, {}) if is_good and degrees(body) > 11 else better_when_described(body)

    server.script = script
    summary = summarize(run_on(server, pair(20)))
    (comparison,) = summary.comparisons
    assert (comparison.fixed, comparison.is_clear) == (10, False)
    assert "**Incomplete: bad and good are not compared" in markdown_summary(summary)
    for text in (markdown_summary(summary), html_report(summary), run_json(summary)):
        assert [words for words in ("p = ", "p < ", "good passes", "no clear difference") if words in text] == []
    assert json.loads(run_json(summary))["comparisons"][0]["p_adjusted"] == 1
    assert not any(each.comparison.is_complete for each in compare_runs(summary.run, run_on(server, pair(5))))


@pytest.mark.parametrize(("calls", "measured"), [(3, 0), (65, 2)])
def test_a_stopped_ablation_says_what_it_measured(server, calls, measured):
    progress = Progress()
    server.script = lambda body: (len(server.bodies) == calls and progress.stop(), better_when_described(body))[1]
    ablation = AblationPlan(Evaluator(pair(20), "good", endpoint_on(server), concurrency=1)).run(None, progress)
    assert ablation.sentence.startswith("Incomplete")
    assert f", {measured} had every trial" in ablation.sentence
    assert {(effect.status, effect.interval) for effect in ablation.effects} == {("unclear", None)}


def test_repeats_that_differ_at_temperature_0_are_reported(server):
    server.script = lambda body: Say("Hi.") if (degrees(body), body["seed"]) == (1, 0) else better_when_described(body)
    summary = summarize(run_on(server, pair(2), variants=["good"], repeats=3))
    assert codes(summary) == {"repeats_differed"}
    assert json.loads(run_json(summary))["summaries"][0]["flaky_cases"] == [1]
    assert "| Flaky cases | 1 |" in markdown_summary(summary)


@pytest.mark.parametrize(
    ("provider", "name", "temperature", "is_sampled"),
    [("openai", "m", 0, False), ("openai", "m", 0.7, True), ("anthropic", "claude-haiku-4-5", 0, True)],
)
def test_sampling_is_said(server, provider, name, temperature, is_sampled):
    plan = Plan(pair(1, settings={"temperature": temperature}), [endpoint_on(server, provider, name)])
    assert ("sampled" in codes(summarize(execute(plan)))) is is_sampled


def test_cases_with_one_prompt_each_get_a_reply_and_keep_their_tags(server, storage):
    server.script = lambda body: Say("Hi.") if body["seed"] < 2 else better_when_described(body)
    cases = [pair_data(1)["cases"][0] | {"tags": [f"copy {n}", "all"]} for n in range(4)]
    experiment = pair(settings={"temperature": 1}).replace(cases=cases)
    options = {"variants": ["good"], "repeats": 2, "concurrency": 1}
    (arm,) = summarize(run_on(server, experiment, storage=storage, **options)).arms
    assert [body["seed"] for body in server.bodies] == list(range(8))
    assert (arm.pass_rate, arm.passes.of, arm.flaky_cases) == (0.75, 1, [0])
    assert {tag: share.rate for tag, share in arm.by_tag.items()} == {
        "copy 0": 0,
        "all": 0.75,
        "copy 1": 1,
        "copy 2": 1,
        "copy 3": 1,
    }
    assert estimate(Plan(experiment, [endpoint_on(server)], **options | {"repeats": 3}), storage).calls == 4
