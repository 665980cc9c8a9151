"""Journeys that start from an empty home, with the user's own tools."""

import re
import threading
import time

from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from schemalab.formats.link import make_link
from tests.support.browser import (
    button,
    choose,
    editor,
    go_to,
    new_page,
    open_tab,
    pick_from_menu,
    press,
    replace_text,
    running_app,
    set_prompt,
    settle,
    type_in_cell,
)
from tests.support.model_server import Say, call, prompt_of, tools_of
from tests.support.samples import better_when_described, pair

VAGUE = "- name: weather\n  description: Gets data.\n  input_schema: {type: object, properties: {q: {type: string}}}\n"
PRECISE = """- name: get_weather
  description: Returns the weather in a city.
  input_schema: {type: object, properties: {city: {type: string}}}
"""


def forecaster(body):
    city = prompt_of(body).split()[-1].strip("?")
    return call("get_weather", city=city) if "get_weather" in tools_of(body) else Say("I cannot know.")


def test_from_new_to_a_comparison_that_is_all_there_after_a_restart(browser, scripted_ollama, tmp_path):
    scripted_ollama.script = forecaster
    home = {"SCHEMALAB_HOME": str(tmp_path / "kept"), "OLLAMA_HOST": scripted_ollama.url}
    with running_app(**home) as url:
        page = new_page(browser, url)
        cards, title = page.locator(".sl-card"), page.get_by_role("textbox", name="Title")
        expect(cards).to_have_count(2)
        expect(editor(page, 1).locator(".ace_line").first).not_to_contain_text("process_data")  # at the case's tool
        pick_from_menu(page, "New", "A bad and a good")
        expect(editor(page, 1).locator(".ace_content")).to_contain_text("my_tool")
        title.fill("Weather")
        replace_text(page, 0, VAGUE)
        replace_text(page, 1, PRECISE)
        set_prompt(page, "How is it in Lima?")
        press(page, "Send")
        expect(cards).to_contain_text(["ungraded", "ungraded"])
        press(page, "Save as a case", 1)
        button(page, "Save the case").dblclick()
        expect(cards).to_contain_text(["missing_call", "pass"])
        go_to(page, "Cases")
        expect(page.get_by_text("1 case", exact=True)).to_be_visible()
        type_in_cell(page, 150, 1, "Rain in Oslo?")
        page.keyboard.press("Enter")
        expect(page.get_by_text("2 cases", exact=True)).to_be_visible()
        page.get_by_test_id("stDataFrame").first.dblclick(position={"x": 430, "y": 87}, delay=50)
        page.get_by_role("option", name="get_weather").click()
        expect(page.get_by_text("case 2 expects weather of it")).to_be_visible()
        go_to(page, "Compare")
        press(page, "Run")
        expect(page.get_by_text("good passes 2 of 2 and bad 0")).to_be_visible()
    with running_app(**home) as url:
        page.goto(url)
        expect(title).to_have_value("Weather")
        expect(cards).to_contain_text(["I cannot know", "Lima"])
        expect(page.get_by_text(re.compile("Recorded|Out of date"))).to_have_count(0)
        expect(editor(page, 1).locator(".ace_content")).to_contain_text("Returns the weather in a city.")
        go_to(page, "Compare")
        expect(page.get_by_text("good passes 2 of 2 and bad 0")).to_be_visible()
        press(page, "Open")
        expect(page.get_by_role("dialog").locator(".sl-strong")).to_have_text(
            ["Weather", "Vague and precise temperature tools"]
        )
    page.context.close()


def test_typing_in_an_empty_table_stopping_a_silent_server_and_double_clicks(browser, scripted_ollama):
    with running_app(OLLAMA_HOST=scripted_ollama.url) as url:
        page = new_page(browser, make_link(pair(0), page="cases", app=url))
        for row in range(3):
            type_in_cell(page, 150, row, f"Convert {row} C")
            page.keyboard.press("Enter")
            expect(page.get_by_text(re.compile(f"^{row + 1} cases?$"))).to_be_visible()
        go_to(page, "Compare")
        for repeats in (1, 2):
            page.get_by_role("spinbutton", name="Repeats").fill(str(repeats))
            button(page, "Run").first.dblclick()
            expect(page.get_by_text(f"({6 * repeats} of {6 * repeats} trials reuse")).to_be_visible()
        go_to(page, "History")
        button(page, "Delete").first.dblclick(delay=150)
        expect(button(page, "Undo the deletion")).to_be_visible()
        settle(page)
        expect(button(page, "Reopen")).to_be_visible()
        go_to(page, "Playground")
        scripted_ollama.delay = 600
        press(page, "Send")
        expect(button(page, "Stop")).to_be_in_viewport(ratio=1)
        press(page, "Stop")
        expect(button(page, "Send")).to_be_enabled()
        page.context.close()


def test_a_run_that_a_crash_cut_short_is_finished_on_its_own_model(browser, scripted_ollama, server, tmp_path):
    def hangs_half_way(body):
        if prompt_of(body) == "Convert 9 C" and tools_of(body)["convert"]["description"] == "Vague.":
            threading.Event().wait(600)
        return better_when_described(body)

    server.script = hangs_half_way
    home = {"SCHEMALAB_HOME": str(tmp_path / "kept"), "OLLAMA_HOST": scripted_ollama.url}
    with running_app(**home) as url:
        page = new_page(browser, make_link(pair(), page="compare", app=url))
        choose(page, "Model", "OpenAI")
        page.get_by_role("textbox", name="Base URL").fill(server.url + "/v1")
        page.keyboard.press("Enter")
        expect(page.get_by_text("20 model calls")).to_be_visible()
        press(page, "Run")
        expect(page.get_by_text("19 of 20")).to_be_visible()
    server.script = better_when_described
    with running_app(**home) as url:
        page.goto(f"{url}/compare")
        expect(page.get_by_role("textbox", name="Base URL")).to_have_value(server.url + "/v1")
        choose(page, "Model", "Ollama")
        press(page, "Finish this run")
        expect(page.get_by_text("8 fixed, 0 broken")).to_be_visible()
        assert (len(server.bodies), scripted_ollama.bodies) == (21, [])
        go_to(page, "Share")
        open_tab(page, "Report")
        with page.expect_download() as download:
            press(page, "HTML report")
        download.value.save_as(tmp_path / "report.html")
        page.goto((tmp_path / "report.html").as_uri())
        assert page.locator(".sl-scroll").evaluate_all("all => all.every(each => each.scrollWidth <= each.clientWidth)")
    page.context.close()


def test_a_prompt_in_mid_typing_survives_a_reload_a_second_tab_is_told_and_a_narrow_window_wraps(browser):
    with running_app() as url:
        page = new_page(browser, url)
        prompt = page.get_by_role("textbox", name="Prompt", exact=True)
        editor(page, 1).locator(".ace_line").first.wait_for()
        prompt.fill("Still typing")
        expect(page.get_by_role("combobox", name="Expected tool")).to_be_visible()
        settle(page)
        page.reload()
        expect(prompt).to_have_value("Still typing")

        other = new_page(browser, page.url)
        editor(other, 1).locator(".ace_line").first.wait_for()
        replace_text(other, 0, VAGUE)
        expect(button(other, "warning").first).not_to_contain_text("15")  # its edit has been taken in
        settle(other)
        replace_text(page, 0, PRECISE)
        expect(page.get_by_text("Another tab has changed")).to_be_visible()

        page.set_viewport_size({"width": 820, "height": 720})
        settle(page)
        assert prompt.bounding_box()["width"] > 200
        expect(button(page, "Send")).to_be_in_viewport()
        for each in (page, other):
            each.context.close()


def test_a_reply_arrives_though_the_timers_that_watch_for_it_were_lost(browser, scripted_ollama):
    def slow(_):
        time.sleep(1)
        return Say("At last.")

    scripted_ollama.script = slow
    with running_app(OLLAMA_HOST=scripted_ollama.url) as url:
        page = new_page(browser)
        page.route_web_socket(re.compile("_stcore/stream"), without_timers)
        page.goto(url)
        press(page, "Send")
        expect(page.locator(".sl-card").filter(has_text="At last.")).to_have_count(2)
        page.context.close()


def without_timers(socket):
    server = socket.connect_to_server()
    server.on_message(lambda data: None if ForwardMsg.FromString(data).HasField("auto_rerun") else socket.send(data))
