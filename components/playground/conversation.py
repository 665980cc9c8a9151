"""Carrying a live reply on through the agent loop."""

from collections.abc import Callable, Iterator
from functools import partial

import streamlit as st

from components.playground import reply
from components.playground.sending import Shown
from components.shared import jobs, models, session, show
from schemalab.editing.tasks import Update
from schemalab.editing.workspace import Workspace
from schemalab.loop.boundary import Decision
from schemalab.loop.conversation import STATE_MEANINGS, Ask, Conversation
from schemalab.runner.progress import Progress
from schemalab.runner.sides import Move, Side


def run_both_button(shown: Shown) -> None:
    sides = {side.key: side for slot in shown if (side := reply.on_show(slot, shown[slot])) and _can_run(side)}
    if len(sides) == 2 and st.button("Run both to the end", icon=":material/fast_forward:"):
        _ask_model(Conversation.run_to_end, *sides.values())


def step_buttons(side: Side, slot: str) -> None:
    conversation, key = _conversation(side), _key(side, slot)
    if conversation is None or not _can_run(side):
        return
    if conversation.state == "calls":
        if st.button("Run the call", key=f"call-{key}", icon=":material/play_arrow:", type="tertiary"):
            _move(side, Conversation.answer_calls)
    elif st.button("Send the result", key=f"ask-{key}", icon=":material/reply:", type="tertiary"):
        _ask_model(Conversation.ask, side)
    if st.button("Run to the end", key=f"end-{key}", icon=":material/fast_forward:", type="tertiary"):
        _ask_model(Conversation.run_to_end, side)


def next_move(side: Side, slot: str) -> None:
    """Whatever the conversation needs from a person."""
    conversation, key = _conversation(side), _key(side, slot)
    if conversation is None or jobs.is_running("send"):
        return
    last, state = conversation.steps[-1], conversation.state
    if state in ("capped", "stuck"):
        show.caption(STATE_MEANINGS[state])
    if state == "error" and st.button("Try again", key=f"again-{key}"):
        _ask_model(Conversation.ask, side)
    if state in ("answered", "capped", "stuck"):
        _follow_up(side, key)
    if state == "calls":
        with st.expander("Type a result by hand", type="compact"):
            for position, call in enumerate(last.reply.calls):
                _result_form(side, position, call.name, key)
    for position, result in enumerate(last.results):
        if result.state == "waiting" and result.gate == "approval":
            _approval(side, position, result.tool, key)
        elif result.state == "waiting":
            _result_form(side, position, result.tool, key)


def _approval(side: Side, position: int, tool: str, key: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        show.warning(f"{tool} is marked risky, and waits for your approval.")
        for label, approved in (("Approve", True), ("Decline", False)):
            if st.button(label, key=f"{label}-{key}-{position}"):
                _move(side, partial(Conversation.decide, position=position, decision=Decision(approved)))


def _result_form(side: Side, position: int, tool: str, key: str) -> None:
    with st.form(f"form-{key}-{position}", border=False):
        show.caption(f"What does {tool} give back?")
        text = st.text_area("Result", label_visibility="collapsed", height=68)
        with st.container(horizontal=True, vertical_alignment="center"):
            submitted, is_error = st.form_submit_button("Use this result"), st.checkbox("It is an error")
    if submitted:
        _move(side, partial(Conversation.decide, position=position, decision=Decision(None, text, is_error)))


def _follow_up(side: Side, key: str) -> None:
    def move(conversation: Conversation, ask: Ask) -> None:
        conversation.ask(ask, prompt.strip())
        if conversation.loop.enabled:
            conversation.run_to_end(ask)

    with st.form(f"follow-{key}", border=False), st.container(horizontal=True):
        prompt = st.text_input("Follow-up", placeholder="A follow-up prompt", label_visibility="collapsed")
        submitted = st.form_submit_button("Follow up")
    if submitted and prompt.strip():
        _ask_model(move, side)


def _conversation(side: Side) -> Conversation | None:
    return side.conversation(session.workspace().experiment.loop)


def _can_run(side: Side) -> bool:
    conversation = _conversation(side)
    return bool(conversation and conversation.state in ("calls", "results") and not jobs.is_running("send"))


def _key(side: Side, slot: str) -> str:
    """A button belongs to one step, so a late click cannot act on the next."""
    conversation = _conversation(side)
    return f"{slot}-{side.run.manifest.id}-{len(conversation.steps) if conversation else 0}"


def _move(side: Side, move: Callable[[Conversation], object]) -> None:
    """One that needs no model."""
    session.workspace().keep_reply(side.moved(session.workspace().experiment.loop, move))
    st.rerun()


def _ask_model(move: Move, *sides: Side) -> None:
    """Each conversation goes on with the model that it began on."""
    loop = session.workspace().experiment.loop

    def start() -> None:
        endpoints = [(side, models.endpoint_of(side.model)) for side in sides if side.model]

        def work(progress: Progress) -> Iterator[Update]:
            for side, endpoint in endpoints:
                yield partial(Workspace.keep_reply, side=side.carried_on(loop, move, endpoint, progress))

        jobs.start("send", work, subject=set())

    show.flashing_errors(start)()
    st.rerun()
