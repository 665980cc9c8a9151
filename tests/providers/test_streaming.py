import pytest

from schemalab.providers.adapters import openai_chat
from schemalab.runner.job import Job
from schemalab.runner.progress import Progress
from tests.providers.test_faults import until
from tests.support.model_server import Raw, Say, in_turn, streamed
from tests.support.samples import WIRES, pair, run_on

EVERY_WIRE = [*WIRES, "responses"]
START = {"choices": [{"delta": {"content": "Half"}}]}


def trial_on(server, wire="openai", streams=True):
    return run_on(server, pair(1), wire, progress=Progress(streams=streams), variants=["good"]).trials[0]


@pytest.mark.parametrize("wire", EVERY_WIRE)
@pytest.mark.parametrize(
    "said",
    [
        Say("Let me see, 好 🙂.", [("convert", {"value": 0, "unit": "celsius"}), ("other", {})], thinking="Hmm, well."),
        Say(calls=[("convert", {"value": "x"})]),
        Say(),
    ],
)
def test_it_ends_with_the_same_reply_and_verdict(server, wire, said):
    server.script = lambda _: said
    plain, live = trial_on(server, wire, streams=False), trial_on(server, wire)
    assert [body.get("stream") for body in server.bodies] == [None, True]
    varying = {"time", "seconds", "response"}
    assert live.reply.model_dump(exclude=varying) == plain.reply.model_dump(exclude=varying)
    assert live.verdict == plain.verdict


@pytest.mark.parametrize("wire", EVERY_WIRE)
def test_it_shows_while_it_comes_and_stop_hangs_up(server, wire):
    server.script, server.seconds_between_events = lambda _: Say("Once upon a time" * 2000), 0.02
    job = Job(
        lambda progress: run_on(server, pair(1), wire, progress=progress, variants=["good"]), Progress(streams=True)
    )
    until(lambda: job.progress.reply_so_far("good", f"{wire}/scripted").startswith("Once upon a time"))
    job.stop()
    until(lambda: job.result)
    assert (job.result.trials, len(server.bodies)) == ([], 1)


@pytest.mark.parametrize(
    "first",
    [
        streamed([START]),
        streamed([START, {"error": {"message": "Overloaded"}}]),
        streamed([{"choices": 5}]),
        Raw(400, {"error": {"message": "Unknown field stream_options"}}),
    ],
)
def test_half_a_stream_is_never_taken_for_the_reply(server, first):
    server.script = in_turn(first, Say("Whole."))
    assert trial_on(server).reply.text == "Whole."
    assert "stream" not in server.bodies[1]


def test_an_error_about_the_models_call_is_its_reply(server):
    server.script = lambda _: streamed([{"error": {"code": 500, "message": "Failed to parse tool call arguments"}}])
    assert (trial_on(server).verdict.outcome, len(server.bodies)) == ("malformed_call", 1)


@pytest.mark.parametrize("marks", [[{}, {}], [{"index": 0, "id": "a"}, {"index": 0, "id": "b"}], [{"id": ""}] * 2])
def test_calls_are_told_apart_without_an_index(marks):
    events = [
        {
            "choices": [
                {
                    "delta": {"tool_calls": [mark | {"function": {"name": name, "arguments": "{}"}}]},
                    "finish_reason": "stop",
                }
            ]
        }
        for mark, name in zip(marks, "xy", strict=True)
    ]
    assert [(call.name, call.input) for call in openai_chat.read(openai_chat.assemble(events)).calls] == [
        ("x", {}),
        ("y", {}),
    ]
