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


def test_an_edit_is_still_on_the_stage_after_a_step_into_another_lesson():
    lab = Lab(example="names")
    lab.type("bad", lab.workspace.text("bad").replace("Emails", "Faxes")).go("present")
    lab.press("Previous").press("Previous")
    assert lab.workspace.source.example != "names"
    assert "Faxes" in lab.press("Next").workspace.text("bad")


def test_what_a_lesson_is_about_can_be_edited_where_the_tools_are_the_same():
    lab = Lab(example="examples")
    assert "3 examples" in lab.text
    lab.go("present").set("toggle", "Edit", True).set("text_area", "Examples", "- {prompt: Hi}")
    assert lab.workspace.experiment.variant("bad").examples["start_timer"][0].prompt == "Hi"

    lab = Lab(example="errors").go("present").set("toggle", "Edit", True)
    lab.set("text_area", "Rules and results", "results: [{result: 1}]")
    assert lab.workspace.experiment.offer("bad").runtime_of("get_order_status").results[0].result == 1

    lab = Lab(example="fewer").go("present").set("toggle", "Edit", True)
    first = lab.workspace.experiment.tool_names[0]
    assert list(lab.set("button_group", "Exposed tools", [first]).workspace.experiment.offer("bad").by_name) == [first]
