"""The prompt that is on show, as a case."""

from components.shared import models, session
from schemalab.formats.case_rows import NO_CALL
from schemalab.model.experiment import Case
from schemalab.runner.sides import closest_model, telling_case


def current_case() -> Case | None:
    workspace = session.workspace()
    view, cases = workspace.view, workspace.experiment.cases
    if "prompt" not in view:
        view["prompt"] = _opening_prompt()
    if not view["prompt"].strip():
        return None
    index = workspace.experiment.find_case(Case(prompt=view["prompt"]).key, view.get("case"))
    if index is not None:
        return cases[index]
    expected = view.get("expected")
    return Case(
        prompt=view["prompt"], expect=None if expected is None else [] if expected == NO_CALL else [{"tool": expected}]
    )


def _opening_prompt() -> str:
    summary, cases = session.shown_summary(), session.workspace().experiment.cases
    if summary:
        telling = telling_case(summary, closest_model(summary.run, models.chosen_or_stand_in()))
        if telling is not None:
            return summary.run.experiment.cases[telling].prompt
    return cases[0].prompt if cases else ""
