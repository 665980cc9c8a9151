"""An example as a lesson. Whether it holds is read from its recording, never stated by hand."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from schemalab import examples
from schemalab.model.experiment import Experiment
from schemalab.summary import Summary, summarize
from schemalab.summary.comparison import Comparison, format_count
from schemalab.summary.statistics import format_p
from schemalab.summary.telling import first_comparison, telling_cases
from schemalab.teaching.language import Language, translate
from schemalab.text import parse_document

MODEL = "builtin"
"""The one that the lessons are judged on, since everyone has it."""
_CASES_SHOWN = 3


@dataclass(frozen=True)
class LessonText:
    title: str
    rule: str
    notes: str
    try_next: list[str]


@dataclass(frozen=True)
class Lesson:
    name: str
    experiment: Experiment
    summary: Summary
    comparison: Comparison

    @property
    def holds(self) -> bool:
        return self.comparison.is_clear and self.comparison.passed_b > self.comparison.passed_a

    @property
    def group(self) -> str:
        if self.name == examples.NAMES[0]:
            return "Start here"
        return "One change at a time" if self.holds else "Needs a larger model"

    @property
    def cases(self) -> list[int]:
        """Where it does not hold, the cases that it happened to fix would mislead, so the first stands for all."""
        return telling_cases(self.summary, MODEL)[:_CASES_SHOWN] if self.holds else [0]

    @property
    def score(self) -> Summary:
        return replace(self.summary, arms=[arm for arm in self.summary.arms if arm.model == MODEL])

    def text(self, language: Language) -> LessonText:
        own, experiment = _texts()[self.name], self.experiment
        if language == "en":
            return LessonText(experiment.title, own["rule"], experiment.notes, experiment.try_next)
        return LessonText(**own[language])

    def verdict(self, language: Language) -> str:
        if self.holds:
            return translate(language, "It holds on the built-in model.")
        return translate(language, "The built-in model does not show it. Try a larger one.")

    def counts(self, language: Language) -> str:
        result, p_value = self.comparison, format_p(self.comparison.p_adjusted)
        return translate(
            language,
            "{b} passes {passed_b} of {cases} and {a} {passed_a}: {fixed} fixed, {broken} broken, {p}.",
            a=result.a,
            b=result.b,
            passed_a=format_count(result.passed_a),
            passed_b=format_count(result.passed_b),
            cases=result.cases,
            fixed=result.fixed,
            broken=result.broken,
            p=translate(language, "{p} after correction", p=p_value) if result.family_size > 1 else p_value,
        )


@cache
def lesson(name: str) -> Lesson:
    summary = summarize(examples.recorded_run(name))
    comparison = first_comparison(summary, MODEL)
    assert comparison
    return Lesson(name, examples.example(name), summary, comparison)


def course() -> list[Lesson]:
    """In the order in which they are listed and presented."""
    return sorted(map(lesson, examples.NAMES), key=lambda each: not each.holds)


def neighbour(name: str, step: int) -> Lesson | None:
    lessons = course()
    place = [each.name for each in lessons].index(name) + step
    return lessons[place] if 0 <= place < len(lessons) else None


@cache
def _texts() -> Any:
    return parse_document(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8")).data
