"""Why the cases of a finished run failed."""

import streamlit as st

from components.shared import models, results, session, show
from schemalab.editing.freshness import changed_since, name_in
from schemalab.improve.diagnosis import Diagnosis, diagnose
from schemalab.model.run import Run
from schemalab.runner.sides import closest_model
from schemalab.text import dump_yaml, parse_document
from schemalab.values import plural, shorten

_MOST_CAUSES = 12


def draw(variant: str) -> None:
    summary, workspace = session.shown_summary(), session.workspace()
    then = name_in(summary.run, workspace, variant) if summary else None
    if summary is None or then is None:
        session.next_step("Run this variant first. Its failures are then explained here, at no cost.", "compare")
        return
    run, models_run = summary.run, summary.run.manifest.models
    model = closest_model(run, models.chosen_or_stand_in())
    if len(models_run) > 1:
        model = st.selectbox("Results on", models_run, models_run.index(model), width=260)
    show.caption(results.source_of(run))
    is_current = changed_since(workspace, variant, run.experiment.offer(then)) != "schema"
    if not is_current:
        show.warning("The schema has changed since this run. The lines below are as they were then.")
    diagnoses = diagnose(run, then, model)
    if summary.incomplete:
        show.warning(summary.incomplete)
    if not diagnoses:
        show.text("No graded case failed." if summary.arm(then, model).scores else "No case was graded.", "empty")
    document = (
        workspace.document(variant) if is_current else parse_document(dump_yaml(run.experiment.variant(then).tools))
    )
    for number, each in enumerate(diagnoses[:_MOST_CAUSES]):
        with st.container(border=True, gap="xsmall"):
            show.text(f"{each.cause.title} ({plural(len(each.cases), 'case')})", "strong")
            show.text(each.cause.advice)
            if each.cause.path:
                line = document.line(each.cause.path)
                show.text(f"line {line}: {shorten(document.text.splitlines()[line - 1].strip(), 140)}", "code")
            for finding in each.findings[:3]:
                show.part("text.finding", finding, document.line(finding.path))
            _case_links(run, each, then, model, number)
    if len(diagnoses) > _MOST_CAUSES:
        show.caption(f"And {plural(len(diagnoses) - _MOST_CAUSES, 'rarer cause')}.")


def _case_links(run: Run, each: Diagnosis, variant: str, model: str, number: int) -> None:
    with st.container(horizontal=True):
        case = st.selectbox(
            "Case",
            each.cases,
            format_func=lambda index: f"{index + 1}. {shorten(run.experiment.cases[index].label, 100)}",
            key=f"cause-case-{number}",
            label_visibility="collapsed",
        )
        if st.button("Open in the Playground", key=f"cause-open-{number}"):
            results.open_in_playground(run, case, model, [variant])
