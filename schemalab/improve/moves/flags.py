"""A move for booleans. A model skips an optional flag and sets a required one, so each also says when it is not set."""

import re
from collections.abc import Iterator

from schemalab.improve.evidence import Evidence
from schemalab.improve.moves.candidate import Candidate, Situation, failures_about, proposal, with_parameters
from schemalab.improve.moves.structure import requirable, requiring, valid_defaults
from schemalab.improve.moves.wording import saying
from schemalab.lint.words import split_name
from schemalab.schema.walk import required_of
from schemalab.values import listing, plural, to_json


def flags(evidence: Evidence, situation: Situation) -> Iterator[Candidate]:
    tool, can_require = evidence.tool, requirable(evidence)
    rules = {
        name: _rule(name, value)
        for name, value in valid_defaults(tool).items()
        if isinstance(value, bool) and name in [*required_of(tool.schema), *can_require]
    }
    if not (count := failures_about(evidence, rules)):
        return
    newly = [name for name in rules if name in can_require]
    required = requiring(tool, newly)
    replaced = with_parameters(required, {name: {"description": rules[name]} for name in rules})
    title = (f"require {listing(newly)}; " if newly else "") + f"say when to set {listing(rules)}"
    reason = f"A flag was wrong or left out in {plural(count, 'case')}."
    for after, where, weight in ((replaced, ", in place of the description", 1.05), (saying(required, rules), "", 0.5)):
        change = proposal(tool, after, title + where, reason, contract="narrower" if newly else "same")
        yield Candidate(change, "flags", weight * count)


def _rule(name: str, default: bool) -> str:
    subject = re.sub(r"^(?:is|has|should) ", "", " ".join(split_name(name)))
    return f"{to_json(default)}, unless the user {'does not want' if default else 'asks for'} {subject}."


MOVES = (flags,)
