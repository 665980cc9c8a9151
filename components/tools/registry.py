"""A variant's tools as a list, with one of them open for editing."""

from collections import defaultdict
from functools import partial

import streamlit as st

from components.shared import editor, findings, models, session, show, undo, widgets
from components.tools import tool_runtime
from schemalab.editing.typed import Editor
from schemalab.lint import Finding
from schemalab.lint.checkup import tokens_of
from schemalab.lint.finding import SEVERITIES
from schemalab.model.experiment import risk_of
from schemalab.model.tool import Tool
from schemalab.text import dump_yaml, parse_document
from schemalab.values import value_at


@st.fragment
def draw(variant: str) -> None:
    workspace = session.workspace()
    registered = workspace.experiment.variant(variant).registered
    pick_key = _pick_key(variant)
    if pick_key not in st.session_state:
        session.forget("tool-order")
    position = min(st.session_state.get(pick_key, workspace.selection.tool), len(registered) - 1)
    workspace.selection.tool = position
    editor_key = editor.take_edits(f"tool-{variant}-{position}", partial(workspace.type_tool, variant, position))
    undo.withdraw()
    by_tool: dict[int, list[Finding]] = defaultdict(list)
    for finding in findings.of_variant(variant):
        by_tool[finding.tool_index].append(finding)
    tools = workspace.experiment.variant(variant).registered
    left, right = st.columns([3, 2])
    with left:
        _table(variant, tools, by_tool, pick_key)
    with right, st.container(gap="xsmall"):
        # The names are fixed while the picker lives: a label that changed as it is typed would reset the choice.
        names = session.remember("tool-names", (pick_key, position, len(tools)), lambda: [tool.name for tool in tools])
        st.session_state[pick_key] = position
        with st.container(horizontal=True, vertical_alignment="bottom", wrap=False, gap="xsmall"):
            st.selectbox("Edit a tool", range(len(tools)), format_func=lambda n: f"{n + 1}. {names[n]}", key=pick_key)
            if st.button("Delete", key=widgets.key("delete-tool"), icon=":material/delete:"):
                show.flashing_errors(_delete)(variant, position)
                st.rerun()
        _tool_editor(variant, position, editor_key, by_tool[position])
        tool_runtime.draw(variant, position)
    session.save_from_a_fragment()


def open_named(variant: str, name: str) -> None:
    names = [tool.name for tool in session.workspace().experiment.variant(variant).registered]
    session.selection().tool = names.index(name)
    session.show_tools_tab("Registry")


def _pick_key(variant: str) -> str:
    return widgets.key(f"tool-{variant}")


def _delete(variant: str, position: int) -> None:
    workspace = session.workspace()
    name = workspace.experiment.variant(variant).registered[position].name
    workspace.delete_tool(variant, position)
    show.flash(f"Deleted {name}. Undo brings it back.")


def _gravity(found: list[Finding]) -> list[int]:
    return [-sum(finding.severity == severity for finding in found) for severity in SEVERITIES]


def _table(variant: str, tools: list[Tool], by_tool: dict[int, list[Finding]], pick_key: str) -> None:
    workspace = session.workspace()
    offer = workspace.experiment.offer(variant)
    words = (
        st.text_input("Search", type="search", placeholder="Name, description or namespace", live=True).lower().split()
    )
    # Ticks go by row, so the order stays as it is while a tool is typed in.
    order = session.remember(
        "tool-order",
        (pick_key, len(tools), ruleset := models.chosen_or_stand_in().profile.ruleset),
        lambda: sorted(range(len(tools)), key=lambda position: _gravity(by_tool[position])),
    )
    listed = [
        (position, tool, offer.runtime_of(tool.name))
        for position, tool in ((position, tools[position]) for position in order)
        if all(
            word in f"{tool.name} {tool.description} {offer.runtime_of(tool.name).namespace}".lower() for word in words
        )
    ]
    tokens: dict[str, int] = session.remember("tool-tokens", variant, dict)
    for tool in tools:
        if tool.version not in tokens:
            tokens[tool.version] = tokens_of(tool)
    # The table keeps its ticks, and its scroll position, until its rows or all their ticks are replaced.
    key = widgets.key(f"registry-{variant}-{ruleset}-{words}-{session.editing().bulk_ticks}")

    def expose(changes: dict[str, bool]) -> None:
        exposed = [tool.name for tool in tools if changes.get(tool.name, tool.name not in offer.hidden)]
        workspace.expose(variant, exposed)

    def expose_listed(state: bool) -> None:
        expose({tool.name: state for _, tool, _ in listed})
        session.editing().bulk_ticks += 1

    def tick() -> None:
        edits = st.session_state[key]["edited_rows"]
        expose({listed[int(row)][1].name: cells["Exposed"] for row, cells in edits.items()})

    def open_tool() -> None:
        st.session_state[pick_key] = listed[st.session_state[f"{key}-open"]["row"]][0]

    rows = [
        {
            "Exposed": tool.name not in offer.hidden,
            "Tool": tool.name,
            "Open": "Edit",
            "Findings": ("Stopped: " if any(each.severity == "error" for each in by_tool[position]) else "")
            + findings.counts(by_tool[position]),
            "Tokens": tokens[tool.version],
            "Risk": "high" if risk_of(tool, runtime) == "high" else "",
            "Namespace": runtime.namespace,
            "Version": tool.version[:7],
        }
        for position, tool, runtime in listed
    ]
    if not rows:
        show.text("No tool matches.", "empty")
        return
    st.data_editor(
        rows,
        column_order=[column for column in rows[0] if any(row[column] != "" for row in rows)],
        disabled=[column for column in rows[0] if column not in ("Exposed", "Open")],
        column_config={
            "Exposed": st.column_config.CheckboxColumn(width=80),
            "Tool": st.column_config.TextColumn(width=190),
            "Findings": st.column_config.TextColumn(width=105),
            "Open": st.column_config.ButtonColumn("", type="tertiary", on_click=open_tool, key=f"{key}-open"),
        },
        hide_index=True,
        height=min(35 * len(rows) + 38, 500),
        key=key,
        on_change=tick,
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        total = sum(tokens[tool.version] for tool in offer.tools)
        show.caption(f"{len(offer.tools):,} of {len(tools):,} exposed, about {total:,} tokens.")
        for label, state in (("Expose these", True), ("Hide these", False)):
            st.button(label, on_click=expose_listed, args=[state])


def _tool_editor(variant: str, position: int, key: str, found: list[Finding]) -> None:
    workspace = session.workspace()
    source = workspace.experiment.variant(variant)
    tool = source.registered[position]
    if problem := workspace.typed.problem(Editor("tool", variant, position)):
        editor.draw(key, problem.content, [(problem.line or 1, "error", problem.message)], 340)
        show.error(str(problem.error))
        return
    document = parse_document(st.session_state.get(key) or dump_yaml(value_at(source.tools, tool.path)))

    def line_of(finding: Finding) -> int:
        return document.line(finding.path[len(tool.path) :])

    editor.draw(key, document.text, findings.marks(found, line_of), 340)
    with st.container(key="tool-findings", gap="xsmall"):
        st.markdown(findings.summary_label(found))
        findings.listing(variant, found, line_of, "registry")
