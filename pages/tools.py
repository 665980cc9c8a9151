"""A variant's tools: their check-up, the registry, what the model sees of them, versions, and export."""

import streamlit as st

from components.frame import bring_tools
from components.shared import model_view, session, show, variants
from components.tools import checkup, registry, versions

workspace = session.workspace()

with st.container(horizontal=True, vertical_alignment="bottom"):
    variant = variants.choose()
    if server := workspace.servers.get(variant):
        bring_tools.refresh_button()
        show.caption(f"From {server.url}")

if error := workspace.error(variant):
    session.next_step(f"The tools of {variant} do not parse. Fix them in the Playground first. {error}", "playground")
elif not workspace.experiment.variant(variant).registered:
    show.text("This variant has no tools yet. Paste or upload some, or fetch them from an MCP server.", "empty")
    bring_tools.button("empty", primary=True)
else:
    tabs = {
        "Check-up": checkup.draw,
        "Findings": checkup.all_findings,
        "Registry": registry.draw,
        "What the model sees": model_view.draw,
        "Changes": versions.compare,
        "Export": versions.export,
    }
    editing, selection = session.editing(), workspace.selection
    if editing.wants_tools_tab or "tools-tab" not in st.session_state:
        st.session_state["tools-tab"] = selection.tools_tab
        editing.wants_tools_tab = False
    for tab, (name, draw) in zip(st.tabs(list(tabs), key="tools-tab", on_change="rerun"), tabs.items(), strict=True):
        if tab.open:
            selection.tools_tab = name
            with tab:
                draw(variant)
