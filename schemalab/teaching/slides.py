"""The order of a presentation: the rule, some cases, and the score."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

SlideKind = Literal["rule", "case", "score"]


@dataclass(frozen=True)
class Slide:
    kind: SlideKind
    case: int | None = None


def deck(cases: Sequence[int], has_score: bool) -> list[Slide]:
    return [Slide("rule"), *(Slide("case", case) for case in cases), *([Slide("score")] if has_score else [])]


def slide_after(slides: list[Slide], now: Slide, step: int) -> Slide | None:
    """None beyond either end. A case that is not in the deck counts as standing just after the rule."""
    place = slides.index(now) + step if now in slides else max(step, 0)
    return slides[place] if 0 <= place < len(slides) else None
