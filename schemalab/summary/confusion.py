"""Which tool was expected, against which was chosen."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from schemalab.model.run import Trial
from schemalab.model.verdict import CUT_OFF, EMPTY, MALFORMED, NO_CALL, UNKNOWN, Verdict
from schemalab.values import plural

_SPECIAL = (NO_CALL, UNKNOWN, MALFORMED, CUT_OFF, EMPTY)


@dataclass(frozen=True)
class Confusion:
    counts: Counter[tuple[str, str]]
    """By expected and chosen."""

    @property
    def rows(self) -> list[str]:
        return _in_order({expected for expected, _ in self.counts})

    @property
    def columns(self) -> list[str]:
        return _in_order({name for pair in self.counts for name in pair} | {NO_CALL, UNKNOWN, MALFORMED})

    @property
    def mistakes(self) -> list[tuple[tuple[str, str], int]]:
        return [(pair, count) for pair, count in self.counts.most_common() if pair[0] != pair[1]]

    @property
    def sentence(self) -> str:
        if not self.mistakes:
            return "No tool was confused with another."
        (expected, chosen), count = self.mistakes[0]
        return f"Most confused: {expected} was expected and {chosen} chosen, {plural(count, 'time')}."

    def of_mistakes(self, most_tools: int) -> "Confusion":
        """Only the tools in the commonest mistakes, so that a large set stays readable."""
        kept: set[str] = set()
        for pair, _ in self.mistakes:
            if len(wider := kept | (set(pair) - set(_SPECIAL))) <= most_tools:
                kept = wider
        kept |= set(_SPECIAL)
        return Confusion(Counter({pair: count for pair, count in self.counts.items() if set(pair) <= kept}))


def confusion_of(trials: Iterable[Trial]) -> Confusion:
    return Confusion(Counter(pair for trial in trials if trial.verdict.is_scored for pair in pairs_of(trial.verdict)))


def pairs_of(verdict: Verdict) -> list[tuple[str, str]]:
    """Over a whole loop: each step that was met, and the one that went wrong."""
    return [(call.expected, call.chosen) for call in verdict.choices]


def _in_order(names: set[str]) -> list[str]:
    return sorted(names - set(_SPECIAL)) + [name for name in _SPECIAL if name in names]
