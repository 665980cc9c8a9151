"""What stands above the Playground's two sides."""

import streamlit as st

from components.playground import conversation, sending
from components.shared import findings, session, show
from components.shared.prompt import current_case
from schemalab.errors import LabError


def send_if_wanted(names: list[str]) -> None:
    if not st.session_state.pop("wants_to_send", False):
        return
    case, sendable = current_case(), [name for name in names if session.workspace().is_parsed(name)]
    if case is None:
        raise LabError("There is no prompt to send. Type one, or pick a case.")
    if not sendable:
        raise LabError("Nothing was sent, because the tools do not parse. Fix them first.")
    sending.start(case, sendable)


def title_row(names: list[str], busy: bool) -> None:
    workspace = session.workspace()
    experiment = workspace.experiment
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        show.heading(experiment.title, "")
        findings.undo_button("playground")
        live = [st.session_state["sides"].get(name) for name in names]
        if len(live) == 2 and not busy and all(map(conversation.can_run, live)):
            st.button(
                "Run both to the end", icon=":material/fast_forward:", on_click=conversation.run_to_end, args=live
            )
        if experiment.notes or experiment.try_next:
            with st.popover("About", icon=":material/menu_book:"):
                show.text(experiment.notes)
                show.bullets(experiment.try_next)
        if len(experiment.variants) > 1 and st.button("Show one side" if len(names) == 2 else "Show two sides"):
            workspace.view["right"] = None if len(names) == 2 else ""
            st.rerun()
