import re

import pytest

from schemalab import examples
from schemalab.reports.html.folding import folded
from schemalab.summary.telling import first_comparison, telling_cases
from schemalab.teaching.language import language_of
from schemalab.teaching.lessons import course, lesson
from schemalab.teaching.slides import Slide, deck, slide_after

every_lesson = pytest.mark.parametrize("name", examples.NAMES)


def test_seven_hold_and_the_rest_come_last_and_say_so():
    groups = [each.group for each in course()]
    assert groups.count("One change at a time") >= 7
    assert groups == sorted(groups, key=["Start here", "One change at a time", "Needs a larger model"].index)
    for each in course():
        assert each.holds != ("larger model" in each.experiment.notes and "larger" in each.verdict("en"))


@pytest.mark.parametrize("name", examples.NAMES[1:])
def test_both_variants_are_held_to_one_standard(name):
    experiment = examples.example(name)
    assert (list(experiment.variants), len({case.key for case in experiment.cases})) == (["bad", "good"], 50)
    for case in experiment.cases:
        (bad,), (good,) = (case.expected(variant) for variant in ("bad", "good"))
        assert all(str(value) in str(bad) for call in good for value in call.args.values())


@every_lesson
def test_it_shows_a_difference_and_never_opens_on_its_opposite(name):
    taught = lesson(name)
    assert any(folded(*map(taught.experiment.offer, pair)).lines for pair in (("bad", "good"), ("good", "bad")))
    assert len(set(taught.cases) & set(taught.comparison.fixed_cases)) == (3 if taught.holds else 0)
    assert not set(taught.cases) & set(taught.comparison.broken_cases)
    for model in taught.summary.run.manifest.models:
        opening = [*telling_cases(taught.summary, model), 0][0]
        assert opening not in first_comparison(taught.summary, model).broken_cases


@every_lesson
def test_it_is_whole_in_chinese(name):
    english, chinese = lesson(name).text("en"), lesson(name).text("zh-Hant")
    assert len(chinese.try_next) == len(english.try_next) > 0
    said = [chinese.title, chinese.rule, chinese.notes, *chinese.try_next, lesson(name).verdict("zh-Hant")]
    assert all(re.search("[\u4e00-\u9fff]", text) for text in said)
    assert re.findall(r"\d+(?!\d)", lesson(name).counts("zh-Hant"))[0] == str(len(lesson(name).experiment.cases))


@pytest.mark.parametrize(
    ("locale", "language"), [("zh-TW", "zh-Hant"), ("zh", "zh-Hant"), ("en-GB", "en"), (None, "en")]
)
def test_the_browser_chooses_the_language(locale, language):
    assert language_of(locale) == language


def test_slides_run_from_the_rule_to_the_score():
    slides = deck([7, 2], has_score=True)
    assert [slide_after(slides, each, 1) for each in slides] == [
        Slide("case", 7),
        Slide("case", 2),
        Slide("score"),
        None,
    ]
    assert slide_after(slides, Slide("rule"), -1) is None
    assert [slide_after(slides, Slide("case", 30), step) for step in (-1, 1)] == slides[:2]
