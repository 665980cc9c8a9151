"""The Playground's prompt: a case, or any text with an optional expectation."""

from typing import Any

import streamlit as st

from components.shared import session, show
from components.shared.prompt import current_case
from schemalab.formats.case_rows import NO_CALL
from schemalab.model.experiment import Case
from schemalab.values import shorten

_MOST_OFFERED = 1000


def is_saved(case: Case) -> bool:
    return session.workspace().experiment.find_case(case.key) is not None


def draw(variants: list[str], busy: bool) -> None:
    workspace = session.workspace()
    view, experiment = workspace.view, workspace.experiment
    case = current_case()
    index = experiment.find_case(case.key, view.get("case")) if case else None
    keys = {name: session.widget_key(name) for name in ("prompt", "case", "expected")}

    def copy_to_view(name: str) -> None:
        view[name] = st.session_state[keys[name]]
        if name == "case" and view["case"] is not None:
            view["prompt"] = experiment.cases[view["case"]].prompt

    offered = dict.fromkeys([*range(min(len(experiment.cases), _MOST_OFFERED)), *([] if index is None else [index])])
    tools = dict.fromkeys([NO_CALL, *(tool.name for name in variants for tool in experiment.variant(name).registered)])
    if view.get("expected") not in tools:
        view["expected"] = None
    st.session_state.update({keys["prompt"]: view["prompt"], keys["case"]: index, keys["expected"]: view["expected"]})

    def bound(name: str) -> dict[str, Any]:
        return {"key": keys[name], "on_change": copy_to_view, "args": [name], "label_visibility": "collapsed"}

    with st.container(horizontal=True):
        st.text_area("Prompt", placeholder="Type a prompt", height=84, **bound("prompt"))
        with st.container(width=370, gap="xsmall"):
            st.selectbox(
                "Case",
                list(offered),
                None,
                format_func=lambda number: f"{number + 1}. {shorten(experiment.cases[number].prompt)}",
                placeholder="Or pick a case",
                **bound("case"),
            )
            with st.container(horizontal=True, gap="xsmall", vertical_alignment="center", wrap=False):
                if case and index is not None:
                    show.caption("The case says what to expect.")
                else:
                    st.selectbox(
                        "Expected tool", list(tools), None, placeholder="Expected tool (optional)", **bound("expected")
                    )
                st.button(
                    "Send", type="primary", icon=":material/send:", on_click=_want_to_send, disabled=busy, width=110
                )


def _want_to_send() -> None:
    # Noted rather than acted on: the newest text may come with the very same rerun, or interrupt it.
    st.session_state["wants_to_send"] = True
