"""Try candidates on half the cases, then test the one winner, once, on the other half."""

from dataclasses import dataclass, replace
from functools import cached_property, reduce

from schemalab.improve.candidates import MOST_WITHOUT_WRITER, Candidate, candidates_for
from schemalab.improve.diagnosis import diagnose
from schemalab.improve.evaluator import (
    ORIGINAL,
    Evaluator,
    failures_in,
    run_whole,
    scores_of,
    token_difference,
    trials_of,
)
from schemalab.improve.split import Split, split_cases
from schemalab.improve.writer import MOST_REWRITES, rewrites
from schemalab.lint import blockers
from schemalab.model.experiment import Variant
from schemalab.model.run import Run
from schemalab.providers.endpoint import Endpoint
from schemalab.providers.prices import format_cost
from schemalab.runner.estimate import estimate
from schemalab.runner.progress import Progress
from schemalab.storage import Storage
from schemalab.summary import summarize
from schemalab.summary.comparison import Comparison, compare_scores, format_count, smallest_effect
from schemalab.summary.tables import Table
from schemalab.values import JsonObject, fingerprint, plural

_WINNER = "winner"


@dataclass(frozen=True)
class MeasuredCandidate:
    candidate: Candidate
    variant: Variant
    comparison: Comparison
    """Measured on the cases that it was built from, so the gain is overstated."""
    tokens: float | None

    @property
    def gain(self) -> float:
        return self.comparison.passed_b - self.comparison.passed_a


@dataclass(frozen=True)
class Improvement:
    search: "Search"
    tried: list[MeasuredCandidate]
    winner: MeasuredCandidate | None
    held_out: Comparison
    tokens: float | None
    exploratory: bool
    confirmed: bool
    notes: list[str]

    @property
    def variant(self) -> Variant:
        return self.winner.variant if self.winner else self.search.evaluator.variant

    @property
    def broken_prompts(self) -> list[str]:
        search = self.search
        return [search.evaluator.case(search.split.held_out[case]).label for case in self.held_out.broken_cases]

    @property
    def table(self) -> Table:
        rows = [
            [
                each.candidate.title,
                str(each.comparison.fixed),
                str(each.comparison.broken),
                "winner" if each is self.winner else "",
            ]
            for each in self.tried
        ]
        return Table("On the working cases", ["", "Fixed", "Broken", ""], rows)

    @property
    def sentence(self) -> str:
        test = self.held_out
        verdict = "Confirmed improvement" if self.confirmed else "No confirmed improvement"
        if self.winner is None:
            return f"{verdict}: of {plural(len(self.tried), 'candidate')}, none did better on the working cases."
        if self.exploratory:
            verdict += " (exploratory)"
        tokens = "" if self.tokens is None else f" It takes {self.tokens:+.0f} tokens a call."
        return (
            f"{verdict}: on {test.cases:,} held-out cases the winner passes "
            f"{format_count(test.passed_b)} and the original {format_count(test.passed_a)}: "
            f"{test.fixed} fixed, {test.broken} broken, {test.p_text}.{tokens}"
        )

    def to_data(self) -> JsonObject:
        test = self.held_out
        return {
            "confirmed": self.confirmed,
            "exploratory": self.exploratory,
            "sentence": self.sentence,
            "before": test.passed_a / test.cases,
            "after": test.passed_b / test.cases,
            "p_value": test.p_value,
            "held_out_cases": test.cases,
            "fixed": test.fixed,
            "broken": test.broken,
            "broken_prompts": self.broken_prompts,
            "tokens": self.tokens,
            "winner": self.winner.candidate.title if self.winner else None,
            "candidates": [
                {"title": each.candidate.title, "fixed": each.comparison.fixed, "broken": each.comparison.broken}
                for each in self.tried
            ],
            "notes": self.notes,
            "tools": [tool.entry() for tool in self.variant.registered],
        }


@dataclass(frozen=True)
class Search:
    evaluator: Evaluator
    writer: Endpoint | None = None
    seed: int = 0
    may_break_contract: bool = False

    @cached_property
    def split(self) -> Split:
        return split_cases(self.evaluator, self.seed)

    def outlook(self, storage: Storage | None) -> str:
        """What it may cost and what it can show, said before anything is spent."""
        evaluator, split = self.evaluator, self.split
        rewrite_calls = MOST_REWRITES if self.writer else 0
        rounds = 1 + MOST_WITHOUT_WRITER + rewrite_calls
        calls = rounds * evaluator.most_calls(split.working) + 2 * evaluator.most_calls(split.held_out) + rewrite_calls
        one = estimate(evaluator.plan({ORIGINAL: evaluator.variant}, [evaluator.case(split.working[0])]), None)
        cost = format_cost(None if one.cost is None else one.cost / one.calls * calls)
        if self.writer and not self.writer.is_free:
            cost += " plus the writer's calls"
        used = storage is not None and bool(storage.history.tested_on(self._held_out_keys))
        return (
            f"{len(split.working):,} cases to work on and {len(split.held_out):,} held out. "
            f"At most {plural(calls, 'model call')}, {cost}. {smallest_effect(len(split.held_out))}"
            + (
                " These held-out cases have been used once, so any further attempt on them is exploratory."
                if used
                else ""
            )
        )

    def run(self, storage: Storage | None, progress: Progress) -> Improvement:
        evaluator = self.evaluator
        baseline = self._measure({ORIGINAL: evaluator.variant}, self.split.working, storage, progress)
        candidates = []
        if failures_in(baseline):
            diagnoses = diagnose(baseline, ORIGINAL, evaluator.endpoint.label)
            written = list(rewrites(baseline, self.writer, storage, progress)) if self.writer else []
            # Rewrites go first, so that in a combination the other changes are made on top of them.
            candidates = [*written, *candidates_for(baseline, diagnoses, self.may_break_contract)]
        tried, skipped = self._try(candidates, baseline, storage, progress)
        if len(gaining := [each.candidate for each in tried if each.gain > 0]) > 1:
            tried += self._try([_combined(gaining)], baseline, storage, progress)[0]
        best = max(tried, key=lambda each: (each.gain, -(each.tokens or 0)), default=None)
        improvement = self._test(tried, best if best and best.gain > 0 else None, storage, progress)
        notes = [f"The budget left no room for {plural(skipped, 'candidate')}."] if skipped else []
        if self.writer and candidates and not written:
            notes.append(f"{self.writer.label} gave no usable rewrite.")
        return replace(improvement, notes=notes + improvement.notes)

    def _try(
        self, candidates: list[Candidate], baseline: Run, storage: Storage | None, progress: Progress
    ) -> tuple[list[MeasuredCandidate], int]:
        """The candidates that were measured, and how many the budget left out."""
        evaluator, tried, skipped = self.evaluator, [], 0
        original = trials_of(baseline, ORIGINAL)
        seen = {_content(evaluator.variant)}
        for candidate in candidates:
            variant = candidate.change(evaluator.variant)
            offer = evaluator.experiment.with_variant(evaluator.source, variant).offer(evaluator.source)
            if _content(variant) in seen or blockers(offer, evaluator.endpoint.profile.ruleset):
                continue
            seen.add(_content(variant))
            # The final test comes first.
            needed = evaluator.most_calls(self.split.working) + 2 * evaluator.most_calls(self.split.held_out)
            if progress.budget is not None and progress.calls + needed > progress.budget:
                skipped += 1
                continue
            run = self._measure({_WINNER: variant}, self.split.working, storage, progress, candidate.keeps_contract)
            before, after = scores_of(baseline, ORIGINAL), scores_of(run, _WINNER)
            after |= {case: min(after[case], before[case]) for case in candidate.quotes & after.keys()}
            comparison = compare_scores(ORIGINAL, candidate.title, evaluator.endpoint.label, before, after)
            tried.append(MeasuredCandidate(candidate, variant, comparison, token_difference(original, run.trials)))
        return tried, skipped

    def _test(
        self,
        tried: list[MeasuredCandidate],
        winner: MeasuredCandidate | None,
        storage: Storage | None,
        progress: Progress,
    ) -> Improvement:
        variants = {ORIGINAL: self.evaluator.variant, **({_WINNER: winner.variant} if winner else {})}
        run = self._measure(
            variants, self.split.held_out, storage, progress, not winner or winner.candidate.keeps_contract
        )
        tested = _WINNER if winner else ORIGINAL
        before, after = trials_of(run, ORIGINAL), trials_of(run, tested)
        test = compare_scores(
            ORIGINAL, _WINNER, self.evaluator.endpoint.label, scores_of(run, ORIGINAL), scores_of(run, tested)
        )
        earlier: set[str] = set()
        signature = fingerprint(
            [
                self._held_out_keys,
                [trial.verdict.outcome for trial in run.trials],
                [_content(v) for v in variants.values()],
            ]
        )
        if storage and winner:
            earlier = storage.history.tested_on(self._held_out_keys)
            storage.history.note_test(self._held_out_keys, signature)
        notes = [note.text for note in summarize(run).caveats]
        if earlier:
            notes = [
                "These held-out cases were tested on before, so this is exploratory. Add new cases to confirm it.",
                *notes,
            ]
        # Replaying the very first test shows nothing new, so it keeps its result. Any other second look cannot confirm.
        confirmed = test.is_clear and test.passed_b > test.passed_a and earlier <= {signature}
        return Improvement(self, tried, winner, test, token_difference(before, after), bool(earlier), confirmed, notes)

    def _measure(
        self,
        variants: dict[str, Variant],
        cases: list[int],
        storage: Storage | None,
        progress: Progress,
        by_original: bool = True,
    ) -> Run:
        plan = self.evaluator.plan(variants, [self.evaluator.case(index) for index in cases], by_original)
        return run_whole(plan, storage, progress)

    @property
    def _held_out_keys(self) -> list[str]:
        return [self.evaluator.experiment.cases[index].loose_key for index in self.split.held_out]


def _content(variant: Variant) -> str:
    return fingerprint([[tool.version for tool in variant.registered], variant.to_data().get("examples") or None])


def _combined(candidates: list[Candidate]) -> Candidate:
    return Candidate(
        "; ".join(candidate.title for candidate in candidates),
        lambda variant: reduce(lambda changed, candidate: candidate.change(changed), candidates, variant),
        frozenset().union(*(candidate.quotes for candidate in candidates)),
        all(candidate.keeps_contract for candidate in candidates),
    )
