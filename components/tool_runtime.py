"""What the application knows about one tool: its risk, rules, results and examples."""

import streamlit as st

from components import session, show
from schemalab.errors import InputError
from schemalab.experiment import ToolRuntime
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
    workspace = session.workspace()
    experiment = workspace.experiment
    source, runtime = experiment.variant(variant), experiment.offer(variant).runtime_of(tool)
    rest = runtime.replace(risk=None, namespace=None).to_data()
    examples = source.to_data().get("examples", {}).get(tool)
    with st.form(session.widget_key(f"runtime-{variant}-{tool}"), border=False):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            namespace = st.text_input("Namespace", runtime.namespace)
            risky = st.toggle("Risky: wait for approval", runtime.risk == "high")
        rest_text = st.text_area(
            "Rules and results", dump_yaml(rest) if rest else "", placeholder=_RUNTIME_SAMPLE, height=130
        )
        examples_text = st.text_area("Examples", dump_yaml(examples) if examples else "", placeholder=_EXAMPLES_SAMPLE)
        if not st.form_submit_button("Apply"):
            return
    with show.errors():
        new = ToolRuntime.parse(parse_document(rest_text).data or {})
        new = new.replace(risk="high" if risky else None, namespace=namespace.strip() or None)
        listed = parse_document(examples_text).data
        if not isinstance(listed, list | None):
            raise InputError("The examples are a list: start each with a dash.")
        others = {name: each for name, each in source.examples.items() if name != tool}
        source = source.replace(examples=others | ({tool: listed} if listed else {}) or None)
        if tool in source.runtime:
            source = source.replace(runtime=source.runtime | {tool: new})
        elif new != runtime:
            experiment = experiment.replace(runtime=experiment.runtime | {tool: new})
        workspace.replace(experiment.with_variant(variant, source))
        st.rerun()
