"""Choosing what to run, with what it will take."""

from collections import Counter

import streamlit as st

from components.shared import case_warnings, jobs, models, session, show, visitors
from schemalab import hosting
from schemalab.errors import LabError
from schemalab.lint import blockers
from schemalab.runner.estimate import estimate
from schemalab.runner.execution import execute
from schemalab.runner.plan import Plan
from schemalab.runner.progress import Progress
from schemalab.summary.tables import Table
from schemalab.values import shorten


def draw() -> None:
    workspace, storage, busy = session.workspace(), session.storage(), jobs.is_running("compare")
    names, available = list(workspace.experiment.variants), models.available()
    current = models.chosen_or_stand_in().label
    # After a reload the form starts as the last run was, so that Run picks that up.
    last = session.remember("last-run", (workspace.generation, current), lambda: workspace.view.get("run", {}))
    last_variants = [name for name in last.get("variants", ()) if name in names] if last.get("among") == names else []
    last_models = [label for label in last.get("models", ()) if label in available] if last.get("on") == current else []
    with st.container(horizontal=True, vertical_alignment="bottom"):
        variants = st.multiselect(
            "Variants", names, last_variants or names, key=session.widget_key("run-variants"), persist_state="session"
        )
        labels = st.multiselect(
            "Models",
            list(available),
            last_models or ([current] if current in available else []),
            key=f"run-models-{current}",
            help="Every local model, and any other that you have chosen in the sidebar.",
            persist_state="session",
        )
        repeats = st.number_input(
            "Repeats", 1, 100, last.get("repeats", 1), key="repeats", width=110, persist_state="session"
        )
        with st.popover("Options"):
            no_cache = st.toggle(
                "Ignore the cache", key="no_cache", help="Do not reuse stored replies.", persist_state="session"
            )
            approve = st.toggle("Approve risky calls in the loop", key="approve", persist_state="session")
            concurrency = jobs.concurrency() or st.number_input("Calls at once", 1, 256, None, placeholder="Automatic")
        wanted = st.button("Run", type="primary", icon=":material/play_arrow:", disabled=busy, width=110)
    if busy:
        return
    with show.errors():
        workspace.require_parsed()
        if not workspace.experiment.cases:
            raise LabError("There are no cases to run yet. Add, import or draft some on the Cases page.")
        if not labels:
            models.chosen()
        if not variants or not labels:
            raise LabError("Choose at least one variant and one model.")
        endpoints = [available[label] for label in labels]
        experiment = workspace.experiment
        plan = Plan(experiment, endpoints, variants, repeats, concurrency, not no_cache, approve, keep_in_history=True)
        if visitors.is_hosted():
            hosting.check_visitor_trials(plan.trial_count)
        if wanted:
            workspace.view["run"] = {
                "variants": variants,
                "among": names,
                "models": labels,
                "on": current,
                "repeats": repeats,
            }
            jobs.start("compare", lambda progress: execute(plan, storage, progress))
            st.rerun()
        inputs = (workspace.version, workspace.run_id, endpoints, variants, repeats, no_cache)
        show.caption(
            f"{session.remember('estimate', inputs, lambda: estimate(plan, storage))} {jobs.download_notice(endpoints)}"
        )
        for name in variants:
            offer = experiment.offer(name)
            if errors := [error for endpoint in endpoints for error in blockers(offer, endpoint.profile.ruleset)]:
                show.warning(f"{name} cannot be sent, so its trials will be errors. {errors[0].message}")
        case_warnings.draw(variants)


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
