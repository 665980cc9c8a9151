"""How soon the whole Playground is usable, beside a bare page. Run: python -m benchmarks.startup"""

import time
from statistics import median

from playwright.sync_api import Browser

from benchmarks.common import Targets, bare_app
from tests.support.browser import chromium, new_page, running_app

SERVERS = 5
VISITS = 3
_IS_USABLE = """([editors, selectors]) => {
    const frames = [...document.querySelectorAll("iframe")];
    return frames.filter(frame => frame.contentDocument?.querySelector(".ace_line")).length == editors
        && Object.entries(selectors).every(([selector, count]) => document.querySelectorAll(selector).length >= count)
        && document.querySelector('[data-test-script-state="notRunning"]');
}"""
_PAGES = {
    "bare": (bare_app, [1, {'[data-testid="stText"]': 1}]),
    "lab": (running_app, [2, {".sl-card": 2, ".st-key-prompt-bar textarea": 1, '[role="combobox"]': 6}]),
}


def seconds_until_usable(browser: Browser, url: str, parts: object) -> float:
    """Until every editor shows its text, and the replies and controls are there."""
    page = new_page(browser)
    started = time.perf_counter()
    page.goto(url, wait_until="commit")
    page.wait_for_function(_IS_USABLE, arg=parts, polling=20)
    seconds = time.perf_counter() - started
    page.wait_for_timeout(1000)
    page.context.close()
    return seconds


def main() -> None:
    times: dict[tuple[str, bool], list[float]] = {}
    with chromium() as browser:
        for _ in range(SERVERS):
            for name, (start, parts) in _PAGES.items():
                with start() as url:
                    for visit in range(VISITS):
                        times.setdefault((name, visit == 0), []).append(seconds_until_usable(browser, url, parts))
    targets = Targets()
    for cold, what in ((True, "First visit to a new server"), (False, "Later visits")):
        lab, bare = median(times["lab", cold]), median(times["bare", cold])
        targets.at_most(what, lab / bare, 2, f"{lab:.2f} s against {bare:.2f} s")
    targets.exit()


if __name__ == "__main__":
    main()
