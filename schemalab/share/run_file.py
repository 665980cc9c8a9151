"""The run file: what `schemalab run --json` prints, and what the app downloads and opens."""

from typing import Any

from pydantic import ValidationError

from schemalab.errors import InputError, newer_format
from schemalab.runs.record import Origin, Run, Trial
from schemalab.summary import Summary
from schemalab.summary.arm_summary import ArmSummary
from schemalab.summary.comparison import Comparison
from schemalab.values import JsonObject, format_path, to_json

FORMAT_VERSION = 1


def run_data(summary: Summary) -> JsonObject:
    run = summary.run
    return {
        "version": FORMAT_VERSION,
        "headline": summary.headline,
        "complete": run.is_complete,
        "stopped": run.stopped,
        "origin": run.origin,
        "notes": [*filter(None, [summary.incomplete]), *summary.resolutions, *summary.caveats],
        "summaries": [_arm_data(arm) for arm in summary.arms],
        "comparisons": [comparison_data(comparison) for comparison in summary.comparisons],
        "manifest": run.manifest.model_dump(),
        "trials": [_trial_data(trial) for trial in run.trials],
    }


def run_json(summary: Summary) -> str:
    """One trial a line. Indenting it all would take longer than a fast run itself."""
    fields = []
    for name, value in run_data(summary).items():
        items = ",".join(f"\n    {to_json(item)}" for item in value) if isinstance(value, list) else ""
        fields.append(f'  "{name}": ' + (f"[{items}\n  ]" if items else to_json(value)))
    return "{\n" + ",\n".join(fields) + "\n}"


def is_run_data(data: Any) -> bool:
    return isinstance(data, dict) and "variants" not in data and bool(data.keys() & {"manifest", "trials"})


def run_from_data(data: Any, origin: Origin) -> Run:
    """Only the trials and the manifest are read. Every figure is computed afresh from them."""
    if not is_run_data(data):
        raise InputError("This is not a run file. Make one with `schemalab run FILE --json > RUN.json`.")
    if isinstance(version := data.get("version"), int | float) and version > FORMAT_VERSION:
        raise newer_format("run file", version, FORMAT_VERSION)
    trials = data.get("trials")
    if isinstance(trials, list):
        trials = [trial | {"verdict": trial} if isinstance(trial, dict) else trial for trial in trials]
    return checked_run(
        {"manifest": data.get("manifest"), "trials": trials, "stopped": data.get("stopped"), "origin": origin}
    )


def checked_run(fields: JsonObject) -> Run:
    """A run from outside, which must hang together before any page relies on it."""
    try:
        run = Run.model_validate(fields)
    except ValidationError as error:
        problem = error.errors()[0]
        raise _damaged(f"{format_path(problem['loc'])}: {problem['msg']}") from None
    manifest, experiment = run.manifest, run.experiment
    arms = [(arm.variant, arm.model) for arm in manifest.arms]
    wanted = [(variant, model) for model in manifest.models for variant in manifest.variants]
    if (
        not arms
        or arms != wanted
        or len(set(arms)) < len(arms)
        or not set(manifest.variants) <= set(experiment.variants)
    ):
        raise _damaged("its variants and models do not match its experiment")
    slots = {(trial.variant, trial.model, trial.case, trial.repeat) for trial in run.trials}
    known = set(arms)
    if not len(slots) == len(run.trials) <= manifest.planned_trials or any(
        (variant, model) not in known or case >= len(experiment.cases) for variant, model, case, _ in slots
    ):
        raise _damaged("its trials do not match its manifest")
    return run


def comparison_data(comparison: Comparison) -> JsonObject:
    names = ("a", "b", "model", "difference", "interval", "p_value", "p_adjusted", "cases", "fixed", "broken")
    return {name: getattr(comparison, name) for name in (*names, "different_expectations", "sentence")}


def _damaged(detail: str) -> InputError:
    return InputError(f"These results are damaged ({detail}). Ask for them again, or make them again with a run.")


def _trial_data(trial: Trial) -> JsonObject:
    data = trial.model_dump()
    verdict, reply, transcript = data.pop("verdict"), data.pop("reply"), data.pop("transcript")
    stop_reason = trial.reply.stop_reason if trial.reply else None
    return {**data, **verdict, "stop_reason": stop_reason, "reply": reply, "transcript": transcript}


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
