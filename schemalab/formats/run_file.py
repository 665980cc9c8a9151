"""The trials and the manifest of a run file."""

from typing import Any

from pydantic import ValidationError

from schemalab.errors import InputError, newer_format
from schemalab.model.run import Origin, Run, Trial
from schemalab.values import JsonObject, format_path

FORMAT_VERSION = 1


def is_run_data(data: Any) -> bool:
    return isinstance(data, dict) and "variants" not in data and bool(data.keys() & {"manifest", "trials"})


def run_from_data(data: Any, origin: Origin) -> Run:
    """Only the trials and the manifest are read. Every figure is computed again from them."""
    if not is_run_data(data):
        raise InputError("This is not a run file: it has no trials and no manifest. Check that it is the right file.")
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


def _damaged(detail: str) -> InputError:
    return InputError(f"These results are damaged ({detail}). Ask for them again, or make them again with a run.")


def trial_data(trial: Trial) -> JsonObject:
    data = trial.model_dump()
    verdict, reply, transcript = data.pop("verdict"), data.pop("reply"), data.pop("transcript")
    stop_reason = trial.reply.stop_reason if trial.reply else None
    return {**data, **verdict, "stop_reason": stop_reason, "reply": reply, "transcript": transcript}
