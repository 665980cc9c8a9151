"""Bringing tools in: pasted, uploaded, from a file, or from a running MCP server."""

from typing import NoReturn

import streamlit as st

from components.frame import mcp_tools, operations
from components.shared import dialogs, session, show, uploads, variants, visitors
from components.shared.tab import tab
from schemalab.editing import starting
from schemalab.editing.mcp_sync import McpSource
from schemalab.editing.opening import Opened
from schemalab.errors import InputError
from schemalab.model.dialects import Toolset
from schemalab.model.experiment import Variant
from schemalab.text.files import read_bytes
from schemalab.values import listing, plural

_MCP = "MCP server"


def button(key: str, primary: bool = False) -> None:
    if st.button(
        "Bring your tools", key=f"bring-{key}", icon=":material/upload:", type="primary" if primary else "secondary"
    ):
        _dialog("Paste")


def refresh_button() -> None:
    if st.button("Refresh from the server", icon=":material/sync:"):
        _dialog(_MCP)


@dialogs.dialog("Bring your tools", "medium")
def _dialog(first: str) -> None:
    sources = ["Paste", "Upload"] + ([] if visitors.is_hosted() else ["File on this computer", _MCP])
    source = st.segmented_control("From", sources, default=first, required=True, label_visibility="collapsed")
    source = source if source in sources else "Paste"
    if source == _MCP:
        if fetched := mcp_tools.draw():
            _destinations(*fetched)
    elif (text := _text(source)) and text.strip() and (toolset := operations.tools_in(text)):
        _destinations(toolset, None)


def _text(source: str) -> str | None:
    if source == "Upload":
        return uploads.text_of("File of tools")
    if source == "Paste":
        explanation = (
            "Anthropic, OpenAI, MCP, Gemini or Bedrock: one tool, a list or a whole request, as JSON, YAML or Python."
        )
        text = st.text_area("Tools", placeholder=explanation, height=200, key="pasted", persist_state="session")
        st.button(
            "Read", type="secondary" if text else "primary", help="Nothing changes until you choose where the tools go."
        )
        return text
    path = st.text_input("Path", key="import-path", persist_state="session").strip().strip("\"'")
    return uploads.as_text(read_bytes(path), "path") if path else None


def _destinations(toolset: Toolset, server: McpSource | None) -> None:
    if not toolset.tools:
        raise InputError("No tool was found. A tool needs a name and an input schema.")
    workspace, entries = session.workspace(), [tool.written() for tool in toolset.tools]
    show.info(f"Found {plural(len(entries), 'tool')}: {listing((tool.name for tool in toolset.tools), 6)}.")
    show.bullets(toolset.notes)
    is_empty = not any(variant.registered for variant in workspace.experiment.variants.values())
    with st.container(horizontal=True):
        if is_empty:
            if st.button("Use these tools", type="primary"):
                workspace.set_tools(variants.current(), entries, server)
                _done(variants.current(), toolset)
            return
        if st.button("Start a new experiment", type="primary"):
            session.open_new(Opened(starting.around(toolset.tools)))
            session.workspace().note_server(starting.IMPORTED, server)
            _done(starting.IMPORTED, toolset, is_new=True)
        if st.button("Add as a new variant"):
            name = workspace.add_variant(starting.IMPORTED, Variant(tools=entries))
            workspace.note_server(name, server)
            _done(name, toolset)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = variants.choose("Or put them in the variant", "bring")
        if st.button("Add to its tools"):
            workspace.add_tools(name, toolset.tools, server)
            _done(name, toolset)
        if st.button("Replace its tools"):
            workspace.set_tools(name, entries, server)
            _done(name, toolset)


def _done(variant: str, toolset: Toolset, is_new: bool = False) -> NoReturn:
    session.selection().variant = variant
    show.flash(f"Imported {plural(len(toolset.tools), 'tool')} into the variant “{variant}”.", "good")
    session.forget(mcp_tools.FETCHED)
    st.session_state.pop("pasted", None)
    session.show_tools_tab()
    session.go_to("playground" if tab().page == "playground" and not is_new else "tools")
