"""How long work reports on itself, and how it is stopped."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from schemalab.errors import StoppedError
from schemalab.model.run import Trial
from schemalab.providers.caller import Caller
from schemalab.providers.cancel import Cancel

_SECONDS_WORTH_TELLING = 3


@dataclass
class Progress:
    """Written by workers and read by whoever is watching."""

    budget: int | None = None
    """The most model calls that may be made. Reused replies are free."""
    streams: bool = False
    """Whether someone watches the replies come in."""
    with_probabilities: bool = False
    """Whether replies are to say how sure the model was, where its engine tells."""
    total: int = 0
    calls: int = 0
    trials: list[Trial] = field(default_factory=list)
    activity: str = "Starting"
    activity_share: float | None = None
    """Set during work that is not counted in trials, such as a download."""
    stop_reason: str | None = None
    cancel: Cancel = field(default_factory=Cancel)
    _under_way: dict[Caller, tuple[str, str, float]] = field(default_factory=dict)
    """The variant, the model and the start of each call."""
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def share(self) -> float:
        if self.activity_share is not None:
            return self.activity_share
        if reading := [caller.share for caller in list(self._under_way) if caller.share is not None]:
            return reading[0]
        return min(len(self.trials) / self.total, 1) if self.total else 0

    @property
    def text(self) -> str:
        if self.activity_share is not None:
            return f"{self.activity}: {self.activity_share:.0%}"
        text = f"{self.activity}: {len(self.trials):,} of {self.total:,}" if self.total else self.activity
        for caller, (_, _, started) in list(self._under_way.items()):
            if status := caller.status:
                share, seconds = caller.share, time.monotonic() - started
                details = [] if share is None else [f"{share:.0%}"]
                details += [f"{seconds:.0f} s"] if seconds >= _SECONDS_WORTH_TELLING else []
                return f"{text}, {status}" + (f" ({', '.join(details)})" if details else "")
        return text

    def reply_so_far(self, variant: str, model: str) -> str:
        calls = list(self._under_way.items())
        return next(("".join(caller.pieces).strip() for caller, call in calls if call[:2] == (variant, model)), "")

    @contextmanager
    def call(self, variant: str, model: str) -> Iterator[Caller]:
        caller = Caller(self.cancel, self.spend_call, self.streams, self.with_probabilities)
        self._under_way[caller] = (variant, model, time.monotonic())
        try:
            yield caller
        finally:
            del self._under_way[caller]

    def stop(self, reason: str = "It was stopped.") -> None:
        self.stop_reason = self.stop_reason or reason
        self.cancel.set()

    def raise_if_stopped(self) -> None:
        if self.cancel.is_set():
            raise StoppedError(self.stop_reason)

    def report(self, activity: str, share: float | None = None) -> None:
        self.raise_if_stopped()
        self.activity, self.activity_share = activity, share

    def spend_call(self) -> None:
        with self._lock:
            if self.budget is not None and self.calls >= self.budget:
                self.stop(f"The budget of {self.budget:,} model calls was used up.")
            self.raise_if_stopped()
            self.calls += 1
