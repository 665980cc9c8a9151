"""Background work as the pages see it: starting, watching and stopping."""

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

from components.shared import session, show, visitors
from schemalab import hosting
from schemalab.errors import LabError
from schemalab.providers.builtin import weights
from schemalab.providers.endpoint import Endpoint
from schemalab.runner.job import Job
from schemalab.runner.progress import Progress

Result = TypeVar("Result")


def launch(work: Callable[[Progress], Result], budget: int | None = None) -> Job[Result]:
    """`work` runs in another thread, so it must not touch Streamlit."""
    user = visitors.user_state()
    user.started = [job for job in user.started if job.running]
    if visitors.is_hosted():
        if len(user.started) >= hosting.VISITOR_JOBS:
            raise LabError("Your earlier requests are still running on this shared demo. Wait for them, or stop them.")
        budget = min(budget or hosting.VISITOR_CALLS, hosting.VISITOR_CALLS)
    job = Job(work, Progress(budget))
    user.started.append(job)
    return job


def start(kind: str, work: Callable[[Progress], Any], budget: int | None = None) -> None:
    """Start this workspace's job of one kind. It goes on across pages and reloads."""
    if not is_running(kind):
        visitors.user_state().jobs[session.workspace().lineage, kind] = launch(work, budget)


def current(kind: str) -> Job[Any] | None:
    return visitors.user_state().jobs.get((session.workspace().lineage, kind))


def is_running(kind: str) -> bool:
    job = current(kind)
    return job is not None and job.running


def forget(kind: str) -> None:
    visitors.user_state().jobs.pop((session.workspace().lineage, kind), None)


def collect_comparison() -> None:
    """A finished comparison goes on show, whichever page the user is on by then."""
    job = current("compare")
    if job and not job.running and job.result:
        session.show_run(job.result)
        forget("compare")


def outcome(kind: str, meanwhile: Callable[[Progress], None] | None = None) -> Any:
    """Show the job's progress or its error. Returns its result once there is one."""
    job = current(kind)
    if job is None:
        return None
    if job.running:
        watch(job, kind, meanwhile)
        return None
    if job.error:
        (show.warning if job.progress.cancel.is_set() else show.error)(job.error)
    return job.result


@st.fragment(run_every=0.4)
def watch(job: Job[Any], key: str, meanwhile: Callable[[Progress], None] | None = None) -> None:
    if not job.running:
        st.rerun()
    stopping = job.progress.cancel.is_set()
    with st.container(horizontal=True, vertical_alignment="center"):
        words = "Stopping after the call that is under way" if stopping else job.progress.text
        show.part("text.progress", words, job.progress.share)
        st.button("Stop", key=f"stop-{key}", icon=":material/stop:", on_click=job.progress.stop, disabled=stopping)
    if meanwhile:
        meanwhile(job.progress)


def concurrency() -> int | None:
    """A visitor makes one call at a time, so that everyone's calls take turns."""
    return 1 if visitors.is_hosted() else None


def download_notice(endpoints: list[Endpoint]) -> str:
    needed = any(map(weights.needs_download, endpoints))
    return weights.SIZE_NOTICE if needed and weights.engine_is_installed() else ""
