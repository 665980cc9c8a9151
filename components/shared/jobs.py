"""Background work as the pages see it: starting, watching and stopping."""

import time

import streamlit as st

from components.shared import session, show, visitors
from schemalab import hosting
from schemalab.editing.tasks import Kind, Task, Work
from schemalab.errors import LabError
from schemalab.providers.builtin import weights
from schemalab.providers.endpoint import Endpoint
from schemalab.runner.progress import Progress


def start(kind: Kind, work: Work, budget: int | None = None, subject: object = None) -> None:
    """Start this experiment's job of one kind. It goes on across pages and reloads."""
    tasks, editing = visitors.user_state().tasks, session.editing()
    if is_running(kind):
        return
    if visitors.is_hosted():
        if sum(task.job.running for task in tasks) >= hosting.VISITOR_JOBS:
            raise LabError("Your earlier requests are still running on this shared demo. Wait for them, or stop them.")
        budget = min(budget or hosting.VISITOR_CALLS, hosting.VISITOR_CALLS)
    editing.job_errors.pop(kind, None)
    progress = Progress(budget, streams=kind == "send", with_probabilities=kind == "send")
    tasks.append(Task(kind, editing.draft.id, session.workspace().experiment.name, work, progress, subject))


def current(kind: Kind) -> Task | None:
    return next((task for task in visitors.user_state().tasks if task.kind == kind and _is_own(task)), None)


def is_running(kind: Kind) -> bool:
    """Until its end has been collected, so that a page is drawn for one state of it."""
    return current(kind) is not None


def collect() -> None:
    """Take in what this experiment's jobs have produced, whichever page the user is on by then."""
    user, selection = visitors.user_state(), session.selection()
    for task in filter(_is_own, list(user.tasks)):
        job, has_ended = task.job, not task.job.running
        task.apply(session.workspace())
        if task.kind == "compare":  # another tab may have started it
            selection.started_run = task.subject
        if has_ended:
            user.tasks = [other for other in user.tasks if other is not task]
            if job.error and job.progress.cancel.is_set():
                show.flash(job.error)
            elif job.error:
                session.editing().job_errors[task.kind] = job.error
    if selection.started_run and not is_running("compare"):
        if session.storage().history.has(selection.started_run):
            selection.run_id = selection.started_run
        selection.started_run = None


def show_error(kind: Kind) -> None:
    if error := session.editing().job_errors.get(kind):
        show.error(error)


def show_progress() -> bool:
    """A line for each job, with Stop. Long work on another experiment shows too. False if there is none."""
    tasks = [
        task for task in visitors.user_state().tasks if _is_own(task) or (task.job.running and task.kind != "send")
    ]
    if tasks:
        _watch(tasks)
        st.button("Redraw", key="redraw")  # hidden: editor.js presses it if the ticks below stop
    return bool(tasks)


@st.fragment(run_every=0.3)
def _watch(tasks: list[Task]) -> None:
    st.html(f'<i class="sl-tick">{int(time.monotonic())}</i>')
    for task in tasks:
        job = task.job
        if not job.running or (task.has_updates and _is_own(task)):
            st.rerun()
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            words = job.progress.text if _is_own(task) else f"{task.title}: {job.progress.text}"
            show.part("text.progress", words, job.progress.share)
            st.button("Stop", key=f"stop-{task.kind}-{task.draft_id}", icon=":material/stop:", on_click=job.stop)


def _is_own(task: Task) -> bool:
    return task.draft_id == session.editing().draft.id


def concurrency() -> int | None:
    """A visitor makes one call at a time, so that everyone's calls take turns."""
    return 1 if visitors.is_hosted() else None


def download_notice(endpoints: list[Endpoint]) -> str:
    needed = any(map(weights.needs_download, endpoints))
    return weights.SIZE_NOTICE if needed and weights.engine_is_installed() else ""
