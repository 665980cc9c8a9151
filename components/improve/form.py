"""What the Ablate and Improve tabs share."""

from collections.abc import Callable, Iterator
from typing import Literal

import streamlit as st

from components.shared import jobs, models, reports, session, show, visitors
from schemalab import hosting
from schemalab.editing.freshness import why_report_is_stale
from schemalab.editing.tasks import Update
from schemalab.improve.evaluator import Evaluator
from schemalab.improve.reports import Report
from schemalab.runner.progress import Progress

_DEFAULT_BUDGET = 1000


def evaluator_for(variant: str) -> Evaluator:
    workspace = session.workspace()
    workspace.typed.require_parsed()
    return Evaluator(workspace.experiment, variant, models.chosen(), concurrency=jobs.concurrency())


def budget_input(key: str, needed: int = 0) -> int:
    most = hosting.VISITOR_CALLS if visitors.is_hosted() else 1_000_000
    return st.number_input(
        "Budget of calls", 1, most, min(max(_DEFAULT_BUDGET, needed), most), step=100, key=f"budget-{key}", width=150
    )


def start(kind: Literal["ablation", "search"], measure: Callable[[Progress], Report], budget: int) -> None:
    storage = session.storage()

    def work(progress: Progress) -> Iterator[Update]:
        report = measure(progress).keep(storage)
        yield lambda workspace: workspace.selection.reports.update({f"{kind} of {report.variant}": report.id})

    jobs.start(kind, work, budget)
    st.rerun()


def last_report(kind: Literal["ablation", "search"], variant: str) -> None:
    jobs.show_error(kind)
    selection = session.selection()
    known = (selection.reports.get(f"{kind} of {name}") for name in selection.names_of(variant))
    report_id = next(filter(None, known), None)
    if report_id and not jobs.is_running(kind) and (report := Report.load(session.storage(), report_id)):
        if reason := why_report_is_stale(session.workspace(), variant, report, models.choice().label):
            show.warning(reason)
        reports.draw(report)
