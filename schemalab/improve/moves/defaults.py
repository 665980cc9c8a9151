"""Moves that require a parameter and say when it keeps its default. Else a model skips it, or invents a value."""

import re
from collections.abc import Iterator
from typing import Any

from schemalab.improve.changes import Change
from schemalab.improve.evidence import Evidence
from schemalab.improve.moves.candidate import Candidate, Situation, failures_about, proposal, with_parameters
from schemalab.improve.moves.structure import requirable, requiring, valid_defaults
from schemalab.improve.moves.wording import names_its_default, saying
from schemalab.lint.words import split_name
from schemalab.schema.walk import required_of
from schemalab.values import listing, plural, to_json


def flags(evidence: Evidence, situation: Situation) -> Iterator[Candidate]:
    names = [name for name, value in _defaults(evidence).items() if isinstance(value, bool)]
    if count := failures_about(evidence, names):
        yield Candidate(_with_rules(evidence, names, replaces=True), "flags", 1.05 * count)
        yield Candidate(_with_rules(evidence, names, replaces=False), "flags", 0.5 * count)


def ways_out(evidence: Evidence, situation: Situation) -> Iterator[Candidate]:
    """For defaults of any type that no description tells of."""
    nodes = evidence.tool.parameters
    untold = {name: value for name, value in _defaults(evidence).items() if not names_its_default(nodes[name])}
    if count := failures_about(evidence, (name for name in untold if not isinstance(untold[name], bool))):
        yield Candidate(_with_rules(evidence, list(untold), replaces=True), "ways out", 0.7 * count)


def _defaults(evidence: Evidence) -> dict[str, Any]:
    """Of the parameters that are required, or can be."""
    names = [*required_of(evidence.tool.schema), *requirable(evidence)]
    return {name: value for name, value in valid_defaults(evidence.tool).items() if name in names}


def _with_rules(evidence: Evidence, names: list[str], replaces: bool) -> Change:
    tool = evidence.tool
    rules = {name: _rule(name, tool.parameters[name]["default"]) for name in names}
    newly = [name for name in names if name not in required_of(tool.schema)]
    required = requiring(tool, newly)
    replaced = with_parameters(required, {name: {"description": rule} for name, rule in rules.items()})
    title = (f"require {listing(newly)}; " if newly else "") + f"say when to set {listing(names)}"
    return proposal(
        tool,
        replaced if replaces else saying(required, rules),
        f"{title}, in place of the description" if replaces else title,
        f"Values were left out, invented or wrong in {plural(failures_about(evidence, names), 'case')}.",
        contract="narrower" if newly else "same",
    )


def _rule(name: str, default: Any) -> str:
    subject = re.sub(r"^(?:is|has|should) ", "", " ".join(split_name(name)))
    verb = "does not want" if default is True else "asks for" if default is False else "states the"
    return f"{to_json(default)}, unless the user {verb} {subject}."


MOVES = (flags, ways_out)
