import json
import sqlite3
import subprocess
import sys
import threading
from dataclasses import replace

import pytest

from schemalab.errors import InputError, LabError
from schemalab.providers.profiles import OPENAI, PROFILES
from schemalab.runner.estimate import estimate
from schemalab.runner.execution import execute
from schemalab.runner.plan import Plan
from schemalab.runner.progress import Progress
from schemalab.storage import Storage, user_database
from schemalab.summary import summarize
from schemalab.summary.across_runs import compare_runs
from schemalab.summary.confusion import MALFORMED, NO_CALL, UNKNOWN
from tests.support.model_server import ModelServer, Raw, Say, call, tools_of
from tests.support.samples import (
    CONVERT,
    better_when_described,
    cli,
    degrees,
    endpoint_on,
    on,
    pair,
    pair_data,
    run_on,
    write,
)


def calls_made(server, experiment, storage, **options):
    before = len(server.bodies)
    run_on(server, experiment, storage=storage, **options)
    return len(server.bodies) - before


class TestCache:
    def test_only_what_changed_is_asked_again(self, server, storage):
        experiment = pair()
        assert calls_made(server, experiment, storage) == 20
        assert calls_made(server, experiment, storage) == 0
        edited = experiment.with_variant(
            "good", experiment.variant("good").with_tools([CONVERT | {"description": "New."}])
        )
        assert calls_made(server, edited, storage) == 10
        assert {tools_of(body)["convert"]["description"] for body in server.bodies[-10:]} == {"New."}
        assert calls_made(server, experiment.replace(system="Be brief."), storage) == 20
        assert calls_made(server, experiment, storage, repeats=2) == 20
        assert calls_made(server, experiment, storage, reuse=False) == 20

    def test_an_edited_expectation_regrades_with_no_call(self, server, storage):
        run_on(server, pair(), storage=storage)
        run = run_on(server, pair().replace(cases=[{"prompt": "Convert 1 C", "expect": []}]), storage=storage)
        assert len(server.bodies) == 20
        assert [(trial.verdict.outcome, trial.reused) for trial in run.trials] == [("unwanted_call", True)] * 2

    def test_another_server_or_other_weights_are_asked_again(self, scripted_ollama, storage):
        assert calls_made(scripted_ollama, pair(1), storage, provider="ollama") == 2
        scripted_ollama.routes["/api/tags"]["models"][0]["digest"] = "second"
        assert calls_made(scripted_ollama, pair(1), storage, provider="ollama") == 2
        with ModelServer(better_when_described, ollama=True) as other:
            assert calls_made(other, pair(1), storage, provider="ollama") == 2

    def test_claudes_repeats_are_separate_although_it_has_no_seed(self, server, storage):
        assert calls_made(server, pair(1), storage, provider="anthropic", repeats=3, concurrency=1) == 6

    def test_errors_are_never_cached(self, server, storage):
        server.script = lambda _: Raw(400, {})
        assert [calls_made(server, pair(1), storage) for _ in range(2)] == [2, 2]

    def test_the_estimate_counts_what_is_not_stored(self, server, storage):
        plan = Plan(pair(), [endpoint_on(server, "anthropic", "claude-haiku-4-5")])
        assert 0.01 < estimate(plan, storage).cost < 0.05
        execute(Plan(pair(), plan.endpoints, ["bad"]), storage)
        assert str(estimate(plan, storage)).startswith(
            "10 model calls (10 of 20 trials reuse a stored reply), about $0.01"
        )

    def test_kill_9_loses_no_finished_trial(self, server, tmp_path):
        reached, release = threading.Event(), threading.Event()

        def hang_on_the_eighth(body):
            if len(server.bodies) == 8:
                reached.set()
                release.wait(60)
            return better_when_described(body)

        server.script = hang_on_the_eighth
        arguments = ["run", str(write(tmp_path / "e.json", pair_data())), *on(server), "--concurrency", "1"]
        process = subprocess.Popen([sys.executable, "-m", "schemalab", *arguments])
        assert reached.wait(60)
        process.kill()
        process.wait()
        release.set()
        history = Storage(user_database()).history
        assert len(history.load(history.entries()[0].id).trials) == 7
        assert cli(*arguments).exit_code == 0
        assert len(server.bodies) == 8 + 13


class TestRunner:
    def test_a_toolset_stays_together_and_repeats_step_the_seed(self, scripted_ollama):
        run_on(scripted_ollama, pair(2, settings={"seed": 5}), "ollama", repeats=2)
        order = [
            (tools_of(body)["convert"]["description"][0], degrees(body), body["seed"])
            for body in scripted_ollama.bodies
        ]
        assert order == [(letter, case, seed) for letter in "VC" for case in (0, 1) for seed in (5, 6)]

    def test_calls_really_overlap(self, server):
        together = threading.Barrier(5, timeout=30)
        server.script = lambda body: (together.wait(), better_when_described(body))[1]
        assert run_on(server, pair(), concurrency=5).is_complete

    def test_stop_keeps_what_is_finished(self, server):
        progress = Progress()
        server.script = lambda body: (len(server.bodies) == 3 and progress.stop(), Say("Hi."))[1]
        summary = summarize(run_on(server, pair(), progress=progress, concurrency=1))
        assert len(summary.run.trials) == 3
        assert "17 of 20 trials did not run" in summary.incomplete

    def test_a_budget_is_never_exceeded(self, server):
        assert "budget of 7" in run_on(server, pair(), progress=Progress(budget=7), concurrency=8).stopped
        assert len(server.bodies) == 7

    @pytest.mark.parametrize(("status", "most_calls"), [(401, 1), (500, 5 * 4)])
    def test_a_bad_key_or_a_failing_server_ends_the_run_early(self, server, status, most_calls):
        server.script = lambda _: Raw(status, {})
        assert "given up early" in run_on(server, pair(100), concurrency=1).stopped
        assert len(server.bodies) == most_calls

    def test_a_tool_with_an_error_is_stopped_before_any_call(self, server):
        run = run_on(server, pair(2, variants={"v": {"tools": [CONVERT, CONVERT]}}))
        assert ([trial.verdict.outcome for trial in run.trials], server.bodies) == (["error"] * 2, [])

    def test_a_run_that_is_too_large_is_refused(self, server):
        with pytest.raises(InputError, match="limit"):
            Plan(pair(), [endpoint_on(server)], repeats=100_000)


class TestSummary:
    def test_figures(self, server):
        replies = [call("convert", value=0, unit="celsius"), call("convert", value="x"), call("other"), call("nope")]
        replies += [Say(), Say("Hi."), call("other"), Say("Hi."), call("other")]
        server.script = lambda body: replies[degrees(body)]
        data = pair_data(9)
        data["cases"][6]["expect"] = data["cases"][7]["expect"] = []
        del data["cases"][8]["expect"]
        arm = summarize(run_on(server, pair().replace(cases=data["cases"]), variants=["good"])).arms[0]
        shares = [arm.passes, arm.right_tool, arm.invalid_arguments, arm.false_calls, arm.by_tag["odd"]]
        assert [(share.count, share.of) for share in shares] == [(2, 8), (2, 6), (1, 5), (1, 2), (1, 4)]
        assert (arm.input_tokens, arm.cost) == (900, None)
        assert arm.confusion.counts == {
            ("convert", "convert"): 2,
            **{("convert", chosen): 1 for chosen in ("other", UNKNOWN, MALFORMED, NO_CALL)},
            (NO_CALL, "other"): 1,
            (NO_CALL, NO_CALL): 1,
        }

    def test_errors_count_against_nobody(self, server):
        def script(body):
            is_good = tools_of(body)["convert"]["description"] != "Vague."
            return Raw(400, {}) if is_good and degrees(body) > 6 else better_when_described(body)

        server.script = script
        summary = summarize(run_on(server, pair()))
        assert [arm.pass_rate for arm in summary.arms] == [0.2, 1]
        assert (summary.comparisons[0].cases, summary.comparisons[0].fixed) == (7, 5)
        assert summary.headline.startswith("Incomplete")

    def test_repeats_are_not_more_evidence(self, server):
        once, thrice = (summarize(run_on(server, pair(), repeats=repeats)) for repeats in (1, 3))
        assert once.comparisons[0].p_value == thrice.comparisons[0].p_value == 2 / 2**8
        assert once.arms[0].interval == thrice.arms[0].interval
        assert any("flakiness was not measured" in caveat.text for caveat in thrice.caveats)

    def test_cases_with_one_prompt_are_one_piece_of_evidence(self, server):
        summary = summarize(run_on(server, pair().replace(cases=[pair().cases[5]] * 8)))
        assert (summary.comparisons[0].fixed, summary.comparisons[0].p_value) == (1, 1)
        assert any("7 cases repeated" in caveat.text for caveat in summary.caveats)

    def test_flaky_cases(self, server):
        server.script = lambda body: (
            Say("Hi.") if (degrees(body), body["seed"]) == (1, 0) else better_when_described(body)
        )
        arm = summarize(run_on(server, pair(2, settings={"temperature": 1}), variants=["good"], repeats=4)).arms[0]
        assert (arm.pass_rate, arm.flaky_cases, arm.always_pass.rate) == (0.875, [1], 0.5)

    def test_several_comparisons_are_corrected(self, server):
        endpoints = [endpoint_on(server, name=name) for name in "ab"]
        first, _ = summarize(execute(Plan(pair(8), endpoints))).comparisons
        assert (first.p_value, first.p_adjusted, first.is_clear) == (2 / 64, 4 / 64, False)

    def test_strict_mode_and_differing_expectations_are_said(self, server, monkeypatch):
        monkeypatch.setitem(
            PROFILES, "openai", replace(OPENAI, url=server.url + "/v1", key_variable="", responses_models="")
        )
        experiment = pair(0, settings={"strict": True}).replace(
            cases=[{"prompt": "Convert 1 C", "expect": [{"tool": "convert"}], "expect_for": {"bad": []}}]
        )
        caveats = " ".join(map(str, summarize(run_on(server, experiment)).caveats))
        assert "held arguments to the schema" in caveats
        assert "1 case expected different things" in caveats

    def test_two_runs_are_compared_by_prompt(self, server):
        before = run_on(server, pair(), variants=["bad"])
        fixed = pair().with_variant("bad", pair().variant("good"))
        after = run_on(server, fixed.replace(cases=fixed.cases[:0:-1]), variants=["bad"])
        comparison = compare_runs(before, after)[0].comparison
        assert (comparison.cases, comparison.fixed, comparison.broken) == (9, 8, 0)


class TestDatabase:
    def test_history_keeps_a_run_whole(self, server, storage):
        run = run_on(server, pair(), storage=storage, keep_in_history=True)
        assert storage.history.load(run.manifest.id).model_dump() == run.model_dump()
        assert run.whole_request(run.trials[0], run.trials[0].reply) in server.bodies
        storage.history.set_deleted(run.manifest.id, True)
        assert storage.history.entries() == []
        storage.history.set_deleted(run.manifest.id, False)
        assert storage.history.load(storage.history.entries()[0].id).model_dump() == run.model_dump()

    def test_a_damaged_one_is_never_replaced(self, tmp_path):
        (tmp_path / "db").write_bytes(b"not a database" * 100)
        with pytest.raises(LabError, match="damaged"):
            Storage(tmp_path / "db")
        assert (tmp_path / "db").read_bytes() == b"not a database" * 100

    def test_a_newer_one_is_refused(self, tmp_path):
        sqlite3.connect(tmp_path / "db").execute("PRAGMA user_version = 99")
        with pytest.raises(LabError, match="Upgrade Schema Lab"):
            Storage(tmp_path / "db")


class TestCommandLine:
    @pytest.fixture
    def file(self, tmp_path):
        return write(tmp_path / "e.json", pair_data())

    def test_json_holds_the_contract(self, server, file):
        result = cli("run", file, *on(server), "--json", "--variant", "good", "--variant", "bad")
        data = json.loads(result.stdout)
        assert {"variant", "model", "prompt", "repeat", "outcome", "reason", "notes", "stop_reason"} <= data["trials"][
            0
        ].keys()
        assert [(each["variant"], each["pass_rate"]) for each in data["summaries"]] == [("bad", 0.2), ("good", 1)]
        assert [data["comparisons"][0][key] for key in ("a", "b", "difference", "p_value")] == [
            "bad",
            "good",
            0.8,
            2 / 256,
        ]
        assert "127.0.0.1" not in result.stdout
        assert 'no "no call" case' in result.stderr

    def test_the_terminal_gets_the_sentence_first(self, server, file):
        assert cli("run", file, *on(server)).stdout.startswith(
            "good passes 10 of 10 and bad 2: 8 fixed, 0 broken, p = 0.008.\n"
        )

    @pytest.mark.parametrize(
        ("options", "code"), [(["0.2"], 0), (["0.21"], 1), (["1", "--variant", "good"], 0), (["80"], 2)]
    )
    def test_fail_under(self, server, file, options, code):
        assert cli("run", file, *on(server), "--fail-under", *options).exit_code == code

    def test_errors_exit_2(self, server, file):
        server.script = lambda _: Raw(401, {"error": "\x1b[2Jnope"})
        result = cli("run", file, *on(server), "--fail-under", "0")
        assert (result.exit_code, "incomplete" in result.stderr, "\x1b" in result.output) == (2, True, False)

    def test_tools_and_temperature_replace_the_files(self, server, file, tmp_path):
        live = write(tmp_path / "live.json", {"tools": [{"name": "convert", "inputSchema": CONVERT["input_schema"]}]})
        assert (
            cli(
                "run", file, *on(server), "--tools", f"bad={live}", "--temperature", "0.3", "--fail-under", "1"
            ).exit_code
            == 0
        )
        assert {body["temperature"] for body in server.bodies} == {0.3}

    def test_a_named_key_is_sent(self, server, file, monkeypatch):
        monkeypatch.setenv("MY_KEY", "sk-named-key")
        cli("run", file, *on(server), "--api-key-env", "MY_KEY")
        assert server.headers[-1]["authorization"] == "Bearer sk-named-key"

    @pytest.mark.parametrize(
        ("options", "words"),
        [
            (["--variant", "god"], "Choose from bad and good"),
            (["--tools", "bad"], "VARIANT=FILE"),
            (["--api-key-env", "UNSET"], "not set"),
        ],
    )
    def test_bad_input_exits_2(self, server, file, options, words):
        result = cli("run", file, *on(server), *options)
        assert (result.exit_code, result.stdout, words in result.stderr) == (2, "", True)
