"""A pattern learned from example values. It is written so that a grammar can enforce it."""

import re
from collections.abc import Collection, Sequence

from schemalab.lint.allowances import allows_more, shown_values

_FEWEST_VALUES = 3
_SEPARATORS = ("-,:/@#._", ",", "@", ":", "/", "-")
_TIME_LAYOUT = re.compile(r"""(['"`])(?=[YMDHSymdhs]{2})[YMDHSTZymdhs:/. -]+\1""")
_FORM = re.compile(r"\bformat(?:ted)?\b|\bin the form\b|格式", re.IGNORECASE)
# An "or" in one of these is about something else than the value: "the city where the shop or salon is".
_ASIDE = re.compile(r"\b(?:where|which|that|whose|when|whether|for which|in which)\b[^,.;(]*|(?<=['\"]),? or (?=['\"])")


def learn_pattern(values: Collection[str], description: str, ways_out: Collection[str] = ()) -> str | None:
    """One that fits every value, and all that the description shows. `ways_out` are let through as they are."""
    layouts = [re.sub("(?i)[ymdhs]", "0", found[0][1:-1]) for found in _TIME_LAYOUT.finditer(description)]
    description = _TIME_LAYOUT.sub("", description)
    distinct = [value for value in dict.fromkeys(values) if value not in ways_out]
    shown = [value for value in shown_values(description) if value not in ways_out]
    shape = _shape([*distinct, *shown, *layouts]) if len(distinct) >= _FEWEST_VALUES else None
    if shape is None:
        return None
    ways_out = [way for way in dict.fromkeys(ways_out) if not re.fullmatch(shape, way)]
    pattern = f"^({'|'.join([shape, *map(_literal, ways_out)])})$" if ways_out else f"^{shape}$"
    sentences = re.split(r"(?<=\.)\s+", description)
    about_the_form = " ".join(each for each in sentences if not any(way and way in each for way in ways_out))
    return None if allows_more(_ASIDE.sub(" ", about_the_form), re.compile(pattern).fullmatch) else pattern


def states_a_form(description: str) -> bool:
    return bool(_FORM.search(description) or _TIME_LAYOUT.search(description))


def _shape(values: Sequence[str]) -> str | None:
    for signs in _SEPARATORS:
        rows = [re.split(rf"( ?[{signs}] ?)", value) for value in values]
        if len({tuple(row[1::2]) for row in rows}) == 1 and all(all(row) and '"' not in "".join(row) for row in rows):
            used = "".join(dict.fromkeys(sign.strip() for sign in rows[0][1::2]))
            columns = list(zip(*rows, strict=True))
            parts = [_literal(column[0]) if n % 2 else _field(column, used) for n, column in enumerate(columns)]
            if all(parts):
                return "".join(parts)
    return None


def _field(values: Sequence[str], separators: str) -> str:
    """Empty for free text with no separator around it, which has no form to learn."""
    lengths = {len(value) for value in values}
    count = f"{{{max(lengths)}}}" if len(lengths) == 1 else "+"
    if all(re.fullmatch("[0-9]+", value) for value in values):
        is_padded = any(value.startswith("0") for value in values) or min(lengths) >= 4
        return f"[0-9]{count if is_padded else '+'}"
    if all(re.fullmatch("[A-Z]+", value) for value in values):
        return f"[A-Z]{count}"
    if all(re.fullmatch("[A-Z]+[0-9]+", value) for value in values):
        return "[A-Z]+[0-9]+"
    # Without the quote, a model that is held to this could not end the value too early, and run on instead.
    return f'[^{"".join(sorted(separators, key="-".__eq__))}"]+' if separators else ""


def _literal(text: str) -> str:
    return re.sub(r"([][.^$*+?(){}|\\])", r"\\\1", text)
