"""What the application knows about one tool: its risk, rules, results and examples."""

from typing import Any

import streamlit as st

from components.shared import session, show
from schemalab.errors import InputError
from schemalab.model.experiment import ToolRuntime
from schemalab.text import dump_yaml, parse_document

_RUNTIME_SAMPLE = """rules:
  - {check: "start <= end", message: start must not be after end}
results:
  - {result: {ok: true}}"""
_EXAMPLES_SAMPLE = """- {prompt: Weather in Lima, args: {city: Lima}}
- {prompt: Tell me a joke}   # no args: do not call"""


def draw(variant: str, tool: str) -> None:
    with st.expander("Risk, rules, results and examples", key="runtime-open", on_change="rerun") as panel:
        if panel.open:
            _form(variant, tool)


def _form(variant: str, tool: str) -> None:
    """Each field applies as it changes. One that does not parse keeps its text, with the reason below it."""
    experiment = session.workspace().experiment
    runtime = experiment.offer(variant).runtime_of(tool)
    rest = runtime.replace(risk=None, namespace=None).to_data()
    examples = experiment.variant(variant).to_data().get("examples", {}).get(tool)
    prefix = session.widget_key(f"runtime-{variant}-{tool}")
    problems = st.session_state.setdefault("runtime_problems", {})

    def bound(field: str) -> dict[str, Any]:
        def apply() -> None:
            problems.pop((prefix, field), None)
            try:
                _apply(variant, tool, field, st.session_state[f"{prefix}-{field}"])
            except InputError as error:
                problems[prefix, field] = f"Not applied. {error}"

        return {"key": f"{prefix}-{field}", "on_change": apply, "persist_state": "session"}

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input("Namespace", runtime.namespace, **bound("namespace"))
        st.toggle("Risky: wait for approval", runtime.risk == "high", **bound("risk"))
    for field, label, value, sample in (
        ("rest", "Rules and results", rest, _RUNTIME_SAMPLE),
        ("examples", "Examples", examples, _EXAMPLES_SAMPLE),
    ):
        st.text_area(label, dump_yaml(value) if value else "", placeholder=sample, height=130, **bound(field))
        if problem := problems.get((prefix, field)):
            show.error(problem)


def _apply(variant: str, tool: str, field: str, value: Any) -> None:
    workspace = session.workspace()
    experiment = workspace.experiment
    source, runtime = experiment.variant(variant), experiment.offer(variant).runtime_of(tool)
    if field == "examples":
        others = {name: each for name, each in source.examples.items() if name != tool}
        listed = parse_document(value).data
        source = source.replace(examples=others | ({tool: listed} if listed else {}) or None)
    else:
        if field == "rest":
            kept = {name: setting for name, setting in runtime.to_data().items() if name in ("risk", "namespace")}
            runtime = ToolRuntime.parse(parse_document(value).data or {}).replace(**kept)
        else:
            runtime = runtime.replace(**{field: ("high" if field == "risk" else value.strip()) if value else None})
        if tool in source.runtime:
            source = source.replace(runtime=source.runtime | {tool: runtime})
        else:
            experiment = experiment.replace(runtime=experiment.runtime | {tool: runtime})
    workspace.update(experiment.with_variant(variant, source))
