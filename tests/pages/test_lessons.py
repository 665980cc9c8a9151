from schemalab.teaching.lessons import course, lesson
from tests.support.lab import Lab
from tests.support.samples import pair


def test_a_lesson_has_its_rule_its_difference_a_case_and_one_verdict():
    taught = lesson("names")
    text = Lab().go("examples").press(taught.experiment.title).text
    assert taught.text("en").rule in text
    assert "order_action" in text
    assert "The order's number" not in text
    assert (text.count("Recorded: builtin"), text.count(" fixed, "), "ollama" in text.lower()) == (2, 1, False)


def test_every_lesson_is_presented_from_its_recording():
    lab = Lab().go("examples").press("Present").go("present")
    for taught in course():
        assert taught.text("en").rule in lab.text
        for case in taught.cases:
            assert taught.experiment.cases[case].prompt in lab.press("Next").text
            assert (lab.text.count("Recorded: builtin"), "Out of date" in lab.text) == (2, False)
        assert taught.counts("en") in lab.press("Next").text
        assert "Out of date" not in lab.text
        if taught is not course()[-1]:
            lab.press("Next")
    assert lab.widget("button", "Next").disabled


def test_the_language_and_the_slide_survive_another_lesson_and_a_reload():
    lab = Lab(example=course()[1].name).go("present").set("button_group", "Language", "zh-Hant")
    lab.press("上一頁").press("上一頁")
    assert course()[0].counts("zh-Hant") in lab.reloaded().go("present").text


def test_an_edited_lesson_marks_its_score():
    lab = Lab(example="names")
    lab.type("bad", lab.workspace.text("bad").replace("Emails", "Sends")).go("present")
    assert "Out of date: the schema changed since this run" in lab.press("Next").press("Next").press("Next").text


def test_your_own_experiment_shows_all_its_cases_and_no_score_until_it_has_one():
    lab = Lab(pair(2)).go("present")
    assert "Case 2 of 2" in lab.press("Next").text
    assert lab.widget("button", "Next").disabled
    assert "The rule" in lab.press("Previous").press("Previous").text
