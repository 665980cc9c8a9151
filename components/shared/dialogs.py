"""Dialogs that stay open while the page behind them is redrawn, as it is when a job ends."""

from collections.abc import Callable
from functools import wraps
from typing import Literal, NoReturn, ParamSpec

import streamlit as st

from components.shared import session, show
from components.shared.tab import tab

Arguments = ParamSpec("Arguments")


def dialog(
    title: str, width: Literal["small", "medium", "large"] = "small"
) -> Callable[[Callable[Arguments, None]], Callable[Arguments, NoReturn]]:
    """Calling the decorated function opens it."""

    def decorate(draw: Callable[Arguments, None]) -> Callable[Arguments, NoReturn]:
        @wraps(draw)
        def open_it(*arguments: Arguments.args, **options: Arguments.kwargs) -> NoReturn:
            def content() -> None:
                with show.errors():
                    draw(*arguments, **options)
                session.save_from_a_fragment()

            tab().dialog = st.dialog(title, width=width, on_dismiss=_dismiss)(content)
            st.rerun()

        return open_it

    return decorate


def draw_open() -> None:
    if draw := tab().dialog:
        draw()


def close() -> NoReturn:
    _dismiss()
    st.rerun()


def _dismiss() -> None:
    tab().dialog = None
