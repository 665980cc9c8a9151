"""Pass the experiment on, or open someone else's."""

import streamlit as st

from components.share import sharing
from components.shared import show

show.heading("Share", "As a link, a file, a report or code. No account and no server are needed.")

tabs = {
    "Link": sharing.link,
    "File": sharing.files,
    "Report": sharing.report,
    "Code": sharing.code,
    "Open": sharing.opening,
}
for tab, draw in zip(st.tabs(list(tabs), key="share-tab", on_change="rerun"), tabs.values(), strict=True):
    if tab.open:
        with tab:
            draw()
