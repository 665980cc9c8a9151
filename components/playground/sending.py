"""Sending one prompt to the sides that are on show."""

from collections.abc import Iterator
from functools import partial

from components.shared import jobs, models, session
from components.shared.prompt import current_case
from schemalab.editing.selection import Slot
from schemalab.editing.tasks import Update
from schemalab.editing.workspace import Workspace
from schemalab.errors import LabError
from schemalab.runner.progress import Progress
from schemalab.runner.sides import Side, as_they_arrive, send

Shown = dict[Slot, str]
"""The variant on each side."""


def want_to_send() -> None:
    # Noted rather than acted on: the newest text may come with the very same rerun, or interrupt it.
    session.editing().wants_to_send = True
    if models.installed_in_ollama() is None:  # it may have been started since
        models.look_again()


def send_if_wanted(shown: Shown) -> None:
    editing, workspace = session.editing(), session.workspace()
    wanted, editing.wants_to_send = editing.wants_to_send, False
    if not wanted or jobs.is_running("send"):
        return
    experiment, case = workspace.experiment, current_case()
    if case is None:
        raise LabError("There is no prompt to send. Type one, or pick a case.")
    parsed = {slot: variant for slot, variant in shown.items() if workspace.is_parsed(variant)}
    if not parsed:
        raise LabError("Nothing was sent, because the tools do not parse. Fix them first.")
    if not any(experiment.variant(variant).registered for variant in parsed.values()):
        raise LabError("There is no tool yet. Type one in the editor, or press Bring your tools.")
    endpoints = {(variant, models.choice(slot)): models.chosen(slot) for slot, variant in parsed.items()}
    at_once = jobs.concurrency() is None and not all(each.profile.is_local for each in endpoints.values())

    def work(progress: Progress) -> Iterator[Update]:
        progress.total = len(endpoints)
        sends = [partial(send, experiment, case, *wish, endpoint, progress) for wish, endpoint in endpoints.items()]
        return (partial(_take_in, side) for side in as_they_arrive(sends, at_once))

    editing.failed_sends = []
    jobs.start("send", work, subject={(variant, model.label, case.key) for variant, model in endpoints})


def is_awaited(slot: Slot, variant: str) -> bool:
    task = jobs.current("send")
    return bool(task and any(key[:2] == (variant, models.choice(slot).label) for key in task.subject))


def _take_in(side: Side, workspace: Workspace) -> None:
    """A call that failed is no reply, so it takes the place of none."""
    if task := jobs.current("send"):
        task.subject.discard(side.key)
    if side.trial.reply and side.trial.reply.failure:
        session.editing().failed_sends.append(side)
    else:
        workspace.keep_reply(side)
