"""Pass the experiment on."""

import streamlit as st

from components.share import sharing

tabs = {
    "Link": sharing.link,
    "File": sharing.files,
    "Report": sharing.report,
    "Code": sharing.code,
}
for tab, draw in zip(st.tabs(list(tabs), key="share-tab", on_change="rerun"), tabs.values(), strict=True):
    if tab.open:
        with tab:
            draw()
