"""A kind of server is one profile, and the wire format does not say which kind answers."""

import json

import pytest

from schemalab.providers.endpoint import resolve_endpoint
from schemalab.providers.profiles import PROFILES, Profile, Unsupported
from schemalab.runner.execution import execute
from schemalab.runner.plan import Plan
from tests.support.model_server import call, tools_of
from tests.support.samples import CONVERT, WIRES, cli, endpoint_on, pair, pair_data, run_on, write

DOTTED = {"v": {"tools": [CONVERT | {"name": "bank.pay"}]}}


def test_a_made_up_provider_needs_only_a_profile(server, monkeypatch, tmp_path):
    acme = Profile(
        name="acme",
        title="Acme",
        url=server.url + "/v1",
        key_variable="ACME_KEY",
        max_tokens_field="most_tokens",
        unsupported=(Unsupported("seed", "Acme has no seed."),),
    )
    monkeypatch.setitem(PROFILES, acme.name, acme)
    arguments = ["run", write(tmp_path / "e.json", pair_data(settings={"seed": 3})), "--model", "acme/large"]
    assert "set ACME_KEY" in cli(*arguments).stderr
    monkeypatch.setenv("ACME_KEY", "acme-secret")
    output = cli(*arguments).stdout
    assert output.startswith("good passes 10 of 10 and bad 2")
    assert "Acme has no seed." in output
    assert server.bodies[0].keys() == {"model", "messages", "tools", "temperature", "most_tokens"}
    assert server.headers[-1]["authorization"] == "Bearer acme-secret"


@pytest.mark.parametrize("wire", WIRES)
def test_a_vendors_rule_does_not_block_another_server(server, wire):
    server.script = lambda _: call("bank.pay", value=0, unit="celsius")
    assert run_on(server, pair(1, variants=DOTTED), wire).is_complete


@pytest.mark.parametrize(
    ("model", "url"), [("openai/m", None), ("anthropic/m", None), ("anthropic/claude-x", "http://127.0.0.1:1")]
)
def test_it_does_block_the_vendor_and_a_gateway_to_it(model, url):
    run = execute(Plan(pair(1, variants=DOTTED), [resolve_endpoint(model, url)]))
    assert run.trials[0].verdict.reason.startswith('Nothing was sent: The name "bank.pay"')


@pytest.mark.parametrize("provider", ["ollama", *WIRES])
def test_ollama_is_ollama_whatever_format_reaches_it(scripted_ollama, provider):
    example = {"value": 1, "unit": "celsius"}
    variants = {"v": {"tools": [CONVERT | {"input_examples": [example]}]}}
    experiment = pair(1, variants=variants, settings={"temperature": 0.5, "strict": True})
    run = execute(Plan(experiment, [endpoint_on(scripted_ollama, provider, "claude-copy")]))
    (body,), (arm,) = scripted_ollama.bodies, run.manifest.arms
    assert (body["temperature"], arm.profile, arm.constrained, run.trials[0].reply.cost) == (0.5, "ollama", False, 0)
    assert not tools_of(body)["convert"].keys() & {"strict", "input_examples", "cache_control"}
    assert json.dumps(example) in tools_of(body)["convert"]["description"]
    assert [note.code for note in arm.notes] == ["setting_ignored"]
