"""A variant's tools: the registry, what the model sees of them, their versions, and import and export."""

import streamlit as st

from components.shared import findings, model_view, session, show, variants
from components.tools import importing, registry, versions

with st.container(horizontal=True, vertical_alignment="bottom"):
    show.heading("Tools", "Bring your own, and learn what is wrong with them before any model is called.")
    findings.undo_button("tools")
    variant = variants.choose("Variant", "tools_variant")

if error := session.workspace().error(variant):
    show.error(f"The tools of {variant} do not parse. Fix them in the Playground first. {error}")
    st.stop()

tabs = {
    "Registry": registry.draw,
    "Import": importing.draw,
    "What the model sees": model_view.draw,
    "Changes": versions.compare,
    "Export": versions.export,
}
for tab, draw in zip(
    st.tabs(list(tabs), key=session.widget_key("tools-tab"), on_change="rerun"), tabs.values(), strict=True
):
    if tab.open:
        with tab:
            draw(variant)
