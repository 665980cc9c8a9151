"""The pages under AppTest. What needs a real browser is in test_journeys.py."""

import html
import json
import re
import time

import pytest
from streamlit.testing.v1 import AppTest

import app
from components.shared import session
from schemalab import examples, hosting
from schemalab.formats.link import make_link
from schemalab.storage import Storage, user_database
from tests.support.browser import ROOT
from tests.support.mcp_server import McpServer
from tests.support.model_server import Raw, Say, call, tools_of
from tests.support.samples import CONVERT, degrees, pair, run_on


class Lab:
    def __init__(self, experiment=None, run=None, **query):
        self.at = AppTest.from_file(ROOT / "tests/support/app_entry.py", default_timeout=60)
        self.at.query_params.update({"x": make_link(experiment, run).partition("?x=")[2]} if experiment else query)
        self.tabs = {}
        self.run()

    def run(self):
        for key, label in self.tabs.items():
            self.at.session_state[key] = label
        self.at.run()
        assert not self.at.exception
        return self

    @property
    def workspace(self):
        return self.at.session_state["workspace"]

    @property
    def text(self):
        bodies = [element.proto.body for element in self.at.get("html") if not element.proto.body.startswith("<s")]
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", " ".join(bodies))).split())

    def widget(self, kind, label, position=0):
        return [each for each in self.at.get(kind) if each.label == label][position]

    def press(self, label, position=0):
        self.widget("button", label, position).click()
        return self.run()

    def set(self, kind, label, value):
        self.widget(kind, label).set_value(value)
        return self.run()

    def go(self, page, tab=None):
        self.at.switch_page(ROOT / "pages" / f"{page}.py")
        key = f"tools-tab-{self.workspace.generation}" if page == "tools" else f"{page}-tab"
        self.tabs = {key: tab} if tab else {}
        return self.run()

    def open(self, key):
        self.tabs[key] = True
        return self.run()

    def type(self, variant, text):
        self.at.session_state[f"editor-variant-{variant}-{self.workspace.generation}"] = text
        return self.run()

    def until(self, words):
        deadline = time.monotonic() + 30
        while words not in self.text or any(button.label == "Stop" for button in self.at.button):
            assert time.monotonic() < deadline, self.text
            time.sleep(0.05)
            self.run()
        return self


@pytest.fixture(autouse=True)
def with_no_browser(monkeypatch):
    monkeypatch.setattr(hosting, "is_trusted", lambda *_: True)
    monkeypatch.setattr(session, "LONGEST_FIRST_PAINT", 0)


@pytest.fixture
def lab(scripted_ollama):
    return Lab(pair(16, runtime={"convert": {"executor": "convert_temperature", "risk": "high"}}))


@pytest.mark.parametrize("page", app.PAGES)
def test_every_page_draws_with_an_example_and_with_almost_nothing(page):
    for lab in (Lab(), Lab(pair(0, variants={"only": {"tools": []}}))):
        assert lab.go(page).text
        for tab in [tab.label for tab in lab.at.tabs] if page != "compare" else ():
            assert "fault of its own" not in lab.go(page, tab).text


class TestPlayground:
    def test_it_opens_on_recorded_replies_that_differ_and_asks_no_model(self, scripted_ollama):
        lab = Lab()
        assert lab.text.count("Recorded: ollama/granite4:350m") == 2
        assert "✕ Right" in lab.text
        assert "✓ Right values" in lab.text
        assert scripted_ollama.bodies == []

    @pytest.mark.parametrize(
        ("name", "capabilities", "provider"),
        [("m", ["tools"], "ollama"), ("m", [], "builtin"), ("m:cloud", ["tools"], "builtin")],
    )
    def test_only_a_free_local_model_with_tools_is_preselected(
        self, scripted_ollama, monkeypatch, name, capabilities, provider
    ):
        monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-paid")
        scripted_ollama.routes["/api/tags"] = {"models": [{"name": name}]}
        scripted_ollama.routes["/api/show"] = {"capabilities": capabilities}
        assert Lab().widget("selectbox", "Model").value == provider

    def test_send_always_asks_and_an_edit_makes_the_reply_out_of_date(self, lab, scripted_ollama):
        for _ in range(2):
            lab.press("Send").until("nothing has run")
        assert len(scripted_ollama.bodies) == 4
        assert "Out of date" not in lab.text
        assert (
            lab.type("good", lab.workspace.text("good").replace("Converts", "Turns")).text.count(
                "Out of date: the schema"
            )
            == 1
        )

    def test_a_side_that_does_not_parse_is_kept_marked_and_not_sent(self, lab, scripted_ollama):
        lab.type("good", "- name: a\n  description: [oops\n").press("Send").until("nothing has run")
        arguments = json.loads(lab.go("compare").go("playground").at.get("component_instance")[1].proto.json_args)
        assert (arguments["defaultValue"], arguments["annotations"][0]["row"]) == (
            "- name: a\n  description: [oops\n",
            1,
        )
        assert len(scripted_ollama.bodies) == 1
        assert "Fix that first" in lab.go("compare").text

    def test_a_failure_is_shown_on_both_sides(self, lab, scripted_ollama):
        scripted_ollama.script = lambda _: Raw(404, {"error": "gone"})
        assert lab.press("Send").until("It said: 404 gone").text.count("ollama pull") == 2

    def test_a_typed_prompt_is_ungraded_until_it_is_a_case(self, lab):
        lab.set("text_area", "Prompt", "Convert 99 C").press("Send").until("ungraded")
        assert "✓ Right" not in lab.text
        lab.press("Save as a case", 1)
        assert lab.workspace.experiment.cases[-1].expect == [
            {"tool": "convert", "args": {"value": 99, "unit": "celsius"}}
        ]
        assert "wrong_tool" in lab.press("Send").until("✓ Right values").text

    def test_the_loop_by_hand_with_approval(self, lab, scripted_ollama):
        lab.press("Send").until("nothing has run").press("Run the call", 1)
        assert "waits for your approval" in lab.text
        lab.press("Approve").press("Send the result").until("Done.")
        assert scripted_ollama.bodies[-1]["messages"][-1]["content"] == '{"value": 32.0, "unit": "fahrenheit"}'

    def test_settings_are_sent_or_disabled_with_the_reason(self, lab, scripted_ollama):
        lab.open("settings-open").set("number_input", "Seed", 7).set("text_area", "System prompt", "Be brief.")
        assert (lab.widget("toggle", "strict").disabled, "Ollama ignores tool_choice" in lab.text) == (True, True)
        lab.press("Send").until("nothing has run")
        assert (scripted_ollama.bodies[0]["seed"], scripted_ollama.bodies[0]["messages"][0]["content"]) == (
            7,
            "Be brief.",
        )
        lab.set("selectbox", "Model", "anthropic")
        assert (lab.widget("number_input", "Temperature").disabled, "has no temperature" in lab.text) == (True, True)

    def test_a_typed_key_does_not_follow_a_new_address_or_reach_the_database(
        self, lab, server, scripted_ollama, tmp_path
    ):
        lab.at.session_state["openai_url"] = server.url + "/v1"
        lab.set("selectbox", "Model", "openai").set("text_input", "API key", "sk-typed-key").press("Send").until(
            "nothing has run"
        )
        assert server.headers[-1]["authorization"] == "Bearer sk-typed-key"
        lab.set("text_input", "Base URL", scripted_ollama.url + "/v1").press("Send").until("nothing has run")
        assert "sk-typed-key" not in json.dumps(scripted_ollama.headers)
        assert not any(b"sk-typed-key" in file.read_bytes() for file in (tmp_path / "home").iterdir())

    def test_pulling_a_model_selects_it(self, scripted_ollama):
        installed, scripted_ollama.routes["/api/tags"] = scripted_ollama.routes["/api/tags"], {"models": []}
        lab = Lab().set("selectbox", "Model", "ollama")
        assert lab.widget("text_input", "Name").value == "qwen2.5:3b"
        scripted_ollama.routes |= {"/api/pull": '{"status": "success"}', "/api/tags": installed}
        lab.set("text_input", "Name", "scripted").press("Pull").until("Recorded").run()
        assert lab.widget("selectbox", "Installed").value == "scripted:latest"


class TestCompare:
    def test_a_run_goes_on_across_pages_with_the_experiment_as_it_was(self, lab, scripted_ollama):
        scripted_ollama.delay = 0.05
        assert "32 model calls, free" in lab.go("compare").text
        lab.press("Run").go("playground").type("good", "- name: changed")
        lab.go("compare").until("good passes 16 of 16 and bad 2: 14 fixed, 0 broken")
        assert "Out of date: the schema" in lab.text
        assert not any("changed" in tools_of(body) for body in scripted_ollama.bodies)

    def test_stop(self, lab, scripted_ollama):
        scripted_ollama.delay = 0.3
        lab.go("compare").press("Run").press("Stop").until("trials did not run")
        assert len(scripted_ollama.bodies) < 32

    def test_the_grid_filters_and_opens_the_playground(self, lab):
        lab.go("compare").press("Run").until("14 fixed").set("button_group", "Show", "Fixed")
        assert len(lab.at.dataframe[0].value) == 14
        assert "Recorded earlier" in lab.press("Open in the Playground").text
        assert lab.widget("text_area", "Prompt").value == "Convert 2 C"

    def test_fifty_tools_stay_readable(self, server):
        tools = [CONVERT | {"name": f"tool_{n}"} for n in range(50)]
        cases = [{"prompt": f"Case {n}", "expect": [{"tool": f"tool_{n}"}]} for n in range(50)]
        server.script = lambda body: call(f"tool_{degrees(body) // 2 * 2}")
        experiment = pair(0, variants={"v": {"tools": tools}}).replace(cases=cases)
        lab = Lab(experiment, run_on(server, experiment))
        lab.at.session_state["results"] = "Confusion"
        lab.at.switch_page(ROOT / "pages/compare.py")
        first_view = next(
            e.proto.body for e in lab.run().at.get("html") if "sl-heat-map" in e.proto.body[:40]
        ).partition("<details")[0]
        assert first_view.count("<tr>") == 1 + 12
        assert "From a link, not run here" in lab.text


class TestTools:
    def test_pasted_python_is_imported_and_linted(self, lab):
        lab.go("tools", "Import").set(
            "text_area", "Tools", "tool = {'name': 'file op', 'parameters': {'type': 'object'}}"
        )
        lab.press("Start a new experiment").go("tools")
        assert "invalid-name" in lab.text
        assert len(Storage(user_database()).drafts.entries()) == 2

    def test_a_tool_that_does_not_parse_is_neither_sent_nor_written_over(self, lab, scripted_ollama):
        lab.go("tools").at.session_state[f"editor-tool-bad-0-{lab.workspace.generation}"] = "name: [oops"
        lab.run().go("playground").press("Send").until("nothing has run")
        assert json.loads(lab.at.get("component_instance")[0].proto.json_args)["readOnly"] is True
        assert len(scripted_ollama.bodies) == 1
        assert lab.press("Discard that edit").workspace.is_parsed("bad")

    def test_rules_apply_as_they_are_typed(self, lab):
        lab.go("tools").open("runtime-open").set("text_area", "Rules and results", "rules: [{check: value > 0}]")
        assert "Not applied" in lab.set("text_area", "Examples", "- {promt: x}").text
        runtime = lab.set("text_input", "Namespace", "units").workspace.experiment.offer("bad").runtime_of("convert")
        assert (runtime.rules[0].check, runtime.namespace, runtime.risk) == ("value > 0", "units", "high")

    def test_hiding_tools_by_search(self, lab):
        lab.go("tools").set("text_input", "Search", "else").press("Hide these")
        assert lab.workspace.experiment.offer("bad").hidden == ["other"]

    def test_after_an_mcp_refresh_the_next_run_uses_the_new_schema_and_no_old_reply(self, lab, scripted_ollama):
        lab.go("compare").press("Run").until("14 fixed")
        live = {"name": "convert", "description": "Live.", "inputSchema": CONVERT["input_schema"]}
        with McpServer([live]) as mcp:
            lab.go("tools", "Import").set("button_group", "From", "MCP server").set("text_input", "URL", mcp.url)
            assert "1 breaking change" in lab.press("Refresh this variant from it").text
        assert len(lab.workspace.experiment.variant("bad").registered) == 2
        lab.press("Accept the changes").go("compare").press("Run").until("0 fixed, 0 broken")
        assert [tools_of(body)["convert"]["description"] for body in scripted_ollama.bodies[32:]] == ["Live."] * 16

    def test_what_ollama_drops_can_be_restated_as_a_new_variant(self, scripted_ollama):
        bounded = {
            "name": "t",
            "input_schema": {"type": "object", "properties": {"n": {"type": "integer", "maximum": 5}}},
        }
        lab = Lab(pair(0, variants={"v": {"tools": [bounded]}})).go("tools", "What the model sees")
        lab.press("Restate them in a new variant")
        assert "5" in lab.workspace.experiment.variant("v restated").registered[0].parameters["n"]["description"]


class TestImprove:
    def test_diagnose_ablate_improve_and_accept(self, lab):
        lab.go("compare").press("Run").until("14 fixed")
        assert "other is chosen where convert is expected (14 cases)" in lab.go("improve").text
        lab.go("improve", "Ablate").press("Ablate").until("Hurts: convert: description.")
        lab.go("improve", "Improve").press("Improve").until("Confirmed improvement").press("Accept as a new variant")
        assert list(lab.workspace.experiment.variants) == ["bad", "good", "bad improved"]

    def test_drafts_count_only_once_accepted(self, lab, scripted_ollama):
        numbers = iter(range(100, 200))
        scripted_ollama.script = lambda body: call(*tools_of(body)) if tools_of(body) else Say(f"Do {next(numbers)}")
        lab.go("cases").press("Draft").until("5 drafts, model-labelled")
        assert len(lab.workspace.experiment.cases) == 16
        assert len(lab.press("Accept 5 cases").workspace.experiment.cases) == 21


class TestKeeping:
    def test_a_link_never_overwrites_work(self, lab, scripted_ollama):
        lab.type("good", "- name: mine")
        lab.at.query_params["example"] = "names"
        assert lab.run().workspace.experiment.title == examples.example("names").title
        assert lab.go("history", "Drafts").press("Open this draft").workspace.text("good") == "- name: mine"
        assert scripted_ollama.bodies == []

    def test_a_reload_keeps_the_model_and_the_run_form(self, lab, scripted_ollama):
        scripted_ollama.routes["/api/tags"]["models"].append({"name": "second"})
        lab.press("Look again").set("selectbox", "Installed", "second")
        lab.go("compare").set("number_input", "Repeats", 2).press("Run").until("14 fixed")
        reloaded = Lab(w=lab.workspace.id).go("compare")
        assert reloaded.widget("multiselect", "Models").value == ["ollama/second"]
        assert "0 model calls (64 of 64" in reloaded.text

    def test_a_damaged_link_says_so_and_the_app_still_opens(self):
        assert "cut off or damaged" in (text := Lab(x="1.eNrNW").text)
        assert "Recorded" in text

    def test_history_restores_compares_and_deletes(self, lab):
        lab.go("compare").press("Run").until("14 fixed")
        lab.go("playground").type("bad", lab.workspace.text("good")).go("compare").press("Run").until(
            "0 fixed, 0 broken"
        )
        assert "14 fixed, 0 broken" in lab.go("history").set("selectbox", "The other run", 0).text
        lab.press("Delete this run for good").press("Restore its schemas")
        assert "Vague." in lab.workspace.text("bad")
        assert len(Storage(user_database()).history.entries()) == 1

    def test_a_damaged_database_is_reported_and_left_alone(self):
        user_database().parent.mkdir()
        user_database().write_bytes(b"damaged" * 100)
        assert "is damaged" in Lab().text
        assert user_database().read_bytes() == b"damaged" * 100

    def test_a_recording_is_presented_with_no_model(self):
        lab = Lab().go("present")
        before = lab.workspace.view["prompt"]
        assert lab.press("Next").text.count("Recorded: builtin") == 2
        assert lab.workspace.view["prompt"] != before


class TestHosted:
    @pytest.fixture(autouse=True)
    def hosted(self, monkeypatch, server, tmp_path):
        monkeypatch.setenv("SCHEMALAB_HOSTED", "1")
        for vendor in ("OPENAI", "ANTHROPIC"):
            monkeypatch.setenv(f"{vendor}_API_KEY", "sk-operator")
            monkeypatch.setenv(f"{vendor}_BASE_URL", server.url)

    def test_a_visitor_can_name_no_address_or_file_and_never_gets_the_operators_key(self, lab, server):
        for provider in ("builtin", "ollama", "anthropic", "openai"):
            lab.set("selectbox", "Model", provider)
            assert {field.label for field in lab.at.text_input} <= {"API key"}
        assert "Enter an API key" in lab.press("Send").text
        assert lab.go("tools", "Import").widget("button_group", "From").options == ["Paste", "Upload"]
        assert (server.headers, user_database().exists()) == ([], False)

    def test_runs_are_capped(self, lab, scripted_ollama):
        assert "allows 200 a run" in lab.go("compare").set("number_input", "Repeats", 7).press("Run").text
        lab.set("number_input", "Repeats", 1).press("Run").until("14 fixed")
        assert [body["max_tokens"] for body in scripted_ollama.bodies] == [hosting.VISITOR_MAX_TOKENS] * 32
        assert "Out of date" not in lab.text
