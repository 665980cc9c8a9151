import json
import re

import pytest

from tests.support.lab import Lab
from tests.support.model_server import Raw
from tests.support.samples import pair


def test_it_opens_on_recorded_replies_that_differ_and_asks_no_model(scripted_ollama):
    lab = Lab()
    assert lab.text.count("Recorded: ollama/granite4:350m") == 2
    assert "✕ Right" in lab.text
    assert "✓ Right values" in lab.text
    assert scripted_ollama.bodies == []


@pytest.mark.parametrize(
    ("name", "capabilities", "provider"),
    [("m", ["tools"], "ollama"), ("m", [], "builtin"), ("m:cloud", ["tools"], "builtin")],
)
def test_only_a_free_local_model_with_tools_is_preselected(scripted_ollama, monkeypatch, name, capabilities, provider):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-paid")
    scripted_ollama.routes["/api/tags"] = {"models": [{"name": name}]}
    scripted_ollama.routes["/api/show"] = {"capabilities": capabilities}
    assert Lab().widget("selectbox", "Model").value == provider


def test_send_always_asks_and_an_edit_makes_the_reply_out_of_date(lab, scripted_ollama):
    for _ in range(2):
        lab.press("Send").until("nothing has run")
    assert len(scripted_ollama.bodies) == 4
    assert "Out of date" not in lab.text
    assert (
        lab.type("good", lab.workspace.text("good").replace("Converts", "Turns")).text.count("Out of date: the schema")
        == 1
    )


def test_a_side_that_does_not_parse_is_kept_marked_and_not_sent(lab, scripted_ollama):
    lab.type("good", "- name: a\n  description: [oops\n").press("Send").until("nothing has run")
    arguments = json.loads(lab.go("compare").go("playground").at.get("component_instance")[1].proto.json_args)
    assert (arguments["defaultValue"], arguments["annotations"][0]["row"]) == (
        "- name: a\n  description: [oops\n",
        1,
    )
    assert len(scripted_ollama.bodies) == 1
    assert "Fix that first" in lab.go("compare").text


def test_a_failed_send_is_shown_and_takes_the_place_of_no_reply(scripted_ollama):
    scripted_ollama.script = lambda _: Raw(404, {"error": "gone"})
    text = Lab().press("Send").until("It said: 404 gone").text
    assert (text.count("ollama pull"), text.count("Recorded: ollama")) == (2, 2)


def test_a_typed_prompt_is_graded_as_soon_as_it_is_a_case(lab, scripted_ollama):
    lab.set("text_area", "Prompt", "Convert 99 C").press("Send").until("ungraded")
    assert "✓ Right" not in lab.text
    lab.press("Save as a case", 1).press("Save the case")
    assert lab.workspace.experiment.cases[-1].expect == [{"tool": "convert", "args": {"value": 99, "unit": "celsius"}}]
    assert ("wrong_tool" in lab.text, "✓ Right values" in lab.text, len(scripted_ollama.bodies)) == (True, True, 2)


def test_a_saved_case_expects_what_the_user_said_and_can_be_corrected(lab):
    lab.set("text_area", "Prompt", "Convert 99 C").set("selectbox", "Expected tool", "convert")
    lab.press("Send").until("wrong_tool").press("Save as a case", 0)
    assert lab.widget("selectbox", "Tool").value == "convert"
    assert "wrong_args" in lab.set("text_input", "Arguments", "value=98").text
    case = lab.press("Save the case").workspace.experiment.cases[-1]
    assert (case.expect, case.tags) == ([{"tool": "convert", "args": {"value": 98}}], [])


def test_each_side_can_have_its_own_model(lab, server, scripted_ollama):
    lab.at.session_state["url-anthropic"] = server.url
    lab.set("selectbox", "Model", "anthropic").set("selectbox", "Left model", "ollama/scripted:latest")
    lab.set("selectbox", "Left variant", "good").press("Send").until("nothing has run")
    assert (len(server.bodies), len(scripted_ollama.bodies), len(lab.at.get("component_instance"))) == (1, 1, 1)
    assert re.search("ollama/scripted:latest.*anthropic/scripted", lab.text)
    assert "Out of date" not in lab.text


def test_replies_and_the_model_with_its_address_survive_a_reload(lab, server, scripted_ollama):
    lab.at.session_state["url-openai"] = server.url + "/v1"
    lab.set("selectbox", "Model", "openai").set("text_area", "Prompt", "Convert 77 C").press("Send").until("ungraded")
    again = lab.reloaded()
    assert (again.text.count("openai/scripted"), "Out of date" in again.text) == (2, False)
    again.press("Run to the end", 0).until("waits for a result").press("Send").until("nothing has run")
    assert (len(server.bodies), scripted_ollama.bodies) == (4, [])


def test_a_model_that_has_gone_is_not_swapped_for_another(lab, scripted_ollama):
    scripted_ollama.routes["/api/tags"] = {"models": [{"name": "another"}]}
    assert "Choose an installed Ollama model" in lab.reloaded().press("Send").text
    assert scripted_ollama.bodies == []


def test_a_renamed_variant_keeps_its_reply(lab):
    lab.press("Send").until("nothing has run").menu("Variant", "Rename")
    assert lab.submit("text_input", "New name", "worse", "Rename").text.count("nothing has run") == 2
    assert (list(lab.workspace.experiment.variants), "Out of date" in lab.text) == (["worse", "good"], False)


def test_comments_are_dropped_only_on_request(lab):
    lab.type("bad", "- name: t  # mine").menu("Variant", "To JSON")
    assert "# mine" in lab.press("Keep it as it is").workspace.text("bad")
    assert json.loads(lab.menu("Variant", "To JSON").press("Convert and drop them").workspace.text("bad"))


def test_stop_frees_the_page_from_a_server_that_never_answers(lab, scripted_ollama):
    scripted_ollama.delay = 600
    assert lab.press("Send").run().widget("button", "Send").disabled
    assert not lab.press("Stop").widget("button", "Send").disabled


def test_a_risky_tool_with_no_result_is_approved_and_then_answered(scripted_ollama):
    lab = Lab(pair(runtime={"convert": {"risk": "high"}})).press("Send").until("nothing has run")
    lab.press("Run the call", 0).press("Approve").submit("text_area", "Result", "Typed", "Use this result")
    lab.press("Send the result").until("Done.")
    assert scripted_ollama.bodies[-1]["messages"][-1]["content"] == "Typed"


def test_the_loop_by_hand_with_approval(lab, scripted_ollama):
    lab.press("Send").until("nothing has run").press("Run the call", 1)
    assert "waits for your approval" in lab.text
    lab.press("Approve").press("Send the result").until("Done.")
    assert scripted_ollama.bodies[-1]["messages"][-1]["content"] == '{"value": 32.0, "unit": "fahrenheit"}'


def test_settings_are_sent_or_disabled_with_the_reason(lab, scripted_ollama):
    lab.open("settings-open").set("number_input", "Seed", 7).set("text_area", "System prompt", "Be brief.")
    assert (lab.widget("toggle", "strict").disabled, "Ollama ignores tool_choice" in lab.text) == (True, True)
    lab.press("Send").until("nothing has run")
    assert (scripted_ollama.bodies[0]["seed"], scripted_ollama.bodies[0]["messages"][0]["content"]) == (
        7,
        "Be brief.",
    )
    lab.set("selectbox", "Model", "anthropic")
    assert (lab.widget("number_input", "Temperature").disabled, "has no temperature" in lab.text) == (True, True)


def test_a_typed_key_does_not_follow_a_new_address_or_reach_the_database(lab, server, scripted_ollama, tmp_path):
    lab.at.session_state["url-openai"] = server.url + "/v1"
    lab.set("selectbox", "Model", "openai").set("text_input", "API key", "sk-typed-key").press("Send").until(
        "nothing has run"
    )
    assert server.headers[-1]["authorization"] == "Bearer sk-typed-key"
    lab.set("text_input", "Base URL", scripted_ollama.url + "/v1").press("Send").until("nothing has run")
    assert "sk-typed-key" not in json.dumps(scripted_ollama.headers)
    assert not any(b"sk-typed-key" in file.read_bytes() for file in (tmp_path / "home").iterdir())


def test_pulling_a_model_selects_it(scripted_ollama):
    installed, scripted_ollama.routes["/api/tags"] = scripted_ollama.routes["/api/tags"], {"models": []}
    lab = Lab().set("selectbox", "Model", "ollama")
    assert lab.widget("text_input", "Name").value == "qwen2.5:3b"
    scripted_ollama.routes |= {"/api/pull": '{"status": "success"}', "/api/tags": installed}
    lab.set("text_input", "Name", "scripted").press("Pull").until("Recorded").run()
    assert lab.widget("selectbox", "Installed").value == "scripted:latest"
