"""How soon the editor appears, beside a bare page. Run: python -m benchmarks.startup"""

import time
from statistics import median

from playwright.sync_api import Browser

from benchmarks.common import Targets, bare_app
from tests.support.browser import chromium, editor, new_page, running_app

SERVERS = 5
VISITS = 3


def seconds_to_editor(browser: Browser, url: str) -> tuple[float, float]:
    """Until the editor shows its text, and until the replies are there too, on a page that has any."""
    page = new_page(browser)
    started = time.perf_counter()
    page.goto(url, wait_until="commit")
    while not (page.locator("iframe").count() and editor(page).locator(".ace_line").count()):
        time.sleep(0.02)
    seconds = time.perf_counter() - started
    if page.locator("iframe").count() > 1:
        page.wait_for_function("document.querySelectorAll('.sl-card').length == 2", polling=20)
    whole = time.perf_counter() - started
    page.wait_for_timeout(1000)
    page.context.close()
    return seconds, whole


def main() -> None:
    times: dict[tuple[str, bool], list[float]] = {}
    whole: list[float] = []
    with chromium() as browser:
        for _ in range(SERVERS):
            for name, start in (("bare", bare_app), ("lab", running_app)):
                with start() as url:
                    for visit in range(VISITS):
                        to_editor, to_whole = seconds_to_editor(browser, url)
                        times.setdefault((name, visit == 0), []).append(to_editor)
                        whole += [to_whole] * (name == "lab" and visit > 0)
    targets = Targets()
    for cold, what in ((True, "First visit to a new server"), (False, "Later visits")):
        lab, bare = median(times["lab", cold]), median(times["bare", cold])
        targets.at_most(what, lab / bare, 1.5, f"{lab:.2f} s against {bare:.2f} s")
    print(f"The whole Playground, with both replies, stands after {median(whole):.2f} s on later visits.")
    targets.exit()


if __name__ == "__main__":
    main()
