"""Every run and every draft."""

import streamlit as st

from components import past_work, show

show.heading("History", "Every run with its manifest, and every draft of your work.")

views = {"Runs": past_work.runs, "Drafts": past_work.drafts}
for tab, draw in zip(st.tabs(list(views), key="history-tab", on_change="rerun"), views.values(), strict=True):
    if tab.open:
        with tab:
            draw()
