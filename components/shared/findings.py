"""Lint findings as a list, each with its fix."""

from collections import Counter
from collections.abc import Callable

import streamlit as st

from components.shared import dialogs, models, session, show
from schemalab.editing.selection import Slot
from schemalab.lint import Finding, apply_fix, lint_variant
from schemalab.reports.html.marks import changed_lines
from schemalab.text import dump_yaml
from schemalab.values import plural

_MOST_LISTED = 30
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
    opened = session.editing().open_findings
    st.button(
        summary_label(findings),
        key=f"findings-{key}",
        type="tertiary",
        icon=":material/expand_more:" if key in opened else ":material/chevron_right:",
        icon_position="right",
        on_click=opened.symmetric_difference_update,
        args=[{key}],
    )
    return key in opened


def listing(variant: str, findings: list[Finding], line_of: LineOf, key: str) -> None:
    ranked = sorted(findings, key=lambda finding: (list(_ICONS).index(finding.severity), line_of(finding)))
    with st.container(height=230 if len(ranked) > 2 else "content", border=False):
        for number, finding in enumerate(ranked[:_MOST_LISTED]):
            with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                show.part("text.finding", finding, line_of(finding))
                if finding.fix and st.button("Fix", key=f"fix-{key}-{number}", icon=":material/build:"):
                    _preview(variant, finding)
        if len(ranked) > _MOST_LISTED:
            show.caption(f"{len(ranked) - _MOST_LISTED:,} more. The Tools page shows them tool by tool.")


@dialogs.dialog("Preview the fix", "medium")
def _preview(variant: str, finding: Finding) -> None:
    assert finding.fix
    workspace = session.workspace()
    tools = workspace.experiment.variant(variant).tools
    fixed = apply_fix(tools, finding)
    show.text(finding.fix.title, "strong")
    if not finding.fix.keeps_contract:
        show.caption("This changes a name or the accepted arguments, so code that handles the call may have to follow.")
    show.part("charts.lines", changed_lines(dump_yaml(tools), dump_yaml(fixed)))
    if st.button("Apply", type="primary"):
        workspace.fix_tools(variant, fixed)
        dialogs.close()
