"""Real Ollama and the real built-in engine. Skipped where they are missing, except in CI."""

import httpx2
import pytest

from schemalab import examples
from schemalab.errors import LabError
from schemalab.improve.drafting import Drafting
from schemalab.model.experiment import Case, Variant
from schemalab.model.message import UserMessage
from schemalab.providers.builtin import convert, process, weights
from schemalab.providers.endpoint import resolve_endpoint
from schemalab.providers.model_view import model_view
from schemalab.providers.profiles import BUILTIN
from schemalab.runner.execution import execute
from schemalab.runner.plan import Plan
from schemalab.runner.progress import Progress

TEMPERATURE = examples.example("temperature")
FIRST_CASE = TEMPERATURE.replace(cases=TEMPERATURE.cases[:1], settings={"max_tokens": 120})
BOUNDED = {
    "name": "set_fan",
    "input_schema": {"type": "object", "properties": {"speed": {"type": "integer", "maximum": 5}}},
}


@pytest.fixture(params=["builtin", "ollama", "anthropic"])
def model(request):
    if request.param == "anthropic":  # the real SDK, against Ollama's /v1/messages
        ollama = request.getfixturevalue("ollama")
        return resolve_endpoint(f"anthropic/{ollama.name}", ollama.base_url)
    return request.getfixturevalue(request.param)


def test_a_call_goes_through_the_loop_to_an_answer(model):
    run = execute(Plan(FIRST_CASE.replace(loop={"enabled": True, "max_steps": 2}), [model], ["good"]))
    trial = next(
        trial for trial in run.trials if trial.verdict.outcome == "pass" and trial.transcript.end == "answered"
    )
    first, last = trial.transcript.steps
    assert (first.reply.stop_reason, last.reply.stop_reason) == ("tool_use", "end_turn")
    assert first.results[0].content == '{"value": 89.6, "unit": "fahrenheit"}'
    assert first.reply.constrained is (model.provider is BUILTIN)


def test_a_prompt_that_overflows_the_context_is_an_error(model):
    experiment = FIRST_CASE.replace(cases=[Case(prompt="one two three " * 100_000, expect=[])])
    verdict = execute(Plan(experiment, [model], ["good"])).trials[0].verdict
    assert verdict.outcome == "error"
    assert ("own limit of 32,768" if model.provider is BUILTIN else "OLLAMA_CONTEXT_LENGTH") in verdict.reason


@pytest.mark.parametrize("engine", ["builtin", "ollama"])
def test_a_cut_call_is_truncated(request, engine):
    plan = Plan(FIRST_CASE.replace(settings={"max_tokens": 12}), [request.getfixturevalue(engine)], ["good"])
    assert execute(plan).trials[0].verdict.outcome == "truncated"


def test_a_missing_ollama_model_says_how_to_get_it(ollama):
    run = execute(Plan(FIRST_CASE, [resolve_endpoint("ollama/absent", ollama.base_url)]))
    assert "ollama pull absent" in run.trials[0].verdict.reason


@pytest.mark.parametrize(("engine", "lost"), [("ollama", [("properties", "speed", "maximum")]), ("builtin", [])])
def test_the_rendered_prompt_shows_what_is_lost(request, engine, lost):
    offer = FIRST_CASE.with_variant("good", Variant(tools=[BOUNDED])).offer("good")
    view = model_view(offer, request.getfixturevalue(engine), [UserMessage(text="Hello")])
    assert (view.tools[0].lost, view.fits, "set_fan" in view.rendered) == (lost, True, True)


def test_the_builtin_engine_answers_only_to_its_own_key(builtin):
    assert httpx2.post(process.running(builtin).server.base_url + "/chat/completions", json={}).status_code == 401


def test_the_builtin_engine_grows_its_context_unless_that_is_fixed(builtin, monkeypatch):
    plan = Plan(FIRST_CASE.replace(settings={"max_tokens": 4}), [builtin], ["good"])
    monkeypatch.setattr(process, "FIRST_CONTEXT", 256)
    monkeypatch.setenv("SCHEMALAB_CONTEXT", "256")
    process.stop_all()
    assert "SCHEMALAB_CONTEXT" in execute(plan).trials[0].verdict.reason
    monkeypatch.delenv("SCHEMALAB_CONTEXT")
    assert execute(plan).trials[0].reply.usage.input_tokens > 256
    process.stop_all()


def test_a_streamed_reply_is_the_same(model):
    plain, live = (
        execute(Plan(FIRST_CASE, [model], ["good"]), None, Progress(streams=each)).trials[0] for each in (False, True)
    )
    assert (live.verdict, live.reply.usage.output_tokens) == (plain.verdict, plain.reply.usage.output_tokens)


@pytest.mark.parametrize("streams", [False, True])
@pytest.mark.parametrize("engine", ["builtin", "ollama"])
def test_it_says_how_sure_it_was(request, engine, streams):
    cases = [Case(prompt="The recipe says 350°F but my oven is metric."), Case(prompt="Hi, how are you today?")]
    plan = Plan(FIRST_CASE.replace(cases=cases), [request.getfixturevalue(engine)], ["bad"])
    call, answer = execute(plan, None, Progress(streams=streams, with_probabilities=True)).trials
    choice, (rival, odds) = call.reply.choice_of_tool(0), call.reply.choice_of_tool(0).others[0]
    assert {rival, call.reply.calls[0].name} == {"convert_temperature", "process_data"}
    assert 0.5 < choice.probability < 0.95 < choice.probability + odds
    assert answer.reply.choices[0].probability > 0.5


@pytest.mark.parametrize("kind", ["CPU", "GPU"])
def test_only_a_machine_without_a_gpu_is_tuned(builtin, monkeypatch, kind):
    import xllamacpp

    from schemalab.providers.builtin.server import parameters

    device = {"type": xllamacpp.ggml_backend_dev_type[f"GGML_BACKEND_DEVICE_TYPE_{kind}"]}
    monkeypatch.setattr(xllamacpp, "get_device_info", lambda: [device])
    params = parameters({"path": "m", "template": "", "context": 8192, "key": "k", "tuned": True})
    assert (params.flash_attn_type == xllamacpp.CommonParams().flash_attn_type) is (kind == "GPU")


def test_a_file_that_is_no_model_is_refused(builtin, tmp_path):
    (tmp_path / "half.gguf").write_bytes(weights.default_file().open("rb").read(1000))
    run = execute(Plan(FIRST_CASE, [resolve_endpoint(f"builtin/{tmp_path}/half.gguf")]))
    assert "could not load half.gguf" in run.trials[0].verdict.reason


def test_the_builtin_model_drafts_cases(builtin):
    drafted = Drafting(TEMPERATURE, "good", builtin, ["convert_temperature"], per_tool=2, seed=0).run(Progress())
    assert drafted.cases
    assert all("model-labelled" in case.tags for case in drafted.cases)


def test_an_interrupted_conversion_leaves_nothing_broken(monkeypatch, tmp_path):
    def interrupted(source, destination, report):
        destination.write_bytes(b"half")
        raise LabError("stopped")

    monkeypatch.setenv("SCHEMALAB_MODELS", str(tmp_path))
    monkeypatch.setattr(weights, "require_engine", lambda: None)
    monkeypatch.setattr(weights, "_download", lambda report: tmp_path)
    monkeypatch.setattr(convert, "write_gguf", interrupted)
    with pytest.raises(LabError, match="stopped"):
        weights.ensure_default_model(lambda *_: None)
    assert [file.name for file in tmp_path.iterdir() if file.suffix != ".lock"] == []
