"""The list of lessons, and one of them to read."""

from itertools import groupby

import streamlit as st

from components.lessons import parts
from components.shared import language, results, session, show
from components.shared.language import say
from components.shared.tab import tab
from schemalab.runner.sides import Side
from schemalab.summary.tables import rates_table
from schemalab.teaching.lessons import MODEL, Lesson, course


def menu() -> Lesson:
    """Returns the one that is picked: at first, the example that is open."""
    lessons = course()
    name = tab().lesson or session.workspace().source.example
    picked = next((each for each in lessons if each.name == name), lessons[0])
    with st.container(key="lessons", gap=None):
        for group, members in groupby(lessons, lambda each: each.group):
            show.caption(say(group))
            for each in members:
                st.button(
                    each.text(language.current()).title,
                    key=f"lesson-{each.name}",
                    type="secondary" if each is picked else "tertiary",
                    width="stretch",
                    on_click=setattr,
                    args=[tab(), "lesson", each.name],
                )
    language.switch()
    return picked


def page(lesson: Lesson) -> None:
    text, variants = lesson.text(language.current()), list(lesson.experiment.variants)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        show.text(text.title, "title")
        _opener(lesson, "Open in the Playground", "playground")
        _opener(lesson, "Present", "present")
    show.text(text.rule, "rule")
    parts.differences(lesson.experiment, variants, lesson.experiment.cases[lesson.cases[0]])
    _telling_case(lesson, variants)
    parts.score(lesson)
    parts.things_to_try(text.try_next)
    with st.expander(say("Notes and figures"), key="lesson-notes", on_change="rerun") as more:
        if more.open:
            show.text(text.notes)
            results.headline(lesson.summary)
            show.part("charts.table", rates_table(lesson.summary))
            results.heat_maps(lesson.summary)
            _opener(lesson, "See every case", "compare")


def _opener(lesson: Lesson, label: str, page: str) -> None:
    if st.button(say(label), type="primary" if page == "present" else "secondary"):
        parts.open_lesson(lesson, "rule" if page == "present" else "case")
        session.go_to(page)


def _telling_case(lesson: Lesson, variants: list[str]) -> None:
    run, case = lesson.summary.run, lesson.cases[0]
    parts.prompt(run.experiment.cases[case], variants[-1])
    trials = [run.trials_of(name, MODEL, case)[0] for name in variants]
    for column, trial, other in zip(st.columns(2), trials, reversed(trials), strict=True):
        with column:
            show.part("reply.card", trial, other, source=Side(run=run, trial=trial).source)
