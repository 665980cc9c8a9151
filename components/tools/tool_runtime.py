"""What the application knows about one tool: its risk, rules, results and examples."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from components.shared import session, tool_texts, widgets
from schemalab.editing.tool_runtime import with_runtime
from schemalab.editing.typed import Editor
from schemalab.model.experiment import risk_of


def draw(variant: str, position: int) -> None:
    with st.expander("Risk, rules, results and examples", key="runtime-open", on_change="rerun") as panel:
        if panel.open:
            _settings(variant, position)
            tool_texts.draw(Editor("rules", variant, position), height=130)
            tool_texts.draw(Editor("examples", variant, position), height=130)


def _settings(variant: str, position: int) -> None:
    workspace = session.workspace()
    tool = workspace.experiment.variant(variant).registered[position]
    runtime = workspace.experiment.offer(variant).runtime_of(tool.name)

    def bound(field: str, setting: Callable[[Any], str | None]) -> dict[str, Any]:
        key = widgets.key(f"{field}-{variant}-{tool.name}")

        def apply() -> None:
            latest = workspace.experiment.offer(variant).runtime_of(tool.name)
            changed = latest.replace(**{field: setting(st.session_state[key])})
            workspace.update(with_runtime(workspace.experiment, variant, tool.name, changed))

        return {"key": key, "on_change": apply}

    not_risky = "low" if tool.is_destructive else None
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input("Namespace", runtime.namespace, **bound("namespace", lambda text: text.strip() or None))
        st.toggle(
            "Risky: wait for approval",
            risk_of(tool, runtime) == "high",
            **bound("risk", lambda is_risky: "high" if is_risky else not_risky),
        )
