"""One prompt on one or two variants: what the Playground and the presentation show."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Literal

from schemalab.loop.conversation import Ask, Conversation
from schemalab.model.experiment import Case, Experiment
from schemalab.model.run import Run, Trial
from schemalab.model.transcript import Step
from schemalab.providers.connection import Connection
from schemalab.providers.endpoint import Endpoint
from schemalab.runner.arm import Arm
from schemalab.runner.execution import execute
from schemalab.runner.plan import Plan
from schemalab.runner.progress import Progress
from schemalab.summary import Summary
from schemalab.values import shorten

Changed = Literal["variants", "schema", "settings", "rules"]


@dataclass
class Side:
    run: Run
    trial: Trial
    endpoint: Endpoint | None = None
    """None unless the reply is live, and so can be carried on."""

    @property
    def case(self) -> Case:
        return self.run.case_of(self.trial)

    @property
    def source(self) -> str:
        """Says that a reply is not live."""
        if self.endpoint:
            return ""
        source = {"own": "Recorded earlier", "recorded": "Recorded", "file": "From a file", "link": "From a link"}
        return f"{source[self.run.origin]}: {self.trial.model}, {self.run.manifest.time[:10]}"

    @cached_property
    def conversation(self) -> Conversation | None:
        trial, experiment = self.trial, self.run.experiment
        if self.endpoint is None or trial.reply is None or trial.verdict.outcome == "error":
            return None
        first = Step(prompt=trial.prompt, reply=trial.reply, verdict=trial.verdict)
        steps = list(trial.transcript.steps) if trial.transcript else [first]
        return Conversation(experiment.offer(trial.variant), experiment.loop, steps)

    def asker(self, progress: Progress) -> Ask:
        """Asks the same model, with the tools that the conversation began with."""
        assert self.endpoint
        arm = Arm(Connection(self.endpoint), self.run.experiment.offer(self.trial.variant))
        progress.report(f"Asking {self.endpoint.label}")
        return lambda messages: arm.ask(messages, 0, progress)[0]

    def why_out_of_date(self, now: Experiment, case: Case | None) -> str:
        then, name = self.run.experiment, self.trial.variant
        if changed := what_changed(then, now, name):
            return f"Out of date: the {changed} changed since this reply."
        if case is None or case.key != self.case.key:
            return f"Out of date: this answers “{shorten(self.trial.prompt, 60)}”."
        if case.expected(name) != self.case.expected(name):
            return "Out of date: the expectation changed since this reply."
        return ""


def what_changed(then: Experiment, now: Experiment, variant: str) -> Changed | None:
    if variant not in now.variants:
        return "variants"
    old, new = then.offer(variant), now.offer(variant)
    if [tool.version for tool in old.tools] != [tool.version for tool in new.tools] or old.examples != new.examples:
        return "schema"
    if (old.system, old.settings.model_dump()) != (new.system, new.settings.model_dump()):
        return "settings"
    return "rules" if any(old.runtime_of(name).rules != new.runtime_of(name).rules for name in old.by_name) else None


def send(
    experiment: Experiment, case: Case, variants: Sequence[str], endpoint: Endpoint, progress: Progress
) -> dict[str, Side]:
    """Always asks the model: nothing is reused."""
    run = execute(Plan(experiment.replace(cases=[case]), [endpoint], variants, reuse=False), None, progress)
    sides = {trial.variant: Side(run, trial, endpoint) for trial in run.trials}
    if run.trials and run.trials[-1].verdict.outcome == "error":  # the runner gave up, and the same holds for the rest
        failed = run.trials[-1]
        sides = {name: Side(run, failed.model_copy(update={"variant": name}), endpoint) for name in variants} | sides
    return sides


def earlier_side(run: Run, variant: str, key: str, model: str, hint: int | None = None) -> Side | None:
    case = run.experiment.find_case(key, hint)
    trials = run.trials_of(variant, model, case) if case is not None and (variant, model) in run.by_arm else []
    return Side(run, trials[0]) if trials else None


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
