"""Checks whose cost a stranger controls (patterns, references, rules) run in a process with a deadline."""

import atexit
import contextlib
import json
import subprocess
import threading
from typing import Any

from schemalab import limits
from schemalab.processes import start_module

_slots = threading.BoundedSemaphore(4)
_idle: list["subprocess.Popen[bytes]"] = []


class UncheckableError(Exception):
    """The schema or rule is at fault, not the call."""


def ask(job: dict[str, Any]) -> Any:
    with _slots:
        worker = _take_worker()
        assert worker.stdin and worker.stdout
        try:
            worker.stdin.write(json.dumps(job).encode() + b"\n")
            worker.stdin.flush()
            line = worker.stdout.readline()
        except OSError:
            line = b""
        if not line:  # the worker ends itself at the deadline
            _end(worker)
            raise UncheckableError(
                f"checking it took more than the limit of {limits.CHECK_SECONDS:g} s. "
                "Simplify the pattern, reference or rule that causes it"
            )
        _idle.append(worker)
    answer = json.loads(line)
    if "fault" in answer:
        raise UncheckableError(answer["fault"])
    return answer["value"]


def _take_worker() -> "subprocess.Popen[bytes]":
    with contextlib.suppress(IndexError):
        while (worker := _idle.pop()).poll() is not None:
            _end(worker)
        return worker
    return start_module("schemalab.schema.worker")


def _end(worker: "subprocess.Popen[bytes]") -> None:
    worker.kill()
    with contextlib.suppress(OSError):
        worker.communicate()


@atexit.register
def _end_idle_workers() -> None:
    while _idle:
        _end(_idle.pop())
