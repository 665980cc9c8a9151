"""What a lesson's page and its slides both show."""

from collections.abc import Collection
from dataclasses import replace

from components.shared import language, session, show
from components.shared.language import say
from schemalab.editing.opening import open_example
from schemalab.model.experiment import Case, Experiment
from schemalab.reports.html.folding import folded
from schemalab.teaching.lessons import Lesson
from schemalab.teaching.slides import SlideKind

_ROWS_ABOVE_A_CASE = 10


def open_lesson(lesson: Lesson, slide: SlideKind) -> None:
    session.open_new(open_example(lesson.name))
    selection, first = session.selection(), lesson.cases[0]
    selection.slide, selection.sides, selection.one_side = slide, {}, None
    selection.show_case(lesson.experiment.cases[first], first)


def differences(
    experiment: Experiment, variants: list[str], case: Case | None = None, called: Collection[str] = ()
) -> None:
    """The tools that the case expects must be in view or, if it expects none, those that were called."""
    offers = [experiment.offer(name) for name in dict.fromkeys(variants)]
    pairs = list(zip(offers, offers[::-1] if offers[1:] else [replace(offers[0], tools=[])], strict=True))
    sides = [folded(*pair) for pair in pairs]
    if case and max(side.height for side in sides) > _ROWS_ABOVE_A_CASE:
        expected = {call.tool for name in variants for calls in case.expected(name) or () for call in calls}
        sides = [folded(*pair, expected or called) for pair in pairs]
    show.part("lesson.differences", sides, say)


def prompt(case: Case, variant: str) -> None:
    if case.history:
        show.part("reply.history_view", case.history)
    expected = case.describe(variant) if case.is_graded(variant) else ""
    show.part("lesson.prompt", case.prompt or case.label, say("Expected"), expected)


def score(lesson: Lesson) -> None:
    show.part("lesson.verdict", lesson.verdict(language.current()), lesson.counts(language.current()), lesson.holds)
    show.part("charts.pass_rates", lesson.score, say("pass rate, 95% interval"))


def things_to_try(ideas: list[str]) -> None:
    if ideas:
        show.text(say("Try next"), "strong")
        show.bullets(ideas)
