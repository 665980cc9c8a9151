"""Whether a drafted request is fit to be a case. No model judges that: it would keep what it gets right itself."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from schemalab.improve.sample_arguments import leaves
from schemalab.lint.gist import READING, SWITCHES, gist_of, words_of
from schemalab.lint.words import split_name
from schemalab.model.tool import Tool
from schemalab.schema.walk import listed, walk
from schemalab.values import JsonObject, listing

Fault = Literal["no_arguments", "no_request", "repeated", "values", "rival"]
FAULTS: dict[Fault, str] = {
    "no_arguments": "had no valid arguments to start from",
    "no_request": "came out as no request",
    "repeated": "repeated an earlier one",
    "values": "did not state their values",
    "rival": "fitted a similar tool as well",
}
_NO_REQUEST = re.compile(
    r"^(?:sure|certainly|sorry|here(?:'s| is| are)|i(?:'m| am) (?:sorry|unable|here)"
    r"|i(?:'ll| will| have|'ve| can(?:not|'t)?) "
    r"|the user|action:|details:|好的|抱歉)|\b(?:has|have) been\b|\bsuccessfully\b|\bas an ai\b|\b(?:assist|help) you\b"
    r"|\b(?:would|do) you (?:like|want)\b|\bplease (?:provide|specify) the (?:following|required)"
    r"|must contain|[{<\[][\w\" ]+[}>\]:]",
    re.IGNORECASE,
)
_ASKS_HOW = re.compile(r"\bhow (?:do|can|would|should|to)\b|\bsteps\b|怎么|怎麼|如何", re.IGNORECASE)
_ASKS = re.compile(r"\?|\b(?:please|need|want|like|tell|give|provide|what|which|who|how)\b", re.IGNORECASE)
_CHANGES = frozenset({"create", "update", "delete", "send"})
_LONGEST_CHECKED = 3


@dataclass(frozen=True)
class Judgement:
    fault: Fault | None = None
    """Why it is dropped."""
    doubt: str = ""
    """Why it is kept only for the user to decide."""


def is_request(prompt: str) -> bool:
    return bool(re.search(r"\w", prompt)) and not _NO_REQUEST.search(prompt)


def judge(
    prompt: str, tool: Tool, arguments: JsonObject, rivals: Sequence[Tool], common: frozenset[str] = frozenset()
) -> Judgement:
    """`common` holds the words that tell no tool from another."""
    choices = _choices(tool)
    values = [(name, value) for name, value in leaves(arguments) if not isinstance(value, bool | None)]
    if not is_request(prompt) or (len(split_name(tool.name)) > 1 and tool.name in prompt):
        return Judgement("no_request")
    if not all(_is_stated(value, prompt, value in choices) for _, value in values):
        return Judgement("values")
    rest = prompt
    for value in sorted((value for _, value in values if value not in choices), key=lambda each: -len(str(each))):
        rest = _pattern(value).sub(" ", rest)
    if not re.search(r"\w", rest):
        return Judgement("no_request")
    said = words_of(rest)
    if any(_fits_as_well(said, tool, arguments, rival, common) for rival in rivals):
        return Judgement("rival")
    return Judgement(doubt=_doubt(rest, said, tool, arguments) or _doubt_of_numbers(prompt, rest, tool, values))


def checked_arguments(arguments: JsonObject) -> JsonObject:
    """Those that the request leaves one way to write. Long text, switches and objects stay free."""

    def is_plain(value: Any) -> bool:
        if isinstance(value, list):
            return all(map(is_plain, value))
        return not isinstance(value, bool | dict | None) and len(str(value).split()) <= _LONGEST_CHECKED

    return {name: value for name, value in arguments.items() if is_plain(value)}


def common_words(tools: Sequence[Tool]) -> frozenset[str]:
    """Such as the product's name, which many descriptions have and the others only leave out."""
    counts = Counter(word for tool in tools for word in gist_of(tool).opening)
    return frozenset(word for word, count in counts.items() if count > max(4, len(tools) / 5))


def fits_a_tool(prompt: str, tools: Sequence[Tool]) -> str:
    """The doubt about a prompt that should lead to no call."""
    said = words_of(prompt) - READING - _CHANGES
    fitting = [tool.name for tool in tools if said & gist_of(tool).named]
    return f"It may be a job for {listing(fitting, 2)}." if fitting else ""


def _choices(tool: Tool) -> list[Any]:
    return [choice for _, node in walk(tool.schema) for choice in listed(node, "enum")]


def _pattern(value: Any) -> re.Pattern[str]:
    text = re.escape(str(value))
    return re.compile(rf"(?<![A-Za-z0-9])(?<![0-9][.-]){text}(?![A-Za-z0-9]|[.:-][0-9]|\.[a-z])", re.IGNORECASE)


def _is_stated(value: Any, prompt: str, is_choice: bool) -> bool:
    """A choice such as get_comments may be said in words."""
    if _pattern(value).search(prompt):
        return True
    words = words_of(value) - READING if is_choice and isinstance(value, str) else frozenset()
    return bool(words) and words <= words_of(prompt)


def _job(arguments: JsonObject) -> frozenset[str]:
    return words_of(" ".join(str(value) for name, value in arguments.items() if name.lower() in SWITCHES))


def _fits_as_well(said: frozenset[str], tool: Tool, arguments: JsonObject, rival: Tool, common: frozenset[str]) -> bool:
    """Whether the request has the rival's words, and none of those that set this tool apart.

    Where the rival is a special case of this tool, leaving out what is special to it sets this one apart.
    """
    own, other = gist_of(tool), gist_of(rival)
    ours = own.named | _job(arguments) | (own.opening | words_of(" ".join(arguments))) - common - SWITCHES
    theirs = other.headline | other.actions | words_of(" ".join(rival.parameters))
    if said & ours - theirs or not said & (other.named | other.opening):
        return False
    special = (other.named & other.opening) - own.headline - own.actions - READING
    return not special or bool(special & said)


def _doubt(rest: str, said: frozenset[str], tool: Tool, arguments: JsonObject) -> str:
    gist = gist_of(tool)
    actions = _job(arguments) & gist.actions or gist.actions
    if _ASKS_HOW.search(rest):
        return "It asks how to do it, not to have it done."
    if actions and not actions & READING and not said & actions:
        return "It may not ask for what the tool does."
    if rest.isascii() and not said & (actions | READING) and not _ASKS.search(rest):
        return "It may be a remark, not a request."
    if foreign := said & _CHANGES - gist.weights.keys() - actions - words_of(" ".join(arguments)):
        return f"It may also ask to {min(foreign)} something."
    subjects = [words - gist.actions - READING for words in (gist.named, gist.opening)]
    if not any(words and 2 * len(said & words) >= len(words) for words in subjects) and any(subjects):
        return "It says little of what the tool is about."
    return ""


def _doubt_of_numbers(prompt: str, rest: str, tool: Tool, values: list[tuple[str, Any]]) -> str:
    if set(re.findall(r"\d+", rest)) - set(re.findall(r"\d+", f"{tool.description} {values}")):
        return "It has a number that is not among its arguments."
    numbers = {name: value for name, value in values if isinstance(value, int | float)}
    for name, value in numbers.items():
        label = words_of(name).difference(*(words_of(other) for other in numbers if other != name))
        found = _pattern(value).search(prompt)
        around = prompt[max(found.start() - 30, 0) : found.end() + 12] if found else prompt
        if len(numbers) > 1 and label and not label & words_of(around):
            return f"It may not say that {value} is the {name}."
    return ""
