"""The raw request and response."""

import streamlit as st

from components.shared import dialogs, show
from schemalab.runner.sides import Side
from schemalab.values import to_json


def button(side: Side, key: str) -> None:
    if side.trial.reply and st.button(
        "Raw", key=f"raw-{key}", icon=":material/data_object:", type="tertiary", help="The request and response"
    ):
        _dialog(side)


@dialogs.dialog("Raw request and response", "large")
def _dialog(side: Side) -> None:
    replies = [step.reply for step in side.steps] or side.trial.replies
    step = st.selectbox("Step", range(1, len(replies) + 1), width=120) if len(replies) > 1 else 1
    reply = replies[step - 1]
    contents = {"Request": side.run.whole_request(side.trial, reply), "Response": reply.response}
    for column, (title, content) in zip(st.columns(2), contents.items(), strict=True):
        with column:
            show.text(title, "strong")
            if not content:
                show.caption("There was none.")
            else:
                st.code(
                    content if isinstance(content, str) else to_json(content, indent=2),
                    "json",
                    wrap_lines=True,
                    height=520,
                )
