"""Why a variant fails, which of its parts matter, and what to write instead."""

import streamlit as st

from components.improve import ablation, diagnosis, search
from components.shared import session, variants

if session.workspace().experiment.cases:
    variant = variants.choose()
    tabs = {"Diagnose": diagnosis.draw, "Ablate": ablation.draw, "Improve": search.draw}
    for tab, draw in zip(st.tabs(list(tabs), key="improve-tab", on_change="rerun"), tabs.values(), strict=True):
        if tab.open:
            with tab:
                draw(variant)
else:
    session.next_step("Improving needs cases to measure against. Type, import or draft some first.", "cases")
