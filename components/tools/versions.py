"""Two versions of a variant's tools, compared; and the tools in another dialect."""

import streamlit as st

from components.shared import differences, session, show
from schemalab.model.experiment import Experiment, Offer
from schemalab.model.tool_diff import diff_tools
from schemalab.providers.profiles import Ruleset
from schemalab.reports.paste import Form, changes_to_paste
from schemalab.reports.tool_export import export_offer
from schemalab.text.control_codes import inert_json
from schemalab.values import to_json

_DIALECTS: dict[str, Ruleset] = {"Anthropic": "anthropic", "OpenAI": "openai", "MCP": "mcp"}
_VIEWS: dict[str, Form | None] = {"Differences": None, "Paste into Python": "python", "Paste into JSON": "json"}
_MOST_TOOLS = 50


def compare(variant: str) -> None:
    workspace, summary = session.workspace(), session.shown_summary()
    workspace.typed.require_parsed(variant)
    now = workspace.experiment
    versions: dict[str, tuple[Experiment, str]] = {
        f"The variant {name}": (now, name) for name in now.variants if name != variant
    }
    for label, earlier in (
        ("As it was opened", workspace.source.experiment),
        ("As it was in the last run", summary.run.experiment if summary else None),
    ):
        if earlier and variant in earlier.variants:
            versions[label] = (earlier, variant)
    if not versions:
        show.text("There is no other version yet. Copy the variant, or run it and then edit it.", "empty")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        old, name = versions[st.selectbox("Compare with", list(versions), width=360)]
        view = st.segmented_control(
            "Show", list(_VIEWS), default="Differences", required=True, label_visibility="collapsed"
        )
    if form := _VIEWS[view]:
        _to_paste(old.offer(name), now.offer(variant), form)
        return
    before, after = old.variant(name), now.variant(variant)
    differences.changes_list(
        diff_tools(before.registered, after.registered, old.offer(name).runtime, now.offer(variant).runtime)
    )
    differences.text_diff(before, after)


def _to_paste(source: Offer, accepted: Offer, form: Form) -> None:
    changes = changes_to_paste(source, accepted)
    if not changes.tools:
        show.text("No tool differs.", "empty")
    for change in changes.tools[:_MOST_TOOLS]:
        (show.warning if change.signature else show.text)(change.heading)
        show.bullets(change.signature)
        if code := change.code(form):
            st.code(code, form if len(code) < 50_000 else None, wrap_lines=True)
    if len(changes.tools) > _MOST_TOOLS:
        words = f"Download all {len(changes.tools):,}"
        st.download_button(words, changes.text(form), "changes.txt", icon=":material/download:", on_click="ignore")
    show.bullets(changes.notes)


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
