"""What each part of a variant is worth."""

import streamlit as st

from components.improve import form
from components.shared import jobs, models, session, show
from schemalab.improve.ablation import AblationPlan
from schemalab.improve.evaluator import check_budget
from schemalab.improve.parts import KINDS
from schemalab.improve.reports import Report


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
        wanted = st.button("Ablate", type="primary", disabled=jobs.is_running("ablation"))
    if not jobs.is_running("ablation"):
        with show.errors():
            inputs = (
                workspace.version,
                variant,
                models.chosen(),
                toward,
                tools,
                kinds,
                dict(workspace.selection.reports),
            )
            plan = session.remember(
                "ablation-plan",
                inputs,
                lambda: AblationPlan(form.evaluator_for(variant), toward, tools, kinds or KINDS),
            )
            cost = session.remember("ablation-cost", inputs, lambda: plan.estimate(storage))
            show.caption(f"{plan.outlook} {cost} {jobs.download_notice([plan.evaluator.endpoint])}")
            check_budget(cost.calls, budget)
            if wanted:
                form.start("ablation", lambda progress: Report.of_ablation(plan.run(storage, progress)), budget)
    form.last_report("ablation", variant)
