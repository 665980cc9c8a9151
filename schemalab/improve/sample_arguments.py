"""Arguments that a tool accepts, made up so that a request can be written for them."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from random import Random
from typing import Any
from uuid import UUID

from schemalab.grading.calls import check_call
from schemalab.lint.gist import SWITCHES, gist_of
from schemalab.lint.rules.types import listed_choices
from schemalab.lint.subject import Mode, Subject
from schemalab.lint.words import split_name, stem, word_set
from schemalab.model.experiment import Offer
from schemalab.model.message import ToolUse
from schemalab.model.tool import Tool
from schemalab.schema.walk import description_of, facets, items_of, listed, properties_of, required_of, types_of
from schemalab.values import JsonObject

_TRIES = 12
_DEEPEST = 4
_MOST_VALUES = 60
_FEW_PARAMETERS = 3
_NAMING_WORDS = 2
"""So many words open a description with what the value is, as in "The branch to merge into"."""
_SELDOM_ASKED_FOR = word_set("page cursor offset token after before sort order direction field format sha")
_EXAMPLE = re.compile(
    r"""(?:e\.g\.|for example|such as|like|example:|例如|如)[,:：]?\s*['"`“「]([^'"`”」\n]{1,40})['"`”」]""",
    re.IGNORECASE,
)
_QUOTED_WORD = re.compile(r"""['"`]([\w-]{2,30})['"`]""")
_PEOPLE = ("Maria Lopez", "Ken Tanaka", "Amara Okafor", "Tom Becker", "Priya Nair", "Lena Novak")
_USUAL = {
    word: values
    for words, values in {
        "city location destination origin place": ("Lisbon", "Osaka", "Denver", "Nairobi", "Lima", "Oslo"),
        "country": ("Portugal", "Japan", "Kenya", "Peru", "Norway"),
        "person customer recipient contact guest author": _PEOPLE,
        "user username login assignee reviewer": ("mlopez", "ktanaka", "aokafor", "tbecker", "pnair"),
        "owner org organization company team": ("acme", "globex", "initech", "northwind", "contoso"),
        "repo repository project": ("storefront", "billing", "mobile-app", "atlas", "payroll"),
        "branch": ("main", "develop", "hotfix", "staging"),
        "path file filename": ("reports/summary", "notes/plan", "archive/budget", "shared/roadmap"),
        "title subject summary topic": ("Spring launch", "Budget review", "Holiday plan", "Office move"),
        "body message text content comment note description": ("Looks good", "Ready on Monday", "Nice work"),
        "query keyword term": ("budget", "onboarding", "invoice", "roadmap"),
        "label tag": ("urgent", "backlog", "finance", "travel"),
        "currency": ("EUR", "USD", "JPY", "GBP"),
    }.items()
    for word in words.split()
}
_FORMATS = {"mail": "email", "url": "uri", "link": "uri", "day": "date", "datetime": "date-time"}

AskForValue = Callable[[str, JsonObject], str]
"""From a parameter's name and schema to a text that suits it."""


class _TooLargeError(Exception):
    """The schema requires more than a request could state, or requires itself."""


def sample_arguments(tool: Tool, offer: Offer, chance: Random, ask: AskForValue) -> JsonObject | None:
    """They pass the schema and the runtime rules. None if no such arguments were found."""
    for attempt in range(_TRIES):
        try:
            arguments = _Sampler(tool, chance, ask).arguments(attempt)
        except _TooLargeError:
            continue
        check = check_call(ToolUse(id="sample", name=tool.name, input=arguments), offer)
        if check.is_sound:
            return arguments
    return None


def leaves(value: Any, name: str = "") -> Iterator[tuple[str, Any]]:
    """Each single value, with the name of the property that holds it."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from leaves(inner, f"{name} {key}".strip())
    elif isinstance(value, list):
        for inner in value:
            yield from leaves(inner, name)
    else:
        yield name, value


@dataclass
class _Sampler:
    tool: Tool
    chance: Random
    ask: AskForValue
    used: list[Any] = field(default_factory=list)
    day: date = field(default_factory=date.today)
    made: int = 0

    def arguments(self, attempt: int) -> JsonObject:
        """The required ones, and an optional one where they alone would ask for little."""
        required = self._required(self.tool.schema)
        optional = [name for name in properties_of(self.tool.schema, self.tool.schema) if name not in required]
        if attempt < _TRIES // 2:
            optional = [name for name in optional if self._is_worth_stating(name)][: _FEW_PARAMETERS if required else 1]
            is_bare = not required or "update" in gist_of(self.tool).actions
            count = int(len(required) <= _FEW_PARAMETERS and (is_bare or self.chance.random() < 0.25))
        else:  # a rule such as minProperties may need more
            count = attempt - _TRIES // 2
        extra = self.chance.sample(optional, min(count, len(optional)))
        return self._object(self.tool.schema, [*required, *extra], 0)

    def _is_worth_stating(self, name: str) -> bool:
        node = self._merged(properties_of(self.tool.schema, self.tool.schema)[name])
        return not _SELDOM_ASKED_FOR & set(map(stem, split_name(name))) and not {"boolean", "object"} & {
            *types_of(node)
        }

    def _required(self, node: Any) -> list[str]:
        return required_of(self._merged(node))

    def _merged(self, node: Any) -> JsonObject:
        """One schema for the value. Where branches disagree the first counts, and validation has the last word."""
        merged: JsonObject = {}
        for facet in facets(self.tool.schema, node):
            if types_of(facet) != ["null"]:
                merged = facet | merged
        parts = [each for part in listed(merged, "allOf") for each in facets(self.tool.schema, part)]
        return merged | {
            "required": list(dict.fromkeys(name for each in (merged, *parts) for name in required_of(each)))
        }

    def _object(self, node: Any, names: list[str], depth: int) -> JsonObject:
        declared = properties_of(self.tool.schema, node)
        ordered = [name for name in declared if name in names] + [name for name in names if name not in declared]
        # A docstring that serves as the tool's description may be where its parameters are described.
        about = {} if depth else {each.name: each.description for each in Subject.of(self.tool, Mode()).top_level}
        return {name: self._value(name, declared.get(name, {}), depth + 1, about.get(name, "")) for name in ordered}

    def _value(self, name: str, written: Any, depth: int, about: str = "") -> Any:
        self.made += 1
        if depth > _DEEPEST or self.made > _MOST_VALUES:
            raise _TooLargeError
        node = {"description": about} | self._merged(written)
        kind = next((each for each in types_of(node) if each != "null"), "object" if "properties" in node else "string")
        if "const" in node:
            return node["const"]
        if choices := [each for each in listed(node, "enum") or listed(node, "examples") if each not in (None, "")]:
            return self._fresh(choices)
        if kind == "object":
            return self._object(
                written, self._required(written) or list(properties_of(self.tool.schema, written))[:1], depth
            )
        if kind == "array":
            items = listed(node, "prefixItems") or items_of(self.tool.schema, written) or {}
            count = min(max(int(_bound(node, "minItems") or 1), 1), _MOST_VALUES)
            each = items if isinstance(items, list) else [items] * count
            return [self._value(name, item, depth + 1, description_of(node)) for item in each]
        if kind == "boolean":
            return True
        return self._number(name, node, kind) if kind in ("integer", "number") else self._text(name, node)

    def _fresh(self, choices: Any) -> Any:
        """Two parameters with one value could be swapped unnoticed."""
        self.used.append(self.chance.choice([each for each in choices if each not in self.used] or choices))
        return self.used[-1]

    def _number(self, name: str, node: JsonObject, kind: str) -> int | float:
        words, step = set(split_name(name)), max(_bound(node, "multipleOf") or 1, 1e-9)
        usual = (2020, 2030) if "year" in words else (11, 499) if words & {"id", "number"} else (2, 12)
        lows = [bound for key in ("minimum", "exclusiveMinimum") if (bound := _bound(node, key)) is not None]
        highs = [bound for key in ("maximum", "exclusiveMaximum") if (bound := _bound(node, key)) is not None]
        low, high = max(lows, default=-math.inf), min(highs, default=math.inf)
        if kind == "number" and high - low <= 1 and "multipleOf" not in node:
            return round(low + (high - low) * self.chance.choice((0.2, 0.5, 0.8)), 6)
        start = max(low, min(usual[0], high - 3))
        first = math.ceil(start / step)
        numbers = [round(n * step, 9) for n in range(first, first + usual[1] - usual[0] + 1)]
        number: float = self._fresh([number for number in numbers if number <= high] or numbers)
        return int(number) if number == int(number) else number

    def _text(self, name: str, node: JsonObject) -> str:
        words, description = [stem(word) for word in split_name(name)] or [""], description_of(node)
        named = words[-2] if words[-1] in ("name", "address") and len(words) > 1 else words[-1]
        if (formatted := self._formatted(str(node.get("format") or _implied_format(named, description)))) is not None:
            return formatted
        choices = listed_choices(description) or _EXAMPLE.findall(description)
        if not choices and (name.lower() in SWITCHES or named in ("type", "kind", "status", "field")):
            choices = _QUOTED_WORD.findall(description)
        if not choices and not node.keys() & {"pattern", "format"}:
            is_id = words[-1] in ("id", "ids")
            choices = [f"{self.chance.choice('ABKMRT')}{self.chance.randrange(100, 999)}"] if is_id else []
            described = (stem(word) for word in split_name(description)[:_NAMING_WORDS])
            known = next(
                (word for word in (named, *described) if word in _USUAL), "title" if words[-1] == "name" else ""
            )
            choices = choices or list(_USUAL.get(known, ()))
        return str(self._fresh(choices)) if choices else self.ask(name, node)

    def _formatted(self, form: str) -> str | None:
        if form in ("date", "date-time", "local-time"):
            self.day += timedelta(self.chance.randrange(1, 20))  # later ones come later, as an end does
            time = {"date-time": "T{:02}:00:00Z", "local-time": " {:02}:00:00"}.get(form, "")
            return self.day.isoformat() + time.format(self.chance.randrange(8, 18))
        if form == "email":
            return f"{self._fresh(_PEOPLE).split()[0].lower()}@example.com"
        if form == "uri":
            return f"https://example.com/{self._fresh(_USUAL['query'])}"
        return str(UUID(int=self.chance.getrandbits(128), version=4)) if form == "uuid" else None


def _implied_format(word: str, description: str) -> str:
    if layout := re.search(r"(?i)yyyy-mm-dd(t| hh:mm:ss| hh)?", description):
        return {"": "date", "t": "date-time", " hh:mm:ss": "local-time"}.get((layout[1] or "").lower(), "")
    if re.search(r"(?i)iso.?8601|rfc.?3339", description) and "duration" not in description.lower():
        return "date" if word == "date" else "date-time"
    if re.search(r"(?i)^(?:the |an? )?(?:[\w']+ )?e-?mail address", description):
        return "email"
    return "" if re.search(r"(?i)\b(?:mm|dd)\b", description) else _FORMATS.get(word, word)


def _bound(node: JsonObject, keyword: str) -> float | None:
    value = node.get(keyword)
    return value if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e15 else None
