"""Lint findings by rule, with their fixes."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from components.shared import dialogs, models, session, show
from schemalab import values
from schemalab.editing.fixing import fix_rule
from schemalab.editing.selection import SLOTS, Slot
from schemalab.lint import Finding, apply_fix, lint_variant
from schemalab.lint.checkup import RuleGroup, by_rule
from schemalab.reports.html.marks import changed_lines
from schemalab.text import dump_yaml
from schemalab.values import plural

_MOST_LISTED = 30
_MOST_LINES = 2000
_ICONS = {"error": ":red[:material/error:]", "warning": ":orange[:material/warning:]", "info": ":gray[:material/info:]"}

LineOf = Callable[[Finding], int]


def of_variant(name: str, slot: Slot | None = None) -> list[Finding]:
    return lint_variant(session.workspace().experiment, name, models.chosen_or_stand_in(slot).profile.ruleset)


def counts(findings: list[Finding]) -> str:
    counted = Counter(finding.severity for finding in findings)
    words = {"error": "error", "warning": "warning", "info": "note"}
    return ", ".join(plural(counted[severity], word) for severity, word in words.items() if counted[severity])  # type: ignore[index]


def marks(findings: list[Finding], line_of: LineOf) -> list[tuple[int, str, str]]:
    return [(line_of(finding), finding.severity, f"{finding.message} ({finding.rule})") for finding in findings]


def summary_label(findings: list[Finding]) -> str:
    gravest = next((severity for severity in _ICONS if any(each.severity == severity for each in findings)), None)
    return f"{_ICONS[gravest]} {counts(findings)}" if gravest else ":green[:material/check_circle:] No findings"


def toggle(findings: list[Finding], key: str) -> bool:
    """The counts, which open the list. An expander would close each time that its label changed."""
    return _disclosure(summary_label(findings), key)


def _disclosure(label: str, key: str) -> bool:
    opened = session.editing().open_findings
    st.button(
        label,
        key=f"findings-{key}",
        type="tertiary",
        icon=":material/expand_more:" if key in opened else ":material/chevron_right:",
        icon_position="right",
        on_click=opened.symmetric_difference_update,
        args=[{key}],
    )
    return key in opened


def listing(variant: str, findings: list[Finding], line_of: LineOf, key: str, scrolls: bool = True) -> None:
    """A row for each rule. Notes are one click away, unless they are all there is. `key` may be a side's slot."""
    groups = by_rule(findings)
    notes = [group for group in groups if group.severity == "info"] if groups and groups[0].severity != "info" else []
    with st.container(height=230 if scrolls and len(findings) > 2 else "content", border=False):
        for group in groups[: len(groups) - len(notes)]:
            _group(variant, group, line_of, key)
        count = sum(len(group.findings) for group in notes)
        if notes and _disclosure(plural(count, "note"), f"notes-{key}"):
            for group in notes:
                _group(variant, group, line_of, key)


def _group(variant: str, group: RuleGroup, line_of: LineOf, listing_key: str) -> None:
    key, first = f"{listing_key}-{group.rule}-{group.severity}", group.findings[0]
    with _row():
        if len(group.findings) == 1 and line_of(first):
            show.part("text.finding", first, line_of(first))
            _fix_button(variant, first, key)
            return
        show.part("text.rule_group", group)
        label = f"Fix all {len(group.fixable):,}" if len(group.fixable) > 1 else "Fix"
        if group.fixable and st.button(label, key=f"fix-all-{key}", icon=":material/build:"):
            _preview_all(variant, group, next((slot for slot in SLOTS if slot == listing_key), None))
        is_open = _disclosure("Where", key)
    for number, finding in enumerate(group.findings[:_MOST_LISTED] if is_open else ()):
        with _row():
            show.part("text.place", finding, line_of(finding))
            _fix_button(variant, finding, f"{key}-{number}")
    if is_open and len(group.findings) > _MOST_LISTED:
        show.caption(f"{len(group.findings) - _MOST_LISTED:,} more. The Registry shows them tool by tool.")


def _row() -> DeltaGenerator:
    return st.container(horizontal=True, wrap=False, vertical_alignment="center")


def _fix_button(variant: str, finding: Finding, key: str) -> None:
    if finding.fix and st.button("Fix", key=f"fix-{key}", icon=":material/build:"):
        _preview_one(variant, finding)


@dialogs.dialog("Preview the fix", "medium")
def _preview_one(variant: str, finding: Finding) -> None:
    assert finding.fix
    workspace = session.workspace()
    fixed = apply_fix(workspace.experiment.variant(variant).tools, finding)
    show.text(finding.fix.title, "strong")
    if _is_accepted(variant, fixed, [finding]):
        workspace.fix_tools(variant, fixed)
        dialogs.close()


@dialogs.dialog("Preview the fixes", "medium")
def _preview_all(variant: str, group: RuleGroup, slot: Slot | None) -> None:
    workspace = session.workspace()
    workspace.typed.require_parsed(variant)
    ruleset = models.chosen_or_stand_in(slot).profile.ruleset
    fixed = session.remember(
        "fixed-rule", (workspace.version, group), lambda: fix_rule(workspace.experiment, variant, ruleset, group)
    )
    done = f"{group.rule} in {plural(len({finding.tool_index for finding in fixed.applied}), 'tool')}"
    show.text(f"Fix {done}", "strong")
    if fixed.left:
        left = values.listing(dict.fromkeys(finding.tool for finding in fixed.left), 4)
        show.caption(f"Left for you, with no safe fix or with a name that is taken: {left}.")
    if fixed.applied and _is_accepted(variant, fixed.experiment.variant(variant).tools, fixed.applied):
        workspace.take_fixes(variant, fixed.experiment, fixed.renames)
        show.flash(f"Fixed {done}.", "good")
        dialogs.close()


def _is_accepted(variant: str, fixed: Any, applied: list[Finding]) -> bool:
    if not all(finding.fix and finding.fix.keeps_contract for finding in applied):
        show.caption("This changes a name or the accepted arguments, so code that handles the call may have to follow.")
    tools = session.workspace().experiment.variant(variant).tools
    lines = session.remember("fix-lines", (tools, fixed), lambda: changed_lines(dump_yaml(tools), dump_yaml(fixed)))
    with st.container(key="fix-preview"):
        show.part("charts.lines", lines[:_MOST_LINES])
    if len(lines) > _MOST_LINES:
        show.caption(f"And {len(lines) - _MOST_LINES:,} more lines.")
    return st.button("Apply", type="primary")
