"""Fetching an MCP server's tools, and refreshing a variant from them."""

from dataclasses import dataclass

import streamlit as st

from components.shared import dialogs, differences, session, show, variants
from schemalab.editing.mcp_sync import Conflict, McpSource, Missing, merge_tools, storable_url
from schemalab.importers.mcp import fetch_tools_http, parse_headers
from schemalab.model.dialects import Toolset, read_tools
from schemalab.model.tool_diff import diff_tools
from schemalab.values import format_path, plural, quote, to_json

FETCHED = "mcp-fetched"


@dataclass
class _Fetched:
    toolset: Toolset | None = None
    refreshes: str | None = None


def draw() -> tuple[Toolset, McpSource] | None:
    """The tools, once they have been fetched to be imported."""
    variant = variants.current()
    last = session.workspace().servers.get(variant)
    url = st.text_input(
        "URL",
        last.url if last else "",
        placeholder="http://localhost:8000/mcp",
        key=f"mcp-url-{last and last.url}",
        persist_state="session",
    ).strip()
    header = st.text_input(
        "Header, if it needs one",
        type="password",
        placeholder="Authorization: Bearer …",
        key=f"mcp-header-{url}",
        persist_state="session",
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        fetch = st.button("Fetch the tools")
        refresh = st.button("Refresh this variant from it", type="primary" if last else "secondary")
        show.caption(f"This variant is {variant}. A refresh keeps your edits.")
    fetched = session.remember(FETCHED, (url, session.editing().draft.id), _Fetched)
    if fetch or refresh:
        fetched.toolset = None
        if refresh:
            session.workspace().typed.require_parsed(variant)
        with st.spinner("Asking the server"):
            fetched.toolset = read_tools(fetch_tools_http(url, parse_headers(filter(None, [header.strip()]))))
        fetched.refreshes = variant if refresh else None
    if fetched.toolset is None:
        return None
    server = McpSource(url=storable_url(url), tools=[tool.written() for tool in fetched.toolset.tools])
    if fetched.refreshes is None:
        return fetched.toolset, server
    _refresh(fetched.refreshes, fetched.toolset, server)
    return None


def _refresh(variant: str, toolset: Toolset, server: McpSource) -> None:
    """Compatible changes apply at once. A breaking one, or one to something that was edited here, waits."""
    workspace = session.workspace()
    last, mine = workspace.servers.get(variant), workspace.experiment.variant(variant).registered
    conflicts = merge_tools(last, mine, toolset.tools).conflicts
    if conflicts:
        where = "changed both here and on the server" if last else "differ from the server's"
        show.warning(f"{plural(len(conflicts), 'value')} {where}. Choose which to keep.")
    merged = merge_tools(last, mine, toolset.tools, [each.path for each in conflicts if _takes_theirs(each)]).tools
    changes = diff_tools(mine, read_tools(merged).tools)
    if breaking := sum(change.breaking for change in changes):
        show.warning(f"This makes {plural(breaking, 'breaking change')}. Nothing has been applied.")
    if conflicts or breaking:
        differences.changes_list(changes)
        if not st.button("Accept the changes", type="primary"):
            return
    server = server.model_copy(update={"local_names": last.local_names if last else {}})
    if to_json(merged) == to_json(merge_tools(None, mine, mine).tools):
        workspace.note_server(variant, server)
        show.flash(f"{variant} is up to date with the server. Your edits are kept.", "good")
    else:
        workspace.set_tools(variant, merged, server)
        listed = [f"{change.tool}: {change.message}" for change in changes[:5]]
        show.flash(" ".join([f"Refreshed {variant}: {plural(len(changes), 'change')}.", *listed]), "good")
    session.forget(FETCHED)
    dialogs.close()


def _takes_theirs(conflict: Conflict) -> bool:
    mine, theirs = (
        "(not there)" if value is Missing.ABSENT else quote(value, 300) for value in (conflict.mine, conflict.theirs)
    )
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        show.part(
            "charts.lines", [(f"Mine: {mine}", "removed"), (f"Server's: {theirs}", "added")], format_path(conflict.path)
        )
        keep = st.radio("Keep", ["Mine", "Server's"], key=f"keep-{conflict.path}", label_visibility="collapsed")
    return keep != "Mine"
