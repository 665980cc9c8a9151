"""The slides, and the presenter's controls."""

import streamlit as st

from components.lessons import live_edit, parts, stepping
from components.playground import reply, sending
from components.playground.sending import Shown
from components.shared import jobs, language, models, results, session, show
from components.shared.language import say
from components.shared.prompt import case_position, current_case
from schemalab.editing.freshness import why_run_is_stale
from schemalab.runner.sides import Side
from schemalab.teaching.lessons import LessonText


def top_bar() -> None:
    with st.container(key="stage-top", horizontal=True, vertical_alignment="center", gap="xsmall"):
        show.heading(_text().title, _place())
        for label, key, by, shortcut in (("Previous", "step-back", -1, "Left"), ("Next", "step-on", 1, "Right")):
            is_off = jobs.is_running("send") or not stepping.can_step(by)
            st.button(say(label), key=key, on_click=stepping.step, args=[by], shortcut=shortcut, disabled=is_off)
        language.switch()
        if st.button(say("Leave"), icon=":material/close:", type="tertiary"):
            session.selection().slide = "case"
            session.go_to("playground")


def rule_slide(shown: Shown) -> None:
    show.text(_text().rule, "rule")
    parts.differences(session.workspace().experiment, list(shown.values()))
    if (lesson := stepping.open_lesson()) and not lesson.holds:
        show.warning(lesson.verdict(language.current()))


def case_slide(shown: Shown) -> None:
    variants = list(dict.fromkeys(shown.values()))
    if st.session_state.get("stage-edits"):
        for column, slot, name, other in zip(st.columns(len(variants)), shown, variants, variants[::-1], strict=False):
            with column:
                live_edit.draw(slot, name, other)
    else:
        sides = filter(None, (reply.on_show(slot, name) for slot, name in shown.items()))
        called = [call.name for side in sides for call in side.trial.verdict.calls]
        parts.differences(session.workspace().experiment, variants, current_case(), called)
    if case := current_case():
        parts.prompt(case, list(shown.values())[-1])
        for column, slot in zip(st.columns(len(shown)), shown, strict=True):
            with column:
                reply.card(slot, shown, "Press Ask the model")


def score_slide() -> None:
    summary, lesson = session.shown_summary(), stepping.open_lesson()
    if summary is None:
        show.text("There is no score yet. Run the cases on the Compare page.", "empty")
        return
    if lesson and summary.run is lesson.summary.run:
        show.text(_text().rule, "rule")
        parts.score(lesson)
    else:
        results.headline(summary)
    if reason := why_run_is_stale(session.workspace(), summary.run, []):
        show.warning(reason)
    parts.things_to_try(_text().try_next)


def bottom_bar(shown: Shown) -> None:
    case, is_busy = current_case(), jobs.is_running("send")
    is_on_a_case = session.selection().slide == "case"
    live = [side for side in session.workspace().replies if case and side.case.key == case.key]
    with st.container(key="stage-bar", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.chat_input(say("Type a prompt from the audience"), key="audience", on_submit=_ask_typed, disabled=is_busy)
        if is_on_a_case and live and case_position() is not None and session.shown_summary():
            st.button(say("Back to the recording"), on_click=_drop, args=[live])
        st.toggle(say("Edit"), key="stage-edits", on_change=_show_case)
        notice = jobs.download_notice([models.chosen_or_stand_in(slot) for slot in shown])
        st.button(say("Ask the model"), type="primary", on_click=_ask, disabled=case is None or is_busy)
    if notice and is_on_a_case:
        show.caption(notice)


def _text() -> LessonText:
    """An example speaks as its lesson until it is given a title of its own."""
    experiment, lesson = session.workspace().experiment, stepping.open_lesson()
    if lesson and experiment.title == lesson.experiment.title:
        return lesson.text(language.current())
    return LessonText(experiment.name, experiment.notes, "", experiment.try_next)


def _place() -> str:
    kind, cases, position = session.selection().slide, stepping.cases_to_show(), case_position()
    if kind != "case":
        return say("The rule" if kind == "rule" else "The score")
    if position is None:
        return say("Your prompt") if current_case() else ""
    return (
        say("Case {number} of {count}", number=cases.index(position) + 1, count=len(cases)) if position in cases else ""
    )


def _show_case() -> None:
    session.selection().slide = "case"


def _ask() -> None:
    _show_case()
    sending.want_to_send()


def _ask_typed() -> None:
    selection = session.selection()
    selection.prompt, selection.history, selection.expected = st.session_state["audience"], [], None
    _ask()


def _drop(live: list[Side]) -> None:
    workspace = session.workspace()
    workspace.replies = tuple(side for side in workspace.replies if side not in live)
