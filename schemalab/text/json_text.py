"""JSON as people save it: comments, trailing commas and one value a line are all read."""

import json
import re
from collections.abc import Iterator
from typing import Any

from schemalab.errors import InputError
from schemalab.text.numerals import Numerals
from schemalab.values import JsonObject, ValuePath

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_COMMENT = re.compile(rf'({_STRING}|".*)|//.*|/\*[\s\S]*?(?:\*/|\Z)')
_TRAILING_COMMA = re.compile(rf'({_STRING}|".*)|,(?=\s*[\]}}])')
_TOKEN = re.compile(rf'{_STRING}|[\[\]{{}},:\n]|[^\s\[\]{{}},:"]+')
_SPACE = re.compile(r"\s*")


class _RepeatedKeyError(Exception):
    pass


def read_json(source: str, numerals: Numerals) -> Any:
    decoder = json.JSONDecoder(
        object_pairs_hook=_unique_keys, parse_float=lambda text: numerals.read(text, float(text))
    )
    try:
        try:
            return decoder.decode(source)
        except json.JSONDecodeError:
            values = list(_values(decoder, _without_extras(source)))
            return values[0] if len(values) == 1 else values
    except json.JSONDecodeError as error:
        raise InputError(
            f"This is not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}. "
            "Look for a missing comma, quote or bracket there or just before.",
            line=error.lineno,
        ) from None
    except _RepeatedKeyError:
        seen: set[ValuePath] = set()
        for path, line in _positions(source):
            if path in seen:
                raise repeated_key(str(path[-1]), line) from None
            seen.add(path)
        raise InputError("A key appears twice in one object. Remove one.") from None


def changed_by_code(variable: str, line: int) -> InputError:
    return InputError(f"This line changes `{variable}`, and code is never run. Write it as one literal.", line=line)


def repeated_key(key: str, line: int) -> InputError:
    return InputError(f"The key '{key}' appears twice, so one value would be lost. Remove or rename one.", line=line)


def json_comments(source: str) -> list[str]:
    return [match[0].rstrip() for match in _COMMENT.finditer(source) if not match[1]]


def json_lines(source: str) -> dict[ValuePath, int]:
    return dict(_positions(source))


def _unique_keys(pairs: list[tuple[str, Any]]) -> JsonObject:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        raise _RepeatedKeyError
    return mapping


def _without_extras(source: str) -> str:
    """Blank out comments and trailing commas, leaving every position as it was."""
    for pattern in (_COMMENT, _TRAILING_COMMA):
        source = pattern.sub(lambda match: match[1] or re.sub(r"[^\n]", " ", match[0]), source)
    return source


def _values(decoder: json.JSONDecoder, source: str) -> Iterator[Any]:
    position = 0
    while (space := _SPACE.match(source, position)) and space.end() < len(source):
        value, position = decoder.raw_decode(source, space.end())
        yield value


def _positions(source: str) -> Iterator[tuple[ValuePath, int]]:
    roots: list[list[tuple[ValuePath, int]]] = []
    path: list[str | int] = []
    line, previous = 1, ""
    for token in _TOKEN.findall(_without_extras(source)):
        if token == "\n":
            line += 1
            continue
        if not path:
            roots.append([((), line)])
        if token in ("]", "}"):
            del path[-1:]
        elif path and previous in ("[", "{", ","):
            last = path[-1]
            if isinstance(last, int):
                path[-1] = last + 1
            else:
                path[-1] = json.loads(token) if "\\" in token else token[1:-1]
            roots[-1].append((tuple(path), line))
        if token in ("[", "{"):
            path.append(-1 if token == "[" else "")
        previous = token
    for index, positions in enumerate(roots):
        prefix = (index,) if len(roots) > 1 else ()
        yield from (((*prefix, *where), number) for where, number in positions)
