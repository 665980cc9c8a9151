"""One prompt on one variant and one model: what a side of the Playground or the presentation shows."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from contextvars import copy_context
from itertools import chain
from typing import Literal

from schemalab.errors import StoppedError
from schemalab.grading.grader import grade
from schemalab.loop.boundary import Decision
from schemalab.loop.conversation import Ask, Conversation
from schemalab.model.expectation import Alternatives
from schemalab.model.experiment import Case, Experiment, Loop, Offer
from schemalab.model.record import Record
from schemalab.model.run import Run, Trial
from schemalab.model.transcript import Step
from schemalab.providers.connection import Connection
from schemalab.providers.endpoint import Endpoint, ModelChoice
from schemalab.runner.arm import Arm
from schemalab.runner.execution import execute
from schemalab.runner.plan import Plan
from schemalab.runner.progress import Progress
from schemalab.summary import Summary

Changed = Literal["schema", "settings", "rules"]
Move = Callable[[Conversation, Ask], object]
_NOTES_OF_THE_ARM = ("keywords_dropped", "setting_ignored", "setting_adjusted", "go_structs")


class Side(Record, frozen=True):
    run: Run
    trial: Trial
    model: ModelChoice | None = None
    """None unless the reply is live, and so can be carried on."""
    steps: list[Step] = []
    """The conversation so far, once it has gone past the trial."""
    decisions: dict[int, Decision] = {}

    @property
    def key(self) -> tuple[str, str, str]:
        """A later reply with the same key takes this one's place."""
        return self.trial.variant, self.trial.model, self.case.key

    @property
    def case(self) -> Case:
        return self.run.case_of(self.trial)

    @property
    def offer(self) -> Offer:
        return self.run.experiment.offer(self.trial.variant)

    @property
    def source(self) -> str:
        """Names the model, and says if the reply is not live."""
        if self.model:
            return self.trial.model
        source = {"own": "Recorded earlier", "recorded": "Recorded", "file": "From a file", "link": "From a link"}
        return f"{source[self.run.origin]}: {self.trial.model}, {self.run.manifest.time[:10]}"

    def conversation(self, loop: Loop) -> Conversation | None:
        trial = self.trial
        if self.model is None or trial.reply is None or trial.verdict.outcome == "error":
            return None
        first = Step(prompt=trial.prompt, reply=trial.reply, verdict=trial.verdict)
        steps = self.steps or (trial.transcript.steps if trial.transcript else [first])
        return Conversation(self.offer, loop, list(steps), dict(self.decisions))

    def moved(self, loop: Loop, move: Callable[[Conversation], object]) -> "Side":
        """After a move in its conversation. One that is stopped keeps the steps that it finished."""
        conversation = self.conversation(loop)
        assert conversation
        with suppress(StoppedError):
            move(conversation)
        return self.model_copy(update={"steps": conversation.steps, "decisions": conversation.decisions})

    def carried_on(self, loop: Loop, move: Move, endpoint: Endpoint, progress: Progress) -> "Side":
        """A move that asks the model, with the tools that the conversation began with."""
        arm = Arm(Connection(endpoint), self.offer)
        progress.activity = f"Asking {endpoint.label}"
        return self.moved(loop, lambda conversation: move(conversation, lambda said: arm.ask(said, 0, progress)[0]))

    def graded_by(self, expected: Alternatives | None) -> Trial | None:
        """The trial as another expectation judges it. None when there is no reply to judge again."""
        trial = self.trial
        if expected == self.case.expected(trial.variant):
            return trial
        if trial.reply is None:
            return None
        verdict = grade(trial.reply, self.offer, expected)
        notes = [*verdict.notes, *(note for note in trial.verdict.notes if note.code in _NOTES_OF_THE_ARM)]
        return trial.model_copy(update={"verdict": verdict.model_copy(update={"notes": notes})})


def what_changed(then: Offer, now: Offer) -> Changed | None:
    if [tool.version for tool in then.tools] != [tool.version for tool in now.tools] or then.examples != now.examples:
        return "schema"
    if (then.system, then.settings.model_dump()) != (now.system, now.settings.model_dump()):
        return "settings"
    return "rules" if any(then.runtime_of(name).rules != now.runtime_of(name).rules for name in then.by_name) else None


def send(
    experiment: Experiment, case: Case, variant: str, model: ModelChoice, endpoint: Endpoint, progress: Progress
) -> Side:
    """Always asks the model: nothing is reused."""
    own = case.replace(expect=case.expect_for.get(variant, case.expect), expect_for=None)
    alone = experiment.replace(variants={variant: experiment.variant(variant)}, cases=[own])
    run = execute(Plan(alone, [endpoint], reuse=False), None, progress)
    if not run.trials:
        raise StoppedError(run.stopped)
    return Side(run=run.model_copy(update={"trials": []}), trial=run.trials[0], model=model)


def as_they_arrive(tasks: Sequence[Callable[[], Side]], at_once: bool) -> Iterator[Side]:
    """One that fails or is stopped does not cost the others their replies."""
    with ThreadPoolExecutor(len(tasks) if at_once else 1) as pool:
        futures = [pool.submit(copy_context().run, task) for task in tasks]
        yield from (future.result() for future in as_completed(futures) if not future.exception())
    for future in futures:
        future.result()


def earlier_side(run: Run, variant: str, key: str, model: str, hint: int | None = None) -> Side | None:
    case = run.experiment.find_case(key, hint)
    trials = run.trials_of(variant, model, case) if case is not None and (variant, model) in run.by_arm else []
    return Side(run=run, trial=trials[0]) if trials else None


def closest_model(run: Run, endpoint: Endpoint) -> str:
    models = run.manifest.models
    alike = [arm.model for arm in run.manifest.arms if arm.profile == endpoint.profile.name]
    return endpoint.label if endpoint.label in models else next(iter(alike), models[0])


def telling_case(summary: Summary, model: str) -> int | None:
    """A case on which the first two variants differ. Best is one where a valid call was still not right."""
    comparison = next((each for each in summary.comparisons if each.model == model), None)
    if comparison is None:
        return None

    def is_valid_yet_wrong(case: int) -> bool:
        calls = [call for trial in summary.run.trials_of(comparison.a, model, case)[:1] for call in trial.verdict.calls]
        return bool(calls) and all(call.valid for call in calls)

    fixed = comparison.fixed_cases
    return next(chain(filter(is_valid_yet_wrong, fixed), fixed, comparison.broken_cases), None)
