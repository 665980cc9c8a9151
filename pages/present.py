"""For a projector: large type, no settings, one case at a time."""

import streamlit as st

from components.playground import sending, side
from components.shared import jobs, models, session, show
from components.shared.prompt import current_case
from schemalab.reports.html.marks import marked_sides, variant_text

workspace = session.workspace()
experiment, view = workspace.experiment, workspace.view
names = list(side.shown_variants().values())
case = current_case()
position = experiment.find_case(case.key, view.get("case")) if case else None
count = len(experiment.cases)


def step(by: int) -> None:
    view["case"] = 0 if position is None else (position + by) % count
    view["prompt"] = experiment.cases[view["case"]].prompt


job = sending.running_job()
with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
    show.heading(experiment.title, "" if position is None else f"Case {position + 1} of {count}")
    st.button("Previous", on_click=step, args=[-1], shortcut="Left", disabled=not count or job is not None)
    st.button("Next", on_click=step, args=[1], shortcut="Right", disabled=not count or job is not None)
    wanted = st.button("Ask the model", type="primary", disabled=case is None or job is not None)
    if st.session_state["sides"] and session.shown_summary():
        st.button("Back to the recording", on_click=st.session_state["sides"].clear)
    if not st.toggle("Presentation", value=True):
        session.go_to("playground")

if notice := jobs.download_notice([models.chosen_or_stand_in()]):
    show.caption(f"Asking the model is optional. {notice}")

with st.container(key="stage", gap="xsmall"):
    with show.errors():
        workspace.require_parsed()
        if wanted and case:
            sending.start(case, names)
            st.rerun()
    show.text(f"“{case.prompt}”" if case else "There is no case to show. Add some on the Cases page.", "headline")
    expected = {call.tool for name in names for calls in (case and case.expected(name)) or () for call in calls}
    texts = [variant_text(experiment.variant(name), first=expected) for name in names]
    for column, name, lines in zip(st.columns(len(names)), names, marked_sides(texts[0], texts[-1]), strict=False):
        with column:
            show.part("charts.lines", lines, name)
    for column, name in zip(st.columns(len(names)), names, strict=True):
        with column:
            sending.card(name, next((other for other in names if other != name), None), case)

if job:
    jobs.watch(job, "send")
