"""200 calls against servers that allow 50 a minute, and through a burst of 529s. All run at once, in 5 minutes."""

import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from benchmarks.common import Targets
from schemalab.model.run import Run
from tests.support.limiters import Bucket, Window, limiters
from tests.support.model_server import Body, ModelServer, Raw, Say
from tests.support.samples import better_when_described, pair, run_on

CALLS, PER_MINUTE, LATENCY, BURST_SECONDS = 200, 50, 0.3, 20


class Measured(NamedTuple):
    run: Run
    seconds: float
    refused: int


def measure(refusal: Callable[[float], Raw | None]) -> Measured:
    lock, times = threading.Lock(), []

    def script(body: Body) -> Say | Raw:
        with lock:
            times.append(time.monotonic())
            if refused := refusal(times[-1] - times[0]):
                return refused
        time.sleep(LATENCY)
        said: Say = better_when_described(body)  # type: ignore[no-untyped-call]
        return said

    with ModelServer(script) as server:
        run = run_on(server, pair(CALLS // 2))  # type: ignore[no-untyped-call]
    return Measured(run, time.monotonic() - times[0], len(times) - CALLS)


def limited(limiter: Bucket | Window, names_wait: bool) -> Measured:
    def refusal(now: float) -> Raw | None:
        wait = limiter.wait(now)
        headers = {"retry-after": str(math.ceil(wait))} if names_wait else {}
        return Raw(429, {"error": {"message": "Rate limit reached."}}, headers) if wait else None

    return measure(refusal)


def main() -> None:
    targets = Targets()
    with ThreadPoolExecutor(16) as pool:
        runs = {
            f"{name}, {'with' if names_wait else 'no'} Retry-After": (
                limiter,
                pool.submit(limited, limiter, names_wait),
            )
            for names_wait in (True, False)
            for name, limiter in limiters(PER_MINUTE).items()
        }
        burst = pool.submit(measure, lambda now: Raw(529, "Overloaded") if 2 < now < 2 + BURST_SECONDS else None)
    for name, (limiter, future) in runs.items():
        _, seconds, refused = future.result()
        ratio = seconds / limiter.least_seconds(CALLS)
        targets.at_most(f"{name}: time against the least possible", ratio, 1.15, f"{seconds:.0f} s, {refused} refused")
    every = [each.result().run for each in (burst, *(future for _, future in runs.values()))]
    lost = sum(CALLS - len(run.trials) + run.error_count for run in every)
    targets.at_most("Trials lost, the burst included", lost, 0, f"{burst.result().refused} refused in the burst")
    targets.exit()


if __name__ == "__main__":
    main()
