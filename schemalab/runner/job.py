"""Work that goes on in the background while the user does something else."""

import logging
import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from schemalab.errors import LabError
from schemalab.providers.cancel import current_cancel
from schemalab.runner.progress import Progress

Result = TypeVar("Result")
_SECONDS_TO_FINISH = 0.2
_SECONDS_TO_WIND_UP = 0.2


class Job(Generic[Result]):
    def __init__(self, work: Callable[[Progress], Result], progress: Progress | None = None) -> None:
        self.progress = progress or Progress()
        self.result: Result | None = None
        self.error: str | None = None
        self._finished = threading.Event()
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    @property
    def running(self) -> bool:
        return not self._finished.is_set()

    def wait(self, seconds: float | None = None) -> bool:
        return self._finished.wait(seconds)

    def stop(self) -> None:
        """Ends it within half a second. A reply that is about to arrive is still kept."""
        self.progress.stop()
        if not self.wait(_SECONDS_TO_FINISH):
            self.progress.cancel.hang_up()
        if not self.wait(_SECONDS_TO_WIND_UP):  # such as in loading a model; it ends by itself at its next step
            self.error = self.progress.stop_reason
            self._finished.set()

    def _run(self, work: Callable[[Progress], Result]) -> None:
        current_cancel.set(self.progress.cancel)
        try:
            self.result = work(self.progress)
        except LabError as error:
            self.error = str(error)
        except Exception as error:
            logging.getLogger(__name__).exception("A background job failed")
            self.error = (
                f"Schema Lab hit a fault of its own ({type(error).__name__}). Finished replies are kept; try again."
            )
        finally:
            self._finished.set()
