import json
import time

from tests.support.lab import Lab
from tests.support.model_server import Say
from tests.support.samples import CONVERT, pair

LONG = {"v": {"tools": [CONVERT | {"description": "Converts a temperature. " * 1500}]}}


def test_a_reply_shows_while_it_is_written(lab, scripted_ollama):
    scripted_ollama.script, scripted_ollama.seconds_between_events = lambda _: Say("<b>Once</b> " * 999), 0.02
    lab.press("Send")
    deadline = time.monotonic() + 30
    while "is writing… <b>Once</b>" not in lab.run().text:
        assert time.monotonic() < deadline
    lab.press("Stop").until("stopped")


def test_thinking_is_sent(lab, scripted_ollama):
    lab.open("settings-open").set("selectbox", "Thinking", "off").press("Send").until("pass")
    assert scripted_ollama.bodies[0]["reasoning_effort"] == "none"


def test_one_click_makes_a_copy_of_the_model_in_which_the_tools_fit(scripted_ollama):
    def create(body):
        copy = {"name": body["model"], "context_length": body["parameters"]["num_ctx"]}
        scripted_ollama.routes["/api/tags"]["models"].append(copy)
        scripted_ollama.routes["/api/ps"]["models"].append(copy)
        return {"status": "success"}

    scripted_ollama.routes["/api/create"] = create
    lab = Lab(pair(2, variants=LONG)).go("compare")
    assert "has a context of 4,096, so expect errors" in lab.text
    assert "expect errors" not in lab.press("Use a copy with 16,384 tokens").text
    lab.press("Run").until("v passes 2 of 2")
    assert {body["model"] for body in scripted_ollama.bodies} == {"scripted:latest-ctx16384"}


def test_a_list_of_mcp_servers_gives_their_commands(lab):
    config = json.dumps({"mcpServers": {"books": {"command": "uvx", "args": ["books"]}}})
    lab.press("Bring your tools").set("text_area", "Tools", config)
    assert any("schemalab import -- uvx books" in code.value for code in lab.at.code)
