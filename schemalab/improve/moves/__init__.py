"""Changes worth trying. Each move looks at one tool's failures on the working cases, and at nothing held out."""

from collections.abc import Iterator

from schemalab.improve.moves import choice, defaults, forms, repairs, showing, structure, wording
from schemalab.improve.moves.candidate import Candidate, Situation

_FOR_FAILURES = (*structure.MOVES, *showing.MOVES, *wording.MOVES, *defaults.MOVES, *choice.MOVES, *repairs.MOVES)


def candidates_in(situation: Situation) -> Iterator[Candidate]:
    for evidence in situation.evidence.values():
        moves = (*forms.MOVES, *(_FOR_FAILURES if evidence.failing or evidence.attracted else ()))
        found = (candidate for move in moves for candidate in move(evidence, situation))
        yield from (each for each in found if each.promise and (each.change.steps or each.change.goes_before))
