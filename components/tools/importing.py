"""Bringing tools in: pasted, uploaded, from a file, or from a running MCP server."""

import streamlit as st

from components.shared import differences, session, show, uploads, variants, visitors
from schemalab.editing.opening import Opened
from schemalab.errors import InputError
from schemalab.formats.sources import only_toolset, read_source
from schemalab.importers.mcp import fetch_tools_http, parse_headers
from schemalab.model.dialects import Toolset, read_tools
from schemalab.model.experiment import Experiment, Variant
from schemalab.model.tool_diff import diff_tools
from schemalab.text import parse_document, read_text
from schemalab.values import listing, plural


def draw(variant: str) -> None:
    sources = ["Paste", "Upload"] + ([] if visitors.is_hosted() else ["File on this computer", "MCP server"])
    source = st.segmented_control(
        "From", sources, default="Paste", required=True, key="import-from", persist_state="session"
    )
    with show.errors():
        if source == "MCP server" and source in sources:
            _from_mcp(variant)
        elif (text := _text(source if source in sources else "Paste")) and text.strip():
            _destinations(variant, only_toolset(read_source(parse_document(text))))


def _text(source: str) -> str | None:
    if source == "Upload":
        return uploads.text_of("File of tools")
    if source == "Paste":
        explanation = (
            "Anthropic, OpenAI, MCP, Gemini or Bedrock: one tool, a list or a whole request, as JSON, YAML or Python."
        )
        text = st.text_area("Tools", placeholder=explanation, height=220, key="pasted", persist_state="session")
        st.button("Read", help="Nothing changes until you choose where the tools go.")
        return text
    path = st.text_input("Path", key="import-path", persist_state="session").strip().strip("\"'")
    return read_text(path) if path else None


def _destinations(variant: str, toolset: Toolset) -> None:
    if not toolset.tools:
        raise InputError("No tool was found. A tool needs a name and an input schema.")
    workspace = session.workspace()
    entries = [tool.entry() for tool in toolset.tools]
    show.info(f"Found {plural(len(entries), 'tool')}: {listing((tool.name for tool in toolset.tools), 6)}.")
    show.bullets(toolset.notes)
    with st.container(horizontal=True):
        if st.button("Start a new experiment", type="primary"):
            variant = "imported"
            session.open_new(
                Opened(Experiment.parse({"title": "Imported tools", "variants": {variant: {"tools": entries}}}))
            )
        elif st.button("Add as a new variant"):
            variant = variants.add("imported", Variant(tools=entries))
        elif st.button("Add to this variant"):
            _set_tools(
                variant, [*(tool.entry() for tool in workspace.experiment.variant(variant).registered), *entries]
            )
        elif st.button("Replace this variant's tools"):
            _set_tools(variant, entries)
        else:
            return
    session.workspace().view["tools_variant"] = variant
    show.flash(
        " ".join([f"Imported {plural(len(entries), 'tool')}. They are in the variant “{variant}”.", *toolset.notes]),
        "good",
    )
    st.session_state.pop("fetched", None)
    st.rerun()


def _set_tools(variant: str, entries: list[dict[str, object]]) -> None:
    workspace = session.workspace()
    workspace.replace(workspace.experiment.with_variant(variant, workspace.retooled(variant, entries)))


def _from_mcp(variant: str) -> None:
    url = st.text_input("URL", placeholder="http://localhost:8000/mcp", key="mcp-url", persist_state="session").strip()
    header = st.text_input(
        "Header, if it needs one",
        type="password",
        placeholder="Authorization: Bearer …",
        key=f"mcp-header-{url}",
        persist_state="session",
    )
    with st.container(horizontal=True):
        fetch = st.button("Fetch the tools")
        refresh = st.button(
            "Refresh this variant from it", help="Compatible changes apply at once. A breaking one waits for you."
        )
    if fetch or refresh:
        st.session_state.pop("fetched", None)
        with st.spinner("Asking the server"):
            toolset = read_tools(fetch_tools_http(url, parse_headers(filter(None, [header.strip()]))))
        st.session_state["fetched"] = (toolset, variant if refresh else None)
    if "fetched" in st.session_state:
        toolset, refreshed = st.session_state["fetched"]
        if refreshed is None:
            _destinations(variant, toolset)
        elif refreshed == variant:
            _refresh(variant, toolset)


def _refresh(variant: str, toolset: Toolset) -> None:
    changes = diff_tools(session.workspace().experiment.variant(variant).registered, toolset.tools)
    if breaking := sum(change.breaking for change in changes):
        show.warning(f"The server's tools have {plural(breaking, 'breaking change')}. Nothing has been applied.")
        differences.changes_list(changes)
        if not st.button("Accept the changes", type="primary"):
            return
    del st.session_state["fetched"]
    _set_tools(variant, [tool.entry() for tool in toolset.tools])
    listed = [f"{change.tool}: {change.message}" for change in changes[:10]]
    show.flash(" ".join([f"Refreshed {variant}: {plural(len(changes), 'change')}.", *listed]), "good")
    st.rerun()
