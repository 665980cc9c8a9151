"""Carrying a live reply on through the agent loop."""

from collections.abc import Callable

import streamlit as st

from components.shared import jobs, session, show
from schemalab.loop.boundary import Decision
from schemalab.loop.conversation import STATE_MEANINGS, Ask, Conversation
from schemalab.runner.progress import Progress
from schemalab.runner.sides import Side

Move = Callable[[Conversation, Ask], object]


def can_run(side: Side | None) -> bool:
    return bool(side and side.conversation and side.conversation.state in ("calls", "results") and not _is_busy(side))


@show.flashing_errors
def run_to_end(*sides: Side) -> None:
    for side in sides:
        _move(side, Conversation.run_to_end)


def step_buttons(side: Side, key: str) -> None:
    if not can_run(side) or side.conversation is None:
        return
    if side.conversation.state == "calls":
        st.button("Run the call", key=f"step-{key}", icon=":material/play_arrow:", on_click=_answer_calls, args=[side])
    else:
        st.button(
            "Send the result", key=f"step-{key}", icon=":material/reply:", on_click=_move, args=[side, Conversation.ask]
        )
    st.button("Run to the end", key=f"end-{key}", icon=":material/fast_forward:", on_click=run_to_end, args=[side])


def next_move(side: Side, key: str) -> None:
    """Whatever the conversation needs from a person."""
    conversation = side.conversation
    if conversation is None:
        return
    jobs.outcome(_job_kind(side))
    if _is_busy(side):
        return
    key = f"{key}-{side.run.manifest.id}-{len(conversation.steps)}"
    last, state = conversation.steps[-1], conversation.state
    if state in ("capped", "stuck"):
        show.caption(STATE_MEANINGS[state])
    if state == "error":
        st.button("Try again", key=f"again-{key}", on_click=_move, args=[side, Conversation.ask])
    if state in ("answered", "capped", "stuck"):
        _follow_up(side, key)
    if state == "calls":
        with st.expander("Type a result by hand", type="compact"):
            for position, call in enumerate(last.reply.calls):
                _result_form(conversation, position, call.name, key)
    for position, result in enumerate(last.results):
        if result.state == "waiting" and result.gate == "approval":
            _approval(conversation, position, result.tool, key)
        elif result.state == "waiting":
            _result_form(conversation, position, result.tool, key)


def _approval(conversation: Conversation, position: int, tool: str, key: str) -> None:
    show.warning(f"{tool} is marked risky, and waits for your approval.")
    with st.container(horizontal=True):
        for label, approved in (("Approve", True), ("Decline", False)):
            st.button(
                label,
                key=f"{label}-{key}-{position}",
                on_click=conversation.decide,
                args=[position, Decision(approved)],
            )


def _result_form(conversation: Conversation, position: int, tool: str, key: str) -> None:
    text_key, error_key = f"result-{key}-{position}", f"is-error-{key}-{position}"

    def use() -> None:
        conversation.loop = session.workspace().experiment.loop
        conversation.decide(position, Decision(None, st.session_state[text_key], st.session_state[error_key]))

    with st.form(f"form-{key}-{position}", border=False):
        show.caption(f"What does {tool} give back?")
        st.text_area("Result", key=text_key, label_visibility="collapsed", height=68)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.form_submit_button("Use this result", on_click=use)
            st.checkbox("It is an error", key=error_key)


def _follow_up(side: Side, key: str) -> None:
    def go_on() -> None:
        prompt = st.session_state[f"follow-{key}"].strip()

        def move(conversation: Conversation, ask: Ask) -> None:
            conversation.ask(ask, prompt)
            if conversation.loop.enabled:
                conversation.run_to_end(ask)

        if prompt:
            _move(side, move)

    with st.form(f"follow-form-{key}", border=False), st.container(horizontal=True):
        st.text_input("Follow-up", key=f"follow-{key}", placeholder="A follow-up prompt", label_visibility="collapsed")
        st.form_submit_button("Follow up", on_click=go_on)


def _answer_calls(side: Side) -> None:
    assert side.conversation
    side.conversation.loop = session.workspace().experiment.loop
    side.conversation.answer_calls()


@show.flashing_errors
def _move(side: Side, move: Move) -> None:
    conversation = side.conversation
    assert conversation
    conversation.loop = session.workspace().experiment.loop

    def work(progress: Progress) -> None:
        move(conversation, side.asker(progress))

    jobs.start(_job_kind(side), work)


def _job_kind(side: Side) -> str:
    return f"loop-{side.run.manifest.id}-{side.run.manifest.variants.index(side.trial.variant)}"


def _is_busy(side: Side) -> bool:
    return jobs.is_running(_job_kind(side))
