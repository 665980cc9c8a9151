"""What each tool is for"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from schemalab.lint.finding import SCHEMA, Hit
from schemalab.lint.gist import SWITCHES
from schemalab.lint.rules.types import listed_choices
from schemalab.lint.subject import Group, Subject
from schemalab.lint.table import group_rule, tool_rule
from schemalab.lint.words import READING_VERBS, VERBS, WRITING_VERBS, content_words, meaning, split_name, word_set
from schemalab.schema.walk import listed
from schemalab.values import listing

_CATCH_ALLS = word_set("manage handle do process everything anything")
_MANY_PARAMETERS = 15
_ALIKE = 0.6
# Each tool is compared with a few that share its rarest words, which keeps the cost linear.
_RAREST_WORDS = 3
_NEIGHBOURS = 4
_SAYS_WHICH = re.compile(
    r"\b(?:instead|prefer|rather than|unlike|do not use|don't use|not for|only (?:for|when))\b|不要|改用|勿", re.I
)


@tool_rule("does-everything", "warning", "Which parameters apply depends on the action, and the schema cannot say so.")
def does_everything(subject: Subject) -> Iterator[Hit]:
    """A parameter such as `action` switches between different jobs, some of which change things. More than 15
    parameters is info."""
    for parameter in subject.top_level:
        if parameter.name.lower() not in SWITCHES:
            continue
        choices = [str(choice) for facet in parameter.facets for choice in listed(facet, "enum")]
        choices = choices or listed_choices(parameter.description)
        verbs = {word for choice in choices for word in split_name(choice)[:1] if word in VERBS}
        changes = verbs & WRITING_VERBS - {"add"}  # as in add, subtract and multiply
        is_open = not choices and parameter.is_plain_string and _CATCH_ALLS & set(split_name(subject.tool.name))
        if is_open or (changes and (len(verbs) >= 3 or verbs & READING_VERBS)):
            jobs = f" ({listing(choices, 5)})" if choices else ""
            yield Hit(parameter.path, f"{parameter.name} switches between several jobs{jobs}. Make each its own tool.")
            return
    if len(subject.top_level) > _MANY_PARAMETERS:
        message = f"{subject.tool.name} has {len(subject.top_level)} parameters. See if it is really several tools."
        yield Hit((SCHEMA,), message, severity="info")


@dataclass(frozen=True)
class _Wording:
    name: str
    description: str
    named: frozenset[str]
    said: frozenset[str]
    action: str | None
    says_which: bool


@lru_cache(maxsize=4096)
def _wording(name: str, description: str) -> _Wording:
    words = split_name(name)
    # A namespace such as "chat" or "email" is a verb too, so the plainest verbs go first.
    verbs = [word for known in (READING_VERBS | WRITING_VERBS, VERBS) for word in words if word in known]
    action = meaning(verbs[0]) if verbs else None
    named = frozenset(map(meaning, words))
    return _Wording(name, description, named, content_words(description), action, bool(_SAYS_WHICH.search(description)))


def _overlap(one: _Wording, other: _Wording) -> bool:
    shared = len(one.said & other.said)
    is_alike = shared and shared >= _ALIKE * (len(one.said) + len(other.said) - shared)
    if one.name == other.name or not (is_alike or one.named == other.named or one.description == other.description):
        return False
    if one.description == other.description:
        return bool(one.description.strip()) or one.named == other.named
    for this, that in ((one, other), (other, one)):
        if this.says_which or (that.name in this.description and len(split_name(that.name)) > 1):
            return False
    if one.said == other.said or one.named == other.named:
        return one.named == other.named or one.action == other.action
    if one.action != other.action and {one.action, other.action} - {"get", "search", "query"}:
        return False
    # Look-alikes are fine when a description spells out what the names differ in.
    difference = (one.named ^ other.named) - {one.action, other.action}
    longer = one if one.named > other.named else other if other.named > one.named else None
    return not difference & (longer.said if longer else one.said ^ other.said)


@group_rule("overlapping-tools", "warning", "The model picks between them by chance.")
def overlapping_tools(group: Group) -> Iterator[tuple[int, Hit]]:
    """Two exposed tools have nearly the same description or name, and neither says which to use when."""
    wordings = [(index, _wording(tool.name, tool.description)) for index, tool in group.exposed]
    frequency = Counter(word for _, wording in wordings for word in wording.said)
    earlier: dict[object, list[_Wording]] = defaultdict(list)
    for index, wording in wordings:
        shared = sorted((frequency[word], word) for word in wording.said if frequency[word] > 1)
        keys = [(wording.description,), wording.said, wording.named, *(word for _, word in shared[:_RAREST_WORDS])]
        candidates = (other for key in keys for other in earlier[key][-_NEIGHBOURS:])
        if twin := next((other for other in candidates if _overlap(wording, other)), None):
            message = f"{wording.name} and {twin.name} overlap. Say in each description when to use the other."
            yield index, Hit(("description",), message)
        for key in keys:
            earlier[key].append(wording)
