"""The figures of one variant on one model."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from schemalab.model.run import ArmRecord, Run, Trial
from schemalab.model.verdict import OUTCOMES, Verdict
from schemalab.summary.comparison import Scores, case_scores, format_count, scores_among
from schemalab.summary.confusion import Confusion, confusion_of
from schemalab.summary.repeats import Repeats, repeats_of
from schemalab.summary.statistics import wilson_interval


@dataclass(frozen=True)
class Share:
    count: float
    of: int

    @classmethod
    def true_in(cls, flags: Iterable[bool]) -> "Share":
        values = list(flags)
        return cls(sum(values), len(values))

    @property
    def rate(self) -> float | None:
        return self.count / self.of if self.of else None

    def __str__(self) -> str:
        if self.rate is None:
            return "–"
        # Only all is 100%, and only none is 0%.
        percent = min(max(round(100 * self.rate), self.count > 0), 100 - (self.count < self.of))
        return f"{percent:d}% ({format_count(self.count)} of {self.of:,})"


@dataclass(frozen=True)
class ArmSummary:
    variant: str
    model: str
    scores: Scores
    right_tool: Share
    """Of trials that expected a call."""
    invalid_arguments: Share
    """Of finished calls to an offered tool."""
    false_calls: Share
    """Of trials that expected no call."""
    outcomes: dict[str, int]
    by_tag: dict[str, Share]
    confusion: Confusion
    constrained: bool
    input_tokens: int | None
    output_tokens: int | None
    seconds: float | None
    cost: float | None
    reused: int
    repeats: Repeats
    recovered: Share | None
    mean_steps: float | None
    unjudged: Counter[str]
    """By tool: calls after the first reply that no expectation looked at."""

    @property
    def passes(self) -> Share:
        return Share(float(sum(self.scores.values())), len(self.scores))

    @property
    def pass_rate(self) -> float | None:
        return float(sum(self.scores.values()) / len(self.scores)) if self.scores else None

    @property
    def interval(self) -> tuple[float, float] | None:
        return None if self.pass_rate is None else wilson_interval(self.pass_rate, len(self.scores))

    @property
    def measures_flakiness(self) -> bool:
        return self.repeats.could_differ

    @property
    def flaky_cases(self) -> list[int]:
        return [case for case, score in self.scores.items() if 0 < score < 1]

    @property
    def always_pass(self) -> Share:
        return Share.true_in(score == 1 for score in self.scores.values())


def summarize_arm(run: Run, arm: ArmRecord) -> ArmSummary:
    trials = run.by_arm[arm.variant, arm.model]
    scores = case_scores(run, arm.variant, arm.model)
    scored = [trial.verdict for trial in trials if trial.verdict.is_scored]
    replies = [reply for trial in trials for reply in trial.replies if not reply.failure]
    usages = [reply.usage for reply in replies if reply.usage]
    costs = [reply.cost for reply in replies]
    counted = Counter(trial.verdict.outcome for trial in trials)
    transcripts = [trial.transcript for trial in trials if trial.transcript]
    return ArmSummary(
        variant=arm.variant,
        model=arm.model,
        scores=scores,
        right_tool=Share.true_in(verdict.right_tools for verdict in scored if verdict.expected),
        invalid_arguments=Share.true_in(not valid for trial in trials for valid in _validities(trial.verdict)),
        false_calls=Share.true_in(
            bool(verdict.calls) or verdict.outcome == "malformed_call"
            for verdict in scored
            if not verdict.expected and verdict.scope != "never_only"
        ),
        outcomes={outcome: counted[outcome] for outcome in OUTCOMES if outcome in counted},
        by_tag=_by_tag(run, trials),
        confusion=confusion_of(trials),
        constrained=arm.constrained or any(reply.constrained for reply in replies),
        input_tokens=sum(usage.input_tokens for usage in usages) if usages else None,
        output_tokens=sum(usage.output_tokens for usage in usages) if usages else None,
        seconds=sum(reply.seconds for reply in replies) if replies else None,
        cost=sum(filter(None, costs)) if costs and None not in costs else None,
        reused=sum(trial.reused for trial in trials),
        repeats=repeats_of(run, arm),
        recovered=_recovered(trials) if transcripts else None,
        mean_steps=sum(each.step_count for each in transcripts) / len(transcripts) if transcripts else None,
        unjudged=Counter(
            call.tool
            for trial in trials
            if trial.transcript
            for call in trial.path
            if call.step > 1 and call.state == "unjudged"
        ),
    )


def _validities(verdict: Verdict) -> list[bool]:
    """Of the finished calls to an offered tool, as far as the verdict looked."""
    if verdict.outcome in ("error", "truncated"):
        return []
    if verdict.scope != "first_reply":
        return [call.valid for call in verdict.path if call.valid is not None]
    return [bool(call.valid) for call in verdict.calls if call.offered]


def _by_tag(run: Run, trials: list[Trial]) -> dict[str, Share]:
    tagged: dict[str, list[Trial]] = defaultdict(list)
    for trial in trials:
        for tag in dict.fromkeys(run.case_of(trial).tags):
            tagged[tag].append(trial)
    scores = {tag: scores_among(run, among) for tag, among in tagged.items()}
    return {tag: Share(float(sum(each.values())), len(each)) for tag, each in scores.items() if each}


def _recovered(trials: list[Trial]) -> Share:
    attempts = [trial.transcript.recovered for trial in trials if trial.transcript]
    return Share.true_in(recovered for recovered in attempts if recovered is not None)
