"""A whole run: each arm's figures, the comparisons, and what a reader must know before trusting them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

from schemalab.model.note import Note
from schemalab.model.run import Run, Trial
from schemalab.summary.arm_summary import ArmSummary, summarize_arm
from schemalab.summary.comparison import Comparison, compare_scores, corrected, format_count
from schemalab.summary.repeats import noise_notes
from schemalab.values import listing, plural


@dataclass(frozen=True)
class Summary:
    run: Run
    arms: list[ArmSummary]
    comparisons: list[Comparison]

    def arm(self, variant: str, model: str) -> ArmSummary:
        return next(arm for arm in self.arms if (arm.variant, arm.model) == (variant, model))

    def label(self, arm: ArmSummary) -> str:
        return f"{arm.variant} on {arm.model}" if any(each.model != arm.model for each in self.arms) else arm.variant

    @cached_property
    def claims(self) -> list[str]:
        """One for each comparison or, with a single variant, for each model."""
        if self.comparisons:
            return [self._on(each.model, each.claim) for each in self.comparisons]
        return [self._on(arm.model, _alone(arm, self.run.is_complete)) for arm in self.arms]

    def _on(self, model: str, claim: str) -> str:
        if len(self.run.manifest.models) == 1:
            return claim
        return f"On {model}, {claim}" if self.run.is_complete else f"{claim} (On {model}.)"

    @property
    def resolutions(self) -> list[str]:
        return list(dict.fromkeys(each.resolution for each in self.comparisons if each.resolution))

    @property
    def headline(self) -> str:
        return self.claims[0]

    @property
    def incomplete(self) -> str | None:
        run = self.run
        if run.is_complete:
            return None
        parts = []
        if missing := run.manifest.planned_trials - len(run.trials):
            parts.append(f"{missing:,} of {plural(run.manifest.planned_trials, 'trial')} did not run")
        if run.error_count:
            parts.append(f"{plural(run.error_count, 'trial')} ended in an error, which counts against no schema")
        first_error = next((_error_of(trial) for trial in run.trials if trial.has_error), "")
        return f"This run is incomplete: {' and '.join(parts)}. {run.stopped or first_error}".strip()

    @cached_property
    def caveats(self) -> list[Note]:
        return list(dict.fromkeys(_caveats(self)))


def summarize(run: Run) -> Summary:
    arms = [summarize_arm(run, arm) for arm in run.manifest.arms]
    comparisons = []
    for model in run.manifest.models:
        for a, b in combinations([arm for arm in arms if arm.model == model], 2):
            cases = [run.experiment.cases[case] for case in a.scores.keys() & b.scores.keys()]
            differing = sum(case.expected(a.variant) != case.expected(b.variant) for case in cases if case.expect_for)
            comparison = compare_scores(a.variant, b.variant, model, a.scores, b.scores)
            comparisons.append(replace(comparison, different_expectations=differing))
    return Summary(run, arms, corrected(comparisons, run.is_complete))


def _error_of(trial: Trial) -> str:
    failure = trial.replies[-1].failure if trial.replies else None
    return failure.message if failure else trial.verdict.reason


def _alone(arm: ArmSummary, is_complete: bool) -> str:
    if not is_complete:
        passes = f"{format_count(arm.passes.count)} of the {plural(arm.passes.of, 'case')}"
        return f"Incomplete: {arm.variant} passes {passes} that had a result."
    if arm.interval is None:
        return f"{arm.variant} has no graded case, so it has no pass rate."
    low, high = arm.interval
    passes = f"{format_count(arm.passes.count)} of {arm.passes.of:,}"
    return f"{arm.variant} passes {passes} (95% interval {low:.0%} to {high:.0%})."


def _caveats(summary: Summary) -> Iterator[Note]:
    run = summary.run
    for model in run.manifest.models:
        if held := [arm.variant for arm in summary.arms if arm.model == model and arm.constrained]:
            which = "" if len(held) == len(run.manifest.variants) else f" for {listing(held)}"
            yield Note(
                "constrained",
                f"On {model} the engine held arguments to the schema{which}, which makes them valid but not right. "
                "The same weights can score very differently without that.",
            )
    adjustments = ((trial.model, note) for trial in run.trials if trial.reply for note in trial.reply.adjustment_notes)
    yield from (Note(note.code, f"{model}: {note}") for model, note in dict.fromkeys(adjustments))
    for comparison in summary.comparisons:
        if count := comparison.different_expectations:
            text = f"{plural(count, 'case')} expected different things of {comparison.a} and {comparison.b}."
            yield Note("different_expectations", text)
    for arm in summary.arms:
        if count := arm.outcomes.get("truncated", 0):
            text = f"{plural(count, 'trial')} of {summary.label(arm)} failed by hitting the output limit (truncated)."
            yield Note("truncated", text)
    for arm in summary.arms:
        if count := arm.unjudged.total():
            tools = listing((f"{tool} ×{times:,}" for tool, times in arm.unjudged.most_common()), 4)
            text = f"{summary.label(arm)} made {plural(count, 'later call')} that nothing judged ({tools})."
            yield Note("unjudged_calls", f"{text} To judge them, list them under $in_order or never.")
    if ungraded := {trial.case for trial in run.trials if trial.verdict.expected is None}:
        text = f"{plural(len(ungraded), 'case')} with no expectation entered no pass rate or comparison."
        if wrong := sum(trial.verdict.fails_unscored for trial in run.trials):
            text += f" {plural(wrong, 'trial')} of those failed whatever might have been expected."
        yield Note("ungraded", text)
    if twins := len(run.experiment.cases) - len({case.key for case in run.experiment.cases}):
        text = f"{plural(twins, 'case')} repeated an earlier prompt, and counted as repeats of it, not more evidence."
        yield Note("repeated_cases", text)
    for model in run.manifest.models:
        answered = [arm for arm in summary.arms if arm.model == model and arm.outcomes.keys() - {"error"}]
        yield from noise_notes(model, [arm.repeats for arm in answered])
    if reused := sum(arm.reused for arm in summary.arms):
        trials = f"{reused:,} of {plural(len(run.trials), 'trial')}"
        yield Note("reused", f"{trials} reused a stored reply, with its tokens, time and cost.")
    if waiting := sum(trial.transcript is not None and trial.transcript.end == "waiting" for trial in run.trials):
        text = f"{plural(waiting, 'loop')} stopped at a call that needs approval or has no declared result."
        yield Note("waiting", text)
    yield from (note for arm in run.manifest.arms for note in arm.notes)
