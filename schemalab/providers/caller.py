"""Whoever waits for a reply: what may stop the call, what it may spend, and what is shown meanwhile."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from schemalab.errors import StoppedError
from schemalab.providers.cancel import Cancel


@dataclass(eq=False)
class Caller:
    cancel: Cancel = field(default_factory=Cancel)
    spend_call: Callable[[], None] = lambda: None
    """Called for each call that makes the model work, probes included. It may raise StoppedError."""
    wants_stream: bool = False
    wants_probabilities: bool = False
    status: str = ""
    """Why the reply is taking long, if that is known."""
    share: float | None = None
    """How much of a long prompt has been read, where the engine tells."""
    pieces: list[str] = field(default_factory=list)
    """Of the reply so far, while it streams."""

    def raise_if_stopped(self) -> None:
        if self.cancel.is_set() or self.cancel.hung_up:
            raise StoppedError("It was stopped.")

    def pause(self, seconds: float) -> None:
        self.cancel.wait(seconds)
        self.raise_if_stopped()

    @contextmanager
    def doing(self, status: str) -> Iterator[None]:
        earlier, self.status = self.status, status
        try:
            yield
        finally:
            self.status = earlier
