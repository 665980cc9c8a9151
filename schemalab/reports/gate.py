"""Whether a run is good enough and, if it is not, which cases are to blame."""

from collections import Counter
from collections.abc import Iterator

from schemalab.errors import InputError
from schemalab.reports.failures import failing_cases
from schemalab.summary import Summary
from schemalab.summary.baseline import AgainstBaseline
from schemalab.summary.cases import case_results
from schemalab.values import listing, plural


def under_floor(summary: Summary, floor: float) -> list[str]:
    """Why the pass rates fail the gate. Nothing if they pass."""
    reasons = list(_under_floor(summary, floor))
    if not reasons and (ungraded := [arm.variant for arm in summary.arms if arm.pass_rate is None]):
        raise InputError(f"The gate has nothing to check: no case says what it expects of {ungraded[0]}.")
    return reasons


def over_broken(against: AgainstBaseline, most: int) -> list[str]:
    """Why what broke since the baseline fails the gate. Nothing if it passes."""
    if against.broken > most:
        allowed = f", which is more than {most:,}" if most else ""
        return [f"{plural(against.broken, 'case')} passed in the baseline and failed now{allowed}."]
    if empty := [change.arms[1].variant for change in against.changes if not change.comparison.cases]:
        raise InputError(f"The gate has nothing to check: on {empty[0]}, no case was graded in both runs.")
    return []


def _under_floor(summary: Summary, floor: float) -> Iterator[str]:
    run, results = summary.run, case_results(summary.run)
    for arm in summary.arms:
        is_under = arm.pass_rate is not None and arm.pass_rate < floor
        if is_under:
            yield f"{summary.label(arm)} passes {arm.passes}, which is under {floor:g}."
        # These are in no pass rate, so no floor can allow for them.
        if wrong := [trial for trial in run.by_arm[arm.variant, arm.model] if trial.verdict.fails_unscored]:
            outcomes = Counter(trial.verdict.outcome for trial in wrong)
            yield (
                f"{summary.label(arm)} fails {plural(len(wrong), 'trial')} with no expectation "
                f"({listing(f'{count:,} {outcome}' for outcome, count in outcomes.items())})."
            )
        unscored = {trial.case for trial in wrong}
        own = [each for each in results if (each.variant, each.model) == (arm.variant, arm.model)]
        yield from map(str, failing_cases(run, [each for each in own if is_under or each.case in unscored]))
