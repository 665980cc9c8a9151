"""The examples that ship: ordinary experiment files, each with a recorded run."""

import gzip
import json
from functools import cache
from pathlib import Path

from schemalab.errors import InputError
from schemalab.formats.experiment_file import load_experiment
from schemalab.formats.run_file import run_from_data
from schemalab.model.experiment import Experiment
from schemalab.model.run import Run
from schemalab.values import listing

NAMES = (
    "temperature",
    "describing",
    "constrained",
    "names",
    "fields",
    "database",
    "lookalikes",
    "required",
    "examples",
    "fewer",
    "errors",
)
_FOLDER = Path(__file__).parent


def example_text(name: str) -> str:
    if name not in NAMES:
        raise InputError(f"There is no example '{name}'. The examples are {listing(NAMES, len(NAMES))}.")
    return (_FOLDER / f"{name}.yaml").read_text(encoding="utf-8")


@cache
def example(name: str) -> Experiment:
    return load_experiment(example_text(name))


def recording_file(name: str) -> Path:
    return _FOLDER / "recorded" / f"{name}.json.gz"


@cache
def recorded_run(name: str) -> Run:
    return run_from_data(json.loads(gzip.decompress(recording_file(name).read_bytes())), "recorded")
