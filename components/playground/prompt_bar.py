"""The Playground's prompt: a case, or any text with an optional expectation."""

import streamlit as st

from components.playground import history, sending
from components.shared import jobs, session, widgets
from components.shared.prompt import case_position, current_case, pick_case
from schemalab.formats.case_rows import NO_CALL
from schemalab.values import shorten

_MOST_OFFERED = 1000


def draw(variants: list[str]) -> None:
    case = current_case()  # settles the opening prompt
    position = case_position()
    history.transcript()
    with st.container(horizontal=True, gap="xsmall", key="prompt-bar"):
        st.text_area(
            "Prompt",
            placeholder="The model goes on from the results above" if case else "Type a prompt",
            height="content",
            label_visibility="collapsed",
            **widgets.selected("prompt", session.selection().prompt or ""),
        )
        history.add_button()
        if position is None:
            _expected_tool(variants)
        if session.workspace().experiment.cases:
            _case_picker(position)
        st.button(
            "Send",
            type="primary",
            icon=":material/send:",
            on_click=sending.want_to_send,
            disabled=jobs.is_running("send"),
        )


def _expected_tool(variants: list[str]) -> None:
    experiment, expected = session.workspace().experiment, session.selection().expected
    names = (tool.name for name in variants for tool in experiment.variant(name).registered)
    st.selectbox(
        "Expected tool",
        list(dict.fromkeys([NO_CALL, *names, *filter(None, [expected])])),
        None,
        placeholder="Expected tool",
        label_visibility="collapsed",
        width=190,
        **widgets.selected("expected", expected),
    )


def _case_picker(position: int | None) -> None:
    cases = session.workspace().experiment.cases
    offered = dict.fromkeys([*range(min(len(cases), _MOST_OFFERED)), *([] if position is None else [position])])
    st.selectbox(
        "Case",
        list(offered),
        None,
        format_func=lambda number: f"{number + 1}. {shorten(cases[number].label)}",
        placeholder="Or pick a case",
        label_visibility="collapsed",
        width=190 if position is None else 300,
        **widgets.controlled("case", position, pick_case),
    )
