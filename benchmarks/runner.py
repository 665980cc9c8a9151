"""`schemalab run` beside a bare SDK loop, both as whole processes. Run: python -m benchmarks.runner [ollama]

With `ollama` it measures 80 trials on real Ollama (scripts/serve-ollama). Otherwise it uses a loopback server.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil

from benchmarks.common import Targets
from schemalab import examples
from schemalab.providers.endpoint import ollama_url
from schemalab.values import JsonObject
from tests.support.browser import chromium, go_to, new_page, press, running_app
from tests.support.model_server import Body, ModelServer, Say, call, prompt_of

TEMPERATURE = examples.example("temperature").to_data()


def with_cases(count: int) -> JsonObject:
    """Every prompt and every call differs, so that nothing can be remembered from one trial to the next."""
    cases = [
        {"prompt": f"Convert {n} Celsius", "expect": [{"tool": "convert_temperature", "args": {"value": n}}]}
        for n in range(count)
    ]
    return TEMPERATURE | {"cases": cases}


def answer(body: Body) -> Say:
    return call("convert_temperature", value=int(prompt_of(body).split()[1]), unit="celsius")


def measure(module: str, experiment: JsonObject, *arguments: str) -> tuple[float, float]:
    """Seconds, and the peak memory of the process and its children in MB."""
    with tempfile.TemporaryDirectory() as home:
        file = Path(home) / "experiment.json"
        file.write_text(json.dumps(experiment))
        command = [sys.executable, "-m", *module.split(), str(file), *arguments]
        started, peak = time.perf_counter(), 0
        process = psutil.Popen(
            command, env=os.environ | {"SCHEMALAB_HOME": home}, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        while True:
            try:
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children()]))
                code = process.wait(0.1)
            except (psutil.TimeoutExpired, psutil.NoSuchProcess):
                continue
            if code:
                sys.exit(f"{module} failed with exit code {code}.")
            return time.perf_counter() - started, peak / 1e6


def lab(experiment: JsonObject, model: str, url: str, concurrency: int = 1) -> tuple[float, float]:
    return measure(
        "schemalab run", experiment, "--model", model, "--base-url", url, "--concurrency", str(concurrency), "--json"
    )


def on_ollama(targets: Targets) -> None:
    def bare(experiment: JsonObject) -> float:
        return measure("benchmarks.bare_loop", experiment, ollama_url() + "/v1", "granite4:350m")[0]

    bare(TEMPERATURE | {"cases": TEMPERATURE["cases"][:1]})  # loads the model
    # Bare, lab, lab, bare: a drift in the machine's speed falls on both alike.
    theirs = bare(TEMPERATURE)
    ours = sum(lab(TEMPERATURE, "ollama/granite4:350m", ollama_url())[0] for _ in range(2))
    theirs += bare(TEMPERATURE)
    targets.at_most("80 trials on Ollama", ours / theirs, 1.05, f"{ours / 2:.1f} s against {theirs / 2:.1f} s")


def on_loopback(targets: Targets) -> None:
    with ModelServer(answer) as server:
        url, thousand = server.url + "/v1", with_cases(500)
        pairs = [
            (lab(thousand, "openai/m", url), measure("benchmarks.bare_loop", thousand, url, "m")) for _ in range(5)
        ]
        ours, theirs = (median(pair[side][0] for pair in pairs) for side in (0, 1))
        targets.at_most("1,000 instant trials", ours / theirs, 1.5, f"{ours:.2f} s against {theirs:.2f} s")
        targets.at_most("Their memory in MB", max(pair[0][1] for pair in pairs), 200)
        seconds, memory = lab(with_cases(5000), "openai/m", url)
        targets.at_most("10,000 trials against 1,000", seconds / ours, 10, f"{seconds:.1f} s, {memory:.0f} MB")
    with ModelServer(answer, delay=0.2) as server:
        alone, together = (lab(thousand, "openai/m", server.url + "/v1", concurrency)[0] for concurrency in (1, 16))
        targets.at_least("Speed-up of 16 at once", alone / together, 12, f"{together:.1f} s against {alone:.1f} s")


def page_during_a_large_run(targets: Targets) -> None:
    with ModelServer(answer, ollama=True) as server, chromium() as browser, tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "large.json"
        file.write_text(json.dumps(with_cases(5000)))
        with running_app(str(file), OLLAMA_HOST=server.url) as url:
            page = new_page(browser, url + "/compare")

            def seconds_to_change_page() -> float:
                started = time.perf_counter()
                for title in ("Examples", "Compare"):
                    go_to(page, title)
                return (time.perf_counter() - started) / 2

            seconds_to_change_page()
            idle = seconds_to_change_page()
            press(page, "Run")
            page.get_by_text("So far").wait_for()
            busy = seconds_to_change_page()
            page.get_by_text("5,000 cases. Click").wait_for()
            worst = max(busy, seconds_to_change_page())
            targets.at_most(
                "Changing page in or after a 10,000-trial run",
                worst / idle,
                3,
                f"{worst:.2f} s against {idle:.2f} s idle",
            )


def main() -> None:
    targets = Targets()
    for benchmark in [on_ollama] if sys.argv[1:] == ["ollama"] else [on_loopback, page_during_a_large_run]:
        benchmark(targets)
    targets.exit()


if __name__ == "__main__":
    main()
