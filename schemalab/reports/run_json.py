"""A run file with its figures: what `schemalab run --json` prints, and what the app downloads."""

from schemalab.formats.run_file import FORMAT_VERSION, trial_data
from schemalab.summary import Summary
from schemalab.summary.arm_summary import ArmSummary
from schemalab.summary.comparison import Comparison
from schemalab.values import JsonObject, to_json


def run_data(summary: Summary) -> JsonObject:
    run = summary.run
    return {
        "version": FORMAT_VERSION,
        "headline": summary.headline,
        "complete": run.is_complete,
        "stopped": run.stopped,
        "origin": run.origin,
        "notes": [*filter(None, [summary.incomplete]), *summary.resolutions, *map(str, summary.caveats)],
        "summaries": [_arm_data(arm) for arm in summary.arms],
        "comparisons": [comparison_data(comparison) for comparison in summary.comparisons],
        "manifest": run.manifest.model_dump(),
        "trials": [trial_data(trial) for trial in run.trials],
    }


def run_json(summary: Summary) -> str:
    """One trial a line. Indenting it all would take longer than a fast run itself."""
    fields = []
    for name, value in run_data(summary).items():
        items = ",".join(f"\n    {to_json(item)}" for item in value) if isinstance(value, list) else ""
        fields.append(f'  "{name}": ' + (f"[{items}\n  ]" if items else to_json(value)))
    return "{\n" + ",\n".join(fields) + "\n}"


def comparison_data(comparison: Comparison) -> JsonObject:
    names = ("a", "b", "model", "difference", "interval", "p_value", "p_adjusted", "cases", "fixed", "broken")
    return {name: getattr(comparison, name) for name in (*names, "different_expectations", "sentence")}


def _arm_data(arm: ArmSummary) -> JsonObject:
    names = ("variant", "model", "pass_rate", "interval", "outcomes", "constrained", "input_tokens", "output_tokens")
    return {name: getattr(arm, name) for name in (*names, "seconds", "cost", "reused", "mean_steps")} | {
        "cases": len(arm.scores),
        "right_tool_rate": arm.right_tool.rate,
        "invalid_arguments_rate": arm.invalid_arguments.rate,
        "false_call_rate": arm.false_calls.rate,
        "by_tag": {tag: share.rate for tag, share in arm.by_tag.items()},
        "flaky_cases": arm.flaky_cases if arm.measures_flakiness else None,
        "always_pass_rate": arm.always_pass.rate if arm.measures_flakiness else None,
        "recovery_rate": arm.recovered.rate if arm.recovered else None,
        "confusion": [
            {"expected": expected, "chosen": chosen, "count": count}
            for (expected, chosen), count in arm.confusion.counts.items()
        ],
    }
