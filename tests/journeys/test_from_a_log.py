"""From a failed conversation to a fixed description."""

import json

from playwright.sync_api import expect

from tests.support.browser import choose, go_to, new_page, press, running_app, settle, type_after, type_in_cell
from tests.support.shop import agent, logged_failure


def test_a_pasted_log_becomes_a_failing_case_which_an_edit_fixes(browser, scripted_ollama):
    scripted_ollama.script = agent
    with running_app(OLLAMA_HOST=scripted_ollama.url) as url:
        page = new_page(browser, url)
        press(page, "Bring your tools")
        page.get_by_role("textbox", name="Tools").fill(json.dumps(logged_failure()) + "\n{broken")
        press(page, "Read")
        expect(page.get_by_text("Line 2 was skipped")).to_be_visible()
        page.get_by_role("dialog").get_by_text("Should be…").nth(1).click()
        choose(page, "Tool", "refund_order")
        press(page, "Start a new experiment")
        expect(page.get_by_text("Expected: refund_order")).to_be_visible()
        press(page, "Send")
        expect(page.locator(".sl-card")).to_contain_text("wrong_tool")
        assert [each["role"] for each in scripted_ollama.bodies[0]["messages"]] == [
            "system",
            "user",
            "assistant",
            "tool",
        ]
        type_after(page, 0, "Handles an order.", " Use it for broken goods.")
        settle(page)
        press(page, "Send")
        expect(page.locator(".sl-card .sl-badge").first).to_have_text("pass")

        go_to(page, "Cases")
        type_in_cell(page, 350, 0, "Go on.")
        page.keyboard.press("Enter")
        settle(page)
        go_to(page, "Playground")
        choose(page, "Case", "Go on. (after 2 turns)")
