"""Moves that require a parameter and say when it keeps its default. Else a model skips it, or invents a value."""

import re
from collections.abc import Iterator
from typing import Any

from schemalab.improve.changes import Change
from schemalab.improve.evidence import Evidence
from schemalab.improve.moves.candidate import Candidate, Situation, failures_about, proposal, with_parameters
from schemalab.improve.moves.structure import reason_to_require, requirable, requiring, valid_defaults
from schemalab.improve.moves.wording import names_its_default, saying
from schemalab.lint.words import split_name
from schemalab.model.tool import Tool
from schemalab.schema.walk import required_of
from schemalab.values import listing, to_json


def default_rules(evidence: Evidence, situation: Situation) -> Iterator[Candidate]:
    """For flags, and for defaults of any type that no description tells of."""
    tool = evidence.tool
    possible = [*required_of(tool.schema), *requirable(evidence)]
    defaults = {name: value for name, value in valid_defaults(tool).items() if name in possible}
    flags = [name for name, value in defaults.items() if isinstance(value, bool)]
    if count := failures_about(evidence, flags):
        yield Candidate(_with_rules(tool, flags, count, replaces=True), "flags", 1.05 * count)
        yield Candidate(_with_rules(tool, flags, count, replaces=False), "flags", 0.5 * count)
    untold = [name for name in defaults if not names_its_default(tool.parameters[name])]
    if count := failures_about(evidence, (name for name in untold if name not in flags)):
        yield Candidate(_with_rules(tool, untold, count, replaces=True), "ways out", 0.7 * count)


def _with_rules(tool: Tool, names: list[str], failures: int, replaces: bool) -> Change:
    rules = {name: _rule(name, tool.parameters[name]["default"]) for name in names}
    newly = [name for name in names if name not in required_of(tool.schema)]
    required = requiring(tool, newly)
    replaced = with_parameters(required, {name: {"description": rule} for name, rule in rules.items()})
    title = (f"require {listing(newly)}; " if newly else "") + f"say when to set {listing(names)}"
    return proposal(
        tool,
        replaced if replaces else saying(required, rules),
        f"{title}, in place of the description" if replaces else title,
        reason_to_require(failures),
        contract="narrower" if newly else "same",
    )


def _rule(name: str, default: Any) -> str:
    subject = re.sub(r"^(?:is|has|should) ", "", " ".join(split_name(name)))
    verb = "does not want" if default is True else "asks for" if default is False else "states the"
    return f"{to_json(default)}, unless the user {verb} {subject}."


MOVES = (default_rules,)
