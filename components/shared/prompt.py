"""The history and the prompt that are on show, as a case."""

from components.shared import models, session
from schemalab.editing.expecting import case_expecting
from schemalab.model.experiment import Case
from schemalab.model.message import Message, UserMessage
from schemalab.model.renaming import case_for
from schemalab.runner.sides import closest_model
from schemalab.summary.telling import telling_cases


def current_case() -> Case | None:
    experiment, selection = session.workspace().experiment, session.selection()
    if selection.prompt is None and not selection.history and (opening := _opening_case()):
        selection.show_case(opening, selection.case)
    asked = selection.asked()
    if asked is None:
        return None
    position = experiment.find_case(asked.key, selection.case)
    return case_expecting(experiment, asked, selection.expected) if position is None else experiment.cases[position]


def current_messages(variant: str) -> list[Message]:
    """What Send would give this variant, or a greeting while there is nothing to send."""
    case = current_case()
    return case_for(session.workspace().experiment, variant, case).messages if case else [UserMessage(text="Hello")]


def case_position() -> int | None:
    """None unless the prompt is one of the cases."""
    return session.selection().position_in(session.workspace().experiment)


def pick_case(position: int | None) -> None:
    if position is not None:
        session.selection().show_case(session.workspace().experiment.cases[position], position)


def _opening_case() -> Case | None:
    summary, cases = session.shown_summary(), session.workspace().experiment.cases
    if summary and (telling := telling_cases(summary, closest_model(summary.run, models.chosen_or_stand_in()))):
        return summary.run.experiment.cases[telling[0]]
    return cases[0] if cases else None
