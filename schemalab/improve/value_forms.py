"""A pattern learned from example values. It is written so that a grammar can enforce it."""

import re
from collections.abc import Collection, Sequence

from schemalab.lint.allowances import DATE_STANDARD, allows_more, shown_values

_FEWEST_VALUES = 3
"""Those that the description shows count too, since a tool may have only a few cases."""
_SIGNS = "-,:/@#._"
_TEXT_SEPARATORS = ",@:/-"
_ID_PREFIX = re.compile(r"[A-Za-z]+[-_]|#")
_TIME_FIELD = r"(?:yyyy|yy|mm|dd|hh|sss?)"
_TIME_LAYOUT = re.compile(rf"""(?i)['"`]?\b({_TIME_FIELD}(?:[-:/. T\[]{{0,2}}{_TIME_FIELD}){{1,8}}Z?|yyyy)\b['"`]?""")
_FORM = re.compile(r"\bformat(?:ted)?\b|\bin the form\b|格式", re.IGNORECASE)
# An "or" in one of these is about something else than the value: "the city where the shop or salon is".
_ASIDE = re.compile(r"\b(?:where|which|that|whose|when|whether|for which|in which)\b[^,.;(]*|(?<=['\"]),? or (?=['\"])")


def learn_pattern(values: Collection[str], description: str, ways_out: Collection[str] = ()) -> str | None:
    """One that fits every value, and all that the description shows. `ways_out` are let through as they are."""
    layouts = {re.sub("(?i)[ymdhs]", "0", layout) for layout in _TIME_LAYOUT.findall(description)}
    if not layouts and DATE_STANDARD.search(description):
        layouts = {"0000-00-00"}  # its times have more forms than any cases show
    description = _TIME_LAYOUT.sub("", description)
    if all(value in ways_out for value in values):
        return None
    samples = [value for value in dict.fromkeys([*values, *shown_values(description)]) if value not in ways_out]
    shape = _laid_out(samples, layouts) if layouts else _shape(samples)
    if shape is None:
        return None
    ways_out = [way for way in dict.fromkeys(ways_out) if not re.fullmatch(shape, way)]
    pattern = f"^({'|'.join([shape, *map(_literal, ways_out)])})$" if ways_out else f"^{shape}$"
    sentences = re.split(r"(?<=\.)\s+", description)
    about_the_form = " ".join(each for each in sentences if not any(way and way in each for way in ways_out))
    return None if allows_more(_ASIDE.sub(" ", about_the_form), re.compile(pattern).fullmatch) else pattern


def states_a_form(description: str) -> bool:
    return bool(_FORM.search(description) or _TIME_LAYOUT.search(description))


def _laid_out(values: Sequence[str], layouts: set[str]) -> str | None:
    """The description's own layout, in which 0 stands for a digit, if it has just one and the values keep to it."""
    layout, *others = layouts | {re.sub("[0-9]", "0", value) for value in values}
    return None if others else re.sub("0+", lambda digits: f"[0-9]{{{len(digits[0])}}}", _literal(layout))


def _shape(values: Sequence[str]) -> str | None:
    if len(values) < _FEWEST_VALUES:
        return None
    return _prefixed_id(values) or _joined_codes(values) or _separated_text(values)


def _prefixed_id(values: Sequence[str]) -> str | None:
    """The prefix is what a model cannot know, and the numbers will grow."""
    prefix, *others = {value.rstrip("0123456789") for value in values}
    return f"{prefix}[0-9]+" if not others and prefix not in values and _ID_PREFIX.fullmatch(prefix) else None


def _joined_codes(values: Sequence[str]) -> str | None:
    parts = _parts(values, _SIGNS)
    return "".join(parts) if parts and all(parts) else None


def _separated_text(values: Sequence[str]) -> str | None:
    """It is split at one kind of sign only, since a few values say little about the rest."""
    for separator in _TEXT_SEPARATORS:
        if len(parts := _parts(values, separator)) > 1:
            return "".join(part or _text(separator, is_last=n == len(parts) - 1) for n, part in enumerate(parts))
    return None


def _parts(values: Sequence[str], signs: str) -> list[str]:
    """A pattern for each sign and for what lies between them. There are none unless all have the same signs."""
    rows = [re.split(rf"( ?[{signs}] ?)", value) for value in values]
    if len({tuple(row[1::2]) for row in rows}) > 1 or not all(all(row) and '"' not in "".join(row) for row in rows):
        return []
    return [_literal(column[0]) if n % 2 else _code(column) for n, column in enumerate(zip(*rows, strict=True))]


def _code(values: Sequence[str]) -> str:
    """Empty for free text."""
    lengths = {len(value) for value in values}
    count = f"{{{max(lengths)}}}" if len(lengths) == 1 else "+"
    if all(re.fullmatch("[0-9]+", value) for value in values):
        is_padded = any(value.startswith("0") for value in values) or min(lengths) >= 4
        return f"[0-9]{count if is_padded else '+'}"
    if all(re.fullmatch("[A-Z]+", value) for value in values):
        return f"[A-Z]{count}"
    return "[A-Z]+[0-9]+" if all(re.fullmatch("[A-Z]+[0-9]+", value) for value in values) else ""


def _text(separator: str, is_last: bool) -> str:
    """A branch or an address may have more parts than the values do. Commas count the parts, so they may not."""
    # Without the quote, a model that is held to this could not end the value too early, and run on instead.
    return '[^"]+' if is_last and separator != "," else f'[^{separator}"]+'


def _literal(text: str) -> str:
    return re.sub(r"([][.^$*+?(){}|\\])", r"\\\1", text)
