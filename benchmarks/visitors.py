"""Twenty visitors of one hosted app on loopback, each editing and sending. Run: python -m benchmarks.visitors"""

import re
import time

from benchmarks.common import Targets
from tests.support.browser import chromium, editor, new_page, press, running_app, set_prompt, type_after
from tests.support.model_server import Body, ModelServer, Say, call, prompt_of, tools_of

VISITORS = 20
ROUNDS = 3


def echo(body: Body) -> Say:
    """The reply names the prompt and the schema that it came from, so a mix-up would show."""
    return call("process_data", data=f"{prompt_of(body)} {tools_of(body)['process_data']['description']}")


def main() -> None:
    errors = mixed_up = 0
    with ModelServer(echo, ollama=True, delay=1) as server, chromium() as browser:
        with running_app(OLLAMA_HOST=server.url, SCHEMALAB_HOSTED="1") as url:
            pages = []
            for _ in range(VISITORS):
                pages.append(new_page(browser, url))
                editor(pages[-1], 1).locator(".ace_line").first.wait_for()
            started = time.perf_counter()
            for turn in range(ROUNDS):
                for number, page in enumerate(pages):
                    set_prompt(page, f"Prompt v{number}t{turn}")
                    type_after(page, 0, "Handles data.", f" v{number}t{turn}")
                for page in pages:
                    press(page, "Send")
                for number, page in enumerate(pages):
                    page.locator(".sl-card").nth(1).filter(has_text=re.compile(rf"Prompt v\d+t{turn}")).wait_for()
                    text = " ".join(page.locator(".sl-card").all_inner_texts())
                    own = f"Prompt v{number}t{turn} Handles data. v{number}t{turn}"
                    mixed_up += own not in text or set(re.findall(r"v(\d+)t", text)) != {str(number)}
                    errors += page.locator(".sl-message.sl-bad, .sl-edge-warn").count()
            detail = f"{len(server.bodies)} model calls in {time.perf_counter() - started:.0f} s"
        errors += len(server.bodies) != VISITORS * ROUNDS * 2
    targets = Targets()
    targets.at_most("Errors", errors, 0, detail)
    targets.at_most("Mixed-up results", mixed_up, 0)
    targets.exit()


if __name__ == "__main__":
    main()
