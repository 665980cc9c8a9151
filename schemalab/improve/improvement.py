"""What a search found, and whether the held-out cases confirm it."""

from dataclasses import dataclass

from schemalab.improve.changes import Change, apply_changes
from schemalab.improve.evaluator import Evaluator
from schemalab.improve.passes import Tried
from schemalab.model.experiment import Variant
from schemalab.summary.comparison import Comparison, format_count
from schemalab.summary.tables import Table
from schemalab.values import JsonObject, plural


@dataclass(frozen=True)
class Improvement:
    evaluator: Evaluator
    tried: list[Tried]
    changes: list[Change]
    """The winner. It is empty if nothing did better on the working cases."""
    held_out: Comparison
    broken_prompts: list[str]
    tokens: float | None
    calls: int
    exploratory: bool
    confirmed: bool
    notes: list[str]

    @property
    def variant(self) -> Variant:
        return apply_changes(self.evaluator.variant, self.changes)

    @property
    def table(self) -> Table:
        rows = [
            [each.candidate.change.label, str(len(each.fixed)), str(len(each.broken)), each.status]
            for each in self.tried
        ]
        return Table("On the working cases", ["Candidate", "Fixed", "Broken", "Status"], rows)

    @property
    def sentence(self) -> str:
        test = self.held_out
        verdict = "Confirmed improvement" if self.confirmed else "No confirmed improvement"
        if not self.changes:
            return f"{verdict}: of {plural(len(self.tried), 'candidate')}, none did better on the working cases."
        if self.exploratory:
            verdict += " (exploratory)"
        tokens = f" It takes {self.tokens:+.0f} tokens a call." if self.tokens else ""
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
            "calls": self.calls,
            "winner": "; ".join(change.label for change in self.changes) or None,
            "changes": [
                change.model_dump(include={"tool", "title", "reason", "fixed", "broken"})
                | {"narrows": change.contract == "narrower"}
                for change in self.changes
            ],
            "candidates": [
                {
                    "title": each.candidate.change.label,
                    "fixed": len(each.fixed),
                    "broken": len(each.broken),
                    "status": each.status,
                }
                for each in self.tried
            ],
            "notes": self.notes,
            "tools": [tool.entry() for tool in self.variant.registered],
        }
