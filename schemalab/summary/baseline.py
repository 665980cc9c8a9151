"""A run against an earlier one that was accepted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from schemalab.errors import InputError
from schemalab.model.experiment import Experiment
from schemalab.model.note import Note
from schemalab.model.run import Run, Trial
from schemalab.summary.across_runs import RunChange, changes_since
from schemalab.summary.cases import case_names
from schemalab.values import listing, plural, quote


@dataclass(frozen=True)
class AgainstBaseline:
    baseline: Run
    run: Run
    changes: list[RunChange]
    new_cases: list[str]
    gone_cases: list[str]
    notes: list[Note]
    broken_anyway: list[tuple[Trial, Trial]]
    """Then and now, of cases that expect nothing and now get a reply that no expectation could make right."""

    @property
    def broken(self) -> int:
        """A case counts once, on however many variants and models it broke."""
        graded = {case for change in self.changes for case in change.comparison.broken_cases}
        return len(graded | {self.run.first_twins[now.case] for _, now in self.broken_anyway})


def check_comparable(baseline: Run, experiment: Experiment, variants: Sequence[str]) -> None:
    """Can be asked before any call is made."""
    theirs = baseline.manifest.variants
    if not set(theirs) & set(variants) and len(theirs) + len(variants) > 2:
        raise InputError(
            f"The baseline has no variant in common with this run: {listing(theirs)} against {listing(variants)}. "
            "Check that it is the right file, or make a new baseline."
        )
    graded = {baseline.case_of(trial).key for trial in baseline.trials if trial.verdict.is_scored}
    if not any(case.key in graded for case in experiment.cases):
        raise InputError(
            "The baseline has no graded case in common with this run. "
            "Check that it is the right file, or make a new baseline."
        )


def against_baseline(baseline: Run, run: Run) -> AgainstBaseline:
    check_comparable(baseline, run.experiment, run.manifest.variants)
    changes = changes_since(baseline, run, ("baseline", "now"))
    notes = list(dict.fromkeys(_notes(baseline, run, changes)))
    anyway = [pair for change in changes for pair in _broken_anyway(baseline, run, change)]
    return AgainstBaseline(baseline, run, changes, _only_in(run, baseline), _only_in(baseline, run), notes, anyway)


def _broken_anyway(baseline: Run, run: Run, change: RunChange) -> list[tuple[Trial, Trial]]:
    then, now = (each.by_arm[arm.variant, arm.model] for each, arm in zip((baseline, run), change.arms, strict=True))
    failed = {baseline.case_of(trial).key for trial in then if trial.verdict.fails_unscored}
    sound = {baseline.case_of(trial).key: trial for trial in then if trial.verdict.outcome in ("ungraded", "pass")}
    failing = {run.case_of(trial).key: trial for trial in now if trial.verdict.fails_unscored}
    return [(sound[key], trial) for key, trial in failing.items() if key in sound and key not in failed]


def _only_in(run: Run, other: Run) -> list[str]:
    keys = {case.key for case in other.experiment.cases}
    return [name for name, case in zip(case_names(run), run.experiment.cases, strict=True) if case.key not in keys]


def _notes(baseline: Run, run: Run, changes: list[RunChange]) -> Iterator[Note]:
    for change in changes:
        then, now = change.arms
        if then.model != now.model:
            text = f"The baseline is from another model: {then.model}, not {now.model}."
            yield Note("other_model", f"{text} What changed may be the model's doing, and not the tools'.")
        elif then.identity and now.identity and then.identity != now.identity:
            yield Note("other_weights", f"{now.model} may not have the weights that it had for the baseline.")
        elif then.settings != now.settings:
            keys = [key for key in then.settings | now.settings if then.settings.get(key) != now.settings.get(key)]
            was, is_now = (quote({key: arm.settings.get(key) for key in keys}) for arm in (then, now))
            yield Note("other_settings", f"The baseline was run with {was}, and this with {is_now}.")
        if count := change.comparison.different_expectations:
            text = f"{plural(count, 'case')} expected something else of {now.variant} in the baseline."
            yield Note("different_expectations", text)
        if change.unjudged:
            names = case_names(run)
            cases = listing(names[case] for case in change.unjudged)
            yield Note("unjudged", f"On {now.variant}, only one of the two runs graded {cases}.")
    for side, source, fault in ((1, run, "is not in the baseline"), (0, baseline, "of the baseline was not run")):
        compared = {(change.arms[side].variant, change.arms[side].model) for change in changes}
        for variant, model in source.by_arm:
            if (variant, model) not in compared:
                yield Note("unmatched", f"{variant} on {model} {fault}, so it was not compared.")
    if not baseline.is_complete:
        yield Note("incomplete_baseline", "The baseline is incomplete. Make it again.")
