"""The one way to rename a tool. Everything that names it follows, for this variant and no other."""

from collections.abc import Mapping
from typing import Any

from schemalab.model.experiment import TOOL_CHOICES, Case, Experiment


def rename_tools(experiment: Experiment, variant: str, tools: Any, renames: Mapping[str, str]) -> Experiment:
    """Give a variant `tools`, in which the tools that `renames` lists already have their new names."""
    experiment = experiment.with_variant(variant, experiment.variant(variant).with_tools(tools, renames))
    for old, new in renames.items():
        for follow in (_runtime, _tool_choice, _cases):
            experiment = follow(experiment, variant, old, new)
    return experiment


def renamed_expectation(expect: Any, renames: Mapping[str, str]) -> Any:
    if isinstance(expect, list):
        return [renamed_expectation(item, renames) for item in expect]
    if isinstance(expect, dict) and "tool" in expect:
        return expect | {"tool": renames.get(expect["tool"], expect["tool"])}
    if isinstance(expect, dict):
        return {operator: renamed_expectation(options, renames) for operator, options in expect.items()}
    return expect


def _others_with(experiment: Experiment, variant: str, tool: str) -> set[str]:
    variants = experiment.variants.items()
    return {name for name, other in variants if name != variant and any(each.name == tool for each in other.registered)}


def _runtime(experiment: Experiment, variant: str, old: str, new: str) -> Experiment:
    """It stays the experiment's where that changes nothing for another variant, and else becomes this one's own."""
    runtime = experiment.offer(variant).runtime.get(old)
    if runtime is None:
        return experiment
    source = experiment.variant(variant)
    shared, own = (
        dict(experiment.runtime),
        {name: each for name, each in source.runtime.items() if name not in (old, new)},
    )
    if old not in source.runtime and not _others_with(experiment, variant, old):
        del shared[old]
        if new not in shared and not _others_with(experiment, variant, new):
            shared[new] = runtime
    if shared.get(new) != runtime:
        own[new] = runtime
    return experiment.with_variant(variant, source.replace(runtime=own or None)).replace(runtime=shared or None)


def _tool_choice(experiment: Experiment, variant: str, old: str, new: str) -> Experiment:
    if experiment.offer(variant).settings.tool_choice != old or old in TOOL_CHOICES:
        return experiment
    source = experiment.variant(variant)
    if "tool_choice" not in source.settings.model_fields_set and not _others_with(experiment, variant, old):
        return experiment.replace(settings=experiment.settings.replace(tool_choice=new))
    own = source.settings.replace(tool_choice=None if experiment.settings.tool_choice == new else new)
    return experiment.with_variant(variant, source.replace(settings=own if own.model_fields_set else None))


def _cases(experiment: Experiment, variant: str, old: str, new: str) -> Experiment:
    others = _others_with(experiment, variant, old)

    def followed(case: Case) -> Case:
        before = case.expect_for.get(variant, case.expect)
        after = renamed_expectation(before, {old: new})
        if after == before:
            return case
        is_own = variant in case.expect_for or others - case.expect_for.keys()
        expect, expect_for = (case.expect, case.expect_for | {variant: after}) if is_own else (after, case.expect_for)
        differing = {name: each for name, each in expect_for.items() if each != expect}
        return case.replace(expect=expect, expect_for=differing or None)

    return experiment.replace(cases=list(map(followed, experiment.cases)) or None)
