"""The one runner, for the playground, comparisons, ablation and improvement alike."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field

from schemalab.errors import StoppedError
from schemalab.grading.grader import grade
from schemalab.grading.whole_loop import judge
from schemalab.loop.conversation import Conversation
from schemalab.model.expectation import Alternatives, for_first_reply
from schemalab.model.experiment import experiment_data
from schemalab.model.message import Message
from schemalab.model.record import new_id
from schemalab.model.renaming import case_for
from schemalab.model.reply import Reply
from schemalab.model.run import Manifest, Run, Trial
from schemalab.model.transcript import Step, Transcript
from schemalab.providers.connection import Connection
from schemalab.providers.endpoint import ModelChoice
from schemalab.runner.arm import Arm
from schemalab.runner.giving_up import FailureWatch
from schemalab.runner.plan import Plan
from schemalab.runner.progress import Progress
from schemalab.storage import Storage
from schemalab.summary import summarize

_REMOTE_CONCURRENCY = 4

Slot = tuple[Arm, int, int]
"""An arm, a case and a repeat."""


def open_arms(plan: Plan, storage: Storage | None) -> list[list[Arm]]:
    """For each model, an arm for each variant."""
    offers = [plan.experiment.offer(name) for name in plan.variant_names]
    cache = storage.replies if storage else None
    connections = [Connection(endpoint) for endpoint in plan.endpoints]
    return [[Arm(connection, offer, cache, plan.reuse) for offer in offers] for connection in connections]


def execute(plan: Plan, storage: Storage | None = None, progress: Progress | None = None) -> Run:
    """Make every trial. A run that is stopped comes back with the trials that it has."""
    progress = progress or Progress()
    progress.total = max(progress.total, len(progress.trials) + plan.trial_count)
    arms_by_model = open_arms(plan, storage)
    manifest = Manifest(
        id=plan.run_id or new_id(),
        models=[endpoint.label for endpoint in plan.endpoints],
        variants=plan.variant_names,
        repeats=plan.repeats,
        planned_trials=plan.trial_count,
        arms=[arm.record() for arms in arms_by_model for arm in arms],
        experiment=experiment_data(plan.experiment),
    )
    history = storage.history if storage and plan.keep_in_history else None
    trials: list[Trial] = []

    def keep(trial: Trial) -> None:
        if history:
            history.add_trial(manifest.id, trial)
        trials.append(trial)
        progress.trials.append(trial)

    with history.recording(manifest, list(map(ModelChoice.of, plan.endpoints))) if history else nullcontext():
        reasons = [_ModelRun(plan, arms, progress, keep).run() for arms in arms_by_model]
        stopped = next(filter(None, [*reasons, progress.stop_reason]), None) if len(trials) < plan.trial_count else None
        run = Run(manifest=manifest, trials=manifest.in_order(trials), stopped=stopped)
        if history:
            history.finish(manifest.id, summarize(run).headline, stopped)
    return run


@dataclass
class _ModelRun:
    """All the trials of one model. A variant's stay together, since engines reuse the prompt's prefix."""

    plan: Plan
    arms: list[Arm]
    progress: Progress
    keep: Callable[[Trial], None]
    watch: FailureWatch = field(default_factory=FailureWatch)
    crash: BaseException | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)

    def run(self) -> str | None:
        """Returns why it ended early, if it did."""
        if self.progress.cancel.is_set():
            return None
        endpoint, profile = self.arms[0].endpoint, self.arms[0].profile
        self.progress.activity = f"Asking {endpoint.label}"
        threads = self.plan.concurrency or (1 if profile.is_local else _REMOTE_CONCURRENCY)
        cases, repeats = range(len(self.plan.experiment.cases)), range(self.plan.repeats)
        if profile.caches_marked_tools:
            for arm in self.arms:  # one call alone writes the prompt cache, so that the others can read it
                slots = ((arm, case, repeat) for case in cases for repeat in repeats)
                self._in_parallel(iter([next(slots)]), 1)
                self._in_parallel(slots, threads)
        else:
            self._in_parallel(
                ((arm, case, repeat) for arm in self.arms for case in cases for repeat in repeats), threads
            )
        return self.watch.reason

    def _in_parallel(self, slots: Iterator[Slot], count: int) -> None:
        threads = [threading.Thread(target=self._work, args=(slots,), daemon=True) for _ in range(count)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        if self.crash:
            raise self.crash

    def _work(self, slots: Iterator[Slot]) -> None:
        try:
            while not (self.watch.model_given_up or self.crash or self.progress.cancel.is_set()):
                with self.lock:
                    slot = next(slots, None)
                if slot is None:
                    return
                if slot[0].offer.name in self.watch.variants_given_up:
                    continue
                trial = _make_trial(self.plan, *slot, self.progress)
                with self.lock:
                    self.keep(trial)
                    if not slot[0].refusal:  # then no server was asked
                        self.watch.note(trial)
        except StoppedError:
            pass
        except Exception as error:
            self.crash = error


def _make_trial(plan: Plan, arm: Arm, index: int, repeat: int, progress: Progress) -> Trial:
    experiment, name = plan.experiment, arm.offer.name
    case = case_for(experiment, name, experiment.cases[index])
    reuses = []

    def ask(messages: Sequence[Message]) -> Reply:
        reply, reused = arm.ask(messages, plan.draw(index, repeat), progress)
        reuses.append(reused)
        return reply

    reply, expected = ask(case.messages), for_first_reply(case.expected(name))
    offer = plan.graded_as.get(name, arm.offer)
    conversation = Conversation.of(case, offer, experiment.loop, reply, arm.judge(reply, expected, offer))
    transcript = None
    if experiment.runs_loop(case, name) and not reply.failure:
        conversation.run_to_end(ask, plan.approve_risky)
        transcript = Transcript(
            steps=conversation.steps,
            step_count=len(conversation.steps),
            end=conversation.state,
            recovered=_recovered(conversation, expected),
        )
    return Trial(
        variant=name,
        model=arm.endpoint.label,
        case=index,
        prompt=case.prompt or case.label,
        repeat=repeat,
        verdict=judge(conversation.steps, offer, case, name, experiment.loop.max_steps),
        reply=reply,
        reused=all(reuses),
        transcript=transcript,
    )


def _recovered(conversation: Conversation, expected: Alternatives | None) -> bool | None:
    """Whether a first call that was wrong, refused or failed was followed by one that was right and went through."""

    def went_well(step: Step) -> bool:
        right = grade(step.reply, conversation.offer, expected).outcome in ("pass", "ungraded")
        return right and bool(step.results) and all(result.state != "failed" for result in step.results)

    first, *later = conversation.steps
    attempted = first.reply.calls or first.verdict.outcome == "malformed_call"
    if not attempted or (expected is not None and not any(expected)) or went_well(first):
        return None
    if any(map(went_well, later)):
        return True
    # A loop that a dead server or a missing result cut short says nothing about the model.
    return None if conversation.state in ("error", "waiting") else False
