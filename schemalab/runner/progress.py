"""How long work reports on itself, and how it is stopped."""

import threading
from dataclasses import dataclass, field

from schemalab.errors import StoppedError
from schemalab.model.run import Trial
from schemalab.providers.cancel import Cancel


@dataclass
class Progress:
    """Written by workers and read by whoever is watching."""

    budget: int | None = None
    """The most model calls that may be made. Reused replies are free."""
    total: int = 0
    calls: int = 0
    trials: list[Trial] = field(default_factory=list)
    activity: str = "Starting"
    activity_share: float | None = None
    """Set during work that is not counted in trials, such as a download."""
    stop_reason: str | None = None
    cancel: Cancel = field(default_factory=Cancel)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def share(self) -> float:
        if self.activity_share is not None:
            return self.activity_share
        return min(len(self.trials) / self.total, 1) if self.total else 0

    @property
    def text(self) -> str:
        if self.activity_share is not None:
            return f"{self.activity}: {self.activity_share:.0%}"
        return f"{self.activity}: {len(self.trials):,} of {self.total:,}" if self.total else self.activity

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
