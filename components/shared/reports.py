"""What an ablation or a search found."""

import streamlit as st

from components.shared import differences, session, show
from schemalab.improve.reports import Report
from schemalab.model.experiment import Variant
from schemalab.reports.html.marks import marked_paths
from schemalab.values import to_json


def draw(report: Report) -> None:
    show.caption(f"For {report.variant} on {report.model}, {show.when(report.time)}")
    if report.incomplete:
        show.warning(report.incomplete)
    show.text(report.sentence, "headline")
    if report.effects:
        show.part("charts.effects", report.effects)
    show.bullets(report.notes)
    if report.effects:
        _marked_tools(report)
    if report.candidates:
        show.part("charts.table", report.candidates)
    if report.winner:
        _winner(report, Variant.parse(report.winner))


def _marked_tools(report: Report) -> None:
    shown = report.then.variant(report.toward or report.variant)
    examples, measured = shown.to_data().get("examples", {}), {effect.tool for effect in report.effects}
    entries = {
        tool.name: tool.entry() | ({"examples": examples[tool.name]} if examples.get(tool.name) else {})
        for tool in shown.registered
        if tool.name in measured
    }
    marks = {(effect.tool, *effect.path): effect.status for effect in report.effects}
    if entries:
        legend = "Green helps, red hurts, amber is unclear, struck out is unseen"
        show.part("charts.lines", marked_paths(entries, marks), legend)


def _winner(report: Report, winner: Variant) -> None:
    workspace = session.workspace()
    variants = workspace.experiment.variants
    differences.text_diff(report.then.variant(report.variant), winner)
    if name := next(
        (name for name in variants if to_json(variants[name].to_data()) == to_json(winner.to_data())), None
    ):
        show.info(f"This is now the variant “{name}”.")
        return
    label = "Accept as a new variant" if report.confirmed else "Keep it as a new variant anyway"
    if st.button(label, key=f"accept-{report.id}", type="primary" if report.confirmed else "secondary"):
        source = next((name for name in variants if report.variant in workspace.selection.names_of(name)), None)
        name = workspace.add_variant(f"{source or report.variant} improved", winner, source)
        show.flash(f"Added {name}. It is in the Playground.", "good")
        st.rerun()
