"""Numerals whose spelling may matter: 02134, +4915 and 3.10 are not 2134, 4915 and 3.1 where text is meant."""

import re
from dataclasses import dataclass
from typing import Any

from schemalab.values import ValuePath

_COMPARED = ("expect", "expect_for", "never")
_TEXT_KEYS = ("prompt", "id", "title", "name", "tool", "description", "notes", "system", "user", "assistant", "tags")
_VALUE_KEYS = ("enum", "const", "default", "examples", "example")
_CODE = re.compile(r"0\d{2,}|\+\d{7,}")


def _is_text(path: ValuePath, spelling: str) -> bool:
    """An expected value always is, because the matcher lets text stand for its number."""
    keys = [step for step in path if isinstance(step, str)]
    if keys[:1] == ["cases"] and keys[1:2] and keys[1] in _COMPARED:
        return True
    if "properties" not in keys and {"args", "result", "when", "input_examples"}.intersection(keys):
        return bool(_CODE.fullmatch(spelling))
    return bool(keys) and keys[-1] in _TEXT_KEYS


def _is_sent(path: ValuePath) -> bool:
    """In a file of cases, past calls and results go to the model as they are: a price of 19.90 stays a number."""
    keys = [step for step in path if isinstance(step, str)]
    return bool({"history", "results"}.intersection(keys[:2]) and {"calls", "result"}.intersection(keys))


@dataclass(frozen=True)
class _Numeral:
    spelling: str
    value: float


class Numerals:
    """Readers pass each number through `read`. What it stands for is settled once its surroundings are known."""

    def __init__(self, is_data: bool) -> None:
        self.is_data = is_data
        self.any_unsettled = False

    def read(self, spelling: str, value: float) -> Any:
        if repr(value) in (spelling, spelling.replace(".0e", "e")) or not any(map(str.isdigit, spelling)):
            return value
        self.any_unsettled = True
        return _Numeral(spelling, value)

    def settled(self, data: Any, path: ValuePath = ()) -> Any:
        if not self.any_unsettled:
            return data
        if isinstance(data, _Numeral):
            return (
                data.spelling if (self.is_data and not _is_sent(path)) or _is_text(path, data.spelling) else data.value
            )
        if isinstance(data, list):
            return [self.settled(item, (*path, index)) for index, item in enumerate(data)]
        if not isinstance(data, dict):
            return data
        if _asks_for_text(data) or _asks_for_text(data.get("schema")):  # OpenAPI puts an example beside the schema
            data = data | {key: _as_text(data[key]) for key in _VALUE_KEYS if key in data}
        return {key: self.settled(item, (*path, key)) for key, item in data.items()}


def _asks_for_text(schema: Any) -> bool:
    kind = schema.get("type") if isinstance(schema, dict) else None
    return kind in ("string", ["string"], ["string", "null"], ["null", "string"])


def _as_text(value: Any) -> Any:
    """A value of a schema that asks for text. In [007, 100] both are codes."""
    if isinstance(value, list) and any(isinstance(item, _Numeral) for item in value):
        return [repr(item) if type(item) in (int, float) else _as_text(item) for item in value]
    return value.spelling if isinstance(value, _Numeral) else value
