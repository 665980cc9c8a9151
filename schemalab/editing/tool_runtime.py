"""Changes to what an experiment says about one tool, beside its definition."""

from typing import Any

from schemalab.model.experiment import Experiment, ToolRuntime


def with_examples(experiment: Experiment, variant: str, tool: str, written: Any) -> Experiment:
    source = experiment.variant(variant)
    others = {name: each for name, each in source.examples.items() if name != tool}
    return experiment.with_variant(
        variant, source.replace(examples=others | ({tool: written} if written else {}) or None)
    )


def with_rules(experiment: Experiment, variant: str, tool: str, written: Any) -> Experiment:
    """And with its results. Its risk and namespace stay."""
    settings = experiment.offer(variant).runtime_of(tool).to_data()
    kept = {name: setting for name, setting in settings.items() if name in ("risk", "namespace")}
    return with_runtime(experiment, variant, tool, ToolRuntime.parse(written or {}).replace(**kept))


def with_runtime(experiment: Experiment, variant: str, tool: str, runtime: ToolRuntime) -> Experiment:
    """Where the variant has one of its own for the tool, there; otherwise for all variants."""
    source = experiment.variant(variant)
    if tool in source.runtime:
        return experiment.with_variant(variant, source.replace(runtime=source.runtime | {tool: runtime}))
    return experiment.replace(runtime=experiment.runtime | {tool: runtime})
