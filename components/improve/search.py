"""The search for a better variant."""

import streamlit as st

from components.improve import form
from components.shared import differences, jobs, models, session, show, variants
from schemalab.improve.search import Improvement, Search

_NO_WRITER = "No writer"


def draw(variant: str) -> None:
    storage, available = session.storage(), models.available()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        writer = st.selectbox(
            "Writer", [_NO_WRITER, *available], help="A model that rewrites descriptions from the failing cases."
        )
        seed = st.number_input("Seed of the split", 0, 2**31 - 1, 0, width=150)
        budget = form.budget_input("improve")
        may_break = st.toggle(
            "May change arguments", help="Also try lint fixes after which your code may have to change."
        )
        wanted = st.button("Improve", type="primary", disabled=jobs.is_running("improve"))
    if not jobs.is_running("improve"):
        with show.errors():
            plan = Search(form.evaluator_for(variant), available.get(writer), seed, may_break)
            notice = jobs.download_notice([plan.evaluator.endpoint, *filter(None, [plan.writer])])
            show.caption(f"{plan.outlook(storage)} {notice}")
            if wanted:
                jobs.start("improve", lambda progress: plan.run(storage, progress), budget)
                st.rerun()
    if result := jobs.outcome("improve"):
        _winner(result)


def _winner(result: Improvement) -> None:
    evaluator = result.search.evaluator
    show.caption(f"For {evaluator.source} on {evaluator.endpoint.label}, as it was when this was started.")
    show.text(result.sentence, "headline")
    show.bullets([*(f"Broken: {prompt}" for prompt in result.broken_prompts), *result.notes])
    if result.tried:
        show.part("charts.table", result.table)
    if result.winner:
        differences.text_diff(evaluator.variant, result.variant)
        label = "Accept as a new variant" if result.confirmed else "Keep it as a new variant anyway"
        if st.button(label, type="primary" if result.confirmed else "secondary"):
            experiment = session.workspace().experiment
            source = evaluator.source if evaluator.source in experiment.variants else None
            name = variants.add(f"{evaluator.source} improved", result.variant, source)
            show.flash(f"Added {name}. It is in the Playground.", "good")
            st.rerun()
