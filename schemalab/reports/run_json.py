"""A run file with its figures: what `schemalab run --json` prints, and what the app downloads."""

from collections.abc import Iterable
from typing import NamedTuple

from schemalab import limits
from schemalab.errors import LabError
from schemalab.formats.run_file import FORMAT_VERSION, trial_data
from schemalab.model.note import Note
from schemalab.model.run import Trial
from schemalab.reports.trimming import TRIMS
from schemalab.summary import Summary
from schemalab.summary.arm_summary import ArmSummary
from schemalab.summary.comparison import Comparison
from schemalab.text.control_codes import inert_json
from schemalab.values import JsonObject, to_json

_CLOSING = "\n  ]\n}"


class RunFile(NamedTuple):
    text: str
    trimmed: Note | None = None
    """What it leaves out, so that it can be reopened."""


def run_json(summary: Summary) -> str:
    return run_file(summary).text


def run_file(summary: Summary, more_fields: JsonObject | None = None) -> RunFile:
    trials, more = summary.run.trials, more_fields or {}
    if text := _within_limit(_figures(summary, []) | more, trials):
        return RunFile(text)
    for trim in TRIMS:
        if text := _within_limit(_figures(summary, [trim.note]) | more, map(trim.apply, trials)):
            return RunFile(text, trim.note)
    raise LabError(
        f"Even without its replies, this run is over the limit of {limits.RUN_FILE_BYTES // 1_000_000} MB a run file. "
        "Run fewer variants or models at a time: stored replies are reused."
    )


def _within_limit(figures: JsonObject, trials: Iterable[Trial]) -> str | None:
    """One trial a line. Indenting it all would take longer than a fast run itself."""
    pieces = ["{\n"]
    for name, value in figures.items():
        items = ",".join(f"\n    {to_json(item)}" for item in value) if isinstance(value, list) else ""
        pieces.append(inert_json(f'  "{name}": ' + (f"[{items}\n  ]" if items else to_json(value)) + ",\n"))
    pieces.append('  "trials": [')
    room = limits.RUN_FILE_BYTES - len("".join([*pieces, _CLOSING, "\n"]).encode())
    for position, trial in enumerate(trials):
        pieces.append(f"{',' if position else ''}\n    {inert_json(to_json(trial_data(trial)))}")
        room -= len(pieces[-1].encode())
        if room < 0:
            return None
    return "".join([*pieces, _CLOSING])


def _figures(summary: Summary, notes: list[Note]) -> JsonObject:
    run = summary.run
    # On the arms, a note is still there when the file is reopened.
    arms = [arm.model_copy(update={"notes": [*arm.notes, *notes]}) for arm in run.manifest.arms]
    return {
        "version": FORMAT_VERSION,
        "headline": summary.headline,
        "complete": run.is_complete,
        "stopped": run.stopped,
        "origin": run.origin,
        "notes": [*filter(None, [summary.incomplete]), *summary.resolutions, *map(str, summary.caveats + notes)],
        "summaries": [_arm_data(arm) for arm in summary.arms],
        "comparisons": [comparison_data(comparison) for comparison in summary.comparisons],
        "manifest": run.manifest.model_copy(update={"arms": arms}).model_dump(),
    }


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
        "sampled": arm.repeats.is_sampled,
        "flaky_cases": arm.flaky_cases if arm.measures_flakiness else None,
        "always_pass_rate": arm.always_pass.rate if arm.measures_flakiness else None,
        "recovery_rate": arm.recovered.rate if arm.recovered else None,
        "unjudged_calls": arm.unjudged.total(),
        "confusion": [
            {"expected": expected, "chosen": chosen, "count": count}
            for (expected, chosen), count in arm.confusion.counts.items()
        ],
    }
