"""Limits, faults and refused settings, through the real SDKs."""

import threading
import time
from email.utils import formatdate

import pytest

from schemalab.providers import ollama, pace
from schemalab.providers.rate_limits import retry_after
from schemalab.runner.estimate import estimate
from schemalab.runner.execution import execute
from schemalab.runner.job import Job
from schemalab.runner.plan import Plan
from schemalab.runner.progress import Progress
from schemalab.summary import summarize
from tests.support.model_server import STREAM_HEAD, Drip, Raw, Say, in_turn, tools_of
from tests.support.samples import CONVERT, better_when_described, endpoint_on, pair, run_on

LONG = {"v": {"tools": [CONVERT | {"description": "Converts a temperature. " * 1500}]}}


def error(status, message, **fields):
    return Raw(status, {"error": {"message": message, **fields}})


def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class TestLimits:
    @pytest.mark.parametrize("refusal", [Raw(429, {}), Raw(529, "<h1>Overloaded</h1>"), error(200, "Slow", code=429)])
    def test_many_refusals_lose_no_trial(self, server, monkeypatch, refusal):
        monkeypatch.setattr(pace, "PATIENCE", 30)
        server.script = lambda body: refusal if 3 < len(server.bodies) < 40 else better_when_described(body)
        assert run_on(server, pair()).is_complete

    def test_all_calls_wait_together_it_shows_and_stop_ends_it(self, server):
        server.script = lambda _: Raw(429, {}, {"retry-after": "200"})
        first = Job(lambda progress: run_on(server, pair(), progress=progress, concurrency=1))
        until(lambda: "waiting for the rate limit" in first.progress.text)
        second = Job(lambda progress: run_on(server, pair(), progress=progress))
        until(lambda: "waiting for the rate limit" in second.progress.text)
        for job in (first, second):
            job.stop()
            until(lambda job=job: job.result)
            assert job.result.trials == []
        assert len(server.bodies) == 1

    def test_a_limit_that_never_lifts_ends_the_run(self, server):
        server.script = lambda _: error(429, "slow down")
        assert "slow down" in run_on(server, pair(100)).stopped

    @pytest.mark.parametrize(
        "answer",
        [
            error(429, "Check your plan.", code="insufficient_quota"),
            error(429, "No more.", details={"error_code": "enforced_spend_limit_reached"}),
            error(429, "Rate limit exceeded: free-models-per-day"),
            error(402, "Insufficient Balance"),
            Raw(429, {}, {"retry-after": "86400"}),
        ],
    )
    def test_an_exhausted_quota_stops_at_once(self, server, answer):
        server.script = lambda _: answer
        assert "quota" in run_on(server, pair(), concurrency=1).stopped
        assert len(server.bodies) == 1

    def test_a_rejected_tool_about_money_is_no_quota(self, server):
        server.script = in_turn(error(400, "Invalid schema for function 'set_spending_limit'"), Say("Hi."))
        assert run_on(server, pair(1), concurrency=1).stopped is None

    def test_geminis_quota_for_a_minute_is_waited_for(self, server):
        words = {"message": "You exceeded your current quota.", "details": [{"retryDelay": "0.01s"}]}
        server.script = in_turn(Raw(429, [{"error": words}]), Say("Hi."))
        assert run_on(server, pair(1)).is_complete

    def test_each_way_to_name_a_wait(self):
        assert retry_after({"retry-after": "2", "retry-after-ms": "1500"}, "") == 1.5
        assert 28 < retry_after({"retry-after": formatdate(time.time() + 30, usegmt=True)}, "") <= 30
        assert [retry_after({}, f"Please try again in {wait}.") for wait in ("1m2.5s", "250ms")] == [62.5, 0.25]
        assert retry_after({"retry-after": "soon"}, {}) is None


class TestFaults:
    @pytest.mark.parametrize("streams", [False, True])
    @pytest.mark.parametrize("start", [b"HTTP/1.1 200 OK\r\nx: ", STREAM_HEAD])
    def test_the_time_out_is_for_the_whole_call(self, server, monkeypatch, start, streams):
        monkeypatch.setenv("SCHEMALAB_TIMEOUT", "0.3")
        server.script = lambda _: Drip([start, *[b":"] * 600], 0.05)
        (trial,) = run_on(server, pair(1), variants=["good"], progress=Progress(streams=streams)).trials
        assert (trial.reply.failure.kind, len(server.bodies)) == ("timeout", 1)

    def test_dropped_connections_are_retried(self, server):
        server.script = in_turn(Drip(), Drip([b"HTTP/1.1 200 OK\r\ncontent-length: 9\r\n\r\n{"]), Drip(), Say("Hi."))
        assert run_on(server, pair(), concurrency=1).is_complete

    def test_a_server_that_refuses_everything_alike_is_not_asked_on(self, server):
        server.script = lambda _: error(400, f"Not allowed (req_{len(server.bodies)}x)")
        assert "Not allowed" in run_on(server, pair(40), concurrency=1).stopped
        assert len(server.bodies) == 7

    def test_one_refused_variant_does_not_cost_the_other(self, server):
        vague = "Vague."
        server.script = lambda body: (
            error(400, "No") if tools_of(body)["convert"]["description"] == vague else Say("Hi.")
        )
        assert len(run_on(server, pair(40)).by_arm["good", "openai/scripted"]) == 40

    def test_the_cause_inside_a_gateways_error_is_shown(self, server):
        server.script = lambda _: error(
            400, "Provider returned error", metadata={"raw": '[{"error":{"message":"Bad enum"}}]'}
        )
        assert run_on(server, pair(1)).trials[0].verdict.reason.endswith("It said: 400 Bad enum")


class TestRefusedSettings:
    @pytest.mark.parametrize(
        ("field", "answer", "limit"),
        [
            ("seed", error(400, 'Invalid JSON payload received. Unknown name "seed": Cannot find field.'), {}),
            ("seed", Raw(422, {"detail": [{"loc": ["body", "seed"], "msg": "Extra inputs are not permitted"}]}), {}),
            ("temperature", error(400, "Unsupported value: 'temperature' does not support 0 with this model."), {}),
            ("reasoning_effort", error(400, '"scripted" does not support thinking'), {}),
            (
                "max_tokens",
                error(400, "'max_tokens' is not supported. Use 'max_completion_tokens'."),
                {"max_completion_tokens": 4096},
            ),
            (
                "max_tokens",
                error(400, "max_tokens is too large: 4096. At most 2048 for x-20250101."),
                {"max_tokens": 2048},
            ),
            ("max_tokens", error(400, "'max_tokens' is too large: 4096. The maximum context length is 4096."), {}),
        ],
    )
    def test_it_adapts_once_and_says_so_also_when_reused(self, server, storage, field, answer, limit):
        server.script = lambda body: answer if body.get(field) in (0, "low", 4096) else better_when_described(body)
        for _ in range(2):
            run = run_on(server, pair(2, settings={"thinking": "low"}), storage=storage, concurrency=1)
            assert (run.is_complete, len(server.bodies)) == (True, 5)
            assert all(trial.verdict.note_codes == ["setting_adjusted"] for trial in run.trials)
        assert limit.items() <= run.trials[0].reply.request.items()
        codes = [note.code for note in summarize(run).caveats]
        assert ("setting_adjusted" in codes, "sampled" in codes) == (True, field == "temperature")

    def test_a_parameter_called_temperature_is_no_setting(self, server):
        server.script = in_turn(error(400, "Invalid schema for function 'f': 'temperature' needs a type"), Say("Hi."))
        run_on(server, pair(1), concurrency=1)
        assert ["temperature" in body for body in server.bodies] == [True, True]

    def test_a_change_that_does_not_help_is_not_kept(self, server):
        server.script = in_turn(*[error(400, "The word seed is banned")] * 2, Say("Hi."))
        run_on(server, pair(1), concurrency=1)
        assert ["seed" in body for body in server.bodies] == [True, False, True]


class TestOllamasProbes:
    def test_one_that_is_slow_is_asked_again(self, scripted_ollama, monkeypatch):
        monkeypatch.setattr(ollama, "QUICK_SECONDS", (0.1, 20))
        tags, delays = scripted_ollama.routes["/api/tags"], [0.3]
        scripted_ollama.routes["/api/tags"] = lambda _: threading.Event().wait(delays.pop() if delays else 0) or tags
        assert run_on(scripted_ollama, pair(1), "ollama").manifest.arms[0].identity == "first"

    def test_without_an_identity_nothing_is_reused_and_that_is_said(self, scripted_ollama, storage):
        scripted_ollama.routes["/api/tags"] = Raw(500, {})
        for _ in range(2):
            run = run_on(scripted_ollama, pair(1), "ollama", storage)
        assert len(scripted_ollama.bodies) == 4
        assert "unknown_identity" in [note.code for note in summarize(run).caveats]

    def test_a_long_prompt_gets_no_verdict_while_the_context_is_unknown(self, scripted_ollama):
        scripted_ollama.routes["/api/ps"] = Raw(500, {})
        scripted_ollama.script = lambda _: Say("Hi.", tokens=(4096, 2))
        assert "may have cut" in run_on(scripted_ollama, pair(1), "ollama").trials[0].verdict.reason

    def test_they_count_against_the_budget(self, scripted_ollama):
        run_on(scripted_ollama, pair(variants=LONG), "ollama", progress=Progress(budget=4))
        assert scripted_ollama.paths.count("/api/chat") == len(scripted_ollama.bodies) == 2

    @pytest.mark.parametrize(("name", "entry"), [("big:cloud", {}), ("copy", {"remote_host": "elsewhere"})])
    def test_none_runs_on_a_cloud_model(self, scripted_ollama, name, entry):
        scripted_ollama.routes["/api/tags"] = {"models": [{"name": name, **entry}]}
        scripted_ollama.routes["/api/show"] = {"template": "{{ .Function }}"}
        choice = {"message": {"content": "Sure."}, "finish_reason": "stop"}
        reply = {"choices": [choice], "usage": {"completion_tokens": 99}, "system_fingerprint": "fp_ollama"}
        scripted_ollama.script = lambda _: Raw(200, reply)
        plan = Plan(pair(1, variants=LONG), [endpoint_on(scripted_ollama, "ollama", name)])
        estimate(plan, None)
        execute(plan)
        assert len(scripted_ollama.bodies) == 1
        assert not {"/api/chat", "/api/generate"} & set(scripted_ollama.paths)

    def test_an_overflow_is_foretold_without_a_call(self, scripted_ollama):
        plan = Plan(pair(variants=LONG), [endpoint_on(scripted_ollama, "ollama")])
        assert "has a context of 4,096, so expect errors" in str(estimate(plan, None))
        assert (scripted_ollama.bodies, "/api/chat" in scripted_ollama.paths) == ([], False)
        assert estimate(Plan(pair(), plan.endpoints), None).shortfalls == ()
