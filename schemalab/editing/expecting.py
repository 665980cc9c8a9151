"""What to expect of each variant, from a tool that the user named or a reply that they liked."""

from collections.abc import Mapping
from typing import Any

from schemalab.formats.case_rows import NO_CALL, case_from_reply
from schemalab.model.experiment import Case, Experiment
from schemalab.model.renaming import own_name
from schemalab.model.reply import Reply
from schemalab.values import JsonObject


def counterpart(experiment: Experiment, variant: str, tool: str) -> str | None:
    """The variant's tool of that name or, where two variants differ in just one name, the one in its place."""
    own = {each.name for each in experiment.variant(variant).registered}
    if name := tool if tool in own else own_name(experiment, variant, tool):
        return name
    for other in experiment.variants.values():
        theirs = {each.name for each in other.registered}
        if theirs - own == {tool} and len(own - theirs) == 1:
            return (own - theirs).pop()
    return None


def case_expecting(experiment: Experiment, asked: Case, tool: str | None) -> Case:
    """`asked` is a history and a prompt, with no expectation yet."""
    if tool is None:
        return asked
    return for_every_variant(experiment, asked.replace(expect=[] if tool == NO_CALL else [{"tool": tool}]))


def proposed_case(experiment: Experiment, asked: Case, tool: str | None, reply: Reply | None) -> Case:
    """The tool that the user named comes first. A reply gives the arguments only if it agrees with them."""
    as_named = case_expecting(experiment, asked, tool)
    if reply is None:
        return as_named
    agreeing = [[call["tool"] for call in expect] for expect in (as_named.expect or [], *as_named.expect_for.values())]
    if tool is not None and [call.name for call in reply.calls] not in agreeing:
        return as_named
    return for_every_variant(experiment, case_from_reply(asked, reply))


def with_expectations(case: Case, by_variant: Mapping[str, Any], usual: str) -> Case:
    """`usual` is the variant whose expectation becomes the case's own."""
    differing = {name: expect for name, expect in by_variant.items() if expect not in (None, by_variant[usual])}
    return case.replace(expect=by_variant[usual], expect_for=differing or None)


def ordered_steps(expect: Any) -> list[JsonObject]:
    return expect.get("$in_order", []) if isinstance(expect, dict) else []


def for_every_variant(experiment: Experiment, case: Case) -> Case:
    """No variant is asked for a tool under another's name, or for an argument that only another has."""
    steps = ordered_steps(case.expect)
    if case.expect_for or not (steps or isinstance(case.expect, list)):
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

    listed = {variant: [adapted(variant, call) for call in steps or case.expect] for variant in experiment.variants}
    own = {variant: {"$in_order": calls} if steps else calls for variant, calls in listed.items()}
    return case.replace(expect_for={name: each for name, each in own.items() if each != case.expect} or None)
