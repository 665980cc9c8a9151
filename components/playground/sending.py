"""Sending one prompt, and the replies that are on show for it."""

import streamlit as st

from components.shared import jobs, models, session, show
from schemalab.model.experiment import Case
from schemalab.runner.job import Job
from schemalab.runner.sides import Side, closest_model, earlier_side, send


def start(case: Case, variants: list[str]) -> None:
    experiment, endpoint = session.workspace().experiment, models.chosen()
    job = jobs.launch(lambda progress: send(experiment, case, variants, endpoint, progress))
    st.session_state["sending"] = (job, variants, session.workspace().lineage)


def running_job() -> Job[dict[str, Side]] | None:
    """The job that is under way, if any. A finished one's replies go on show."""
    if "sending" not in st.session_state:
        return None
    job: Job[dict[str, Side]] = st.session_state["sending"][0]
    lineage = st.session_state["sending"][2]
    if job.running:
        return job
    del st.session_state["sending"]
    if lineage == session.workspace().lineage:
        st.session_state["sides"] |= job.result or {}
    if job.error:
        show.error(job.error)
    return None


def side_for(variant: str, case: Case | None) -> Side | None:
    """The live reply to this prompt; else the one in the run on show; else the last live one."""
    live: Side | None = st.session_state["sides"].get(variant)
    if case is None or (live and live.case.key == case.key):
        return live
    summary, view = session.shown_summary(), session.workspace().view
    if summary is None:
        return live
    run = summary.run
    model = (
        view["model"] if view.get("model") in run.manifest.models else closest_model(run, models.chosen_or_stand_in())
    )
    return earlier_side(run, variant, case.key, model, view.get("case")) or live


def card(variant: str, other: str | None, case: Case | None) -> Side | None:
    """Draw a side's reply. Returns it unless a new one is on its way."""
    if "sending" in st.session_state and variant in st.session_state["sending"][1]:
        _arriving(st.session_state["sending"][0], variant)
        return None
    side, workspace = side_for(variant, case), session.workspace()
    if side is None:
        show.text("Send a prompt to see what the model does with this variant.", "empty")
        return None
    opposite = side_for(other, case) if other else None
    comparable = opposite.trial if opposite and opposite.case.key == side.case.key else None
    stale = side.why_out_of_date(workspace.experiment, case)
    if not workspace.is_parsed(variant):
        stale = "Out of date: the schema changed since this reply."
    steps = side.conversation.steps if side.conversation else None
    show.part(
        "reply.card", side.trial, comparable, side.trial.model if side.endpoint else "", steps, stale, side.source
    )
    return side


@st.fragment(run_every=0.4)
def _arriving(job: Job[dict[str, Side]], variant: str) -> None:
    trial = next((trial for trial in job.progress.trials if trial.variant == variant), None)
    if trial:
        show.part("reply.card", trial, None, trial.model)
    else:
        show.text("Waiting for the model…", "empty")
