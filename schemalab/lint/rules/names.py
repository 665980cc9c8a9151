"""Names"""

import re
from collections import Counter
from collections.abc import Iterator

from schemalab.lint.finding import Hit
from schemalab.lint.fixes import renaming_tool
from schemalab.lint.subject import Group, Parameter, Subject
from schemalab.lint.table import group_rule, tool_rule
from schemalab.lint.words import READING_VERBS, VERBS, WRITING_VERBS, is_english, split_name, stem, word_set
from schemalab.model.tool import Tool
from schemalab.schema.walk import named

_CLIPPED = word_set(
    "op fn func proc hdl hndl mgr util utils misc tmp val var arg param obj str num flg opt foo bar baz thing stuff"
)
_CLEAR_SHORT = word_set(
    "id to cc bcc ip url uri sql css csv pdf xml html http dns ssh ssl tls sms gps rgb dpi cwd os db"
)
_CLIPPED_IN_TOOLS = _CLIPPED - {"bar", "var", "str", "num", "param"} | word_set("usr msg inf dat calc conv cvt chk upd")
_COMPANIONS = ({"x", "y"}, {"a", "b"}, {"r", "g", "b"})
_BEFORE_THE_VERB = re.compile(r"^(?:.*(?:[.:/]|__))?(?:batch|bulk|auto(?=[_A-Z]))?")
_OPENS_WITH_VERB = re.compile(r"\s*([A-Za-z]+) (?:an?|the|one|all|two|each)\b")


def _is_cryptic(parameter: Parameter) -> bool:
    letters = [word for word in parameter.words if not word.isdigit()]
    if len(letters) != 1 or not parameter.name.isascii() or letters[0] in _CLEAR_SHORT:
        return False
    siblings = {letter for letter in "xyabrg" if letter + parameter.name[1:] in named(parameter.parent)}
    if any(letters[0] in together and together <= siblings for together in _COMPANIONS):
        return False
    return len(letters[0]) <= 2 or letters[0] in _CLIPPED or not re.search("[aeiouy]", letters[0])


@tool_rule("cryptic-name", "warning", "A model reads names as words. An abbreviation tells it nothing.")
def cryptic_name(subject: Subject) -> Iterator[Hit]:
    """A tool or parameter has a name such as `file_op`, `p` or `arg1`. Coordinates and usual short forms such as
    `id` and `url` pass."""
    name = subject.tool.name
    words = [word for word in split_name(name) if not word.isdigit()]
    if name.isascii() and (
        _CLIPPED_IN_TOOLS & set(words)
        or all(len(word) <= 2 or word == "tool" or not re.search("[aeiouy]", word) for word in words)
    ):
        yield Hit(("name",), f"The name {name} is cryptic. Spell out a verb and its object, as in read_file.")
    for parameter in subject.parameters:
        if _is_cryptic(parameter):
            yield Hit(parameter.path, f"The name {parameter.label} is cryptic. Name it for what it holds.")


def _starts_with_verb(tool: Tool, word: str) -> bool:
    if stem(word) in VERBS or word.removeprefix("re").removeprefix("un") in VERBS or word.endswith(("ize", "ify")):
        return True
    # No list holds every verb, but "Water the plants" shows that water is one.
    opening = _OPENS_WITH_VERB.match(tool.description)
    return opening is not None and stem(opening[1].lower()) == stem(word)


@group_rule("name-not-verb-first", "warning", "A model matches the action that the user asks for against the name.")
def name_not_verb_first(group: Group) -> Iterator[tuple[int, Hit]]:
    """A tool's name does not start with a verb. A namespace may come first: one set off by a dot, or one that
    several tools share. It is info where a verb comes later with its object, as in `slack_post_message`."""
    prefixes = Counter(split_name(tool.name)[:1] for tool in group.tools)
    for index, tool in enumerate(group.tools):
        words = split_name(_BEFORE_THE_VERB.sub("", tool.name))
        if not words or not tool.name.isascii() or _starts_with_verb(tool, words[0]):
            continue
        has_verb = any(word in VERBS for word in words)
        if has_verb and prefixes[words[:1]] > 1:
            continue
        fix = None
        if words[-1] in READING_VERBS | WRITING_VERBS and tool.name == "_".join(words):
            fix = renaming_tool(tool.name, "_".join((words[-1], *words[:-1])))
        is_doubtful = any(word in VERBS or word == "to" for word in words[:-1]) or not (
            is_english(tool.description) or has_verb
        )
        example = fix.renames[1] if fix and fix.renames else "get_weather"
        message = f"The name {tool.name} does not start with a verb. Put the action first, as in {example}."
        yield index, Hit(("name",), message, fix, "info" if is_doubtful and tool.description else "warning")
