import re

import pytest

from schemalab import examples
from schemalab.editing.opening import open_link
from schemalab.formats.link import make_link
from schemalab.grading.grader import grade
from schemalab.grading.whole_loop import judge
from schemalab.lint.case_checks import check_cases
from schemalab.model.transcript import Step
from schemalab.providers.adapters import adapter_for
from schemalab.providers.building import build_request
from schemalab.providers.endpoint import resolve_endpoint
from schemalab.runner.sides import what_changed
from schemalab.summary import summarize

pytestmark = pytest.mark.parametrize("name", examples.NAMES)


def test_it_has_a_lesson_and_sound_cases_of_every_kind(name):
    experiment = examples.example(name)
    assert len(experiment.cases) >= 30
    assert "model-labelled" in experiment.notes
    assert experiment.try_next
    assert experiment.settings.max_tokens >= 4096  # room for a model that thinks first
    assert {"normal", "vague", "adversarial"} <= {tag for case in experiment.cases for tag in case.tags}
    assert any(re.search("[\u4e00-\u9fff]", case.prompt) for case in experiment.cases)
    assert check_cases(experiment) == []


def test_its_recording_is_of_todays_file_requests_and_grading(name):
    """If this fails, run scripts/record_examples.py."""
    experiment, run = examples.example(name), examples.recorded_run(name)
    assert run.is_complete
    assert run.manifest.models == ["builtin", "ollama/granite4:350m"]
    assert run.experiment.replace(settings=None).to_data() == experiment.replace(settings=None).to_data()
    for trial in run.trials:
        offer, endpoint = run.experiment.offer(trial.variant), resolve_endpoint(trial.model)
        if not trial.was_cut_off:
            assert what_changed(offer, experiment.offer(trial.variant), [trial]) is None
        body = adapter_for(endpoint).body(build_request(offer, endpoint).asking(run.case_of(trial).messages))
        assert run.whole_request(trial, trial.reply) == body
        case = run.case_of(trial)
        first = Step(reply=trial.reply, verdict=grade(trial.reply, offer, case.expected(trial.variant)))
        later = trial.transcript.steps[1:] if trial.transcript else []
        verdict = judge([first, *later], offer, case, trial.variant, experiment.loop.max_steps)
        assert (verdict.outcome, verdict.reason) == (trial.verdict.outcome, trial.verdict.reason)


def test_it_fits_in_a_link_with_its_outcomes(name):
    run = examples.recorded_run(name)
    link = make_link(run.experiment, run, "compare", "https://a-rather-long-name-for-a-demo.streamlit.app")
    assert summarize(open_link(link).run).claims == summarize(run).claims
