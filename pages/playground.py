"""Edit two variants, send one prompt, and see what the model does with each."""

import streamlit as st

from components.playground import prompt_bar, sending, side, top
from components.shared import jobs, session, show

shown = side.shown_variants()
names = list(shown.values())

with st.container(key="notices"):
    with show.errors():
        top.send_if_wanted(names)
    job = sending.running_job()

with st.container(key="top"):
    if not session.is_first_paint():
        top.title_row(names, busy=job is not None)
        prompt_bar.draw(names, busy=job is not None)

for column, (slot, name) in zip(st.columns(len(shown)), shown.items(), strict=True):
    with column:
        side.draw(slot, name, next((other for other in names if other != name), None))

if job:
    jobs.watch(job, "send")
session.finish_first_paint()
