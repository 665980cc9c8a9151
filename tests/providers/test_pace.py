"""The schedule on a simulated clock, with real limits. benchmarks/rate_limit.py does the same in real time."""

import heapq
import math
import random

import pytest

from schemalab.providers import pace
from tests.support.limiters import limiters

REAL = {"BACKOFF": pace.BACKOFF, "PATIENCE": pace.PATIENCE}


@pytest.fixture(autouse=True)
def real_waits(isolated, monkeypatch):
    random.seed(0)
    for name, value in REAL.items():
        monkeypatch.setattr(pace, name, value)


def simulate(wait, names_wait=True, latency=0.3, threads=4, calls=200, is_limit=True):
    """The seconds that the calls take, or None if they are given up, and how many requests were refused."""
    schedule, under_way, now, left, refused = pace.Schedule(), [], 0.0, calls, 0
    while left:
        start = max(now, schedule.next_start)
        if len(under_way) < min(threads, left) and (not under_way or start < under_way[0][0]):
            schedule.start(now := start)
            refusal = wait(now)
            heapq.heappush(under_way, (now + (0.03 if refusal else latency * random.uniform(0.7, 1.3)), now, refusal))
            continue
        now, started, refusal = heapq.heappop(under_way)
        if not refusal:
            schedule.answered(started)
            left -= 1
        elif schedule.refused(started, now, is_limit, math.ceil(refusal) if names_wait else None):
            refused += 1
        else:
            return None, refused
    return now, refused


@pytest.mark.parametrize("kind", limiters(50))
@pytest.mark.parametrize("names_wait", [True, False])
@pytest.mark.parametrize(("latency", "threads"), [(0.01, 4), (0.3, 4), (0.3, 1), (1, 4), (3, 16)])
def test_a_run_takes_little_more_than_the_limit_allows(kind, names_wait, latency, threads):
    limiter = limiters(50)[kind]
    seconds, refused = simulate(limiter.wait, names_wait, latency, threads)
    last_batch = 50 * latency / threads if "window" in kind else 0
    assert seconds < 1.15 * (limiter.least_seconds(200) + last_batch)
    assert refused < 150


def test_an_outage_is_waited_out_quietly_but_not_for_ever():
    seconds, refused = simulate(lambda now: 2 < now < 22, names_wait=False, is_limit=False)
    assert (seconds < 15 + 20 + 6, refused < 15) == (True, True)
    seconds, refused = simulate(lambda now: True, names_wait=False, is_limit=False)
    assert (seconds, refused < 30) == (None, True)


def test_it_speeds_up_again_when_the_limit_is_lifted():
    limiter = limiters(50)["no bursts"]
    seconds, _ = simulate(lambda now: now < 30 and limiter.wait(now), calls=1000)
    assert seconds < 30 + 1000 * 0.3 / 4 + 100
