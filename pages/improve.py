"""Why a variant fails, which of its parts matter, and what to write instead."""

import streamlit as st

from components.improve import ablation, diagnosis, search
from components.shared import show, variants

with st.container(horizontal=True, vertical_alignment="bottom"):
    show.heading("Improve", "Find out why a variant fails, which parts matter, and what to write instead.")
    variant = variants.choose("Variant", "improve_variant")

tabs = {"Diagnose": diagnosis.draw, "Ablate": ablation.draw, "Improve": search.draw}
for tab, draw in zip(st.tabs(list(tabs), key="improve-tab", on_change="rerun"), tabs.values(), strict=True):
    if tab.open:
        with tab:
            draw(variant)
