"""What to expect of each variant, from a tool that the user named or a reply that they liked."""

from collections.abc import Mapping
from typing import Any

from schemalab.formats.case_rows import NO_CALL, case_from_reply
from schemalab.model.experiment import Case, Experiment
from schemalab.model.reply import Reply
from schemalab.values import JsonObject


def counterpart(experiment: Experiment, variant: str, tool: str) -> str | None:
    """The variant's tool of that name or, where two variants differ in just one name, the one in its place."""
    own = {each.name for each in experiment.variant(variant).registered}
    if tool in own:
        return tool
    for other in experiment.variants.values():
        theirs = {each.name for each in other.registered}
        if theirs - own == {tool} and len(own - theirs) == 1:
            return (own - theirs).pop()
    return None


def case_expecting(experiment: Experiment, prompt: str, tool: str | None) -> Case:
    if tool is None or tool == NO_CALL:
        return Case.parse({"prompt": prompt, "expect": None if tool is None else []})
    return for_every_variant(experiment, Case(prompt=prompt, expect=[{"tool": tool}]))


def proposed_case(experiment: Experiment, prompt: str, tool: str | None, reply: Reply | None) -> Case:
    """The tool that the user named comes first. A reply gives the arguments only if it agrees with them."""
    as_named = case_expecting(experiment, prompt, tool)
    if reply is None:
        return as_named
    agreeing = [[call["tool"] for call in expect] for expect in (as_named.expect or [], *as_named.expect_for.values())]
    if tool is not None and [call.name for call in reply.calls] not in agreeing:
        return as_named
    return for_every_variant(experiment, case_from_reply(prompt, reply))


def with_expectations(case: Case, by_variant: Mapping[str, Any], usual: str) -> Case:
    """`usual` is the variant whose expectation becomes the case's own."""
    differing = {name: expect for name, expect in by_variant.items() if expect not in (None, by_variant[usual])}
    return case.replace(expect=by_variant[usual], expect_for=differing or None)


def for_every_variant(experiment: Experiment, case: Case) -> Case:
    """No variant is asked for a tool under another's name, or for an argument that only another has."""
    if case.expect_for or not isinstance(case.expect, list):
        return case

    def parameters(variant: str, tool: str) -> set[str]:
        name = counterpart(experiment, variant, tool)
        return {key for each in experiment.variant(variant).registered if each.name == name for key in each.parameters}

    def adapted(variant: str, call: JsonObject) -> JsonObject:
        name = counterpart(experiment, variant, call["tool"])
        foreign = set().union(*(parameters(other, call["tool"]) for other in experiment.variants))
        foreign -= parameters(variant, call["tool"])
        args = {key: value for key, value in (call.get("args") or {}).items() if key not in foreign}
        return {"tool": name, **({"args": args} if args else {})} if name else call

    own = {variant: [adapted(variant, call) for call in case.expect] for variant in experiment.variants}
    return case.replace(expect_for={name: each for name, each in own.items() if each != case.expect} or None)
