"""What broke and what was fixed since a baseline."""

from collections.abc import Iterator

from schemalab.model.run import Trial
from schemalab.reports.failures import Entry, Listing, verdict_text, what_it_did
from schemalab.reports.run_json import comparison_data
from schemalab.summary.baseline import AgainstBaseline
from schemalab.summary.cases import case_names
from schemalab.values import JsonObject


def baseline_listings(against: AgainstBaseline) -> Iterator[Listing]:
    names = case_names(against.run)
    is_repeated = max(against.run.manifest.repeats, against.baseline.manifest.repeats) > 1
    for change in against.changes:
        yield Listing(change.comparison.sentence, [])
        for heading, cases in (("Broken:", change.broken), ("Fixed:", change.fixed)):
            entries = []
            for then, now in cases:
                was, is_now = change.scores[against.run.first_twins[now.case]]
                share = f" (from {float(was):.0%} of its repeats to {float(is_now):.0%})" if is_repeated else ""
                entries.append(_entry(names[now.case] + share, then, now))
            yield from [Listing(heading, entries)] if entries else []
    if entries := [_entry(names[now.case], then, now) for then, now in against.broken_anyway]:
        yield Listing("Broken, with no expectation:", entries)
    for heading, listed in (("New since the baseline:", against.new_cases), ("Gone:", against.gone_cases)):
        yield from [Listing(heading, [Entry(name, []) for name in listed])] if listed else []
    yield from (Listing(f"Note: {note}", []) for note in against.notes)


def _entry(title: str, then: Trial, now: Trial) -> Entry:
    wrong = then if now.verdict.outcome == "pass" else now
    return Entry(title, [f"baseline: {what_it_did(then)}", f"now: {what_it_did(now)}", verdict_text(wrong)])


def baseline_text(against: AgainstBaseline) -> str:
    return "\n".join(map(str, baseline_listings(against)))


def baseline_data(against: AgainstBaseline) -> JsonObject:
    names = case_names(against.run)

    def side(trial: Trial) -> JsonObject:
        return {"outcome": trial.verdict.outcome, "reason": trial.verdict.reason, "calls": what_it_did(trial)}

    def cases(pairs: list[tuple[Trial, Trial]]) -> list[JsonObject]:
        return [
            {"case": now.case, "name": names[now.case], "baseline": side(then), "now": side(now)} for then, now in pairs
        ]

    comparisons = [
        comparison_data(change.comparison)
        | {"variant": change.arms[1].variant, "broken_cases": cases(change.broken), "fixed_cases": cases(change.fixed)}
        for change in against.changes
    ]
    return {
        "broken": against.broken,
        "comparisons": comparisons,
        "broken_without_expectation": cases(against.broken_anyway),
        "new_cases": against.new_cases,
        "gone_cases": against.gone_cases,
        "notes": list(map(str, against.notes)),
    }
