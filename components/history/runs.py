"""Earlier runs."""

import streamlit as st

from components.history import listing
from components.shared import results, session, show, visitors
from schemalab.editing.drafts import Draft
from schemalab.editing.selection import RunForm
from schemalab.editing.workspace import Workspace
from schemalab.model.run import Run
from schemalab.reports.html.marks import changed_lines, variant_text
from schemalab.storage.history import HistoryEntry
from schemalab.summary import summarize
from schemalab.summary.across_runs import RunChange, compare_runs
from schemalab.summary.tables import Table, points_interval
from schemalab.values import shorten

_MOST_CASES = 100


def draw(entry: HistoryEntry, others: list[HistoryEntry]) -> None:
    run = _load(entry)
    with listing.title_row(entry):
        if st.button(
            "Reopen",
            key=f"reopen-{entry.id}",
            type="primary",
            help="Its results and its experiment, on the Compare page.",
        ):
            _reopen(entry, run)
        if st.button("Restore its schemas", help="Puts its variants back into the experiment that you are working on."):
            _restore(run)
        listing.delete_button(entry)
    results.headline(session.remember("history-summary", run, lambda: summarize(run)))
    with st.expander("Manifest"):
        results.manifest_view(run)
    if others:
        with st.expander("Compare with another run"):
            _across(run, others)


def _reopen(entry: HistoryEntry, run: Run) -> None:
    """One that is under way opens with the experiment that started it, where its progress and Stop are."""
    storage = session.storage()
    task = next((task for task in visitors.user_state().tasks if task.subject == entry.id), None)
    owner = Draft.resume(storage, task.draft_id) if task else None
    if owner or run.experiment != session.workspace().experiment:
        session.switch_to(owner or Draft.open(storage, Workspace(run.experiment)))
    selection, history = session.selection(), storage.history
    selection.run_id = entry.id
    selection.run_form = RunForm(
        variants=run.manifest.variants, models=history.models_of(entry.id) or None, repeats=run.manifest.repeats
    )
    session.go_to("compare")


def _load(entry: HistoryEntry, slot: str = "history-run") -> Run:
    history = session.storage().history
    return session.remember(slot, (entry, history.trial_count(entry.id)), lambda: history.load(entry.id))


def _restore(run: Run) -> None:
    workspace = session.workspace()
    workspace.replace(workspace.experiment.replace(variants=workspace.experiment.variants | run.experiment.variants))
    show.flash("The run's schemas are back. Undo returns to what you had.", "good")
    session.go_to("playground")


def _across(run: Run, others: list[HistoryEntry]) -> None:
    labels = [f"{show.when(other.time)}, {other.title}, {other.models}" for other in others]
    position = st.selectbox("The other run", range(len(others)), None, lambda n: f"{n + 1}. {labels[n]}")
    if position is not None:
        with show.errors():
            for change in compare_runs(_load(others[position], "history-other"), run):
                _change(change)


def _change(change: RunChange) -> None:
    comparison = change.comparison
    show.text(comparison.sentence, "strong")
    if comparison.is_complete:
        interval, differing = points_interval(comparison.interval), comparison.different_expectations
        note = f" {differing} of the cases expected different things." if differing else ""
        show.caption(f"On the cases that both have, the 95% interval is {interval} points.{note}")
    rows = [[shorten(now.prompt, 100), then.verdict.outcome, now.verdict.outcome] for then, now in change.cases]
    if rows:
        show.part("charts.table", Table("Cases that changed", ["", "Earlier", "Later"], rows[:_MOST_CASES]))
    if len(rows) > _MOST_CASES:
        show.caption(f"And {len(rows) - _MOST_CASES:,} more.")
    if lines := changed_lines(variant_text(change.before), variant_text(change.after)):
        show.part("charts.lines", lines, "Lines that changed")
    else:
        show.caption("Its tools did not change.")
