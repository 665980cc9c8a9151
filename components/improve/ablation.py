"""What each part of a variant is worth."""

import streamlit as st

from components.improve import form
from components.shared import jobs, models, session, show
from schemalab.improve.ablation import Ablation, AblationPlan
from schemalab.improve.evaluator import check_budget
from schemalab.improve.parts import KINDS
from schemalab.reports.html.marks import marked_paths


def draw(variant: str) -> None:
    workspace, storage = session.workspace(), session.storage()
    others = [name for name in workspace.experiment.variants if name != variant]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        toward = st.selectbox(
            "Measure",
            [None, *others],
            format_func=lambda name: "Each part, by removing it" if name is None else f"Each edit that leads to {name}",
            placeholder="Each part, by removing it",
        )
        tools = st.multiselect("Tools", list(workspace.experiment.offer(variant).by_name), placeholder="All tools")
        kinds = st.multiselect("Parts", KINDS, placeholder="All parts", disabled=toward is not None)
        budget = form.budget_input("ablate")
        wanted = st.button("Ablate", type="primary", disabled=jobs.is_running("ablate"))
    if not jobs.is_running("ablate"):
        with show.errors():
            inputs = (workspace.version, variant, models.chosen(), toward, tools, kinds)
            plan = session.remember(
                "ablation-plan",
                inputs,
                lambda: AblationPlan(form.evaluator_for(variant), toward, tools, kinds or KINDS),
            )
            cost = session.remember(
                "ablation-plan-cost", (inputs, jobs.current("ablate")), lambda: plan.estimate(storage)
            )
            show.caption(f"{plan.outlook} {cost} {jobs.download_notice([plan.evaluator.endpoint])}")
            check_budget(cost.calls, budget)
            if wanted:
                jobs.start("ablate", lambda progress: plan.run(storage, progress), budget)
                st.rerun()
    if result := jobs.outcome("ablate"):
        _effects(result)


def _effects(result: Ablation) -> None:
    plan = result.plan
    show.caption(f"For {plan.evaluator.source} on {plan.evaluator.endpoint.label}, as it was when this was started.")
    if result.incomplete:
        show.warning(result.incomplete)
    show.text(result.sentence, "headline")
    show.part("charts.effects", result.effects)
    show.bullets(result.notes)
    shown = plan.evaluator.experiment.variant(plan.toward or plan.evaluator.source)
    measured = {effect.tool for effect in result.effects}
    entries = {
        tool.name: tool.entry()
        | ({"examples": examples} if (examples := shown.to_data().get("examples", {}).get(tool.name)) else {})
        for tool in shown.registered
        if tool.name in measured
    }
    marks = {(effect.tool, *effect.path): effect.status for effect in result.effects}
    if entries:
        show.part(
            "charts.lines",
            marked_paths(entries, marks),
            "Green helps, red hurts, amber is unclear, struck out is unseen",
        )
