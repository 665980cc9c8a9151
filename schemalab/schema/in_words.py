"""Keywords as sentences, for a model that is not shown the keywords themselves."""

import re
from collections.abc import Iterable
from typing import Any

from schemalab.schema.keywords import LOWER_BOUNDS, UPPER_BOUNDS, is_number
from schemalab.schema.walk import description_of, listed, required_of
from schemalab.values import JsonObject, quote, to_json

_SENTENCES = {
    "minimum": "At least {}.",
    "maximum": "At most {}.",
    "exclusiveMinimum": "Greater than {}.",
    "exclusiveMaximum": "Less than {}.",
    "multipleOf": "A multiple of {}.",
    "minLength": "Minimum length: {}.",
    "maxLength": "Maximum length: {}.",
    "minItems": "Fewest items: {}.",
    "maxItems": "Most items: {}.",
    "minProperties": "Fewest keys: {}.",
    "maxProperties": "Most keys: {}.",
    "uniqueItems": "No item twice.",
    "default": "Default: {}.",
    "const": "Always {}.",
    "examples": "Examples: {}.",
    "example": "Example: {}.",
    "deprecated": "Deprecated.",
    "additionalProperties": "Each other key holds {}.",
}
_FORMAT_LAYOUTS = {"date": "YYYY-MM-DD", "date-time": "YYYY-MM-DDThh:mm:ssZ", "time": "hh:mm:ssZ"}
_FORMAT_SIGNS = {
    "date": r"yyyy-mm-dd|iso.?8601",
    "date-time": r"yyyy-mm-ddt|iso.?8601|rfc.?3339",
    "email": r"e-?mail",
    "uri": r"\bur[il]\b",
    "uuid": r"\buuid\b",
}
_BOUND_SIGNS = re.compile(
    r"\b(?:min|max|least|most|from|between|up to|than|limit|based)"
    r"|\d ?(?:to|-|–|~|到|至) ?\d|[<>≤≥起]|至[少多]|最[少多小大]"
)
_HOW_MANY = {"oneOf": "exactly one", "anyOf": "at least one", "allOf": "all"}


def sentence(keyword: str, node: JsonObject) -> str:
    value = node[keyword]
    if keyword in _SENTENCES:
        return _SENTENCES[keyword].format(to_json(value))
    if keyword == "pattern":
        return f"Must match the pattern {value} ."
    if keyword == "format":
        layout = _FORMAT_LAYOUTS.get(str(value))
        return f"Format: {value} ({layout})." if layout else f"Format: {value}."
    if keyword == "$ref":
        return f"Follows the schema at {value}."
    if groups := required_groups(keyword, node):
        return f"Give {_HOW_MANY[keyword]} of: {', '.join(' with '.join(group) for group in groups)}."
    if keyword == "oneOf" and "anyOf" in node and _same_length(value, node["anyOf"]):
        return "Exactly one of the choices must fit."
    return f"Must also satisfy {quote({keyword: value}, 600)}."


def required_groups(keyword: str, node: JsonObject) -> list[list[str]]:
    """For a combinator whose branches only require parameters, the names in each branch."""
    branches = listed(node, keyword) if keyword in _HOW_MANY else []
    if all(isinstance(branch, dict) and list(branch) == ["required"] and required_of(branch) for branch in branches):
        return [required_of(branch) for branch in branches]
    return []


def is_stated(keyword: str, node: JsonObject) -> bool:
    """Whether the node's description already says what the keyword says."""
    description, value = description_of(node).lower(), node[keyword]
    if sentence(keyword, node).lower() in description:
        return True
    if keyword in LOWER_BOUNDS + UPPER_BOUNDS:
        return is_number(value) and _mentions(description, value) and bool(_BOUND_SIGNS.search(description))
    if keyword == "default":
        return _mentions(description, value) and bool(re.search("default|預設|默认", description))
    if keyword == "format":
        return str(value) in _FORMAT_SIGNS and bool(re.search(_FORMAT_SIGNS[value], description))
    return keyword == "pattern" and str(value).lower() in description


def with_sentences(description: str, sentences: Iterable[str]) -> str:
    added = [text for text in dict.fromkeys(sentences) if text not in description]
    if not added:
        return description
    start = description.rstrip()
    if start[-1:].isalnum() or start.endswith(")"):
        start += "."
    return " ".join(filter(None, [start, *added]))


def _same_length(one: Any, other: Any) -> bool:
    return isinstance(one, list) and isinstance(other, list) and len(one) == len(other)


def _mentions(description: str, value: Any) -> bool:
    whole = isinstance(value, float) and value.is_integer()
    text = (value if isinstance(value, str) else to_json(int(value) if whole else value)).lower()
    return text in description and bool(re.search(rf"(?<![a-z\d.]){re.escape(text)}(?![a-z\d]|\.\d)", description))
