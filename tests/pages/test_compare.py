import time

from schemalab.storage import Storage, user_database
from tests.support.browser import ROOT
from tests.support.lab import Lab
from tests.support.model_server import call, tools_of
from tests.support.samples import CONVERT, degrees, pair, run_on


def test_a_run_goes_on_across_pages_with_the_experiment_as_it_was(lab, scripted_ollama):
    scripted_ollama.delay = 0.05
    assert "32 model calls, free" in lab.go("compare").text
    lab.press("Run").go("playground").type("good", "- name: changed")
    lab.go("compare").until("good passes 16 of 16 and bad 2: 14 fixed, 0 broken")
    assert "Out of date: the schema" in lab.text
    assert not any("changed" in tools_of(body) for body in scripted_ollama.bodies)


def test_stop(lab, scripted_ollama):
    scripted_ollama.delay = 0.3
    lab.go("compare").press("Run").press("Stop").until("trials did not run")
    assert len(scripted_ollama.bodies) < 32


def test_the_grid_filters_and_opens_the_playground(lab):
    lab.go("compare").press("Run").until("14 fixed").set("button_group", "Show", "Fixed")
    assert len(lab.at.dataframe[0].value) == 14
    assert "Recorded earlier" in lab.press("Open in the Playground").text
    assert lab.widget("text_area", "Prompt").value == "Convert 2 C"


def test_fifty_tools_stay_readable(server):
    tools = [CONVERT | {"name": f"tool_{n}"} for n in range(50)]
    cases = [{"prompt": f"Case {n}", "expect": [{"tool": f"tool_{n}"}]} for n in range(50)]
    server.script = lambda body: call(f"tool_{degrees(body) // 2 * 2}")
    experiment = pair(0, variants={"v": {"tools": tools}}).replace(cases=cases)
    lab = Lab(experiment, run_on(server, experiment))
    lab.at.session_state["results"] = "Confusion"
    lab.at.switch_page(ROOT / "pages/compare.py")
    first_view = next(e.proto.body for e in lab.run().at.get("html") if "sl-heat-map" in e.proto.body[:40]).partition(
        "<details"
    )[0]
    assert first_view.count("<tr>") == 1 + 12
    assert "From a link, not run here" in lab.text


def test_results_name_their_model_and_go_out_of_date_with_it(lab):
    assert "Run on ollama/scripted:latest" in lab.go("compare").press("Run").until("14 fixed").text
    assert "Out of date" not in lab.text
    for page in (lab.set("selectbox", "Model", "builtin"), lab.go("share", "Report")):
        assert "Out of date: this run was on ollama/scripted:latest, not builtin" in page.text


def test_a_run_under_way_is_reopened_with_its_progress_and_stop(lab, scripted_ollama):
    scripted_ollama.delay = 0.5
    lab.go("compare").press("Run")
    while not scripted_ollama.bodies:
        time.sleep(0.01)
    other = Lab(example="names").go("history").press("Reopen")
    assert other.widget("button", "Run").disabled
    other.press("Stop").until("trials did not run")


def test_an_unfinished_run_is_finished_on_its_own_model(lab, server, scripted_ollama):
    lab.at.session_state["url-openai"] = server.url + "/v1"
    server.delay = 0.1
    lab.set("selectbox", "Model", "openai").go("compare").press("Run")
    while not server.bodies:
        time.sleep(0.01)
    lab.press("Stop").until("trials did not run")
    server.delay = 0
    lab.reloaded().go("compare").set("selectbox", "Model", "ollama").press("Finish this run").until("14 fixed")
    assert scripted_ollama.bodies == []
    assert len(Storage(user_database()).history.entries()) == 1
