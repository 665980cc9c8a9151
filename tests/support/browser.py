"""The app in a process of its own, and Chromium to drive it."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, FrameLocator, Locator, Page, expect, sync_playwright

ROOT = Path(__file__).parents[2]
PATIENCE_MS = 90_000
_FLAGS = "disable-gpu disable-quic no-first-run disable-background-networking disable-component-update disable-sync"


def chromium_path() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def chromium() -> Iterator[Browser]:
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium_path(), args=[f"--{flag}" for flag in _FLAGS.split()]
        )
        yield browser
        browser.close()


@contextmanager
def running_app(
    *arguments: str, command: Sequence[str] = (), cwd: Path | None = None, **environment: str
) -> Iterator[str]:
    """Yields the app's address. Unless told otherwise it has a fresh home, and finds no Ollama."""
    port = free_port()
    with tempfile.TemporaryDirectory() as home:
        defaults = {
            "SCHEMALAB_HOME": home,
            "OLLAMA_HOST": f"127.0.0.1:{free_port()}",
            "STREAMLIT_SERVER_HEADLESS": "true",
        }
        process = subprocess.Popen(
            [*(command or [sys.executable, "-m", "schemalab", "ui"]), *arguments],
            env=os.environ | defaults | {"STREAMLIT_SERVER_PORT": str(port)} | environment,
            cwd=cwd or ROOT,
            stdout=subprocess.DEVNULL,
        )
        try:
            _wait_for(port, process)
            yield f"http://localhost:{port}"
        finally:
            process.kill()
            process.wait()


def _wait_for(port: int, process: "subprocess.Popen[bytes]") -> None:
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)
    raise RuntimeError("The app did not start.")


def new_page(browser: Browser, url: str | None = None, dark: bool = False) -> Page:
    """In a context of its own, like another person's browser."""
    context = browser.new_context(viewport={"width": 1280, "height": 720}, color_scheme="dark" if dark else "light")
    context.set_default_timeout(PATIENCE_MS)
    page = context.new_page()
    if url:
        page.goto(url)
    return page


def editor(page: Page, position: int = 0) -> FrameLocator:
    return page.frame_locator('iframe[title*="streamlit_ace"]').nth(position)


def editor_text(page: Page, position: int = 0) -> str:
    return str(editor(page, position).locator(".ace_editor").evaluate("element => element.env.editor.getValue()"))


def type_after(page: Page, position: int, anchor: str, text: str) -> None:
    """Put the cursor behind `anchor` and type, key by key."""
    ace = editor(page, position).locator(".ace_editor")
    ace.click()
    ace.evaluate("(element, anchor) => { const e = element.env.editor; e.find(anchor); e.clearSelection(); }", anchor)
    page.keyboard.type(text)


def settle(page: Page) -> None:
    page.wait_for_timeout(350)
    page.wait_for_selector('[data-test-script-state="notRunning"]')


def go_to(page: Page, title: str) -> None:
    page.get_by_test_id("stTopNavLink").filter(has_text=title, visible=True).first.click()
    page.wait_for_url(lambda url: title == "Playground" or f"/{title.lower()}" in url)
    settle(page)


def press(page: Page, name: str, position: int = 0) -> None:
    button(page, name).nth(position).click()


def button(page: Page, name: str) -> Locator:
    """Not the arrow of a select box, which is also a button called Open."""
    return page.get_by_role("button", name=name).and_(page.locator(":not([aria-haspopup=listbox])"))


def pick_from_menu(page: Page, menu: str, item: str, position: int = 0) -> None:
    page.locator("button[aria-haspopup=menu]").filter(has_text=menu).nth(position).click()
    page.get_by_role("menuitem", name=item).click()
    settle(page)


def replace_text(page: Page, position: int, text: str) -> None:
    """As pasting over everything does."""
    editor(page, position).locator(".ace_editor").click()
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(text)


def type_in_cell(page: Page, x: int, row: int, text: str) -> None:
    """The table is a canvas, and gives no sign of when it takes clicks."""
    for _ in range(30):
        if page.locator(".gdg-input").count():
            break
        page.get_by_test_id("stDataFrame").first.click(position={"x": x, "y": 52 + 35 * row}, delay=50)
        settle(page)
    page.locator(".gdg-input").fill(text)
    page.wait_for_timeout(100)


def open_tab(page: Page, name: str) -> None:
    page.get_by_role("tab", name=name).click()
    settle(page)


def set_prompt(page: Page, prompt: str) -> None:
    page.get_by_role("textbox", name="Prompt", exact=True).fill(prompt)


def choose(page: Page, label: str, option: str) -> None:
    page.get_by_role("combobox", name=label).first.click()
    page.get_by_role("option", name=option).first.click()
    settle(page)
