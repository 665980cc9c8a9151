"""How fast one server is asked. All calls to it wait together, and speed up together."""

import math
import random
import threading
import time
from collections import deque
from weakref import WeakValueDictionary

from schemalab.providers.caller import Caller
from schemalab.providers.endpoint import Endpoint
from schemalab.values import fingerprint

BACKOFF = (0.5, 1.0, 2.0, 4.0)
"""Pauses when the server names none. They stay short, so that little of a new minute's allowance is missed."""
PATIENCE = 75.0
"""Seconds without any answer after which waiting ends. A limit per minute has been lifted by then."""
_IDLE_SECONDS = 10.0
_SLOWING = 1.06
_QUICKENING = 4e-6
"""Times the square of the answers since a refusal: slow near the limit that was found, and quick once it is gone."""
_LEAN_ROUND = 2
_SHARE_OF_TIME_TAKEN = 0.5
_POLL_SECONDS = 0.05


class Schedule:
    """When the next call may start. It is told the time, and never waits itself.

    A pause is enough where allowance builds up meanwhile. Where it does not, as when 60 a minute means one a second,
    only a call or two get through between pauses, and calls are then spaced out as well.
    """

    def __init__(self) -> None:
        self.is_limited = False
        """Whether the last refusal was for the rate, rather than for the server's load."""
        self.answers = 0
        self._gap = 0.0
        self._last_start = self._paused_at = self._resume_at = -math.inf
        self._refused_since: float | None = None
        self._pauses_in_a_row = 0
        self._seconds_each = math.inf
        self._accepted = 0
        self._streak = 0

    @property
    def next_start(self) -> float:
        # After a pause the calls start one by one, so that the first finds out whether it was long enough.
        spacing = max(self._gap, min(self._pauses_in_a_row * BACKOFF[0] / 4, BACKOFF[1]))
        return max(self._resume_at, self._last_start + spacing)

    def start(self, now: float) -> None:
        if now > self.next_start + _IDLE_SECONDS:
            self._refused_since, self._pauses_in_a_row = None, 0
        self._last_start = now

    def answered(self, started: float) -> None:
        self.answers += 1
        self._accepted += 1
        self._refused_since = None
        if started >= self._paused_at:
            self._pauses_in_a_row = 0
            self._streak += 1
            self._gap *= max(1 - _QUICKENING * self._streak**2, 0)

    def refused(self, started: float, now: float, is_limited: bool, retry_after: float | None) -> bool:
        """Whether it is still worth waiting."""
        self.is_limited = is_limited
        self._refused_since = now if self._refused_since is None else self._refused_since
        if now - self._refused_since > PATIENCE:
            return False
        if started >= self._paused_at:  # the calls that were under way with it bring no news
            if self._accepted:
                self._pauses_in_a_row = 0
                if is_limited:
                    self._slow_down(now, self._accepted)
            backoff = BACKOFF[min(self._pauses_in_a_row, len(BACKOFF) - 1)] * random.uniform(0.75, 1.25)
            self._resume_at = max(self._resume_at, now + (0 if retry_after else backoff))
            self._paused_at, self._accepted, self._streak = now, 0, 0
            self._pauses_in_a_row += 1
        if retry_after:
            self._resume_at = max(self._resume_at, now + retry_after * random.uniform(1, 1.02))
        return True

    def _slow_down(self, now: float, accepted: int) -> None:
        """Two lean rounds in a row tell the time that a call needs. One may be the end of a minute's allowance."""
        each = (now - self._paused_at) / accepted if accepted <= _LEAN_ROUND else math.inf
        is_lean = max(each, self._seconds_each) < math.inf
        # Retry-After is rounded up, so the real time may be half of what was taken.
        least = min(each, self._seconds_each) * _SHARE_OF_TIME_TAKEN if is_lean else 0
        self._gap, self._seconds_each = max(self._gap * _SLOWING, least), each


class Pace:
    """Makes threads keep a Schedule, first come first served."""

    def __init__(self) -> None:
        self._schedule = Schedule()
        self._queue: deque[object] = deque()
        self._changed = threading.Condition()

    @property
    def answers(self) -> int:
        return self._schedule.answers

    def wait_for_turn(self, caller: Caller) -> float:
        """Returns when the turn began. Raises StoppedError if the work is stopped meanwhile."""
        ticket, schedule = object(), self._schedule
        with self._changed:
            self._queue.append(ticket)
            try:
                while (left := schedule.next_start - time.monotonic()) > 0 or self._queue[0] is not ticket:
                    caller.raise_if_stopped()
                    with caller.doing(
                        "waiting for the rate limit" if schedule.is_limited else "waiting for a busy server"
                    ):
                        self._changed.wait(min(left, _POLL_SECONDS) if left > 0 else _POLL_SECONDS)
                schedule.start(now := time.monotonic())
                return now
            finally:
                self._queue.remove(ticket)
                self._changed.notify_all()

    def answered(self, started: float) -> None:
        with self._changed:
            self._schedule.answered(started)

    def refused(self, started: float, is_limited: bool, retry_after: float | None) -> bool:
        with self._changed:
            return self._schedule.refused(started, time.monotonic(), is_limited, retry_after)


_paces: WeakValueDictionary[str, Pace] = WeakValueDictionary()
_lock = threading.Lock()


def pace_of(endpoint: Endpoint) -> Pace:
    """Limits belong to an account, so another key on the same server has a pace of its own."""
    with _lock:
        return _paces.setdefault(fingerprint([endpoint.base_url, endpoint.api_key]), Pace())
