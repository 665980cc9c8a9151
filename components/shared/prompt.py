"""The prompt that is on show, as a case."""

from components.shared import models, session
from schemalab.editing.expecting import case_expecting
from schemalab.model.experiment import Case
from schemalab.runner.sides import closest_model, telling_case


def current_case() -> Case | None:
    experiment, selection = session.workspace().experiment, session.selection()
    if selection.prompt is None:
        selection.prompt = _opening_prompt()
    if not (selection.prompt and selection.prompt.strip()):
        return None
    position = case_position()
    return (
        case_expecting(experiment, selection.prompt, selection.expected)
        if position is None
        else experiment.cases[position]
    )


def case_position() -> int | None:
    """None unless the prompt is one of the cases."""
    prompt, hint = session.selection().prompt, session.selection().case
    return (
        session.workspace().experiment.find_case(Case(prompt=prompt).key, hint) if prompt and prompt.strip() else None
    )


def pick_case(position: int | None) -> None:
    if position is not None:
        selection = session.selection()
        selection.case, selection.prompt = position, session.workspace().experiment.cases[position].prompt


def _opening_prompt() -> str | None:
    summary, cases = session.shown_summary(), session.workspace().experiment.cases
    if summary:
        telling = telling_case(summary, closest_model(summary.run, models.chosen_or_stand_in()))
        if telling is not None:
            return summary.run.experiment.cases[telling].prompt
    return cases[0].prompt if cases else None
