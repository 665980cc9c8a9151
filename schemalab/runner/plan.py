"""What a run is to do."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

from schemalab import limits
from schemalab.errors import InputError
from schemalab.model.experiment import Case, Experiment, Offer
from schemalab.model.renaming import case_for
from schemalab.providers.endpoint import Endpoint


@dataclass(frozen=True)
class Plan:
    experiment: Experiment
    endpoints: Sequence[Endpoint]
    variants: Sequence[str] = ()
    """All of them when empty."""
    repeats: int = 1
    concurrency: int | None = None
    """By default 1 on a local engine and 4 on any other server."""
    reuse: bool = True
    approve_risky: bool = False
    keep_in_history: bool = False
    run_id: str | None = None
    """For a caller that has to find the run before it ends."""
    graded_as: dict[str, Offer] = field(default_factory=dict)
    """For a variant that is to be judged by other schemas than those that it shows the model."""

    def __post_init__(self) -> None:
        for name in self.variants:
            self.experiment.variant(name)
        if not self.experiment.cases:
            raise InputError("This experiment has no cases. Add at least one prompt under `cases`.")
        if self.trial_count > limits.TRIALS_PER_RUN:
            raise InputError(
                f"That is {self.trial_count:,} trials, and the limit is {limits.TRIALS_PER_RUN:,} a run. "
                "Use fewer repeats, variants or models."
            )

    @property
    def variant_names(self) -> list[str]:
        """In the file's order, which decides the sign of a difference."""
        return [name for name in self.experiment.variants if not self.variants or name in self.variants]

    @property
    def trial_count(self) -> int:
        return len(self.experiment.cases) * len(self.variant_names) * len(self.endpoints) * self.repeats

    @property
    def most_steps(self) -> int:
        """The most replies that one trial can take."""
        experiment = self.experiment
        loops = any(experiment.runs_loop(case, name) for case in experiment.cases for name in self.variant_names)
        return experiment.loop.max_steps if loops else 1

    def cases_for(self, variant: str) -> list[Case]:
        return [case_for(self.experiment, variant, case) for case in self.experiment.cases]

    def draw(self, case: int, repeat: int) -> int:
        """Which reply to its prompt a trial gets. Cases with one key go on counting, so that none copies another."""
        return self._earlier_twins[case] * self.repeats + repeat

    @cached_property
    def _earlier_twins(self) -> list[int]:
        counters: dict[str, Iterator[int]] = defaultdict(count)
        return [next(counters[case.key]) for case in self.experiment.cases]


def with_settings(experiment: Experiment, **settings: object) -> Experiment:
    """The experiment with these settings for every variant, whatever each said for itself."""
    cleared = dict.fromkeys(settings)
    variants = {
        name: variant.replace(settings=variant.settings.replace(**cleared))
        if variant.settings.model_fields_set & settings.keys()
        else variant
        for name, variant in experiment.variants.items()
    }
    return experiment.replace(settings=experiment.settings.replace(**settings), variants=variants)
