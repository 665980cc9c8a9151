"""Stopping work that is waiting on a server."""

import socket
import threading
from contextlib import suppress
from contextvars import ContextVar
from weakref import WeakSet


class Cancel(threading.Event):
    """Once set, no further call is made. `hang_up` also ends those that are under way."""

    def __init__(self) -> None:
        super().__init__()
        self.hung_up = False
        self._sockets: WeakSet[socket.socket] = WeakSet()
        self._lock = threading.Lock()

    def hang_up(self) -> None:
        """A server notices the closed connection, so a local model stops generating too."""
        with self._lock:
            self.hung_up = True
            for each in self._sockets:
                with suppress(OSError):
                    each.shutdown(socket.SHUT_RDWR)

    def watch(self, connected: socket.socket) -> None:
        with self._lock:
            self._sockets.add(connected)
        if self.hung_up:
            self.hang_up()


current_cancel: ContextVar[Cancel | None] = ContextVar("current_cancel", default=None)
"""That of the work which this thread is doing. Every HTTP request heeds it."""
