"""When two texts, or two numbers, are the same value."""

import math
import re
from datetime import datetime
from decimal import Decimal
from fractions import Fraction

from schemalab.values import composed

_NUMERAL = re.compile(r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:e[-+]?\d++)?", re.ASCII | re.IGNORECASE)
_DATE_TIME = re.compile(r"(\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d)?)(?:(?<=:\d\d:\d\d)\.(\d+))?(Z|[-+]\d\d:\d\d)")


def folded(text: str) -> str:
    return composed(composed(text).casefold())


def same_instant(left: str, right: str) -> bool:
    instant = _instant(left)
    return instant is not None and instant == _instant(right)


def _instant(text: str) -> tuple[datetime, str] | None:
    """The fraction of a second stays text, since datetime would cut it at six digits."""
    parts = _DATE_TIME.fullmatch(text.upper())
    try:
        return (datetime.fromisoformat(parts[1] + parts[3]), (parts[2] or "").rstrip("0")) if parts else None
    except ValueError:
        return None


def same_number(left: float, right: float) -> bool:
    """Equal but for floating-point rounding. Two whole numbers have none."""
    if left == right or (left % 1 == 0 and right % 1 == 0):
        return left == right
    size = min(abs(left), abs(right))
    # Rounding adds up over a few operations, but in a large number the twelfth digit can be a cent.
    return abs(Fraction(left) - Fraction(right)) <= max(2 * math.ulp(size), min(size * 1e-12, 1e-9))


def number_in(text: str) -> float | None:
    if re.fullmatch(r"0x[0-9a-fA-F]{1,64}|0o[0-7]{1,64}", text):  # as YAML may write one
        return int(text, 0)
    if not _NUMERAL.fullmatch(text):
        return None
    try:
        number = int(text) if text.lstrip("+-").isdecimal() else float(text)
    except ValueError:  # more digits than Python converts
        return None
    return None if number in (math.inf, -math.inf) else number


def spells(text: str, number: float) -> bool:
    """Whether the text is the number's plain spelling: 2134 is not 02134, and 3.1 is not 3.10."""
    return text in (repr(number), f"{Decimal(repr(number)):f}")
