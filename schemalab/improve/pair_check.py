"""Whether a model really confuses tools that look alike: cases are drafted for them, and run at once."""

from collections.abc import Sequence
from dataclasses import dataclass

from schemalab.errors import InputError
from schemalab.improve.drafting import Drafted, Drafting
from schemalab.lint import blockers
from schemalab.lint.checkup import tokens_of
from schemalab.model.experiment import Case, Experiment
from schemalab.model.reply import Usage
from schemalab.providers.endpoint import Endpoint
from schemalab.providers.prices import cost_of, format_cost
from schemalab.runner.execution import execute
from schemalab.runner.plan import Plan, with_settings
from schemalab.runner.progress import Progress
from schemalab.storage import Storage
from schemalab.summary import summarize
from schemalab.summary.confusion import pairs_of
from schemalab.values import plural


@dataclass(frozen=True)
class Checked:
    choices: list[tuple[str, str, str]]
    """Each prompt, with the tool that was expected and the one that was chosen."""
    notes: list[str]


@dataclass(frozen=True)
class PairTrial:
    """The model is offered the drafting's tools alone: a whole catalogue would not fit a small model's context."""

    drafting: Drafting
    endpoint: Endpoint
    concurrency: int | None = None

    def __post_init__(self) -> None:
        if errors := blockers(self._experiment([]).offer(self.drafting.variant), self.endpoint.profile.ruleset):
            raise InputError(f"These tools cannot be sent to {self.endpoint.label}. {errors[0].message}")

    @property
    def outlook(self) -> str:
        drafting = self.drafting
        tokens = sum(tokens_of(drafting.offer.by_name[name]) for name in drafting.tools)
        each, writing = cost_of(self.endpoint, Usage(input_tokens=tokens + 400, output_tokens=150)), drafting.most_cost
        cost = None if each is None or writing is None else writing + each * drafting.wanted
        return f"At most {plural(drafting.most_calls + drafting.wanted, 'model call')}, {format_cost(cost)}."

    def run(self, drafted: Drafted, storage: Storage | None, progress: Progress) -> Checked:
        """Doubtful drafts are left out, since a wrong label would show as confusion."""
        if not drafted.cases:
            return Checked([], drafted.notes)
        plan = Plan(self._experiment(drafted.cases), [self.endpoint], concurrency=self.concurrency)
        progress.total = len(progress.trials) + plan.trial_count
        run = execute(plan, storage, progress)
        scored = [trial for trial in run.trials if trial.verdict.is_scored]
        choices = [(trial.prompt, *pair) for trial in scored for pair in pairs_of(trial.verdict)]
        return Checked(choices, [*filter(None, [summarize(run).incomplete]), *drafted.notes])

    def _experiment(self, cases: Sequence[Case]) -> Experiment:
        experiment, name = self.drafting.experiment, self.drafting.variant
        variant = experiment.variant(name).replace(expose=list(self.drafting.tools))
        alone = experiment.replace(variants={name: variant}, cases=list(cases) or None, loop=None)
        return alone if alone.offer(name).settings.tool_choice == "auto" else with_settings(alone, tool_choice="auto")
