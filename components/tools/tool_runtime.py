"""What the application knows about one tool: its risk, rules, results and examples."""

from contextlib import nullcontext
from typing import Any

import streamlit as st

from components.shared import session, show, widgets
from schemalab.editing.typed import Editor
from schemalab.model.experiment import ToolRuntime, risk_of
from schemalab.text import dump_yaml, parse_document

_RUNTIME_SAMPLE = """rules:
  - {check: "start <= end", message: start must not be after end}
results:
  - {result: {ok: true}}"""
_EXAMPLES_SAMPLE = """- {prompt: Weather in Lima, args: {city: Lima}}
- {prompt: Tell me a joke}   # no args: do not call"""


def draw(variant: str, position: int) -> None:
    with st.expander("Risk, rules, results and examples", key="runtime-open", on_change="rerun") as panel:
        if panel.open:
            _form(variant, position)


def _form(variant: str, position: int) -> None:
    """Each field applies as it changes. One that does not parse keeps its text, with the reason below it."""
    workspace = session.workspace()
    source = workspace.experiment.variant(variant)
    tool = source.registered[position].name
    runtime = workspace.experiment.offer(variant).runtime_of(tool)

    def bound(field: str, editor: Editor | None = None) -> dict[str, Any]:
        key = widgets.key(f"{field}-{variant}-{tool}")

        def apply() -> None:
            with workspace.typing(editor, st.session_state[key]) if editor else nullcontext():
                _apply(variant, tool, field, st.session_state[key])

        return {"key": key, "on_change": apply}

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input("Namespace", runtime.namespace, **bound("namespace"))
        st.toggle("Risky: wait for approval", risk_of(source.registered[position], runtime) == "high", **bound("risk"))
    rules, examples = (
        runtime.replace(risk=None, namespace=None).to_data(),
        source.to_data().get("examples", {}).get(tool),
    )
    for editor, label, value, sample in (
        (Editor("rules", variant, position), "Rules and results", rules, _RUNTIME_SAMPLE),
        (Editor("examples", variant, position), "Examples", examples, _EXAMPLES_SAMPLE),
    ):
        problem = workspace.typed.problem(editor)
        text = problem.content if problem else dump_yaml(value) if value else ""
        st.text_area(label, text, placeholder=sample, height=130, **bound(editor.kind, editor))
        if problem:
            show.error(f"Not applied. {problem.error}")


def _apply(variant: str, tool: str, field: str, value: Any) -> None:
    workspace = session.workspace()
    experiment = workspace.experiment
    source, runtime = experiment.variant(variant), experiment.offer(variant).runtime_of(tool)
    if field == "examples":
        others = {name: each for name, each in source.examples.items() if name != tool}
        listed = parse_document(value).data
        source = source.replace(examples=others | ({tool: listed} if listed else {}) or None)
    else:
        if field == "rules":
            kept = {name: setting for name, setting in runtime.to_data().items() if name in ("risk", "namespace")}
            runtime = ToolRuntime.parse(parse_document(value).data or {}).replace(**kept)
        elif field == "risk":
            is_hinted = any(each.name == tool and each.is_destructive for each in source.registered)
            runtime = runtime.replace(risk="high" if value else "low" if is_hinted else None)
        else:
            runtime = runtime.replace(namespace=value.strip() or None)
        if tool in source.runtime:
            source = source.replace(runtime=source.runtime | {tool: runtime})
        else:
            experiment = experiment.replace(runtime=experiment.runtime | {tool: runtime})
    workspace.update(experiment.with_variant(variant, source))
