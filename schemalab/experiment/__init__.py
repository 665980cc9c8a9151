"""The experiment: variants, cases and runtime in one file."""

from schemalab.experiment.loading import dump_experiment, experiment_from_data, load_experiment
from schemalab.experiment.model import Case, Example, Experiment, Loop, Offer, Settings, ToolRuntime, Variant

__all__ = [
    "Case",
    "Example",
    "Experiment",
    "Loop",
    "Offer",
    "Settings",
    "ToolRuntime",
    "Variant",
    "dump_experiment",
    "experiment_from_data",
    "load_experiment",
]
