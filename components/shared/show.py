"""Text on the page. Streamlit's own messages and labels are Markdown, so they get fixed words only."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta, timezone
from functools import cache, wraps
from pathlib import Path
from typing import Any, ParamSpec

import streamlit as st

from components.shared.tab import tab
from schemalab.errors import LabError
from schemalab.model.note import Note
from schemalab.reports.html import render, stylesheet

Arguments = ParamSpec("Arguments")


def part(name: str, *arguments: Any, **options: Any) -> None:
    st.html(render(name, *arguments, **options))


def error(text: str) -> None:
    part("text.message", text, "bad")


def warning(text: str) -> None:
    part("text.message", text, "warn")


def info(text: str) -> None:
    part("text.message", text, "info")


def text(words: str, style: str = "text") -> None:
    part("text.styled", words, style)


def caption(words: str) -> None:
    text(words, "caption")


def bullets(items: Iterable[str | Note]) -> None:
    if listed := list(items):
        part("text.bullets", listed)


def heading(title: str, explanation: str) -> None:
    part("text.heading", title, explanation)


@contextmanager
def errors() -> Iterator[None]:
    """Show a LabError where it happens, and go on with the rest of the page."""
    try:
        yield
    except LabError as problem:
        error(str(problem))


def flash(words: str, tone: str = "info") -> None:
    """A message for the top of the page when it is next drawn."""
    tab().flashes.append((words, tone))


def flashing_errors(action: Callable[Arguments, Any]) -> Callable[Arguments, None]:
    """For a callback, which has no place on the page of its own."""

    @wraps(action)
    def guarded(*arguments: Arguments.args, **options: Arguments.kwargs) -> None:
        try:
            action(*arguments, **options)
        except LabError as problem:
            flash(str(problem), "bad")

    return guarded


def unexpected(problem: Exception) -> bool:
    fault = f"Schema Lab hit a fault of its own ({type(problem).__name__}). Your work is saved: reload the page."
    error(str(problem) if isinstance(problem, LabError) else fault)
    return True


def page_setup() -> None:
    st.html(f"<style>{stylesheet()}{_asset('page.css')}</style>")
    with st.container(key="script"):
        st.html(f"<script>{_asset('editor.js')}</script>", unsafe_allow_javascript=True)


@cache
def _asset(name: str) -> str:
    return (Path(__file__).parent / name).read_text(encoding="utf-8")


def when(time: str) -> str:
    """A stored time, on the clock of the user's browser."""
    zone = timezone(timedelta(minutes=-(st.context.timezone_offset or 0)))
    return datetime.fromisoformat(time).astimezone(zone).strftime("%Y-%m-%d %H:%M")
