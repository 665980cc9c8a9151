import re

import pytest

from schemalab import examples
from schemalab.editing.opening import open_link
from schemalab.formats.link import make_link
from schemalab.grading.grader import grade
from schemalab.grading.whole_loop import judge
from schemalab.lint.case_checks import check_cases
from schemalab.model.expectation import for_first_reply
from schemalab.model.transcript import Step
from schemalab.providers.adapters import adapter_for
from schemalab.providers.building import build_request
from schemalab.providers.endpoint import resolve_endpoint
from schemalab.providers.engines import ENGINES
from schemalab.runner.sides import what_changed
from schemalab.summary import summarize

pytestmark = pytest.mark.parametrize("name", examples.NAMES)


def test_it_has_notes_and_sound_cases(name):
    experiment = examples.example(name)
    assert len(experiment.cases) >= 30
    assert "model-labelled" in experiment.notes
    assert experiment.try_next
    assert experiment.settings.max_tokens >= 4096  # room for a model that thinks first
    assert any(re.search("[\u4e00-\u9fff]", case.prompt) for case in experiment.cases)
    # A lesson tests one point, so it need not cover every tool. And `required` is about a value that nobody gave.
    assert [
        each for each in check_cases(experiment) if not re.search('No case covers|"no call"|time_zone is req', each)
    ] == []


def test_its_recording_is_of_todays_file_requests_and_grading(name):
    """If this fails, run scripts/record_examples.py."""
    experiment, run = examples.example(name), examples.recorded_run(name)
    assert run.is_complete
    assert run.manifest.models[0] == "builtin"
    assert run.experiment.to_data() == experiment.to_data()
    for trial in run.trials:
        offer, endpoint = run.experiment.offer(trial.variant), resolve_endpoint(trial.model)
        body = adapter_for(endpoint).body(build_request(offer, endpoint).asking(run.case_of(trial).messages))
        assert run.whole_request(trial, trial.reply) == body | ENGINES[endpoint.profile.engine].PROBABILITY_FIELDS
        case = run.case_of(trial)
        first = Step(
            reply=trial.reply, verdict=grade(trial.reply, offer, for_first_reply(case.expected(trial.variant)))
        )
        later = trial.transcript.steps[1:] if trial.transcript else []
        verdict = judge([first, *later], offer, case, trial.variant, experiment.loop.max_steps)
        assert (verdict.outcome, verdict.reason) == (trial.verdict.outcome, trial.verdict.reason)


def test_it_fits_in_a_link_with_its_outcomes(name):
    run = examples.recorded_run(name)
    link = make_link(run.experiment, run, "compare", "https://a-rather-long-name-for-a-demo.streamlit.app")
    assert summarize(open_link(link).run).claims == summarize(run).claims


def test_only_an_output_limit_that_would_cut_a_reply_dates_the_recording(name):
    run = examples.recorded_run(name)
    longest = max(reply.usage.output_tokens for trial in run.trials for reply in trial.replies)
    for limit, change in ((longest + 1, None), (longest, "output limit"), (10_000, None)):
        now = run.experiment.replace(settings={"max_tokens": limit}).offer("bad")
        assert what_changed(run.experiment.offer("bad"), now, run.trials) == change
