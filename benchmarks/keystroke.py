"""From a keystroke to its findings, beside a bare page's round trip. Run: python -m benchmarks.keystroke [TOOLS.json]

The large set is TOOLS.json or, without it, 117 generated tools.
"""

import json
import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from benchmarks.common import Targets, bare_app
from benchmarks.lint_scaling import make_tools
from tests.support.browser import chromium, editor, new_page, open_tab, running_app, settle

KEYSTROKES = 20
# Runs in the page, so that the driver's own polling is not timed.
_TIME_ONE_EDIT = """async ([selector, insert]) => {
    const editor = document.querySelector("iframe").contentDocument.querySelector(".ace_editor").env.editor;
    const shown = () => document.querySelector(selector).innerText;
    const before = shown(), started = performance.now();
    editor.find("description", {start: {row: 0, column: 0}, skipCurrent: false});
    editor.selection.moveToPosition(editor.getSelectionRange().start);
    if (insert) editor.insert("x");
    else editor.undo();
    while (shown() === before) await new Promise(resolve => setTimeout(resolve, 4));
    return performance.now() - started;
}"""


def milliseconds_per_keystroke(browser: Browser, url: str, selector: str) -> float:
    """Each keystroke misspells `description`, or fixes it, which changes the findings."""
    page = new_page(browser, url)
    editor(page).locator(".ace_line").first.wait_for()
    page.wait_for_timeout(2000)
    times = []
    for number in range(KEYSTROKES):
        times.append(page.evaluate(_TIME_ONE_EDIT, [selector, number % 2 == 0]))
        settle(page)
    page.context.close()
    return float(median(times))


def main() -> None:
    targets = Targets()
    findings = ".st-key-findings-left"
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        large = Path(sys.argv[1]).resolve() if sys.argv[1:] else Path(folder) / "tools.json"
        if not sys.argv[1:]:
            large.write_text(json.dumps(make_tools(117)))
        with bare_app() as url:
            bare = milliseconds_per_keystroke(browser, url, '[data-testid="stText"]')
        with running_app() as url:
            two = milliseconds_per_keystroke(browser, url, findings)
        targets.at_most("Two tools, Playground", two / bare, 1.5, f"{two:.0f} ms against {bare:.0f} ms")
        with running_app(str(large)) as url:
            page = new_page(browser, url)
            open_tab(page, "Registry")
            one_of_many = milliseconds_per_keystroke(browser, page.url, ".st-key-tool-findings")
            targets.at_most("117 tools, Tools page", one_of_many / bare, 3, f"{one_of_many:.0f} ms")
            whole = milliseconds_per_keystroke(browser, page.url.replace("/tools?", "/?"), findings)
            targets.at_most("117 tools in one editor, Playground", whole / bare, 3, f"{whole:.0f} ms")
    targets.exit()


if __name__ == "__main__":
    main()
