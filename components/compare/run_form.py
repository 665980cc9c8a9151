"""Choosing what to run, with what it will take."""

from functools import partial
from typing import Any

import streamlit as st

from components.compare import running
from components.shared import case_warnings, jobs, larger_context, models, session, show, visitors, widgets
from schemalab import hosting
from schemalab.errors import LabError
from schemalab.lint import blockers
from schemalab.runner.estimate import estimate
from schemalab.runner.plan import Plan


def draw() -> None:
    workspace, form = session.workspace(), session.selection().run_form
    names, chosen = list(workspace.experiment.variants), models.for_run()
    variants = [name for name in (names if form.variants is None else form.variants) if name in names]
    choices = models.available() | {model.label: model for model in chosen}

    def store_models(labels: list[str]) -> None:
        form.models = [choices[label] for label in labels]

    def field(name: str, value: object) -> dict[str, Any]:
        return widgets.controlled(f"run-{name}", value, partial(setattr, form, name))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.multiselect("Variants", names, **field("variants", variants))
        st.multiselect(
            "Models", list(choices), **widgets.controlled("run-models", [each.label for each in chosen], store_models)
        )
        st.number_input("Repeats", 1, 100, width=110, **field("repeats", form.repeats))
        with st.popover("Options"):
            no_cache = st.toggle(
                "Ignore the cache", key="no-cache", help="Do not reuse stored replies.", persist_state="session"
            )
            approve = st.toggle("Approve risky calls in the loop", key="approve", persist_state="session")
            concurrency = jobs.concurrency() or st.number_input("Calls at once", 1, 256, None, placeholder="Automatic")
        wanted = st.button(
            "Run", type="primary", icon=":material/play_arrow:", disabled=jobs.is_running("compare"), width=110
        )
    if jobs.is_running("compare"):
        return
    with show.errors():
        workspace.typed.require_parsed()
        if not variants or not chosen:
            raise LabError("Choose at least one variant and one model.")
        endpoints = [models.chosen() if each == models.choice() else models.endpoint_of(each) for each in chosen]
        plan = Plan(workspace.experiment, endpoints, variants, form.repeats, concurrency, not no_cache, approve)
        if wanted:
            running.start(plan)
        _outlook(plan)


def _outlook(plan: Plan) -> None:
    if visitors.is_hosted():
        hosting.check_visitor_trials(plan.trial_count)
    workspace = session.workspace()
    inputs = (workspace.version, workspace.selection.run_id, plan.endpoints, plan.variants, plan.repeats, plan.reuse)
    cost = session.remember("estimate", inputs, lambda: estimate(plan, session.storage()))
    show.caption(f"{cost.spending} {jobs.download_notice(list(plan.endpoints))}")
    for shortfall in cost.shortfalls:
        larger_context.offer(shortfall, shortfall.endpoint.label)
    for name in plan.variants:
        offer = plan.experiment.offer(name)
        if errors := [error for endpoint in plan.endpoints for error in blockers(offer, endpoint.profile.ruleset)]:
            show.warning(f"{name} cannot be sent, so its trials will be errors. {errors[0].message}")
    case_warnings.draw(list(plan.variants))
