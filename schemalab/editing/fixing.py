"""One rule's fix, applied in all its places."""

from collections import Counter
from dataclasses import dataclass

from schemalab.lint import Finding, lint_variant
from schemalab.lint.checkup import RuleGroup
from schemalab.lint.fixes import apply_fixes
from schemalab.model.experiment import Experiment
from schemalab.model.renaming import rename_tools
from schemalab.providers.profiles import Ruleset

_MOST_GROWTH = 3
"""A fix can uncover further places, as inlining a reference does, but not for ever."""


@dataclass(frozen=True)
class FixedRule:
    experiment: Experiment
    applied: list[Finding]
    left: list[Finding]
    """Those with no fix, or whose new name is taken."""

    @property
    def renames(self) -> dict[str, str]:
        return _renames(self.applied)


def fix_rule(experiment: Experiment, variant: str, ruleset: Ruleset | None, group: RuleGroup) -> FixedRule:
    """In the group's tools. It goes in rounds, since a tool takes one fix at a time and is then linted again."""
    positions = {finding.tool_index for finding in group.findings}
    applied: list[Finding] = []
    tried: set[object] = set()
    while True:
        found = [
            each
            for each in lint_variant(experiment, variant, ruleset)
            if (each.rule, each.severity) == (group.rule, group.severity) and each.tool_index in positions
        ]
        # A fix is tried again at one place only if its tool has fewer findings than it had then.
        counts = Counter(each.tool_index for each in found)
        untried = [each for each in found if (each.tool_index, each.path, counts[each.tool_index]) not in tried]
        tools, done = apply_fixes(experiment.variant(variant).tools, untried)
        if not done or len(applied) >= _MOST_GROWTH * len(group.findings):
            return FixedRule(experiment, applied, found)
        experiment = rename_tools(experiment, variant, tools, _renames(done))
        tried |= {(each.tool_index, each.path, counts[each.tool_index]) for each in done}
        applied += done


def _renames(findings: list[Finding]) -> dict[str, str]:
    return dict(finding.fix.renames for finding in findings if finding.fix and finding.fix.renames)
