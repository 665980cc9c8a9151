"""Whole journeys in Chromium, against the app in a process of its own."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from schemalab.formats.link import make_link
from tests.support.browser import (
    ROOT,
    choose,
    editor,
    editor_text,
    go_to,
    new_page,
    open_tab,
    pick_from_menu,
    press,
    running_app,
    set_prompt,
    settle,
    type_after,
    type_in_cell,
)
from tests.support.hostile import hostile_data, hostile_script
from tests.support.model_server import ModelServer, prompt_of, tools_of
from tests.support.requirements import need
from tests.support.samples import better_when_described, pair, write

PROMPT = "Convert 32 Celsius to Fahrenheit."


@pytest.fixture(scope="module")
def shared_app():
    with ModelServer(better_when_described, ollama=True) as model, running_app(OLLAMA_HOST=model.url) as url:
        yield model, url


@pytest.fixture
def playground(browser, shared_app, request):
    model, url = shared_app
    model.bodies.clear()
    page = new_page(browser, make_link(pair(title=request.node.name), app=url))
    yield page, model
    page.context.close()


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return Path(download.value.path()).read_text(encoding="utf-8")


@pytest.mark.parametrize("engine", ["ollama", "builtin"])
def test_edit_send_and_run_to_an_answer_on_a_real_model(browser, request, engine):
    endpoint = request.getfixturevalue(engine)
    with running_app(**({"OLLAMA_HOST": endpoint.base_url} if engine == "ollama" else {})) as url:
        page = new_page(browser, url)
        cards = page.locator(".sl-card")
        expect(cards.filter(has_text=f"Recorded: {endpoint.label}")).to_have_count(2)
        for part in (*page.locator("iframe, .sl-stop, .sl-call").all(), page.get_by_role("textbox", name="Prompt")):
            expect(part).to_be_in_viewport(ratio=0.95)
        set_prompt(page, PROMPT)
        type_after(page, 1, "The scale it is in", " right")
        press(page, "Send")
        expect(page.get_by_role("button", name="Run both to the end")).to_be_visible()
        for card in cards.all():
            expect(card).to_contain_text(
                re.compile(r"pass.*stop_reason\s+tool_use.*convert_temperature.*32", re.DOTALL)
            )
            expect(card).not_to_contain_text(re.compile("Recorded|Out of date"))
        press(page, "Run to the end", 1)
        expect(cards.nth(1)).to_contain_text(re.compile(r"tool_result.*89\.6.*end_turn.*89\.6", re.DOTALL))
        press(page, "Raw", 1)
        expect(page.get_by_role("dialog")).to_contain_text("The scale it is in right now.")
        page.context.close()


def test_a_click_straight_after_typing_counts_and_sends_the_newest_text(playground):
    page, model = playground
    for round_number, pause in enumerate((0, 30, 100, 190, 230), start=1):
        type_after(page, 1, "Converts a temperature.", f" Take {round_number}")
        page.wait_for_timeout(pause)
        box = page.get_by_role("button", name="Send").bounding_box()
        page.mouse.click(box["x"] + 20, box["y"] + 10)
        while len(model.bodies) < 2 * round_number and (pause := pause + 50) < 30_000:
            page.wait_for_timeout(50)
        assert f"Take {round_number}" in tools_of(model.bodies[-1])["convert"]["description"]
        expect(page.get_by_role("button", name="Run both to the end")).to_be_visible()
        expect(page.get_by_text("Out of date")).to_have_count(0)
        expect(page.get_by_role("button", name="Send")).to_be_enabled()
    assert len(model.bodies) == 10


def test_nothing_typed_is_lost_and_a_syntax_error_shows_in_the_gutter(playground):
    page, _ = playground
    set_prompt(page, "My own prompt")
    type_after(page, 0, "Vague.", " oops: x")
    go_to(page, "Compare")
    go_to(page, "Playground")
    choose(page, "Model", "Built-in")
    choose(page, "Left variant", "good")
    choose(page, "Right variant", "bad")
    page.reload()
    expect(editor(page, 1).locator(".ace_gutter-cell.ace_error")).to_have_text("2")
    assert "Vague. oops: x" in editor_text(page, 1)
    expect(page.get_by_role("textbox", name="Prompt")).to_have_value("My own prompt")
    expect(page.get_by_role("combobox", name="Model", exact=True)).to_have_value("Built-in")
    choose(page, "Model", "Ollama")  # the next experiment would start on it too


def test_a_fix_has_a_preview_and_an_undo_and_variants_can_be_managed(playground):
    page, _ = playground
    type_after(page, 0, "additionalProperties", "s")
    page.get_by_text(re.compile(r"\d+ warnings?")).first.click()
    before = editor_text(page)
    press(page, "Fix")
    expect(page.get_by_role("dialog").locator(".sl-added")).not_to_have_count(0)
    press(page, "Apply")
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    settle(page)
    assert editor_text(page) != before
    press(page, "Undo")
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    settle(page)
    assert editor_text(page) == before
    for action, name in (("Copy", "good copy"), ("Rename", "mine"), ("Delete", "bad")):
        pick_from_menu(page, "Variant", action, 1)
        if action == "Rename":
            page.get_by_role("dialog").get_by_role("textbox").fill(name)
            page.keyboard.press("Enter")
        expect(page.get_by_role("combobox", name="Right variant")).to_have_value(name)
        settle(page)


def test_cases_are_edited_in_the_table_imported_and_exported(playground, tmp_path):
    page, _ = playground
    go_to(page, "Cases")
    type_in_cell(page, 150, 0, "=Edited")
    go_to(page, "Share")  # with the cell still open
    open_tab(page, "File")
    page.get_by_role("textbox", name="Title").fill("Typed just now")
    assert "title: Typed just now" in downloaded(page, "The experiment file")
    go_to(page, "Cases")
    (tmp_path / "more.csv").write_text("Prompt;Tool\nHello;no call\n")
    press(page, "Import")
    page.get_by_role("dialog").locator("input[type=file]").set_input_files(tmp_path / "more.csv")
    press(page, "Add 1 case")
    expect(page.get_by_text("11 cases")).to_be_visible()
    settle(page)
    rows = downloaded(page, "CSV").splitlines()
    assert (rows[1].startswith('"\'=Edited","convert"'), rows[-1].startswith('"Hello","no call"')) == (True, True)


def test_a_link_goes_from_one_server_to_a_fresh_one_and_runs_there(browser, playground):
    page, model = playground
    type_after(page, 1, "Converts a temperature.", " 中文")
    go_to(page, "Compare")
    press(page, "Run")
    expect(page.get_by_text("8 fixed, 0 broken")).to_be_visible()
    go_to(page, "Share")
    choose(page, "Opens on", "Compare")
    page.get_by_text("Include the outcomes").click()
    settle(page)
    link = page.locator("code").first.inner_text()
    with ModelServer(better_when_described, ollama=True) as theirs, running_app(OLLAMA_HOST=theirs.url) as url:
        other = new_page(browser, re.sub(r"http://[^/]+", url, link))
        expect(other.get_by_text("From a link, not run here")).to_be_visible()
        expect(other.get_by_text("8 fixed, 0 broken")).to_be_visible()
        assert theirs.bodies == []
        press(other, "Run")
        expect(other.get_by_text("0 model calls (20 of 20")).to_be_visible()
        expect(other.get_by_text("From a link")).to_have_count(0)
        assert len(theirs.bodies) == 20
        assert theirs.bodies[-1] == model.bodies[-1]
        other.context.close()


def test_a_file_is_saved_back_with_its_comments_and_work_survives_a_restart(browser, tmp_path):
    file = tmp_path / "mine.yaml"
    file.write_text("# keep me\nvariants:\n  v:\n    tools:\n      - name: t  # and me\n        description: Old.\n")
    with running_app(str(file), SCHEMALAB_HOME=str(tmp_path / "kept")) as url:
        page = new_page(browser, url)
        type_after(page, 0, "Old.", " Saved.")
        press(page, "Save to the file")
        expect(page.get_by_text("Saved mine.yaml")).to_be_visible()
        type_after(page, 0, "Saved.", " Unsaved.")
        settle(page)
    assert (
        file.read_text()
        == "# keep me\nvariants:\n  v:\n    tools:\n      - name: t  # and me\n        description: Old. Saved.\n"
    )
    with running_app(str(file), SCHEMALAB_HOME=str(tmp_path / "kept")) as url:
        page.goto(url)
        expect(editor(page).locator(".ace_content")).to_contain_text("Saved. Unsaved.")
    page.context.close()


def test_two_visitors_of_a_hosted_app_see_nothing_of_each_other_or_the_operator(browser, scripted_ollama):
    with running_app(OLLAMA_HOST=scripted_ollama.url) as url:
        operator = new_page(browser, make_link(pair(title="Operator's work"), app=url))
        type_after(operator, 0, "Vague.", " Private.")
        expect(operator.get_by_text("Pull a model")).to_be_visible()
        settle(operator)
        # The same server, reached under a name that is not localhost, as through a tunnel.
        public = url.replace("localhost", "demo.localhost")
        first = new_page(browser, make_link(pair(title="First visitor"), page="compare", app=public))
        press(first, "Run")
        expect(first.get_by_text("8 fixed")).to_be_visible()
        first.reload()
        expect(first.get_by_text("8 fixed")).to_be_visible()
        for drafted_by in (operator, first):
            second = new_page(browser, f"{public}/?{drafted_by.url.partition('?')[2]}")
            expect(second.get_by_role("textbox", name="Title")).to_have_value("Vague and precise temperature tools")
            expect(second.get_by_text("This is a shared demo")).to_be_visible()
            expect(second.get_by_text("Pull a model")).to_have_count(0)
            go_to(second, "History")
            expect(second.get_by_text("No runs yet")).to_be_visible()
            press(second, "Open")
            expect(second.get_by_role("dialog").locator(".sl-strong")).to_have_text(
                ["Vague and precise temperature tools"]
            )
            second.context.close()
        go_to(operator, "History")
        expect(operator.get_by_text("No runs yet")).to_be_visible()
        for page in (operator, first):
            page.context.close()


def test_hostile_text_stays_text_on_every_page_and_in_every_export(browser, scripted_ollama, tmp_path):
    scripted_ollama.script = hostile_script
    with ModelServer() as outside:
        file = write(tmp_path / "hostile.json", hostile_data(outside.url))
        with running_app(str(file), OLLAMA_HOST=scripted_ollama.url) as url:
            page, requests = new_page(browser), []
            page.on("request", lambda request: requests.append(request.url))
            page.goto(url)

            def check():
                settle(page)
                expect(page.get_by_text("fault of its own")).to_have_count(0)
                assert page.evaluate("window.hacked") is None
                assert page.locator(f'img[src^="{outside.url}"]').count() == 0

            press(page, "Send")
            press(page, "Run both to the end")
            expect(page.locator(".sl-card").first).to_contain_text("<script>window.hacked=1</script>")
            page.get_by_text(re.compile(r"\d+ warnings?")).first.click()
            for opener in ("About", "Model's view", "Raw", "Edit the case", "Open"):
                press(page, opener)
                check()
                page.keyboard.press("Escape")
                settle(page)
            page.get_by_text("Settings").click()
            go_to(page, "Compare")
            press(page, "Run")
            expect(page.get_by_text("too few cases")).to_be_visible()
            for title in ("Compare", "Tools", "Cases", "Improve", "History", "Share"):
                go_to(page, title)
                check()
                for tab in page.get_by_role("tab").all_inner_texts()[1:]:
                    open_tab(page, tab)
                    check()
            open_tab(page, "Report")
            (tmp_path / "report.html").write_text(downloaded(page, "HTML report"), encoding="utf-8")
            open_tab(page, "File")
            assert json.loads(downloaded(page, "The experiment file")) == hostile_data(outside.url)
            assert str(tmp_path) not in downloaded(page, "The last run")
            go_to(page, "Cases")
            assert not re.search(r'(^|,)"=', downloaded(page, "CSV"), re.MULTILINE)
            page.get_by_text("Presentation").click()
            expect(page.get_by_text("Case 1 of 2")).to_be_visible()
            check()
            page.goto((tmp_path / "report.html").as_uri())
            expect(page.locator("h1")).to_contain_text("<script>")
            assert page.evaluate("window.hacked") is None
            assert [each for each in requests if not each.startswith((url, "file:", "data:", "blob:"))] == []
            page.context.close()
        assert outside.headers == []
    assert "<script>" in prompt_of(scripted_ollama.bodies[0])


def test_a_wheel_installed_outside_the_checkout_starts_the_same_app(browser, tmp_path):
    built = subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, ROOT], capture_output=True)
    need(built.returncode == 0, "the wheel could not be built; is there a network?")
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    programs = tmp_path / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
    subprocess.run(
        [programs / "python", "-m", "pip", "install", "-q", "--no-compile", *tmp_path.glob("*.whl")], check=True
    )
    with running_app(command=[str(programs / "schemalab")], cwd=tmp_path, PYTHONPATH="") as url:
        page = new_page(browser, f"{url}/compare?example=temperature")
        expect(page.get_by_text("On builtin, good passes")).to_be_visible()
        go_to(page, "Playground")
        expect(editor(page, 1).locator(".ace_content")).to_contain_text("convert_temperature")
        expect(page.get_by_text("shared demo")).to_have_count(0)
        page.context.close()


def test_streamlit_run_works_too_and_stays_on_loopback(browser):
    with running_app(command=[sys.executable, "-m", "streamlit", "run", "app.py"]) as url:
        page = new_page(browser, url)
        expect(page.locator(".sl-card")).to_have_count(2)
        expect(page.get_by_text("shared demo")).to_have_count(0)
        page.context.close()
