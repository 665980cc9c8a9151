"""Ways to make a run file small enough to reopen, the mildest first. None changes an outcome or a pass rate."""

from collections.abc import Callable
from typing import NamedTuple

from schemalab import limits
from schemalab.model.note import Note
from schemalab.model.reply import Reply
from schemalab.model.run import Trial
from schemalab.values import shorten


class Trim(NamedTuple):
    left_out: str
    apply: Callable[[Trial], Trial]

    @property
    def note(self) -> Note:
        limit = f"{limits.RUN_FILE_BYTES // 1_000_000} MB"
        text = f"To stay within the {limit} that can be reopened, the run file leaves out {self.left_out}."
        return Note("trimmed", f"{text} A smaller run keeps them.")


def _without_traffic(trial: Trial) -> Trial:
    def bare(reply: Reply) -> Reply:
        return reply.changed(request={}, response=None)

    loop = trial.transcript
    if loop:
        steps = [step.model_copy(update={"reply": bare(step.reply)}) for step in loop.steps]
        loop = loop.model_copy(update={"steps": steps})
    return trial.model_copy(update={"reply": trial.reply and bare(trial.reply), "transcript": loop})


def _without_replies(trial: Trial) -> Trial:
    loop = trial.transcript and trial.transcript.model_copy(update={"steps": []})
    return trial.model_copy(update={"reply": None, "transcript": loop})


def _only_outcome(trial: Trial) -> Trial:
    verdict = trial.verdict
    calls = [call.model_copy(update={"problems": [], "notes": []}) for call in verdict.calls]
    verdict = verdict.model_copy(update={"reason": shorten(verdict.reason), "notes": [], "calls": calls})
    return _without_replies(trial).model_copy(update={"prompt": shorten(trial.prompt, 40), "verdict": verdict})


TRIMS = (
    Trim("the raw requests and responses", _without_traffic),
    Trim("the replies, with their tokens, time and cost", _without_replies),
    Trim("the replies and the details of each verdict", _only_outcome),
)
