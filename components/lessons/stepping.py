"""Where a presentation is, and moving on."""

from components.lessons import parts
from components.shared import session
from components.shared.prompt import case_position, pick_case
from components.shared.tab import tab
from schemalab.editing.drafts import Draft
from schemalab.teaching import lessons
from schemalab.teaching.lessons import Lesson
from schemalab.teaching.slides import Slide, SlideKind, deck, slide_after


def open_lesson() -> Lesson | None:
    """The lesson that the open experiment came from."""
    name = session.workspace().source.example
    return lessons.lesson(name) if name else None


def cases_to_show() -> list[int]:
    """A lesson's telling cases, or else all."""
    experiment, lesson = session.workspace().experiment, open_lesson()
    telling = [experiment.find_case(lesson.experiment.cases[case].key) for case in lesson.cases] if lesson else []
    return [case for case in telling if case is not None] or list(range(len(experiment.cases)))


def can_step(by: int) -> bool:
    return bool(_slide(by) or _neighbour(by))


def step(by: int) -> None:
    if slide := _slide(by):
        session.selection().slide = slide.kind
        pick_case(slide.case)
    elif lesson := _neighbour(by):
        _step_into(lesson, "rule" if by > 0 else "score")


def _step_into(lesson: Lesson, slide: SlideKind) -> None:
    """One that was already on the stage comes back with its edits."""
    session.save()
    presented = tab().presented
    presented[session.workspace().source.example or ""] = session.editing().draft.id
    if lesson.name in presented and (draft := Draft.resume(session.storage(), presented[lesson.name])):
        session.switch_to(draft)
        session.selection().slide = slide
    else:
        parts.open_lesson(lesson, slide)


def _slide(by: int) -> Slide | None:
    selection, position = session.selection(), case_position()
    case = selection.case if position is None else position  # a typed prompt keeps the place of the case before it
    now = Slide(selection.slide, case if selection.slide == "case" else None)
    return slide_after(deck(cases_to_show(), session.shown_summary() is not None), now, by)


def _neighbour(by: int) -> Lesson | None:
    lesson = open_lesson()
    return lessons.neighbour(lesson.name, by) if lesson else None
