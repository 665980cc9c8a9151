"""The search for a better variant."""

import streamlit as st

from components.improve import form
from components.shared import jobs, models, session, show
from schemalab.improve.reports import Report
from schemalab.improve.search import CALLS_A_CASE, Search
from schemalab.improve.writer import MOST_REWRITES

_NO_WRITER = "No writer"


def draw(variant: str) -> None:
    storage, available = session.storage(), models.available()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        writer = st.selectbox(
            "Writer", [_NO_WRITER, *available], help="A model that rewrites descriptions from the failing cases."
        )
        seed = st.number_input("Seed of the split", 0, 2**31 - 1, 0, width=150)
        budget = form.budget_input("improve", CALLS_A_CASE * len(session.workspace().experiment.cases) + MOST_REWRITES)
        may_break = st.toggle("May break my code", help="Also try lint fixes that let in other arguments than before.")
        wanted = st.button("Improve", type="primary", disabled=jobs.is_running("search"))
    if not jobs.is_running("search"):
        with show.errors():
            writing = models.endpoint_of(available[writer]) if writer in available else None
            plan = Search(form.evaluator_for(variant), writing, seed, may_break)
            notice = jobs.download_notice([plan.evaluator.endpoint, *filter(None, [plan.writer])])
            show.caption(f"{plan.outlook(storage)} {notice}")
            if wanted:
                form.start("search", lambda progress: Report.of_search(plan.run(storage, progress)), budget)
    form.last_report("search", variant)
