"""A summary for a pull request."""

import re

from schemalab.reports.baseline import baseline_listings
from schemalab.reports.failures import MOST_LISTED, Listing, failing_cases
from schemalab.summary import Summary
from schemalab.summary.baseline import AgainstBaseline
from schemalab.summary.cases import case_results
from schemalab.summary.tables import Table, comparisons_table, models_table, rates_table
from schemalab.text.control_codes import inert
from schemalab.values import shorten

_MOST_CASES = 10
# An underscore inside a word means nothing. "@", "#" and addresses would become mentions and links.
_ACTIVE = re.compile(r"[\\`*\[\]|~$!]|(?<![^\W_])_|_(?![^\W_])|^[-+=]|(?<=^\d)[.)]")
_ENTITIES = {
    "&": "&amp;",
    "<": "&lt;",
    ">": "&gt;",
    "@": "@&#8203;",
    "#": "\\#&#8203;",
    "://": ":&#8203;//",
    "www.": "www&#8203;.",
}


def escape(text: str) -> str:
    escaped = _ACTIVE.sub(r"\\\g<0>", inert(" ".join(text.split())))
    return re.sub("|".join(map(re.escape, _ENTITIES)), lambda match: _ENTITIES[match[0]], escaped)


def markdown_summary(summary: Summary, against: AgainstBaseline | None = None) -> str:
    run = summary.run
    parts = [f"### {escape(run.experiment.name)}", *(f"**{escape(sentence)}**" for sentence in summary.claims)]
    parts += map(escape, filter(None, [summary.incomplete, *summary.resolutions]))
    parts += [_table(table) for make in (models_table, rates_table, comparisons_table) if (table := make(summary)).rows]
    for comparison in summary.comparisons:
        if comparison.broken and comparison.is_complete:
            prompts = [run.experiment.cases[case].label for case in comparison.broken_cases[:_MOST_CASES]]
            more = [f"and {comparison.broken - _MOST_CASES} more"] if comparison.broken > _MOST_CASES else []
            parts.append(escape(f"Broken from {comparison.a} to {comparison.b} on {comparison.model}:"))
            parts.append(_bullets([*map(shorten, prompts), *more]))
    parts += map(_listing, baseline_listings(against) if against else ())
    parts += map(_listing, failing_cases(run, case_results(run)))
    manifest = run.manifest
    source = f"{', '.join(manifest.models)}, {manifest.time[:10]}, Schema Lab {manifest.product_version}"
    parts += [
        "Notes:",
        _bullets([*filter(None, [run.provenance]), *map(str, summary.caveats), source]),
    ]
    return "\n\n".join(parts) + "\n"


def _listing(listing: Listing) -> str:
    lines = [escape(listing.heading), ""]
    for entry in listing.entries[:MOST_LISTED]:
        lines += [f"- {escape(entry.title)}", *(f"  - {escape(detail)}" for detail in entry.details)]
    more = len(listing.entries) - MOST_LISTED
    return "\n".join([*lines, f"- and {more:,} more"] if more > 0 else lines).rstrip()


def _bullets(items: list[str]) -> str:
    return "\n".join(f"- {escape(item)}" for item in items)


def _table(table: Table) -> str:
    header, *rows = ("| " + " | ".join(map(escape, row)) + " |" for row in [table.header, *table.rows])
    return "\n".join([header, "|" + " --- |" * len(table.header), *rows])
