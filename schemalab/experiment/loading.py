"""Experiment files, read and written."""

from typing import Any

from schemalab.errors import InputError, newer_format
from schemalab.experiment.model import FORMAT_VERSION, Experiment
from schemalab.text import dump_yaml, parse_document


def load_experiment(text: str) -> Experiment:
    document = parse_document(text)
    with document.locating_errors():
        return experiment_from_data(document.data)


def experiment_from_data(data: Any) -> Experiment:
    if data is None:
        raise InputError("This file is empty. An experiment needs at least `variants`, each with `tools`.")
    version = data.get("version", FORMAT_VERSION) if isinstance(data, dict) else None
    if isinstance(version, int | float) and version > FORMAT_VERSION:
        raise newer_format("experiment", version, FORMAT_VERSION)
    if not isinstance(data, dict) or ("variants" not in data and data.keys() & {"tools", "name"}):
        raise InputError(
            "This is not an experiment: it has no `variants`. Tools go under variants: {NAME: {tools: …}}."
        )
    return Experiment.parse(data | {"version": FORMAT_VERSION} if version == str(FORMAT_VERSION) else data)


def experiment_data(experiment: Experiment) -> dict[str, Any]:
    return {"version": FORMAT_VERSION, **experiment.to_data()}


def dump_experiment(experiment: Experiment) -> str:
    return dump_yaml(experiment_data(experiment))
