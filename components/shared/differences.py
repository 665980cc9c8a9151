"""What differs between two versions of some tools."""

from components.shared import show
from schemalab.model.experiment import Variant
from schemalab.model.tool_diff import Change
from schemalab.reports.html.marks import changed_lines, variant_text

_MOST_CHANGES = 200


def changes_list(changes: list[Change]) -> None:
    if not changes:
        show.text("Nothing differs.", "empty")
    ranked = sorted(changes, key=lambda change: not change.breaking)
    show.part("text.changes", ranked[:_MOST_CHANGES], len(ranked) - _MOST_CHANGES)


def text_diff(before: Variant, after: Variant) -> None:
    if lines := changed_lines(variant_text(before), variant_text(after)):
        show.part("charts.lines", lines)
