"""A side's reply."""

from contextlib import suppress

import streamlit as st

from components.playground import sending
from components.playground.sending import Shown
from components.shared import jobs, larger_context, models, raw, session, show
from components.shared.prompt import current_case
from schemalab.editing.freshness import why_reply_is_stale
from schemalab.editing.replies import reply_to_show
from schemalab.editing.selection import Slot
from schemalab.errors import LabError
from schemalab.model.experiment import Case
from schemalab.model.renaming import case_for
from schemalab.model.run import Trial
from schemalab.providers.building import build_request
from schemalab.providers.connection import Connection
from schemalab.providers.engines.base import Shortfall
from schemalab.runner.sides import Side


def on_show(slot: Slot, variant: str) -> Side | None:
    summary = session.shown_summary()
    run = summary.run if summary else None
    return reply_to_show(session.workspace(), run, variant, current_case(), models.chosen_or_stand_in(slot))


def graded(side: Side, case: Case, variant: str) -> Trial | None:
    """None unless it is a reply to this case."""
    own = case_for(session.workspace().experiment, variant, case)
    return side.graded_by(own, variant) if case.key == side.case.key else None


def card(slot: Slot, shown: Shown, how_to_ask: str) -> Side | None:
    """Returns the reply that it drew."""
    variant, case, model = shown[slot], current_case(), models.choice(slot).label
    if sending.is_awaited(slot, variant):
        _arriving(variant, model, f"Waiting for {model}…")
        return None
    failed = next(
        (each for each in session.editing().failed_sends if case and each.key == (variant, model, case.key)), None
    )
    if failed:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            show.error(failed.trial.verdict.reason)
            raw.button(failed, f"failed-{slot}")
        _offer_room(slot, failed)
    side = on_show(slot, variant)
    if side is None:
        if not failed:
            show.text(f"{how_to_ask}, to see what the model does.", "empty")
        return None
    opposite = next((on_show(other, shown[other]) for other in shown if other != slot), None)
    comparable = opposite.trial if opposite and opposite.case.key == side.case.key else None
    regraded = graded(side, case, variant) if case else None
    stale = why_reply_is_stale(session.workspace(), variant, side, case, model)
    steps = regraded.transcript.steps if side.steps and regraded and regraded.transcript else side.steps
    show.part("reply.card", regraded or side.trial, comparable, steps, stale, side.source)
    if jobs.is_running("send"):  # its conversation may be going on
        _arriving(variant, side.trial.model)
    return side


@st.fragment(run_every=0.25)
def _arriving(variant: str, model: str, until_then: str = "") -> None:
    task = jobs.current("send")
    if so_far := task and task.job.progress.reply_so_far(variant, model):
        show.part("reply.arriving", so_far, model)
    elif until_then:
        show.text(until_then, "empty")


def _offer_room(slot: Slot, failed: Side) -> None:
    def shortfall() -> Shortfall | None:
        endpoint = models.chosen(slot)
        return Connection(endpoint).engine.shortfall(build_request(failed.offer, endpoint).asking(failed.case.messages))

    failure = failed.trial.reply and failed.trial.reply.failure
    if failure and failure.kind == "context":
        with suppress(LabError):
            if found := session.remember(f"shortfall-{slot}", failed.run.manifest.id, shortfall):
                larger_context.offer(found, slot)
