from dataclasses import replace

import pytest

from schemalab import hosting
from schemalab.providers.endpoint import ModelChoice
from schemalab.providers.profiles import PROFILES
from schemalab.storage import user_database
from tests.support.lab import Lab
from tests.support.samples import pair


@pytest.fixture(autouse=True)
def hosted(monkeypatch, server, tmp_path):
    monkeypatch.setenv("SCHEMALAB_HOSTED", "1")
    for vendor in ("OPENAI", "ANTHROPIC"):
        monkeypatch.setenv(f"{vendor}_API_KEY", "sk-operator")
        monkeypatch.setenv(f"{vendor}_BASE_URL", server.url)


def test_a_visitor_can_name_no_address_or_file_and_never_gets_the_operators_key(lab, server):
    for provider in ("builtin", "ollama", "anthropic", "openai"):
        lab.set("selectbox", "Model", provider)
        assert {field.label for field in lab.at.text_input} <= {"API key", "Title"}
    assert "Enter an API key" in lab.press("Send").text
    assert lab.press("Bring your tools").widget("button_group", "From").options == ["Paste", "Upload"]
    assert (server.headers, user_database().exists()) == ([], False)


def test_runs_are_capped(lab, scripted_ollama):
    assert "allows 200 a run" in lab.go("compare").set("number_input", "Repeats", 7).press("Run").text
    lab.set("number_input", "Repeats", 1).press("Run").until("14 fixed")
    assert [body["max_tokens"] for body in scripted_ollama.bodies] == [hosting.VISITOR_MAX_TOKENS] * 32
    assert "Out of date" not in lab.text


def test_a_visitor_cannot_reach_the_operators_own_servers(scripted_ollama, server, monkeypatch):
    monkeypatch.setitem(PROFILES, "vllm", replace(PROFILES["vllm"], url=server.url + "/v1"))
    lab = Lab(pair())
    assert not {"vLLM", "LM Studio"} & set(lab.widget("selectbox", "Model").options)
    lab.workspace.selection.run_form.models = [ModelChoice(provider="vllm", name="m")]
    assert "cannot reach vLLM" in lab.go("compare").press("Run").text
    assert server.headers == []
