import pytest

from schemalab.text import dump_yaml
from tests.support.lab import Lab
from tests.support.shop import CANCEL, FIND, HISTORY, PATH, REFUND, REFUNDED, agent, shop


@pytest.fixture(autouse=True)
def model(scripted_ollama):
    scripted_ollama.script = agent


def test_a_history_is_shown_edited_sent_and_follows_a_rename(scripted_ollama):
    case = {"history": HISTORY, "prompt": "It is broken.", "expect": [REFUNDED], "never": ["cancel_order"]}
    lab = Lab(shop(case, variants={"good": {"tools": [FIND, REFUND, CANCEL]}}))
    assert "It arrived on Monday." in lab.text
    lab.press("Edit the history").press("Remove", 2).set("text_input", "Arguments", "email=bob").press("Save in case 1")
    lab.type("good", dump_yaml([FIND | {"name": "lookup"}, REFUND, CANCEL]))
    (saved,) = lab.workspace.experiment.cases
    assert (len(saved.history), saved.expect, saved.never) == (2, [REFUNDED], ["cancel_order"])
    lab.reloaded().press("Send").until("with the expected values")
    sent = scripted_ollama.bodies[0]["messages"][1]["tool_calls"][0]["function"]
    assert sent == {"name": "lookup", "arguments": '{"email": "bob"}'}


def test_a_live_conversation_is_saved_as_a_corrected_path_and_as_a_step():
    lab = Lab(shop({"prompt": "Refund my kettle"}, loop={"enabled": True}))
    lab.press("Send").until("Done.").press("Save the path")
    lab.set("selectbox", "Step 2", "refund_order").set("multiselect", "Never call", ["cancel_order"])
    lab.press("Save the case")
    assert ("forbidden_call" in lab.text, "✕ cancel_order not refund_order" in lab.text) == (True, True)
    lab.press("Save a step", 1).press("Save the case")
    path, step = lab.workspace.experiment.cases
    assert (path.describe("bad").count(", then "), list(path.results)) == (1, ["find_orders", "cancel_order"])
    assert (step.prompt, step.history[-1].calls[0].tool, step.expect) == ("", "find_orders", [REFUNDED])
    assert "2 cases" in lab.go("cases").text


def test_a_result_typed_by_hand_lets_the_verdict_be_reached():
    lab = Lab(shop({"prompt": "Refund it", "expect": PATH}, runtime={}, variants={"good": {"tools": [FIND, REFUND]}}))
    lab.press("Send").until("find_orders has no result to give")
    lab.submit("text_area", "Result", "ORD-7", "Use this result")
    assert "has not ended yet" in lab.text
    lab.press("Run to the end").until("then refund_order, as expected")


def test_a_corrected_path_fails_the_call_that_it_replaced_though_that_has_no_result():
    runtime = {"find_orders": {"results": [{"result": "ORD-7"}]}}
    lab = Lab(shop({"prompt": "Refund my kettle"}, runtime=runtime, loop={"enabled": True}))
    lab.press("Send").until("cancel_order").press("Save the path").set("selectbox", "Step 2", "refund_order")
    lab.press("Save the case").go("compare").press("Run").until("good passes 1 of 1 and bad 0")
