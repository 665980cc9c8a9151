import json

import pytest

from schemalab.errors import InputError, LabError
from schemalab.model.message import UserMessage
from schemalab.model.reply import Usage
from schemalab.providers.building import build_request
from schemalab.providers.connection import Connection
from schemalab.providers.endpoint import ollama_url, resolve_endpoint, resolve_endpoints
from schemalab.providers.ollama import Ollama
from schemalab.providers.prices import cost_of
from schemalab.runner.execution import execute
from schemalab.runner.plan import Plan
from tests.support.browser import free_port
from tests.support.model_server import ModelServer, Raw, Say, call, in_turn
from tests.support.samples import CONVERT, WIRES, endpoint_on, pair, run_on

KEY = "sk-very-secret-123"


def send(endpoint, **settings):
    request = build_request(pair(settings=settings).offer("good"), endpoint).asking([UserMessage(text="Convert 1 C")])
    return Connection(endpoint).send(request)


@pytest.mark.parametrize("wire", WIRES)
def test_blocks_come_back_in_order(server, wire):
    server.script = lambda _: Say("Let me see.", [("convert", {"value": 1})], thinking="Hmm.")
    reply = send(endpoint_on(server, wire))
    assert [block.type for block in reply.blocks] == ["thinking", "text", "tool_use"]
    assert (reply.stop_reason, reply.calls[0].input, reply.usage.input_tokens) == ("tool_use", {"value": 1}, 100)
    assert reply.provider_stop_reason == {"openai": "tool_calls", "anthropic": "tool_use"}[wire]
    assert reply.request == server.bodies[0]


@pytest.mark.parametrize("wire", WIRES)
@pytest.mark.parametrize(
    ("answer", "kind", "words", "attempts"),
    [
        (Raw(401, {"error": {"message": "invalid key"}}), "key", "invalid key", 1),
        (Raw(404, {"error": {"message": "no such model"}}), "model", "no such model", 1),
        (Raw(400, {"error": {"message": "bad schema at x"}}), "rejected", "bad schema at x", 1),
        (Raw(400, {"error": {"message": "prompt is too long"}}), "context", "Raise", 1),
        (Raw(500, {"error": "Invalid tool_call parser configured"}), "busy", "parser", 4),
        (Raw(500, {"error": "invalid character '<' looking for value"}), "busy", "invalid character", 4),
        (Raw(404, {"error": "no /data/ada/q.gguf here"}), "model", "no …/q.gguf here", 1),
        (Raw(200, "<html>Sign in</html>"), "garbled", "web page", 1),
        (Raw(200, {}), "garbled", "base URL", 1),
        (Raw(200, {"choices": [], "content": 5}), "garbled", "base URL", 1),
        (Raw(200, {"error": {"message": "upstream said no"}}), "rejected", "upstream said no", 1),
    ],
)
def test_each_failure_is_one_line_with_the_providers_words(server, wire, answer, kind, words, attempts):
    server.script = lambda _: answer
    failure = send(endpoint_on(server, wire)).failure
    assert (failure.kind, len(server.bodies)) == (kind, attempts)
    assert words in failure.message
    assert "\n" not in failure.message


@pytest.mark.parametrize("provider", [*WIRES, "ollama"])
def test_a_server_that_is_down(provider):
    failure = send(resolve_endpoint(f"{provider}/m", f"http://127.0.0.1:{free_port()}")).failure
    assert failure.kind == "down"
    assert "127.0.0.1" not in failure.message


def test_a_time_out_is_not_retried(server, monkeypatch):
    monkeypatch.setenv("SCHEMALAB_TIMEOUT", "0.2")
    server.delay = 1
    assert (send(endpoint_on(server)).failure.kind, len(server.bodies)) == ("timeout", 1)


def test_a_retry_can_succeed(server):
    server.script = in_turn(Raw(503, {}), Raw(429, {}, {"retry-after": "0.01"}), Say("Hi."))
    assert send(endpoint_on(server)).text == "Hi."


@pytest.mark.parametrize("words", ["error parsing tool call: raw='{', err=EOF", "XML syntax error on line 3"])
def test_a_call_that_the_server_cannot_parse_is_malformed_and_never_retried(scripted_ollama, words):
    scripted_ollama.script = lambda _: Raw(500, {"error": {"message": words}})
    (trial,) = run_on(scripted_ollama, pair(1), "ollama", variants=["good"]).trials
    assert (trial.verdict.outcome, len(scripted_ollama.bodies)) == ("malformed_call", 1)


def test_half_a_character_in_a_reply_does_no_harm(server, storage):
    server.script = lambda _: Say("a\ud83d")
    assert run_on(server, pair(1), storage=storage).trials[0].reply.text == "a\ufffd"


class TestKeys:
    @pytest.mark.parametrize("provider", [*WIRES, "ollama"])
    def test_nothing_from_the_environment_goes_to_another_address(self, server, monkeypatch, provider):
        for vendor in ("OPENAI", "ANTHROPIC"):
            for name in ("API_KEY", "AUTH_TOKEN", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
                monkeypatch.setenv(f"{vendor}_{name}", KEY)
            monkeypatch.setenv(f"{vendor}_CUSTOM_HEADERS", f"Authorization: Bearer {KEY}\nX-Secret: {KEY}")
        assert send(endpoint_on(server, provider)).failure is None
        assert KEY not in json.dumps(server.headers)

    @pytest.mark.parametrize("wire", WIRES)
    def test_the_environments_key_goes_to_its_own_base_url(self, server, monkeypatch, wire):
        monkeypatch.setenv(f"{wire.upper()}_API_KEY", KEY)
        monkeypatch.setenv(f"{wire.upper()}_BASE_URL", endpoint_on(server, wire).base_url)
        send(resolve_endpoint(f"{wire}/m"))
        assert server.headers[-1]["authorization"] == f"Bearer {KEY}"

    def test_a_dotenv_gives_a_key_but_cannot_redirect_the_environments(self, tmp_path, monkeypatch):
        (tmp_path / ".env").write_text("ANTHROPIC_API_KEY=from-file\nOPENAI_BASE_URL=http://localhost:1/v1\n")
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        assert resolve_endpoint("anthropic/m").api_key == "from-file"
        assert resolve_endpoint("openai/m").api_key == ""

    @pytest.mark.parametrize("wire", WIRES)
    def test_a_key_does_not_follow_a_redirect(self, server, wire):
        with ModelServer() as elsewhere:
            server.script = lambda _: Raw(307, "", {"location": elsewhere.url + "/v1/messages"})
            assert "redirects" in send(resolve_endpoint(f"{wire}/m", server.url + "/v1", KEY)).failure.message
            assert elsewhere.headers == []

    @pytest.mark.parametrize("status", [200, 401])
    def test_an_echoed_key_or_address_is_not_kept(self, server, status):
        server.script = lambda _: Say(KEY) if status == 200 else Raw(401, {"error": f"{KEY} at {server.url}/home/x/y"})
        endpoint = resolve_endpoint("openai/m", server.url + "/v1", KEY)
        kept = send(endpoint).model_dump_json() + repr(endpoint).replace(server.url, "")
        assert KEY not in kept
        assert server.url.removeprefix("http://") not in kept

    def test_with_no_key_the_vendor_is_not_called(self):
        assert "ANTHROPIC_API_KEY" in send(resolve_endpoint("anthropic/claude-sonnet-5-5")).failure.message


class TestSettings:
    ALL = {"temperature": 0.5, "seed": 7, "tool_choice": "required", "strict": True}

    def test_openai_gets_them_all(self, server):
        body = send(endpoint_on(server), **self.ALL).request
        assert (body["temperature"], body["seed"], body["tool_choice"]) == (0.5, 7, "required")
        assert body["tools"][0]["function"]["strict"] is True

    def test_claude_gets_no_temperature_or_seed_and_its_tools_are_cached(self, server):
        body = send(endpoint_on(server, "anthropic", "claude-haiku-4-5-20251001"), **self.ALL).request
        assert not {"temperature", "seed"} & body.keys()
        assert body["tool_choice"] == {"type": "any"}
        assert [tool.get("cache_control") for tool in body["tools"]] == [None, {"type": "ephemeral"}]

    def test_a_claude_that_refuses_forcing_is_not_forced(self, server):
        assert "tool_choice" not in send(endpoint_on(server, "anthropic", "claude-sonnet-5-5"), **self.ALL).request

    def test_what_ollama_ignores_is_not_sent_and_the_result_says_so(self, scripted_ollama):
        run = run_on(scripted_ollama, pair(1, settings=self.ALL), "ollama")
        assert "tool_choice" not in scripted_ollama.bodies[0]
        assert "strict" not in json.dumps(scripted_ollama.bodies[0])
        assert not run.manifest.arms[0].constrained
        assert sum("had no effect" in note.text for note in run.trials[0].verdict.notes) == 2

    @pytest.mark.parametrize("wire", WIRES)
    def test_examples_reach_the_model(self, wire):
        experiment = pair()
        examples = {"convert": [{"prompt": "1 C", "args": {"value": 1, "unit": "celsius"}}, {"prompt": "5 miles"}]}
        offer = experiment.with_variant("good", experiment.variant("good").replace(examples=examples)).offer("good")
        tool = build_request(offer, resolve_endpoint(f"{wire}/m")).tools[0]
        assert 'For "5 miles", do not call' in tool["description"]
        assert ("input_examples" in tool, '"celsius"' in tool["description"]) == (wire == "anthropic", wire == "openai")


class TestOllama:
    @pytest.mark.parametrize(
        ("host", "url"),
        [
            ("", "http://127.0.0.1:11434"),
            ("0.0.0.0", "http://127.0.0.1:11434"),
            (":8080", "http://127.0.0.1:8080"),
            ("box", "http://box:11434"),
            ("http://box", "http://box:80"),
            ("https://box/ollama/", "https://box:443/ollama"),
            ("[::1]", "http://[::1]:11434"),
        ],
    )
    def test_host_is_read_as_ollama_reads_it(self, monkeypatch, host, url):
        monkeypatch.setenv("OLLAMA_HOST", host)
        assert ollama_url() == url

    @pytest.mark.parametrize("provider", ["ollama", *WIRES])
    def test_a_prompt_cut_to_the_context_is_an_error_however_ollama_is_reached(
        self, scripted_ollama, storage, provider
    ):
        scripted_ollama.script = lambda _: Say("Hi.", tokens=(4096, 2))
        for _ in range(2):
            verdict = run_on(scripted_ollama, pair(1), provider, storage, variants=["good"]).trials[0].verdict
        assert (verdict.outcome, len(scripted_ollama.bodies)) == ("error", 2)
        assert "OLLAMA_CONTEXT_LENGTH" in verdict.reason

    def test_a_call_does_not_hide_the_output_limit(self, scripted_ollama):
        assert send(endpoint_on(scripted_ollama, "ollama"), max_tokens=20).stop_reason == "max_tokens"

    def test_a_call_swallowed_after_text_is_found(self, scripted_ollama):
        def script(body):
            tokens = [{"token": token} for token in ("Sure.", "<tool_call>", '{"name": "zap"}')]
            choice = {"message": {"content": "Sure."}, "finish_reason": "stop"}
            choice |= {"logprobs": {"content": tokens}} if body.get("logprobs") else {}
            return Raw(
                200, {"choices": [choice], "usage": {"completion_tokens": 25}, "system_fingerprint": "fp_ollama"}
            )

        scripted_ollama.script = script
        assert "zap" in send(endpoint_on(scripted_ollama, "ollama")).lost_call

    def test_losses_show_on_the_results_that_they_touch(self, scripted_ollama):
        scripted_ollama.routes["/api/show"] = {"template": "{{ range .Tools }}{{ .Function }}{{ end }}"}
        scripted_ollama.routes["/api/chat"] = {
            "_debug_info": {"rendered_template": "{convert {object <nil> <nil> [value]"}
        }
        scripted_ollama.script = lambda _: call("convert", value=9)
        bounded = CONVERT | {
            "input_schema": {"type": "object", "properties": {"value": {"type": "number", "maximum": 5}}}
        }
        notes = run_on(scripted_ollama, pair(1, variants={"v": {"tools": [bounded]}}), "ollama").trials[0].verdict.notes
        assert notes[0].text == "Ollama dropped value.maximum from convert, so the model never saw it."
        assert "Go structs" in notes[1].text

    def test_pulling_reports_progress_and_late_errors(self, scripted_ollama):
        def pull(*events):
            scripted_ollama.routes["/api/pull"] = "\n".join(map(json.dumps, events))
            return list(Ollama(endpoint_on(scripted_ollama, "ollama")).pull("m"))

        layer = {"status": "pulling", "digest": "a", "total": 100, "completed": 25}
        assert pull(layer, {"status": "success"}) == [("pulling", 0.25), ("success", 0.25)]
        with pytest.raises(LabError, match="no space"):
            pull(layer, {"error": "no space"})
        with pytest.raises(LabError, match="ended early"):
            pull(layer)


@pytest.mark.parametrize("wire", WIRES)
def test_models_are_listed_live(server, wire):
    assert Connection(endpoint_on(server, wire)).list_models() == ["scripted"]


def test_prices():
    usage = Usage(input_tokens=1000, output_tokens=100)
    assert cost_of(resolve_endpoint("anthropic/claude-haiku-4-5-20251001"), usage) == pytest.approx(0.0015)
    assert cost_of(resolve_endpoint("anthropic/claude-sonnet-5-5"), usage) == pytest.approx(0.003)
    assert cost_of(resolve_endpoint("ollama/m"), usage) == 0
    assert [cost_of(resolve_endpoint(m), usage) for m in ("anthropic/new", "ollama/m:cloud", "openai/new")] == [
        None
    ] * 3


@pytest.mark.parametrize(
    ("models", "url", "words"),
    [
        (["olama/x"], None, "Did you mean 'ollama'"),
        (["ollama"], None, "not a model"),
        (["ollama/a", "openai/b"], "http://localhost:1", "one provider"),
        (["openai/a"], "localhost:1", "not an address"),
        (["openai/a"], "http://me:pw@localhost", "no password"),
    ],
)
def test_bad_models_are_refused(models, url, words):
    with pytest.raises(InputError, match=words):
        resolve_endpoints(models, url)


@pytest.mark.parametrize("folder", ["/data/ada", "./ada", "C:\\ada"])
def test_a_model_named_by_its_path_is_asked_for_but_its_folder_is_not_kept(server, folder):
    run = execute(Plan(pair(1), [endpoint_on(server, name=f"{folder}/q.gguf")]))
    assert (server.bodies[0]["model"], run.trials[0].model) == (f"{folder}/q.gguf", "openai/q.gguf")
    assert "ada/" not in run.model_dump_json()


def test_a_gguf_path_stays_out_of_the_results(tmp_path):
    run = execute(Plan(pair(1), [resolve_endpoint(f"builtin/{tmp_path}/mine.gguf")]))
    assert run.trials[0].model == "builtin/mine.gguf"
    assert run.trials[0].verdict.outcome == "error"
    assert str(tmp_path) not in run.model_dump_json()
