"""Picking a log's turns, and saying what was right in each."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from components.shared import expected_calls, session, show
from schemalab import limits
from schemalab.errors import InputError, too_many_cases
from schemalab.formats.logs import Log, LoggedTurn, Setup, check_size_of_cases, read_log, setup_for
from schemalab.model.experiment import Case
from schemalab.model.record import new_id
from schemalab.values import plural, shorten

REVIEW = "log"
_PER_PAGE = 4
_TURNS_SHOWN = 3
_RIGHT, _CORRECTED, _UNGRADED = "Right", "Should be…", "Decide later"


@dataclass
class Review:
    """Outlives the fields of a page, which go when another is turned to."""

    log: Log
    marks: dict[LoggedTurn, str | None] = field(default_factory=dict)
    corrections: dict[LoggedTurn, Any] = field(default_factory=dict)
    id: str = field(default_factory=new_id)

    @property
    def picked(self) -> list[LoggedTurn]:
        return [turn for turn in self.log.turns if self.marks.get(turn)]

    @property
    def setup(self) -> Setup:
        return setup_for(self.picked or self.log.turns)

    def cases(self) -> list[Case]:
        if len(self.picked) > limits.CASES:
            raise too_many_cases()
        check_size_of_cases(self.picked)
        return list(map(self._case, self.picked))

    def _case(self, turn: LoggedTurn) -> Case:
        if self.marks[turn] == _RIGHT:
            return turn.marked_right()
        return turn.case.replace(expect=self.corrections.get(turn) if self.marks[turn] == _CORRECTED else None)


def review_of(text: str) -> Review | None:
    """None unless the text is a request or a log."""
    return session.remember(REVIEW, text, lambda: Review(log) if (log := read_log(text)) else None)


def draw(review: Review) -> None:
    turns = review.log.turns
    show.text(f"{plural(len(turns), 'model turn')}. Mark those that should become cases.", "strong")
    show.bullets(review.log.notes)
    numbered = list(enumerate(turns))
    if len(turns) > _PER_PAGE:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if words := st.text_input("Find", key=f"find-{review.id}", placeholder="Words or a tool").casefold():
                numbered = [
                    (n, turn) for n, turn in numbered if words in f"{turn.past.turn.gist} {turn.outcome}".casefold()
                ]
            pages = max(-(-len(numbered) // _PER_PAGE), 1)
            page = st.number_input(f"Page, of {pages:,}", 1, pages, key=f"page-{review.id}-{words}", width=140)
            if st.button(f"Take all {len(numbered):,}", help="With no expectation, unless you have marked them"):
                review.marks |= {turn: review.marks.get(turn) or _UNGRADED for _, turn in numbered}
                review.id = new_id()
        numbered = numbered[(page - 1) * _PER_PAGE : page * _PER_PAGE]
    tools = [*session.workspace().experiment.tool_names]
    problems = [_turn(review, number, turn, tools) for number, turn in numbered]
    if problem := next(filter(None, problems), None):
        raise problem


def _turn(review: Review, number: int, turn: LoggedTurn, tools: list[str]) -> InputError | None:
    key = f"{review.id}-{number}"
    with st.container(border=True, gap="xsmall"):
        show.part("reply.history_view", turn.past.turns()[-_TURNS_SHOWN:])
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            show.part("text.entry", shorten(turn.outcome, 160), f"{review.log.unit.capitalize()} {turn.place}")
            options = [*([_RIGHT] if turn.can_be_right else []), _CORRECTED, _UNGRADED]
            review.marks[turn] = st.segmented_control(
                "Mark", options, default=review.marks.get(turn), key=f"mark-{key}", label_visibility="collapsed"
            )
        if review.marks[turn] == _CORRECTED:
            if f"expect-tool-{key}" not in st.session_state:  # its fields are new, and start from what was said before
                st.session_state[f"start-{key}"] = review.corrections.get(turn)
            own = [tool.name for tool in turn.setup.toolset.tools]
            try:
                review.corrections[turn] = expected_calls.next_call(st.session_state[f"start-{key}"], own or tools, key)
            except InputError as error:
                show.error(str(error))
                return InputError(f"Correct the arguments for {review.log.unit} {turn.place} first.")
    return None
