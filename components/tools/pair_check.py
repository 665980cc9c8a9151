"""Pairs of tools that look alike, and one button that sees whether a model confuses them."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

import streamlit as st

from components.shared import case_drafts, jobs, models, session, show
from schemalab.editing.selection import PairCheck
from schemalab.editing.tasks import Update
from schemalab.improve.pair_check import PairTrial
from schemalab.lint.gist import first_sentence
from schemalab.lint.pairs import Pair
from schemalab.model.experiment import Offer
from schemalab.runner.progress import Progress
from schemalab.summary.confusion import Confusion
from schemalab.values import plural, shorten

_TICKED_AT_FIRST = 3
_MOST_MISTAKES = 6


def form(offer: Offer, pairs: list[Pair]) -> None:
    show.text("Likeliest to be confused", "strong")
    if not pairs:
        show.caption("No two tools read alike. To see how a model chooses among them, draft some on the Cases page.")
        return
    controls = st.container(gap="xsmall")
    tools: list[str] = []
    for number, pair in enumerate(pairs):
        sentences = {name: first_sentence(offer.by_name[name].description) for name in (pair.a, pair.b)}
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
            key = f"pair-{session.editing().draft.id}-{pair.a}-{pair.b}"
            is_first = number < _TICKED_AT_FIRST
            if st.checkbox(
                f"Pair {number + 1}", is_first, key=key, label_visibility="collapsed", persist_state="session"
            ):
                tools += [name for name in sentences if name not in tools]
            show.part("text.pair", pair, sentences)
    with controls:
        _controls(offer.name, tools)


def _controls(variant: str, tools: list[str]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        is_off = jobs.is_running("draft") or not tools
        wanted = st.button("Test the ticked pairs", type="primary", icon=":material/play_arrow:", disabled=is_off)
        case_drafts.choose_writer(labelled=False)
    with show.errors():
        trial = PairTrial(case_drafts.prepare(variant, tools, with_no_call=False), models.chosen(), jobs.concurrency())
        notice = jobs.download_notice([trial.drafting.writer, trial.endpoint])
        show.caption(
            f"Drafts cases and runs them on the sidebar's model. {trial.outlook} {notice}" if tools else "Tick a pair."
        )
        if wanted:
            _start(trial)
    jobs.show_error("draft")


def _start(trial: PairTrial) -> None:
    storage, plan = session.storage(), trial.drafting

    def work(progress: Progress) -> Iterator[Update]:
        drafted = plan.run(progress)
        yield partial(case_drafts.take_in, plan.variant, drafted)
        checked = trial.run(drafted, storage, progress)
        check = PairCheck(
            variant=plan.variant,
            model=trial.endpoint.label,
            writer=plan.writer.label,
            tool_versions={name: plan.offer.by_name[name].version for name in plan.tools},
            choices=checked.choices,
            notes=checked.notes,
        )
        yield lambda workspace: setattr(workspace.selection, "pair_check", check)

    jobs.start("draft", work)
    st.rerun()


def result(offer: Offer) -> None:
    selection = session.selection()
    check = selection.pair_check
    if check is None or check.variant not in selection.names_of(offer.name) or jobs.is_running("draft"):
        return
    with st.container(border=True, gap="xsmall"):
        if not check.tool_versions.items() <= {(tool.name, tool.version) for tool in offer.tools}:
            show.warning("These tools have changed since this test.")
        if check.choices:
            _matrix(check)
        else:
            show.warning("No draft was run, so there is no matrix.")
            show.bullets(check.notes)
        with st.container(horizontal=True, vertical_alignment="center"):
            if selection.drafted_cases and st.button(f"Review {plural(len(selection.drafted_cases), 'draft')}"):
                session.go_to("cases")
            st.button("Close", type="tertiary", on_click=setattr, args=[selection, "pair_check", None])
            if selection.drafted_cases:
                show.caption("They are not cases of this experiment until you accept them.")


def _matrix(check: PairCheck) -> None:
    confusion = Confusion(Counter((expected, chosen) for _, expected, chosen in check.choices))
    mistakes = [
        f"“{shorten(prompt, 140)}” led to {chosen}, not {expected}."
        for prompt, expected, chosen in check.choices
        if chosen != expected
    ]
    left, right = st.columns([3, 2])
    with left:
        show.part("charts.heat_map", confusion, f"{check.model}, offered only these {len(check.tool_versions)} tools")
    with right, st.container(gap="xsmall"):
        show.info(f"Model-labelled: {check.writer} wrote these requests, so an expected tool may be wrong.")
        more = [f"And {plural(len(mistakes) - _MOST_MISTAKES, 'more mistake')}."] * (len(mistakes) > _MOST_MISTAKES)
        show.bullets([*check.notes, *mistakes[:_MOST_MISTAKES], *more])
