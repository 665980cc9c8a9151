"""What the benchmarks share. Each prints ratios measured in one run, and exits 1 if one misses its target."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.support.browser import running_app

_BARE_PAGE = """
import streamlit as st
from streamlit_ace import st_ace

text = st_ace("description: Old.", language="yaml", auto_update=True, height=285)
st.text(f"Length {len(text)}")
"""


class Targets:
    def __init__(self) -> None:
        self.missed = False

    def at_most(self, what: str, value: float, limit: float, detail: str = "") -> None:
        self._report(what, value, value <= limit, f"at most {limit:g}", detail)

    def at_least(self, what: str, value: float, limit: float, detail: str = "") -> None:
        self._report(what, value, value >= limit, f"at least {limit:g}", detail)

    def exit(self) -> None:
        sys.exit(int(self.missed))

    def _report(self, what: str, value: float, met: bool, target: str, detail: str) -> None:
        self.missed |= not met
        print(f"{'met   ' if met else 'MISSED'} {what}: {value:.2f} ({target}). {detail}", flush=True)


@contextmanager
def bare_app() -> Iterator[str]:
    """A Streamlit page with one Ace editor and nothing else, with Streamlit's own settings."""
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "bare.py").write_text(_BARE_PAGE)
        options = ["--server.address", "127.0.0.1", "--browser.gatherUsageStats", "false", "--logger.level", "error"]
        with running_app(
            *options, command=[sys.executable, "-m", "streamlit", "run", "bare.py"], cwd=Path(folder)
        ) as url:
            yield url
