"""The gate of `schemalab run`."""

import sys
from collections import Counter
from collections.abc import Iterator

from schemalab.cli.common import GATE_FAILED, tell
from schemalab.errors import InputError
from schemalab.summary import Summary
from schemalab.values import listing, plural


def fail_under(summary: Summary, floor: float) -> None:
    if failures := list(_failures(summary, floor)):
        tell("\n".join(failures))
        sys.exit(GATE_FAILED)
    if ungraded := [arm.variant for arm in summary.arms if arm.pass_rate is None]:
        raise InputError(f"--fail-under has nothing to check: no case says what it expects of {ungraded[0]}.")


def _failures(summary: Summary, floor: float) -> Iterator[str]:
    for arm in summary.arms:
        if arm.pass_rate is not None and arm.pass_rate < floor:
            yield f"{summary.label(arm)} passes {arm.passes}, which is under {floor:g}."
        # These are in no pass rate, so no floor can allow for them.
        if wrong := [trial for trial in summary.run.by_arm[arm.variant, arm.model] if trial.verdict.fails_unscored]:
            outcomes = Counter(trial.verdict.outcome for trial in wrong)
            yield (
                f"{summary.label(arm)} fails {plural(len(wrong), 'trial')} with no expectation "
                f"({listing(f'{count:,} {outcome}' for outcome, count in outcomes.items())}). "
                f"The first is case {wrong[0].case + 1}: {wrong[0].verdict.reason}"
            )
