"""Run every case on every variant, and see whether the difference is real."""

import streamlit as st

from components.compare import run_form
from components.shared import jobs, results, session, show
from schemalab.runner.sides import what_changed

show.heading("Compare", "One good reply proves nothing. Run all the cases, and see whether a difference is real.")
run_form.draw()
jobs.outcome("compare", run_form.so_far)
if jobs.is_running("compare"):
    st.stop()

summary = session.shown_summary()
if summary is None:
    show.text("No results yet. Press Run.", "empty")
    st.stop()

then, now = summary.run.experiment, session.workspace().experiment
changes = [what_changed(then, now, name) for name in summary.run.manifest.variants]
if changed := next(filter(None, [*changes, "cases" if then.cases != now.cases else ""]), None):
    show.warning(f"Out of date: the {changed} changed since this run. Running again asks only about what changed.")
results.headline(summary)
results.details(summary)
