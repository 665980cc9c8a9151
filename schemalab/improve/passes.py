"""The search on the working cases. A pass tries a candidate on every tool at once, and each keeps a round's best."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from math import sqrt
from statistics import mean
from typing import Literal

from schemalab.improve.changes import Change, apply_changes
from schemalab.improve.evaluator import Evaluator
from schemalab.improve.evidence import faulty_arguments, gather
from schemalab.improve.moves import candidates_in
from schemalab.improve.moves.candidate import Candidate, Situation
from schemalab.lint import blockers
from schemalab.model.experiment import Case, Offer
from schemalab.model.run import Trial
from schemalab.model.verdict import NO_CALL
from schemalab.values import fingerprint, to_json

Trials = dict[int, list[Trial]]
"""By case."""
Measure = Callable[[list[Change], list[int]], Trials]
Status = Literal["kept", "outdone", "no gain", "dropped early", "lost in combination"]
_LEAST_GAIN = 0.5
"""As for one last wrong argument put right."""
_CLEAR_GAIN = 1.0
"""What it takes to make up for a case that got worse. Any edit moves a few replies by chance."""
_CLEAR_NET_PASSES = 2
_NOISE = 0.25
"""Times the root of the number of cases, it is what a round must gain: 2 of 60."""
_CALLS_A_ROUND = 3
"""At most, for each working case. Then all are run again, since a change to one tool moves replies for others."""


@dataclass
class Tried:
    candidate: Candidate
    status: Status
    fixed: list[int]
    broken: list[int]
    gain: float
    fixes_all: bool

    @property
    def helped(self) -> bool:
        return self.status in ("kept", "outdone")

    def adds_to(self, better: "Tried") -> bool:
        """Not if it fixes only what that one does, as example values do beside a pattern."""
        repeats = self.fixed and set(self.fixed) <= set(better.fixed) and not self.candidate.is_precaution
        return not repeats and not self.candidate.competes_with(better.candidate)


@dataclass(frozen=True)
class _Outcome:
    """Of a round's changes, on all the working cases."""

    added: list[Tried]
    trials: Trials
    gains: dict[int, float]


@dataclass
class Passes:
    evaluator: Evaluator
    cases: Mapping[int, Case]
    baseline: Trials
    situation: Situation
    measure: Measure
    """Runs the variant with these changes on these cases."""
    room: Callable[[], int]
    """How many more cases may be run."""
    tried: list[Tried] = field(default_factory=list)
    left_out: int = 0
    """The candidates for which there was no room."""
    _latest: Trials = field(default_factory=dict)
    _seen: set[str] = field(default_factory=set)

    @property
    def kept(self) -> list[Tried]:
        return [each for each in self.tried if each.status == "kept"]

    def run(self) -> None:
        self._latest = dict(self.baseline)
        while self._round():
            pass
        if sum(self._gains_over(self.baseline, self._latest, self.kept).values()) <= 0:
            _lose(self.kept)
        self._drop_overwritten()

    def _drop_overwritten(self) -> None:
        """A later change can leave nothing of an earlier one, as a second order of the same parameters does."""

        def result(some: Iterable[Tried]) -> str:
            return to_json(apply_changes(self.evaluator.variant, _changes(some)).tools)

        winner = result(self.kept)
        for each in self.kept:
            if result(other for other in self.kept if other is not each) == winner:
                each.status = "outdone"

    def _round(self) -> bool:
        """Some passes from one start, and a check of the best. It says whether another is worth its calls."""
        earlier, first = self.kept, len(self.tried)
        evidence = gather(self._offer(_changes(earlier)), self.evaluator.source, self.cases, self._latest)
        candidates = list(candidates_in(replace(self.situation, evidence=evidence)))
        end = self.room() - _CALLS_A_ROUND * len(self.cases)
        while self.room() > end and (chosen := self._choose(self._ranked(candidates, self.tried[first:]))):
            self._try(chosen)
        if added := self._keep_best([each for each in self.tried[first:] if each.helped]):
            self._check_combination(earlier, added)
        return len(self.kept) > len(earlier) if earlier else len(self.tried) > first

    def _keep_best(self, helpful: list[Tried]) -> list[Tried]:
        """The first that helps could shut out a better one, as requiring a parameter does leaving it optional."""
        best: list[Tried] = []
        for each in sorted(helpful, key=lambda each: -each.gain):
            if all(each.adds_to(other) for other in best):
                each.status = "kept"
                best.append(each)
            else:
                self._seen.discard(_key(each.candidate))  # it may still help on top of the one that is kept
        return [each for each in helpful if each in best]

    def _ranked(self, candidates: list[Candidate], this_round: list[Tried]) -> list[Candidate]:
        """Those still worth a try, the most promising first. A move goes up if it has helped some tool, and
        down for a tool that it has failed."""
        settled = {each.candidate.change.tool for each in this_round if each.helped and each.fixes_all}
        tries = Counter(each.candidate.move for each in self.tried)
        wins = Counter(each.candidate.move for each in self.tried if each.helped)
        misses = Counter((each.candidate.change.tool, each.candidate.move) for each in self.tried if not each.helped)

        def prospect(each: Candidate) -> float:
            success = (1 + wins[each.move]) / (2 + tries[each.move])
            return each.promise * success / (1 + misses[each.change.tool, each.move])

        untried = (
            each
            for each in candidates
            if _key(each) not in self._seen and each.change.tool not in settled
            if wins or not each.is_precaution  # alone, it would make no winner
        )
        return sorted(untried, key=prospect, reverse=True)

    def _choose(self, candidates: list[Candidate]) -> list[Candidate]:
        """The first ones that share no case, so that each case says something about one of them."""
        room = self.room() - len(self.cases)  # the check needs room
        chosen: list[Candidate] = []
        taken: set[str | int] = set()
        for candidate in candidates:
            cases = self._cases_of(candidate)
            groups: set[str | int] = {candidate.change.tool, *cases}
            cost = len(cases)
            if groups & taken or cost > room:
                continue
            self._seen.add(_key(candidate))
            if not blockers(self._offer([*_changes(self.kept), candidate.change]), self.situation.profile.ruleset):
                chosen.append(candidate)
                taken, room = taken | groups, room - cost
        self.left_out = sum(_key(each) not in self._seen for each in candidates)
        return chosen

    def _try(self, chosen: list[Candidate]) -> None:
        """Failing cases go first, and one that helps none goes no further. One that helps is outdone until kept."""
        changes = [*_changes(self.kept), *(each.change for each in chosen)]
        quoted = _quotes([*(each.candidate for each in self.kept), *chosen])
        cases = [[case for case in self._cases_of(each) if case not in quoted] for each in chosen]
        failing = [[case for case in own if _score(self._latest[case]) < 1] for own in cases]
        now = self.measure(changes, [case for own in failing for case in own])
        is_hopeful = [
            each.is_precaution or self._helps(now, own, is_complete=False)
            for each, own in zip(chosen, failing, strict=True)
        ]
        now |= self.measure(
            changes,
            [
                case
                for own, goes_on in zip(cases, is_hopeful, strict=True)
                if goes_on
                for case in own
                if case not in now
            ],
        )
        for candidate, own, goes_on in zip(chosen, cases, is_hopeful, strict=True):
            measured = [case for case in own if case in now]
            fixed, broken = self._moved(now, measured)
            helps = len(fixed) >= len(broken) if candidate.is_precaution else self._helps(now, measured)
            status: Status = "dropped early" if not goes_on else "outdone" if helps else "no gain"
            gain = len(fixed) - len(broken) + sum(self._gains(now, measured))
            gain /= self._share_measured(candidate, measured)
            fixes_all = bool(fixed) and all(_passes(now[case]) == 1 for case in measured)
            self.tried.append(Tried(candidate, status, fixed, broken, gain, fixes_all))

    def _share_measured(self, candidate: Candidate, measured: list[int]) -> float:
        """Of its failing cases. Those that it quotes earn it nothing, but must not put it behind one that has them."""
        failing = [case for case in self._cases_of(candidate) if _score(self._latest[case]) < 1]
        return sum(case in measured for case in failing) / len(failing) if set(failing) & set(measured) else 1

    def _moved(self, now: Trials, cases: list[int]) -> tuple[list[int], list[int]]:
        """The cases that were fixed, and those that were broken."""
        moved = {case: _passes(now[case]) - _passes(self._latest[case]) for case in cases}
        return [case for case in cases if moved[case] > 0], [case for case in cases if moved[case] < 0]

    def _helps(self, now: Trials, cases: list[int], is_complete: bool = True) -> bool:
        """Passes count first. Cases that fail either way decide only when those are close."""
        (fixed, broken), gains = self._moved(now, cases), self._gains(now, cases)
        needed = _CLEAR_GAIN if is_complete and min(gains, default=0) < 0 else _LEAST_GAIN
        net = len(fixed) - len(broken)
        return net >= _CLEAR_NET_PASSES or (net >= 0 and sum(gains) >= needed)

    def _check_combination(self, earlier: list[Tried], added: list[Tried]) -> None:
        """Tools affect each other. One whose new changes cost more cases than they win, anywhere, loses them."""
        before = self._latest

        def outcome(some: list[Tried]) -> _Outcome:
            trials = self.measure(_changes([*earlier, *some]), list(self.cases))
            return _Outcome(some, trials, self._gains_over(before, trials, [*earlier, *some]))

        outcomes = [together := outcome(added)]
        balance = self._balance(together)
        fewer = [
            each
            for each in added
            if sum(balance[name] for name in {each.candidate.change.tool, *each.candidate.rivals}) >= 0
        ]
        if 0 < len(fewer) < len(added) and self.room() >= len(self.cases):
            outcomes.insert(0, outcome(fewer))
        gainful = [each for each in outcomes if self._is_a_gain(each)]
        best = max(gainful, key=lambda each: sum(each.gains.values()), default=_Outcome([], before, {}))
        _lose(each for each in added if each not in best.added)
        self._latest = dict(best.trials)

    def _is_a_gain(self, outcome: _Outcome) -> bool:
        """The best of many edits gains a little by chance. To keep that and search on would only fit the noise."""
        needed = max(_CLEAR_GAIN, _NOISE * sqrt(len(self.cases)))
        net, closer = sum(outcome.gains.values()), sum(self._gains(outcome.trials, list(self.cases)))
        return net >= needed or (net >= 0 and closer >= needed)

    def _balance(self, outcome: _Outcome) -> dict[str, float]:
        """By tool: the gain on its own cases, less those of others that it took."""
        balance: dict[str, float] = defaultdict(float)
        for case, gain in outcome.gains.items():
            called = {call.tool for trial in outcome.trials[case] for call in trial.verdict.choices}
            for tool in self._groups(case) | (called if gain < 0 else set()):
                balance[tool] += gain
        return balance

    def _gains_over(self, before: Trials, after: Trials, kept: list[Tried]) -> dict[int, float]:
        quoted = _quotes(each.candidate for each in kept)
        gains = {case: _passes(after[case]) - _passes(before[case]) for case in self.cases}
        return {case: min(gain, 0) if case in quoted else gain for case, gain in gains.items()}

    def _gains(self, now: Trials, cases: list[int]) -> list[float]:
        return [_score(now[case]) - _score(self._latest[case]) for case in cases]

    def _cases_of(self, candidate: Candidate) -> list[int]:
        groups = {candidate.change.tool, *candidate.rivals}
        return [case for case in self.cases if self._groups(case) & groups]

    def _groups(self, case: int) -> set[str]:
        return set(self.baseline[case][0].verdict.expected or [NO_CALL])

    def _offer(self, changes: list[Change]) -> Offer:
        evaluator = self.evaluator
        return evaluator.experiment.with_variant(evaluator.source, apply_changes(evaluator.variant, changes)).offer(
            evaluator.source
        )


def _score(trials: list[Trial]) -> float:
    """A call with fewer wrong arguments counts for something, since a case may take two changes to fix."""

    def score(trial: Trial) -> float:
        if trial.verdict.outcome == "pass":
            return 1
        return 0.5 / max(len(faulty_arguments(trial)), 1) if trial.verdict.right_tools else 0

    return mean(map(score, trials))


def _passes(trials: list[Trial]) -> float:
    return mean(trial.verdict.outcome == "pass" for trial in trials)


def _lose(tried: Iterable[Tried]) -> None:
    for each in tried:
        each.status = "lost in combination"


def _changes(tried: Iterable[Tried]) -> list[Change]:
    return [each.candidate.change for each in tried]


def _quotes(candidates: Iterable[Candidate]) -> set[int]:
    return {case for candidate in candidates for case in candidate.quotes}


def _key(candidate: Candidate) -> str:
    return fingerprint(candidate.change.model_dump(include={"tool", "steps", "goes_before"}))
