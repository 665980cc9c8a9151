"""For a projector: large type, no settings, one case at a time."""

import streamlit as st

from components.playground import reply, sending
from components.shared import jobs, models, session, show
from components.shared.prompt import case_position, current_case, pick_case
from schemalab.reports.html.marks import marked_sides, variant_text

workspace = session.workspace()
experiment = workspace.experiment
shown = workspace.selection.shown(list(experiment.variants))
case, position, count = current_case(), case_position(), len(experiment.cases)


def step(by: int) -> None:
    now = case_position()
    pick_case(0 if now is None else (now + by) % count)


def drop_live_replies() -> None:
    workspace.replies = tuple(side for side in workspace.replies if side not in live)


with st.container(key="notices"):
    with show.errors():
        workspace.typed.require_parsed()
        sending.send_if_wanted(shown)
    jobs.show_error("send")

is_busy = jobs.is_running("send")
live = [side for side in workspace.replies if case and side.case.key == case.key]
with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
    show.heading(experiment.name, "" if position is None else f"Case {position + 1} of {count}")
    st.button("Previous", key="step-back", on_click=step, args=[-1], shortcut="Left", disabled=not count or is_busy)
    st.button("Next", key="step-on", on_click=step, args=[1], shortcut="Right", disabled=not count or is_busy)
    st.button("Ask the model", type="primary", on_click=sending.want_to_send, disabled=case is None or is_busy)
    if live and session.shown_summary():
        st.button("Back to the recording", on_click=drop_live_replies)
    if not st.toggle("Presentation", value=True):
        session.go_to("playground")

if notice := jobs.download_notice([models.chosen_or_stand_in(slot) for slot in shown]):
    show.caption(f"Asking the model is optional. {notice}")

with st.container(key="stage", gap="xsmall"):
    if case and case.history:
        show.part("reply.history_view", case.history)
    show.text(
        f"“{case.prompt or case.label}”" if case else "There is no case to show. Add some on the Cases page.",
        "headline",
    )
    names = list(shown.values())
    expected = {call.tool for name in names for calls in (case and case.expected(name)) or () for call in calls}
    texts = [variant_text(experiment.variant(name), first=expected) for name in names]
    for column, name, lines in zip(st.columns(len(names)), names, marked_sides(texts[0], texts[-1]), strict=False):
        with column:
            show.part("charts.lines", lines, name)
    for column, slot in zip(st.columns(len(shown)), shown, strict=True):
        with column:
            reply.card(slot, shown)
