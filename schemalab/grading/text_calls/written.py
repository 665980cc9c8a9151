"""Something in a text that has the form of a call."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Literal

NAME = r"[A-Za-z_][A-Za-z0-9_.-]{0,127}+"
NEARBY = 300
"""How far from a call its context is read. The bound keeps the time linear in a long reply."""

Parameters = Mapping[str, Collection[str]]
"""The offered tools that a text names, each with its declared parameters."""


@dataclass(frozen=True)
class WrittenCall:
    name: str
    """Empty when it cannot be told."""
    start: int
    form: Literal["markup", "plain", "loose"]
    """A chat template's own markup; an unmistakable call without it; or what could as well be data or a mention."""
