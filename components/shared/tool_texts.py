"""A tool's examples, and its rules and results, as text to edit."""

from typing import Any

import streamlit as st

from components.shared import session, show, widgets
from schemalab.editing.tool_runtime import with_examples, with_rules
from schemalab.editing.typed import Editor
from schemalab.text import dump_yaml, parse_document

_RULES_SAMPLE = """rules:
  - {check: "start <= end", message: start must not be after end}
results:
  - {result: {ok: true}}"""
_EXAMPLES_SAMPLE = """- {prompt: Weather in Lima, args: {city: Lima}}
- {prompt: Tell me a joke}   # no args: do not call"""


def draw(editor: Editor, **options: Any) -> None:
    """It applies as it changes. Text that does not parse is kept, with the reason below it."""
    workspace, variant = session.workspace(), editor.variant
    source = workspace.experiment.variant(variant)
    tool = source.registered[editor.position].name
    if editor.kind == "examples":
        label, sample, edited = "Examples", _EXAMPLES_SAMPLE, with_examples
        value = source.to_data().get("examples", {}).get(tool)
    else:
        label, sample, edited = "Rules and results", _RULES_SAMPLE, with_rules
        value = workspace.experiment.offer(variant).runtime_of(tool).replace(risk=None, namespace=None).to_data()
    key, problem = widgets.key(f"{editor.kind}-{variant}-{tool}"), workspace.typed.problem(editor)

    def apply() -> None:
        with workspace.typing(editor, text := st.session_state[key]):
            workspace.update(edited(workspace.experiment, variant, tool, parse_document(text).data))

    text = problem.content if problem else dump_yaml(value) if value else ""
    st.text_area(label, text, key=key, on_change=apply, **{"placeholder": sample, **options})
    if problem:
        show.error(f"Not applied. {problem.error}")
