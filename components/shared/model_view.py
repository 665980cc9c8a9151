"""A variant as written, beside what the model gets."""

from dataclasses import replace

import streamlit as st

from components.shared import dialogs, models, session, show
from components.shared.prompt import current_messages
from schemalab.editing.selection import Slot
from schemalab.providers.model_view import ModelView, model_view
from schemalab.providers.ollama_schema import restate_for_ollama
from schemalab.reports.html.marks import marked_paths
from schemalab.runner.arm import GO_STRUCTS_NOTE
from schemalab.schema.walk import format_schema_path
from schemalab.summary.tables import Table
from schemalab.values import listing, plural


@dialogs.dialog("What the model sees", "large")
def dialog(variant: str, slot: Slot) -> None:
    draw(variant, slot)


def draw(variant: str, slot: Slot | None = None) -> None:
    workspace = session.workspace()
    with show.errors():
        endpoint, offer = models.chosen(slot), workspace.experiment.offer(variant)
        messages = current_messages(variant)
        with st.spinner("Asking the engine to render the prompt"):
            view = session.remember(
                "view",
                (workspace.version, variant, endpoint, messages),
                lambda: model_view(offer, endpoint, messages),
            )
        (show.info if view.fits else show.error)(f"{endpoint.label}: {view.fit}")
        if view.go_structs:
            show.warning(GO_STRUCTS_NOTE.text)
        _losses(variant, view)
        if view.tools:
            _one_tool(view)
        if view.rendered:
            with st.expander("The whole prompt, as the engine rendered it", expanded=view.go_structs):
                st.code(view.rendered, language=None, wrap_lines=True, height=400)
        else:
            show.caption(
                "The engine did not show its rendered prompt, so this is what it is known to keep of what is sent."
            )


def _losses(variant: str, view: ModelView) -> None:
    lossy = [each for each in view.tools if each.lost]
    if not lossy:
        return
    source = session.workspace().experiment.variant(variant)
    with st.container(horizontal=True, vertical_alignment="center"):
        parts = plural(sum(len(each.lost) for each in lossy), "part")
        show.warning(f"The model never sees {parts} of {plural(len(lossy), 'tool')}.")
        if view.drops_keywords:
            tools = (replace(tool, schema=restate_for_ollama(tool.schema)) for tool in source.registered)
            restated = source.replace(tools=[tool.written() for tool in tools])
            changes = [tool.version for tool in restated.registered] != [tool.version for tool in source.registered]
            explanation = (
                "Inlines references and restates the lost limits in the descriptions, as a new variant to compare."
            )
            if changes and st.button("Restate them in a new variant", help=explanation):
                name = session.workspace().add_variant(f"{variant} restated", restated, variant)
                session.selection().variant = name
                show.flash(f"Added {name}. Compare it with {variant}.", "good")
                dialogs.close()


def _one_tool(view: ModelView) -> None:
    about = "" if view.tools_counted else "about "
    position = st.selectbox(
        "Tool",
        sorted(range(len(view.tools)), key=lambda n: not view.tools[n].lost),
        format_func=lambda n: (
            f"{view.tools[n].tool.name}: {about}{view.tools[n].tokens:,} tokens, {len(view.tools[n].lost)} lost"
        ),
    )
    shown = view.tools[position]
    if shown.lost:
        names = (format_schema_path(path) for path in shown.lost)
        show.caption(f"Lost, and marked in red: {listing(names, 12)}.")
    written = {"name": shown.tool.name, "description": shown.tool.description, "input_schema": shown.tool.schema}
    left, right = st.columns(2)
    with left:
        lost = {("input_schema", *path): "removed" for path in shown.lost}
        show.part("charts.lines", marked_paths(written, lost), "As written")
    with right:
        show.part("charts.lines", marked_paths(shown.received, {}), "As the model gets it")
    with st.expander("Tokens for each tool"):
        rows = [
            [each.tool.name, f"{about}{each.tokens:,}"] for each in sorted(view.tools, key=lambda each: -each.tokens)
        ]
        show.part("charts.table", Table("Tool", ["", "Tokens"], rows))
