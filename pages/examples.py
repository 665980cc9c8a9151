"""Lessons, each an ordinary experiment with a recorded run."""

import streamlit as st

from components.shared import results, session, show
from schemalab import examples
from schemalab.editing.opening import open_example
from schemalab.summary import summarize
from schemalab.summary.tables import rates_table

menu, lesson = st.columns([1, 3], gap="medium")

with menu:
    name = st.radio(
        "Example",
        examples.NAMES,
        format_func=lambda name: examples.example(name).title,
        key="example-name",
        label_visibility="collapsed",
        persist_state="session",
    )

with lesson:
    experiment, summary = examples.example(name), summarize(examples.recorded_run(name))
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        show.text(experiment.title, "title")
        for label, page in (("Open in the Playground", "playground"), ("See every case", "compare")):
            if st.button(label, type="primary" if page == "playground" else "secondary"):
                session.open_new(open_example(name))
                session.go_to(page)
    show.text(experiment.notes)
    show.text("Try next", "strong")
    show.bullets(experiment.try_next)
    with st.container(border=True):
        results.headline(summary)
    with st.expander("More figures", expanded=experiment.loop.enabled):
        show.part("charts.table", rates_table(summary))
    with st.expander("Confusion matrices"):
        results.heat_maps(summary)
