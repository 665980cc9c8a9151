"""A run that is under way, or that was cut short."""

from collections import Counter
from dataclasses import replace

import streamlit as st

from components.shared import jobs, models, session, show, visitors
from schemalab import hosting
from schemalab.editing.tasks import Update
from schemalab.model.record import new_id
from schemalab.model.run import Run
from schemalab.runner.execution import execute
from schemalab.runner.plan import Plan
from schemalab.runner.progress import Progress
from schemalab.summary.tables import Table
from schemalab.values import listing, shorten


def start(plan: Plan, finishes: str | None = None) -> None:
    """`finishes` is an unfinished run, whose place in the History this one takes once it is complete."""
    if visitors.is_hosted():
        hosting.check_visitor_trials(plan.trial_count)
    storage, plan = session.storage(), replace(plan, keep_in_history=True, run_id=new_id())

    def work(progress: Progress) -> list[Update]:
        if execute(plan, storage, progress).is_complete and finishes:
            storage.history.set_deleted(finishes, True)
        return []  # it is read from the History, like one that a crash cut short

    if not jobs.is_running("compare"):
        jobs.start("compare", work, subject=plan.run_id)
        session.selection().started_run = plan.run_id
    st.rerun()


def offer_to_finish(run: Run) -> None:
    history, manifest = session.storage().history, run.manifest
    if run.is_complete or run.origin != "own":
        return
    if history.is_being_made(manifest.id):
        with st.container(horizontal=True, vertical_alignment="center"):
            show.info("This run is still being made by another process, such as a command line. Stop it there.")
            st.button("Look again", key="look-at-run")
        return
    known = models.available()
    choices = history.models_of(manifest.id) or [known[label] for label in manifest.models if label in known]
    if len(choices) < len(manifest.models):
        show.caption(f"To finish it, set up {listing(manifest.models)} in the sidebar first.")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        wanted = st.button("Finish this run", key=f"finish-{manifest.id}", icon=":material/resume:")
        show.caption(f"On {listing(manifest.models)}, with the experiment as it was. Finished replies are reused.")
    if wanted:
        with show.errors():
            endpoints = list(map(models.endpoint_of, choices))
            plan = Plan(run.experiment, endpoints, manifest.variants, manifest.repeats, jobs.concurrency())
            start(plan, finishes=manifest.id)


@st.fragment(run_every=0.5)
def so_far(progress: Progress) -> None:
    trials = list(progress.trials)
    counts: dict[tuple[str, str], Counter[str]] = {}
    for trial in trials:
        kind = trial.verdict.outcome if trial.verdict.outcome in ("pass", "error", "ungraded") else "fail"
        counts.setdefault((trial.variant, trial.model), Counter())[kind] += 1
    if not trials:
        return
    kinds = ["pass", "fail", "error", "ungraded"]
    rows = [
        [f"{variant} on {model}", *(f"{counted[kind]:,}" for kind in kinds)]
        for (variant, model), counted in counts.items()
    ]
    latest = [[shorten(trial.prompt, 60), trial.variant, trial.verdict.outcome] for trial in reversed(trials[-6:])]
    with st.grid(2):
        show.part("charts.table", Table("So far", ["", *kinds], rows))
        show.part("charts.table", Table("Latest", ["", "Variant", "Outcome"], latest))
