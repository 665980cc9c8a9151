"""What an ablation or a search found."""

from functools import partial

import streamlit as st

from components.shared import differences, models, session, show, widgets
from schemalab.editing.drafts import Draft
from schemalab.editing.opening import Opened
from schemalab.editing.selection import RunForm
from schemalab.improve.changes import apply_changes, by_tool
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
    if report.changes:
        _changes(report)
    if report.candidates:
        with st.expander("Everything that was tried", expanded=not report.changes):
            show.part("charts.table", report.candidates)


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


def _changes(report: Report) -> None:
    original, accepted = report.then.variant(report.variant), {}
    declined = session.selection().declined_changes

    def choose(number: int, is_accepted: bool) -> None:
        declined[report.id] = sorted({*declined.get(report.id, ()), number} - ({number} if is_accepted else set()))

    for number, change in by_tool(report.changes):
        is_accepted = number not in declined.get(report.id, ())
        with st.container(border=True, gap="xsmall"):
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                show.part("text.entry", change.label + change.caution, change.reason)
                if st.checkbox(
                    "Accept", **widgets.controlled(f"change-{report.id}-{number}", is_accepted, partial(choose, number))
                ):
                    accepted[number] = change
            with st.expander(
                f"Fixed {len(change.fixed)} and broke {len(change.broken)} of the working cases", type="compact"
            ):
                show.bullets(
                    [*(f"Fixed: {each}" for each in change.fixed), *(f"Broke: {each}" for each in change.broken)]
                )
                differences.text_diff(original, apply_changes(original, [change]))
    if 0 < len(accepted) < len(report.changes):
        show.caption("The held-out result is for all the changes together. Compare to measure this choice.")
    if not _is_about_the_open_experiment(report):
        _offer_to_open(report)
    elif accepted:
        _accept(report, apply_changes(original, (accepted[number] for number in sorted(accepted))))


def _is_about_the_open_experiment(report: Report) -> bool:
    workspace = session.workspace()
    is_own = report.id in workspace.selection.reports.values()
    return is_own or not set(report.then.tool_names).isdisjoint(workspace.experiment.tool_names)


def _offer_to_open(report: Report) -> None:
    show.caption(f"These changes are for “{report.then.name}”, which is not open.")
    if st.button("Open that experiment", key=f"open-{report.id}"):
        storage, declined = session.storage(), session.selection().declined_changes.get(report.id, [])
        named = (Draft.resume(storage, each.id) for each in storage.drafts.entries() if each.title == report.then.name)
        tools = set(report.then.tool_names)
        if draft := next((each for each in named if each and tools & set(each.workspace.experiment.tool_names)), None):
            session.switch_to(draft)
        else:
            session.open_new(Opened(report.then))
        session.selection().declined_changes.setdefault(report.id, declined)
        st.rerun()


def _accept(report: Report, winner: Variant) -> None:
    workspace = session.workspace()
    variants = workspace.experiment.variants
    source = next((name for name in variants if report.variant in workspace.selection.names_of(name)), None)
    name = next((name for name in variants if to_json(variants[name].to_data()) == to_json(winner.to_data())), None)
    if name is None:
        label = "Accept as a new variant" if report.confirmed else "Keep it as a new variant anyway"
        if st.button(label, key=f"accept-{report.id}", type="primary" if report.confirmed else "secondary"):
            workspace.add_variant(f"{source or report.variant} improved", winner, source)
            st.rerun()
        return
    show.info(f"This is now the variant “{name}”. It is in the Playground.")
    others = {label: model for label, model in models.available().items() if label != report.model}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        other = st.selectbox("Check it on another model", list(others), width=320)
        if st.button("Set up that comparison", disabled=other is None):
            workspace.selection.run_form = RunForm(variants=[*filter(None, [source]), name], models=[others[other]])
            session.go_to("compare")
