"""Search on half the cases, then test the one winner, once, on the other half."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from schemalab.improve.changes import Change, apply_changes
from schemalab.improve.evaluator import (
    ORIGINAL,
    Evaluator,
    failures_in,
    run_whole,
    scores_of,
    token_difference,
    trials_of,
)
from schemalab.improve.improvement import Improvement
from schemalab.improve.moves.candidate import Situation
from schemalab.improve.passes import Passes, Trials
from schemalab.improve.split import Split, split_cases
from schemalab.improve.writer import MOST_REWRITES, rewrites
from schemalab.model.experiment import Variant
from schemalab.model.run import Run
from schemalab.providers.endpoint import Endpoint
from schemalab.providers.engines import identified
from schemalab.providers.prices import format_cost
from schemalab.runner.estimate import estimate
from schemalab.runner.progress import Progress
from schemalab.storage import Storage
from schemalab.summary import summarize
from schemalab.summary.comparison import compare_scores, smallest_effect
from schemalab.summary.statistics import fewest_changed_cases
from schemalab.values import fingerprint, plural

CALLS_A_CASE = 8
_WINNER = "winner"


@dataclass(frozen=True)
class Search:
    evaluator: Evaluator
    writer: Endpoint | None = None
    seed: int = 0
    may_break_contract: bool = False

    def split(self, storage: Storage | None) -> Split:
        return split_cases(
            self.evaluator, self.seed, lambda case: bool(storage and storage.history.tested_on([case.loose_key]))
        )

    def outlook(self, storage: Storage | None) -> str:
        """What it may cost and what it can show, said before anything is spent."""
        evaluator, split = self.evaluator, self.split(storage)
        calls = CALLS_A_CASE * evaluator.most_calls(evaluator.graded_cases) + (MOST_REWRITES if self.writer else 0)
        one = estimate(evaluator.plan({ORIGINAL: evaluator.variant}, [evaluator.case(split.working[0])]), None)
        cost = format_cost(None if one.cost is None else one.cost / one.calls * calls)
        if self.writer and not self.writer.is_free:
            cost += " plus the writer's calls"
        return (
            f"{len(split.working):,} cases to work on and {len(split.held_out):,} held out. "
            f"At most {plural(calls, 'model call')}, {cost}. "
            + (_needs_new_cases(split) if split.is_reused else smallest_effect(len(split.held_out)))
        )

    def run(self, storage: Storage | None, progress: Progress) -> Improvement:
        evaluator, split, calls_before = self.evaluator, self.split(storage), progress.calls
        progress.total = self._most_runs * evaluator.repeats
        baseline = self._run({ORIGINAL: evaluator.variant}, split.working, storage, progress)
        written = rewrites(baseline, self.writer, storage, progress) if self.writer else {}
        runs_left = self._most_runs - len(split.working)
        dearest = max(evaluator.most_calls([index]) for index in evaluator.graded_cases)

        def measure(changes: list[Change], cases: list[int]) -> Trials:
            nonlocal runs_left
            runs_left -= len(cases)
            variants = {_WINNER: apply_changes(evaluator.variant, changes)}
            return _by_case(self._run(variants, cases, storage, progress, changes), cases) if cases else {}

        def room() -> int:
            affordable = runs_left if progress.budget is None else (progress.budget - progress.calls) // dearest
            return min(runs_left, affordable) - 2 * len(split.held_out)  # the final test comes first

        cases = {index: evaluator.case(index) for index in split.working}
        situation = Situation(
            {},
            identified(evaluator.endpoint).profile,
            self.may_break_contract,
            written,
            frozenset(index for index in cases if cases[index].history),
        )
        passes = Passes(evaluator, cases, _by_case(baseline, split.working), situation, measure, room)
        passes.run()
        notes = [f"There was no room for {plural(passes.left_out, 'more candidate')}."] if passes.left_out else []
        if self.writer and failures_in(baseline) and not written:
            notes.append(f"{self.writer.label} gave no usable rewrite.")
        return self._test(passes, split, notes, storage, progress, calls_before)

    def _test(
        self,
        passes: Passes,
        split: Split,
        notes: list[str],
        storage: Storage | None,
        progress: Progress,
        calls_before: int,
    ) -> Improvement:
        evaluator = self.evaluator

        def prompts(cases: list[int]) -> list[str]:
            return [evaluator.case(case).label for case in cases]

        changes = [
            each.candidate.change.model_copy(update={"fixed": prompts(each.fixed), "broken": prompts(each.broken)})
            for each in passes.kept
        ]
        variants = {
            ORIGINAL: evaluator.variant,
            **({_WINNER: apply_changes(evaluator.variant, changes)} if changes else {}),
        }
        run = self._run(variants, split.held_out, storage, progress, changes)
        tested = _WINNER if changes else ORIGINAL
        test = compare_scores(
            ORIGINAL, _WINNER, evaluator.endpoint.label, scores_of(run, ORIGINAL), scores_of(run, tested)
        )
        keys = [evaluator.experiment.cases[index].loose_key for index in [*split.held_out, *split.working]]
        versions = [[tool.version for tool in variant.registered] for variant in variants.values()]
        signature = fingerprint([keys, [trial.verdict.outcome for trial in run.trials], versions])
        earlier: set[str] = set()
        if storage and changes:
            earlier = storage.history.tested_on(keys[: len(split.held_out)])
            storage.history.note_test(keys, signature)
        if changes:
            notes = [
                f"This holds for {evaluator.endpoint.label} on this engine. Check it on any other that you use.",
                *notes,
            ]
        if earlier:
            notes = [_needs_new_cases(split), *notes]
        return Improvement(
            evaluator,
            passes.tried,
            changes,
            test,
            prompts([split.held_out[case] for case in test.broken_cases]),
            token_difference(trials_of(run, ORIGINAL), trials_of(run, tested)),
            progress.calls - calls_before,
            exploratory=bool(earlier),
            # Replaying the very first test shows nothing new, so it keeps its result. No other second look confirms.
            confirmed=test.is_clear and test.passed_b > test.passed_a and earlier <= {signature},
            notes=[*notes, *(note.text for note in summarize(run).caveats)],
        )

    def _run(
        self,
        variants: dict[str, Variant],
        cases: list[int],
        storage: Storage | None,
        progress: Progress,
        changes: Sequence[Change] = (),
    ) -> Run:
        by_original = all(change.contract != "other" for change in changes)
        plan = self.evaluator.plan(variants, [self.evaluator.case(index) for index in cases], by_original)
        return run_whole(plan, storage, progress)

    @property
    def _most_runs(self) -> int:
        """Of one case on one variant."""
        return CALLS_A_CASE * len(self.evaluator.graded_cases)


def _by_case(run: Run, cases: list[int]) -> Trials:
    trials: Trials = defaultdict(list)
    for trial in run.trials:
        trials[cases[trial.case]].append(trial)
    return dict(trials)


def _needs_new_cases(split: Split) -> str:
    return (
        "An earlier attempt used these cases. To confirm anything new, add at least "
        f"{fewest_changed_cases() - split.unused}: new ones are held out, and the used ones are worked on."
    )
