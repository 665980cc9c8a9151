"""The turns before the Playground's prompt: a short transcript, and a form to change them."""

from dataclasses import replace

import streamlit as st

from components.shared import dialogs, session, show
from components.shared.prompt import case_position
from schemalab.editing.history_rows import Row, history_of, rows_of
from schemalab.model.history import Turn

_KINDS = {"user": "User", "assistant": "Assistant", "calls": "Call"}


def transcript() -> None:
    if turns := _turns():
        with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="history"):
            show.part("reply.history_view", turns)
            if st.button("Edit the history", icon=":material/edit:", type="tertiary"):
                _dialog(rows_of(turns))
            st.button(
                "Clear", type="tertiary", help="Send the prompt alone. No case changes.", on_click=_use, args=[[]]
            )


def add_button() -> None:
    if not session.selection().history and st.button("Earlier turns", icon=":material/forum:", type="tertiary"):
        _dialog([Row("user")])


def _turns() -> list[Turn]:
    return list(map(Turn.parse, session.selection().history))


def _use(turns: list[Turn]) -> None:
    session.selection().set_history(turns)


@dialogs.dialog("What came before the prompt?", "large")
def _dialog(rows: list[Row]) -> None:
    """`rows` are as the dialog opened or as they were added. Their fields hold what has been typed since."""
    workspace, position = session.workspace(), case_position()
    typed = [_row(row, rows) for row in rows]
    with st.container(horizontal=True, vertical_alignment="center"):
        for kind, name in _KINDS.items():
            st.button(name, icon=":material/add:", on_click=rows.append, args=[Row(kind)])
        st.space("stretch")
        wants_saving = position is not None and st.button(f"Save in case {position + 1}", type="primary")
        wants_using = st.button("Use with this prompt", type="primary" if position is None else "secondary")
    if wants_saving and position is not None:
        workspace.save_case(workspace.experiment.cases[position].replace(history=history_of(typed) or None), position)
    if wants_saving or wants_using:
        _use(history_of(typed))
        dialogs.close()


def _row(row: Row, rows: list[Row]) -> Row:
    def move_up() -> None:
        place = rows.index(row)
        rows.insert(place - 1, rows.pop(place))

    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False):
        if row.kind == "calls":
            typed = _call(row)
        else:
            typed = replace(row, text=st.text_area(_KINDS[row.kind], row.text, key=f"said-{row.id}", height="content"))
        st.button("Up", key=f"up-{row.id}", type="tertiary", on_click=move_up, disabled=row is rows[0])
        st.button("Remove", key=f"remove-{row.id}", type="tertiary", on_click=rows.remove, args=[row])
    return typed


def _call(row: Row) -> Row:
    names = list(dict.fromkeys([*session.workspace().experiment.tool_names, *filter(None, [row.tool])]))
    return replace(
        row,
        tool=st.selectbox("Call", names, names.index(row.tool) if row.tool else None, key=f"tool-{row.id}", width=200),
        args=st.text_input("Arguments", row.args, key=f"args-{row.id}", placeholder="city=Lima, days=3"),
        text=st.text_area("Result", row.text, key=f"said-{row.id}", height="content"),
        is_error=st.checkbox("Error", row.is_error, key=f"error-{row.id}"),
    )
