"""Every run and every draft."""

import streamlit as st

from components.history import drafts, runs
from components.shared import show

show.heading("History", "Every run with its manifest, and every draft of your work.")

tabs = {"Runs": runs.draw, "Drafts": drafts.draw}
for tab, draw in zip(st.tabs(list(tabs), key="history-tab", on_change="rerun"), tabs.values(), strict=True):
    if tab.open:
        with tab:
            draw()
