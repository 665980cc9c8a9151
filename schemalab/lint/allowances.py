"""What a description allows. A fix that narrows a schema is offered only if it forbids none of that."""

import re
from collections.abc import Callable

_QUOTED = re.compile(r"""(?<!\w)(?:'[^'\n]{0,60}'|"[^"\n]{0,60}"|`[^`\n]{0,60}`|“[^”\n]{0,60}”)(?!\w)""")
_NAMES_SOMETHING_ELSE = re.compile(
    r"(?i)\b(?:used (?:for|by|with)|when(?: \S+ is)?|see|returned by) (?:'\S+ (?:and )?)?$"
)
_EXCEPTIONS = re.compile(
    r"\b(?:also|optionally|otherwise|alternativ\w*|others?|custom|empty|blank|arbitrary|free.?(?:form|text)"
    r"|natural|relative|wildcards?|regex|expressions?|multiple|several|combin\w*|separated|insensitive|depend\w*"
    r"|suffix\w*|prefix\w*)\b"
    r"|\bor\b(?! (?:not|after|before|equal|more|less|fewer|later|earlier)\b)|\bany (?:\w+ )?(?:value|name|string|text)"
    r"|\bfor (?:numbers|text|strings)\b|\b(?:use|pass|send|give) \S+ (?:for|to)\b|或|也可|留空|其他",
    re.IGNORECASE,
)
_DEFAULT = re.compile(r"\bdefaults?(?: to| is|:) ([\w-]+)\W*$", re.IGNORECASE)
_DAY = r"(?:yyyy-mm-dd|\d{4}-\d\d-\d\d)"
_LAYOUTS = {
    "date": re.compile(rf"{_DAY}(?![t\d:-]| [\dh])", re.IGNORECASE),
    "date-time": re.compile(rf"{_DAY}t(?:hh:mm:ss|\d\d:\d\d:\d\d(?:\.\d+)?)(?:z|[-+±][\dh]{{2}}:[\dm]{{2}})", re.I),
}
DATE_STANDARD = re.compile(r"iso.?8601|rfc.?3339", re.IGNORECASE)
_OTHER_TIMES = re.compile(
    r"\d|yy|\b(?:mm|dd|hh)\b|/|range|unix|epoch|seconds|duration|local time|time of day|without"
    r"|partial|(?:may|can) be (?:left (?:off|out)|dropped|shortened)|(?:day|month|time|zone) (?:\w+ )?is optional"
    r"|\b(?:e\.g\.|like|such as|as in),? (?:today|tomorrow|yesterday|now|next|last)",
    re.IGNORECASE,
)
_OTHER_KEYS = re.compile(
    r"\b(?:additional|other|extra|arbitrary|custom|any|more|unknown)(?: \w+)? "
    r"(?:keys?|fields?|propert(?:y|ies)|attributes?|arguments?|parameters?|options?|headers?)\b|kwargs",
    re.IGNORECASE,
)
_OTHER_ITEMS = re.compile(
    r"\b(?:numbers?|numeric|integers?|floats?|objects?|dicts?|dictionar\w+|booleans?|arrays|lists|pairs|rows|records"
    r"|coordinates|any|mixed)\b|\[\s*[-\d{\[]|数字|數字|对象|物件",
    re.IGNORECASE,
)


def quoted_values(description: str) -> list[str]:
    return [quoted[1:-1] for quoted in _QUOTED.findall(description)]


def shown_values(description: str) -> list[str]:
    """Those quoted as values of this parameter, and not of another."""
    text = description[:2000]
    return [
        quoted[0][1:-1]
        for quoted in _QUOTED.finditer(text)
        if not _NAMES_SOMETHING_ELSE.search(text[max(quoted.start() - 60, 0) : quoted.start()])
    ]


def allows_more(description: str, fits: Callable[[str], object]) -> bool:
    """Whether it shows a value that does not fit, or has words that make room for one."""
    return not all(map(fits, shown_values(description))) or bool(_EXCEPTIONS.search(description[:2000]))


def allows_other_choices(rest: str, choices: list[str]) -> bool:
    """`rest` is the description without its list of choices."""
    default = _DEFAULT.search(rest[-100:])
    return allows_more(rest, choices.__contains__) or bool(default and default[1] not in choices)


def allows_other_dates(description: str, form: str) -> bool:
    rest = DATE_STANDARD.sub("", _LAYOUTS[form].sub("", description))
    return allows_more(description, _LAYOUTS[form].fullmatch) or bool(_OTHER_TIMES.search(rest))


def allows_other_types(description: str, meant: str) -> bool:
    if meant == "boolean":
        rest = re.sub(r"(?i)\W*\btrue\W*(?:or|/)\W*false\b\W*", " ", description)
        return allows_more(rest, lambda value: value.lower() in ("true", "false")) or "yes" in rest.lower()
    if meant == "array":
        return allows_more(description, lambda _: True) or allows_other_items(description)
    has_units = re.search(r"\d(?:[a-zA-Z%]|[-:/]\d)|[$€£]\d", description)
    has_fractions = meant == "integer" and re.search(r"\d\.\d|decimal|fraction", description, re.IGNORECASE)
    return bool(has_units or has_fractions) or allows_more(description, re.compile(r"-?(0|[1-9]\d*)(\.\d+)?").fullmatch)


def allows_other_keys(description: str) -> bool:
    return bool(_OTHER_KEYS.search(description))


def allows_other_items(description: str) -> bool:
    """Than strings."""
    return bool(_OTHER_ITEMS.search(description))
