"""What the Ablate and Improve tabs both ask for."""

import streamlit as st

from components.shared import jobs, models, session, visitors
from schemalab import hosting
from schemalab.improve.evaluator import Evaluator

_DEFAULT_BUDGET = 1000


def evaluator_for(variant: str) -> Evaluator:
    workspace = session.workspace()
    workspace.require_parsed()
    return Evaluator(workspace.experiment, variant, models.chosen(), concurrency=jobs.concurrency())


def budget_input(key: str) -> int:
    most = hosting.VISITOR_CALLS if visitors.is_hosted() else 1_000_000
    return st.number_input(
        "Budget of calls", 1, most, min(_DEFAULT_BUDGET, most), step=100, key=f"budget-{key}", width=150
    )
