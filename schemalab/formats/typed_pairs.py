"""Arguments as people type them into a cell: value=32, unit=celsius."""

import re
from contextlib import suppress
from typing import Any

from schemalab.errors import InputError
from schemalab.text import parse_document
from schemalab.text.curly_quotes import unwrapped
from schemalab.values import JsonObject, quote

_NAME = r"(?:[^\W\d]|\$)[\w.$-]{0,200}+"
PAIR = re.compile(rf"""\s*["'“]?({_NAME})["'”]?\s*([=＝：]|:(?!//))[ \t]*""")
_NEXT_PAIR = re.compile(
    rf"""[,;，；\n](?=[ \t]{{0,9}}["'“]?{_NAME}["'”]?[ \t]*(?:=(?!=)|[＝：]|:(?!//)))|\n| (?={_NAME}=(?!=))"""
)
_QUOTED = re.compile(r""""(?:[^"\\]|\\.)*+"|'(?:[^']|'(?=\w))*+'|[“„][^“„”]*[”“]|«[^»]*»""")
_BRACKET = re.compile(r""""(?:[^"\\]|\\.)*+"|[\[\]{}]""")
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE | re.ASCII)
_WORDS = {"true": True, "false": False, "null": None}
_OPENS_A_CONDITION = re.compile(r"\b(?:where|and|or|not|on|set|when|having|if)$", re.IGNORECASE)


def read_pairs(text: str) -> JsonObject:
    arguments: JsonObject = {}
    position, text = 0, text.rstrip()
    while position < len(text):
        pair = PAIR.match(text, position)
        if not pair or pair[1] in arguments:
            raise InputError(f"{quote(text[position:].strip(), 30)} is not a new name=value pair.")
        end = _end_of_value(text, pair)
        arguments[pair[1]] = _value(text[pair.end() : end].strip().rstrip(",;"))
        position = end + 1
    return arguments


def _end_of_value(text: str, pair: re.Match[str]) -> int:
    """A value runs up to the next pair. Where that pair could as well be a part of it, nothing is guessed."""
    start = pair.end()
    enclosed_to = _end_of_enclosure(text, start)
    for boundary in _NEXT_PAIR.finditer(text, enclosed_to):
        value = text[start : boundary.start()].strip()
        if boundary[0] == "\n" or (enclosed_to > start and not text[enclosed_to : boundary.start()].strip()):
            return boundary.start()
        if boundary[0] == " " and " " in value[-10:] and _OPENS_A_CONDITION.search(value[-10:]):
            continue
        following = PAIR.match(text, boundary.end())
        turns_to_colons = following and pair[2] == "=" and following[2] == ":" and not _NUMBER.fullmatch(value)
        if turns_to_colons or (" " in value and (boundary[0] == " " or "=" in value)):
            raise InputError(
                f"{quote(text[boundary.end() :].strip(), 30)} could be another argument or a part of {pair[1]}. "
                f"Put quotes around the value of {pair[1]}."
            )
        return boundary.start()
    return len(text)


def _end_of_enclosure(text: str, start: int) -> int:
    if quoted := _QUOTED.match(text, start):
        return quoted.end()
    depth = 0
    for bracket in _BRACKET.finditer(text, start) if text.startswith(("[", "{"), start) else ():
        depth += (bracket[0] in ("[", "{")) - (bracket[0] in ("]", "}"))
        if not depth:
            return bracket.end()
    return start


def _value(text: str) -> Any:
    if re.fullmatch(r"[-+]?\d[\d.]*(,\d+)+(\.\d+)?", text):
        raise InputError(f"{text} could be a decimal or thousands. Write it with a point, or in quotes.")
    if text.lower() in _WORDS or text == "None":
        return _WORDS.get(text.lower())
    if _QUOTED.fullmatch(text) and not (text[0] == '"' and re.fullmatch(r'(?:[^\\]|\\["\\nt]|\\u\w{4})*', text)):
        return text[1:-1] if text[0] in "\"'" else unwrapped(text)
    if re.match(rf"[\w.-]++&{_NAME}=", text):
        raise InputError(f"{quote(text, 30)} could be one value or several. Use commas between arguments, or quotes.")
    is_bracketed = text.startswith(("[", "{")) and _end_of_enclosure(text, 0) in (0, len(text))
    if is_bracketed or _NUMBER.fullmatch(text) or _QUOTED.fullmatch(text):
        return read_value(text)
    return unwrapped(text)


def read_value(text: str) -> Any:
    """JSON, or a list or mapping typed more loosely."""
    try:
        return parse_document(text, is_data=True).data
    except InputError:
        with suppress(InputError):  # as the value of a key it is read as YAML, which takes bare words and curly quotes
            return parse_document(f"value: {text}", is_data=True).data["value"]
        raise
