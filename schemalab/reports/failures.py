"""The cases that fail, each with what the model did and why that is wrong."""

from collections.abc import Iterator
from typing import NamedTuple

from schemalab.model.run import Run, Trial
from schemalab.summary.cases import CaseResult
from schemalab.values import plural, quote, shorten, to_json

MOST_LISTED = 50
_WIDTH = 300


class Entry(NamedTuple):
    title: str
    details: list[str]


class Listing(NamedTuple):
    """Plain words, which the terminal and Markdown each lay out."""

    heading: str
    entries: list[Entry]

    def lines(self) -> Iterator[str]:
        yield self.heading
        for entry in self.entries[:MOST_LISTED]:
            yield f"  {entry.title}"
            yield from (f"      {' '.join(detail.splitlines())}" for detail in entry.details)
        if len(self.entries) > MOST_LISTED:
            yield f"  and {len(self.entries) - MOST_LISTED:,} more"

    def __str__(self) -> str:
        return "\n".join(self.lines())


def failing_cases(run: Run, results: list[CaseResult]) -> list[Listing]:
    """One listing for each arm that has a failure among `results`."""
    by_arm: dict[str, list[Entry]] = {}
    for result in results:
        if result.failures:
            label = f"{result.variant} on {result.model}" if len(run.manifest.models) > 1 else result.variant
            by_arm.setdefault(label, []).append(failure_entry(result))
    return [Listing(f"{label} fails {plural(len(entries), 'case')}:", entries) for label, entries in by_arm.items()]


def failure_entry(result: CaseResult) -> Entry:
    trial, count = result.failures[0], len(result.trials)
    share = f" ({len(result.failures)} of {count} repeats)" if count > 1 else ""
    return Entry(result.name + share, [f"got: {what_it_did(trial)}", verdict_text(trial)])


def verdict_text(trial: Trial) -> str:
    return f"{trial.verdict.outcome}: {trial.verdict.reason}"


def what_it_did(trial: Trial) -> str:
    if trial.reply is None:
        return "(the reply was not kept)"
    calls = [
        f"{call.name}({shorten(call.raw_input or '' if call.input is None else to_json(call.input), _WIDTH)})"
        for reply in trial.replies
        for call in reply.calls
    ]
    said = " ".join(trial.reply.text.split())
    return ", ".join(calls) or (f"no call, but {quote(said, _WIDTH // 2)}" if said else "no call")
