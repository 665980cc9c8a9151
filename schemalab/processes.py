"""Helper processes that talk over pipes and end when their parent does."""

import os
import subprocess
import sys
from pathlib import Path
from typing import IO


def child_environment() -> dict[str, str]:
    """An environment in which this very copy of the package is importable, installed or not."""
    package_root = str(Path(__file__).parent.parent)
    return os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, [package_root, os.environ.get("PYTHONPATH")]))}


def start_module(
    module: str, log: IO[bytes] | int = subprocess.DEVNULL, default_variables: dict[str, str] | None = None
) -> "subprocess.Popen[bytes]":
    # -P keeps the working folder, which may hold a stranger's files, off the import path.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=log,
        env=(default_variables or {}) | child_environment(),
        start_new_session=True,  # Ctrl-C is for the parent to handle
    )
