"""One prompt on one variant and one model: what a side of the Playground or the presentation shows."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from contextvars import copy_context
from dataclasses import replace
from typing import Literal

from schemalab.errors import StoppedError
from schemalab.grading.grader import grade
from schemalab.grading.whole_loop import judge
from schemalab.loop.boundary import Decision
from schemalab.loop.conversation import Ask, Conversation
from schemalab.model.expectation import Alternatives, for_first_reply
from schemalab.model.experiment import Case, Experiment, Loop, Offer
from schemalab.model.record import Record
from schemalab.model.renaming import case_for
from schemalab.model.reply import Reply
from schemalab.model.run import Run, Trial
from schemalab.model.transcript import Step, Transcript
from schemalab.model.verdict import Verdict
from schemalab.providers.connection import Connection
from schemalab.providers.endpoint import Endpoint, ModelChoice
from schemalab.runner.arm import Arm
from schemalab.runner.execution import execute
from schemalab.runner.plan import Plan
from schemalab.runner.progress import Progress

Changed = Literal["schema", "settings", "output limit", "rules"]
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

    @property
    def all_steps(self) -> list[Step]:
        """Empty where the replies were not kept."""
        trial = self.trial
        if steps := self.steps or (trial.transcript.steps if trial.transcript else []):
            return steps
        if trial.reply is None:
            return []
        verdict = trial.verdict
        if verdict.scope != "first_reply":
            verdict = self._first_verdict(trial.reply, self.case.expected(trial.variant))
        return [Step(prompt=self.case.prompt or None, reply=trial.reply, verdict=verdict)]

    def conversation(self, loop: Loop) -> Conversation | None:
        steps = self.all_steps
        if self.model is None or not steps or steps[0].verdict.outcome == "error":
            return None
        case = case_for(self.run.experiment, self.trial.variant, self.case)
        begun = Conversation.of(case, self.offer, loop, steps[0].reply, steps[0].verdict)
        return replace(begun, steps=list(steps), decisions=dict(self.decisions))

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

    def graded_by(self, case: Case, variant: str) -> Trial | None:
        """The trial as it stands now, judged by a case in the variant's names. None without a reply to judge again."""
        trial, steps, then = self.trial, self.all_steps, self.run.experiment
        if not self.steps and case.demands(variant) == case_for(then, trial.variant, self.case).demands(trial.variant):
            return trial
        if not steps:
            return None
        first = steps[0].model_copy(update={"verdict": self._first_verdict(steps[0].reply, case.expected(variant))})
        conversation = Conversation(self.offer, then.loop, [first, *steps[1:]])
        verdict = judge(conversation.steps, self.offer, case, variant, then.loop.max_steps)
        transcript = Transcript(steps=conversation.steps, step_count=len(steps), end=conversation.state)
        return trial.model_copy(update={"verdict": verdict, "transcript": transcript})

    def _first_verdict(self, reply: Reply, expected: Alternatives | None) -> Verdict:
        verdict = grade(reply, self.offer, for_first_reply(expected))
        notes = [*verdict.notes, *(note for note in self.trial.verdict.notes if note.code in _NOTES_OF_THE_ARM)]
        return verdict.model_copy(update={"notes": notes})


def what_changed(then: Offer, now: Offer, trials: Sequence[Trial] = ()) -> Changed | None:
    """`trials` are those that were made with `then`."""
    if [tool.version for tool in then.tools] != [tool.version for tool in now.tools] or then.examples != now.examples:
        return "schema"
    if len({(offer.system, offer.settings.model_dump_json(exclude={"max_tokens"})) for offer in (then, now)}) > 1:
        return "settings"
    if now.settings.max_tokens != then.settings.max_tokens and not _would_fit(trials, then, now):
        return "output limit"
    before, after = (
        [(offer.runtime_of(name).rules, offer.is_risky(name)) for name in then.by_name] for offer in (then, now)
    )
    return "rules" if before != after else None


def _would_fit(trials: Sequence[Trial], then: Offer, now: Offer) -> bool:
    """Whether the replies ended within both output limits, so that the change would alter none."""
    limit = now.settings.max_tokens
    if not trials or any(trial.was_cut_off for trial in trials):
        return False
    usages = (reply.usage for trial in trials for reply in trial.replies)
    is_kept = all(trial.replies for trial in trials)
    return limit > then.settings.max_tokens or (is_kept and all(each and each.output_tokens < limit for each in usages))


def send(
    experiment: Experiment, case: Case, variant: str, model: ModelChoice, endpoint: Endpoint, progress: Progress
) -> Side:
    """Always asks the model: nothing is reused."""
    own = case.replace(expect=case.expect_for.get(variant, case.expect), expect_for=None)
    # The other variants are kept only where they say what this one calls the case's tools.
    is_enough = case_for(experiment, variant, case) is case
    alone = experiment.replace(cases=[own])
    if is_enough:
        alone = alone.replace(variants={variant: experiment.variant(variant)})
    run = execute(Plan(alone, [endpoint], [variant], reuse=False), None, progress)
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
