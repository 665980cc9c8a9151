"""A background job whose results belong to one experiment."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, Literal

from schemalab.editing.workspace import Workspace
from schemalab.runner.job import Job
from schemalab.runner.progress import Progress

Kind = Literal["send", "compare", "ablation", "search", "draft", "pull"]
Update = Callable[[Workspace], object]
Work = Callable[[Progress], Iterable[Update]]


class Task:
    """The work runs in another thread, so it hands its changes over instead of making them."""

    def __init__(self, kind: Kind, draft_id: str, title: str, work: Work, progress: Progress, subject: Any) -> None:
        self.kind = kind
        self.draft_id = draft_id
        self.title = title
        self.subject = subject
        """What it is working on, in terms that the page which started it knows."""
        self._updates: deque[Update] = deque()
        self.job = Job(lambda progress: self._updates.extend(work(progress)), progress)

    @property
    def has_updates(self) -> bool:
        return bool(self._updates)

    def apply(self, workspace: Workspace) -> None:
        while self._updates:
            self._updates.popleft()(workspace)
