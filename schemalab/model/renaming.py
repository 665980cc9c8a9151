"""The one way to rename a tool. Everything that names it follows, for this variant and no other."""

from collections.abc import Mapping
from typing import Any

from schemalab.model.experiment import TOOL_CHOICES, Case, Experiment, Variant
from schemalab.model.tool import Tool


def rename_tools(experiment: Experiment, variant: str, tools: Any, renames: Mapping[str, str]) -> Experiment:
    """Give a variant `tools`, in which the tools that `renames` lists already have their new names."""
    experiment = experiment.with_variant(variant, experiment.variant(variant).with_tools(tools, renames))
    for old, new in renames.items():
        for follow in (_runtime, _tool_choice, _expectations, _shared_names):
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


def case_for(experiment: Experiment, variant: str, case: Case) -> Case:
    """The case with its history, `never` and results in this variant's names."""
    if not (named := case.shared_names):
        return case
    sure = {tool: own_name(experiment, variant, tool) or tool for tool in named}
    likely = {tool: own_name(experiment, variant, tool, may_guess=True) or tool for tool in named}
    return _renamed_case(case, likely, never=sure)  # a guess must not fail a call


def own_name(experiment: Experiment, variant: str, tool: str, may_guess: bool = False) -> str | None:
    """What a variant calls a tool that the cases name. None if it has no such tool."""
    own = experiment.variant(variant)
    names = {each.name for each in own.registered}
    if found := next((name for name in (own.renamed.get(tool), tool) if name in names), None):
        return found
    others = (_in_place_of(tool, other, own, may_guess) for other in experiment.variants.values())
    return next(filter(None, others), None)


def _in_place_of(tool: str, other: Variant, own: Variant, may_guess: bool) -> str | None:
    """Own's twin of other's tool: by `renamed`, by being the same but for its name, or by taking its place."""
    theirs, ours = ({each.name: each for each in variant.registered} for variant in (other, own))
    name = other.renamed.get(tool, tool)
    if name not in theirs:
        return None
    aliases = [name, *(old for old, new in other.renamed.items() if new == name)]
    if declared := next((mine for alias in aliases if (mine := own.renamed.get(alias, alias)) in ours), None):
        return declared
    spare = [each for each in ours.values() if each.name not in theirs]
    twins = [each for each in spare if _is_twin(each, theirs[name])]
    if not twins and may_guess and len(spare) == len(theirs.keys() - ours.keys()) == 1:
        twins = [each for each in spare if each.parameters.keys() == theirs[name].parameters.keys()]
    return twins[0].name if len(twins) == 1 else None


def _is_twin(one: Tool, other: Tool) -> bool:
    return bool(one.description) and (one.description, one.schema) == (other.description, other.schema)


def _renamed_case(case: Case, names: Mapping[str, str], never: Mapping[str, str]) -> Case:
    if all(old == new for old, new in names.items()):
        return case
    results: dict[str, list[Any]] = {}
    for tool, rules in case.results.items():
        results.setdefault(names.get(tool, tool), []).extend(rules)
    forbidden = [
        never.get(call, call) if isinstance(call, str) else renamed_expectation(call, never) for call in case.never
    ]
    history = [turn.renamed(names) for turn in case.history]
    return case.replace(history=history or None, never=forbidden or None, results=results or None)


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


def _expectations(experiment: Experiment, variant: str, old: str, new: str) -> Experiment:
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


def _shared_names(experiment: Experiment, variant: str, old: str, new: str) -> Experiment:
    """The cases take the new name unless another variant still has the old one. Then this one notes its own."""
    source = experiment.variant(variant)
    renamed = {name: new if own == old else own for name, own in source.renamed.items()}
    is_named = old not in renamed and any(old in case.shared_names for case in experiment.cases)
    if is_named and _others_with(experiment, variant, old):
        renamed[old], is_named = new, False
    experiment = experiment.with_variant(variant, _with_renamed(source, renamed))
    if not is_named:
        return experiment
    names = {old: new}
    variants = {
        name: _with_renamed(each, {names.get(key, key): own for key, own in each.renamed.items()})
        for name, each in experiment.variants.items()
    }
    cases = [_renamed_case(case, names, names) if old in case.shared_names else case for case in experiment.cases]
    return experiment.replace(variants=variants, cases=cases)


def _with_renamed(variant: Variant, renamed: Mapping[str, str]) -> Variant:
    differing = {name: own for name, own in renamed.items() if name != own}
    return variant if differing == variant.renamed else variant.replace(renamed=differing or None)
