"""Bringing tools in: pasted, uploaded, from a file, or from a running MCP server."""

from collections.abc import Sequence
from typing import NoReturn

import streamlit as st

from components.frame import log_turns, mcp_tools, operations
from components.shared import dialogs, session, show, uploads, variants, visitors
from components.shared.tab import tab
from schemalab import limits
from schemalab.editing import starting
from schemalab.editing.expecting import for_every_variant
from schemalab.editing.mcp_sync import McpSource
from schemalab.editing.opening import Opened
from schemalab.errors import InputError
from schemalab.model.dialects import Toolset
from schemalab.model.experiment import Case, Variant
from schemalab.text.files import read_bytes
from schemalab.values import listing, plural, shorten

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
    elif (text := _text(source)) and text.strip():
        review = None
        with show.errors():  # a request with no turn to take still has its tools
            review = log_turns.review_of(text)
        if review:
            _from_log(review)
        elif toolset := operations.tools_in(text):
            _destinations(toolset, None)


def _from_log(review: log_turns.Review) -> None:
    log_turns.draw(review)
    setup, cases = review.setup, review.cases()
    if cases:
        session.workspace().require_parsed_cases()
    if setup.system:
        show.caption(f"The system prompt comes with the tools: “{shorten(setup.system, 120)}”")
    if setup.toolset.tools:
        _destinations(setup.toolset, None, setup.system, cases)
    else:
        show.bullets(setup.toolset.notes or ["This holds no tool."])
    has_own_tools = bool(session.workspace().experiment.tool_names)
    if cases and (has_own_tools or not setup.toolset.tools) and st.button(f"Add only the {plural(len(cases), 'case')}"):
        session.workspace().add_cases(cases)
        show.flash(f"Added {plural(len(cases), 'case')}.", "good")
        dialogs.close()


def _text(source: str) -> str | None:
    if source == "Upload":
        return uploads.text_of("File of tools", limits.LOG_BYTES)
    if source == "Paste":
        explanation = (
            "Anthropic, OpenAI, MCP, Gemini, Bedrock or OpenAPI: one tool, a list or a whole request, as JSON, YAML "
            "or Python. Or a log of requests, to make cases from."
        )
        text = st.text_area("Tools", placeholder=explanation, height=200, key="pasted", persist_state="session")
        st.button(
            "Read", type="secondary" if text else "primary", help="Nothing changes until you choose where the tools go."
        )
        return text
    path = st.text_input("Path", key="import-path", persist_state="session").strip().strip("\"'")
    return uploads.as_text(read_bytes(path, limits.LOG_BYTES), "path") if path else None


def _destinations(toolset: Toolset, server: McpSource | None, system: str = "", cases: Sequence[Case] = ()) -> None:
    def done(variant: str, is_new: bool = False) -> NoReturn:
        _take_conversations(variant, system, cases)
        _done(variant, toolset, len(cases), is_new)

    if not toolset.tools:
        raise InputError("No tool was found. A tool needs a name and an input schema.")
    workspace, entries = session.workspace(), [tool.written() for tool in toolset.tools]
    show.info(f"Found {plural(len(entries), 'tool')}: {listing((tool.name for tool in toolset.tools), 6)}.")
    show.bullets(toolset.notes)
    is_empty = not workspace.experiment.tool_names
    if cases:
        show.caption(f"{plural(len(cases), 'case')} will come with them.")
    with st.container(horizontal=True):
        if is_empty:
            if st.button("Use these tools", type="primary"):
                workspace.set_tools(variants.current(), entries, server)
                done(variants.current())
            return
        if st.button("Start a new experiment", type="primary"):
            session.open_new(Opened(starting.around(toolset.tools)))
            session.workspace().note_server(starting.IMPORTED, server)
            done(starting.IMPORTED, is_new=True)
        if st.button("Add as a new variant"):
            name = workspace.add_variant(starting.IMPORTED, Variant(tools=entries))
            workspace.note_server(name, server)
            done(name)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = variants.choose("Or put them in the variant", "bring")
        if st.button("Add to its tools"):
            workspace.add_tools(name, toolset.tools, server)
            done(name)
        if st.button("Replace its tools"):
            workspace.set_tools(name, entries, server)
            done(name)


def _take_conversations(variant: str, system: str, cases: Sequence[Case]) -> None:
    """A system prompt becomes the experiment's, unless that would change another variant or be overridden."""
    workspace = session.workspace()
    experiment, own = workspace.experiment, workspace.experiment.variant(variant)
    if system and system != experiment.offer(variant).system:
        is_alone = len(experiment.variants) == 1 and own.system is None and not experiment.system
        experiment = (
            experiment.replace(system=system)
            if is_alone
            else experiment.with_variant(variant, own.replace(system=system))
        )
    if cases:
        workspace.selection.show_case(cases[0], len(experiment.cases))
        experiment = experiment.replace(
            cases=[*experiment.cases, *(for_every_variant(experiment, case) for case in cases)]
        )
    if experiment is not workspace.experiment:
        workspace.replace(experiment)


def _done(variant: str, toolset: Toolset, case_count: int, is_new: bool) -> NoReturn:
    session.selection().variant = variant
    added = f", and added {plural(case_count, 'case')}" if case_count else ""
    show.flash(f"Imported {plural(len(toolset.tools), 'tool')} into the variant “{variant}”{added}.", "good")
    session.forget(mcp_tools.FETCHED)
    session.forget(log_turns.REVIEW)
    st.session_state.pop("pasted", None)
    session.show_tools_tab()
    session.go_to("playground" if case_count or (tab().page == "playground" and not is_new) else "tools")
