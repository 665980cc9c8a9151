"""Earlier runs."""

import streamlit as st

from components.shared import results, session, show
from schemalab.editing.workspace import Workspace
from schemalab.model.run import Run
from schemalab.storage.history import HistoryEntry
from schemalab.summary import summarize
from schemalab.summary.across_runs import compare_runs
from schemalab.summary.tables import points_interval

_ORIGINS = {"own": "run here", "file": "from a file", "link": "from a link", "recorded": "recorded"}


def draw() -> None:
    entries = session.storage().history.entries()
    if not entries:
        show.text("No runs yet. Every run from the Compare page and from the command line is kept here.", "empty")
        return
    rows = [
        {
            "When (UTC)": show.when(entry.time),
            "Experiment": entry.title,
            "Models": entry.models,
            "Source": _ORIGINS[entry.origin],
            "Result": entry.headline or "Unfinished",
        }
        for entry in entries
    ]
    entry = entries[results.picked_row(rows, f"runs-{len(entries)}", len(rows))]
    run = _load(entry)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        show.text(f"{entry.title}, {show.when(entry.time)}", "title")
        if st.button("Reopen", type="primary", help="Its results and its experiment, on the Compare page."):
            session.switch_to(Workspace(run.experiment, run_id=entry.id))
            session.go_to("compare")
        if st.button("Restore its schemas", help="Puts its variants back into the experiment that you are working on."):
            _restore(run)
        with st.popover("Delete"):
            if st.button("Delete this run for good"):
                session.storage().history.delete(entry.id)
                st.session_state["remembered"].pop("summary", None)
                st.rerun()
    results.headline(session.remember("history-summary", id(run), lambda: summarize(run)))
    with st.expander("Manifest"):
        results.manifest_view(run)
    if others := [other for other in entries if other is not entry]:
        with st.expander("Compare with another run"):
            _across(run, others)


def _load(entry: HistoryEntry, slot: str = "history-run") -> Run:
    return session.remember(slot, entry, lambda: session.storage().history.load(entry.id))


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
            for comparison in compare_runs(_load(others[position], "history-other"), run):
                show.text(comparison.sentence, "strong")
                interval, differing = points_interval(comparison.interval), comparison.different_expectations
                note = f" {differing} of the cases expected different things." if differing else ""
                show.caption(f"On the cases that both have, the 95% interval is {interval} points.{note}")
