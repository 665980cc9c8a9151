"""Edit two variants, send one prompt, and see what the model does with each."""

import streamlit as st

from components import conversation, findings, jobs, prompt_bar, sending, session, show, side
from schemalab.errors import LabError

workspace = session.workspace()
experiment = workspace.experiment
shown = side.shown_variants()
names = list(shown.values())
case = prompt_bar.current_case()

with st.container(key="notices"), show.errors():
    if st.session_state.pop("wants_to_send", False):
        sendable = [name for name in names if workspace.is_parsed(name)]
        if case is None:
            raise LabError("There is no prompt to send. Type one, or pick a case.")
        if not sendable:
            raise LabError("Nothing was sent, because the tools do not parse. Mend them first.")
        sending.start(case, sendable)
    sending.running_job()
job = sending.running_job()

with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
    show.heading(experiment.title, "")
    findings.undo_button("playground")
    live = [st.session_state["sides"].get(name) for name in names]
    if len(live) == 2 and not job and all(map(conversation.can_run, live)):
        st.button("Run both to the end", icon=":material/fast_forward:", on_click=conversation.run_to_end, args=live)
    if experiment.notes or experiment.try_next:
        with st.popover("About", icon=":material/menu_book:"):
            show.text(experiment.notes)
            show.bullets(experiment.try_next)
    if len(experiment.variants) > 1 and st.button("Show one side" if len(names) == 2 else "Show two sides"):
        workspace.view["right"] = None if len(names) == 2 else ""
        st.rerun()

prompt_bar.draw(names, busy=job is not None)

for column, (slot, name) in zip(st.columns(len(shown)), shown.items(), strict=True):
    with column:
        side.draw(slot, name, next((other for other in names if other != name), None))

if job:
    jobs.watch(job, "send")
