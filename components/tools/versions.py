"""Two versions of a variant's tools, compared; and the tools in another dialect."""

import streamlit as st

from components.shared import differences, session, show
from schemalab.formats.experiment_file import load_experiment
from schemalab.model.experiment import Experiment
from schemalab.model.tool_diff import diff_tools
from schemalab.providers.profiles import Ruleset
from schemalab.reports.tool_export import export_offer
from schemalab.text.control_codes import inert_json
from schemalab.values import to_json

_DIALECTS: dict[str, Ruleset] = {"Anthropic": "anthropic", "OpenAI": "openai", "MCP": "mcp"}


def compare(variant: str) -> None:
    workspace, summary = session.workspace(), session.shown_summary()
    workspace.typed.require_parsed(variant)
    now = workspace.experiment
    versions: dict[str, tuple[Experiment, str]] = {
        f"The variant {name}": (now, name) for name in now.variants if name != variant
    }
    opened = load_experiment(workspace.source.text) if workspace.source.text else None
    for label, earlier in (
        ("As it was opened", opened),
        ("As it was in the last run", summary.run.experiment if summary else None),
    ):
        if earlier and variant in earlier.variants:
            versions[label] = (earlier, variant)
    if not versions:
        show.text("There is no other version yet. Copy the variant, or run it and then edit it.", "empty")
        return
    label = st.selectbox("Compare with", list(versions), width=360)
    old, name = versions[label]
    before, after = old.variant(name), now.variant(variant)
    differences.changes_list(
        diff_tools(before.registered, after.registered, old.offer(name).runtime, now.offer(variant).runtime)
    )
    differences.text_diff(before, after)


def export(variant: str) -> None:
    label = st.segmented_control("For", list(_DIALECTS), default="Anthropic", required=True)
    session.workspace().typed.require_parsed(variant)
    exported = export_offer(session.workspace().experiment.offer(variant), _DIALECTS[label])
    for note in exported.notes[:20]:
        show.warning(note)
    text = inert_json(to_json(exported.tools, indent=2))
    st.download_button(
        "Download", text, f"tools-{_DIALECTS[label]}.json", icon=":material/download:", on_click="ignore"
    )
    st.code(text, "json" if len(text) < 50_000 else None, height=440)
