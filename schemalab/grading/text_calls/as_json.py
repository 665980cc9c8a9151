"""Calls written as a JSON object. It is scanned rather than parsed, since such JSON is often broken."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from schemalab.grading.text_calls.written import NAME, Parameters, WrittenCall

_NAME_KEYS = ("tool_name", "function_name", "recipient_name", "tool", "function", "tool_call", "name", "action")
_ARGUMENT_KEYS = ("arguments", "parameters", "args", "params", "input", "tool_input", "action_input", "tool_args")
_ENVELOPE_KEYS = {*_NAME_KEYS, *_ARGUMENT_KEYS, "type", "id", "call_id", "tool_call_id", "index", "thought"}
_TOKEN = re.compile(r"""[{}:,]|"(?:[^"\\\n]|\\.)*+"?|(?<!\w)'(?:[^'\\\n]|\\.)*+'?|[\w.$-]++""")
_VERB_FIRST = re.compile(
    r"(?:get|set|list|find|search|fetch|look|read|write|create|add|update|delete|send|run|check|tell|say|print"
    r"|calculate|convert|generate|translate|answer|respond)(?:_|[A-Z]|\Z)"
)
_STRAIGHT_QUOTES = str.maketrans("“”‘’", "\"\"''")


@dataclass
class _Object:
    start: int
    """Of the outermost object that holds it."""
    members: "dict[str, _Object | str]" = field(default_factory=dict)
    """Of any value but an object, only the first word or string."""
    key: str | None = None

    def take(self, value: "_Object | str") -> None:
        if self.key is not None:
            self.members[self.key], self.key = value, None

    @property
    def is_schema(self) -> bool:
        if self.members.get("type") == "object" or "properties" in self.members:
            return True
        values = self.members.values()
        return bool(values) and all(isinstance(inner, _Object) and "type" in inner.members for inner in values)


def json_calls(text: str, tools: Parameters) -> Iterator[WrittenCall]:
    for found in _objects(text.translate(_STRAIGHT_QUOTES)):
        if call := _with_name_as_value(found, tools) or _with_name_as_key(found, tools):
            yield call


def _with_name_as_value(found: _Object, tools: Parameters) -> WrittenCall | None:
    members = found.members
    names = [value.removeprefix("functions.") for key in _NAME_KEYS if isinstance(value := members.get(key), str)]
    argument_key = next((key for key in _ARGUMENT_KEYS if key in members), None)
    arguments = members.get(argument_key or "")
    is_definition = argument_key == "parameters" and (
        "description" in members or (isinstance(arguments, _Object) and arguments.is_schema)
    )
    if not names or is_definition:
        return None
    others = members.keys() - _ENVELOPE_KEYS
    has_arguments = isinstance(arguments, _Object) or str(arguments).startswith("{")
    if name := next((name for name in names if name in tools), None):
        if has_arguments and (argument_key == "arguments" or not others):
            return WrittenCall(name, found.start, "plain")
        if has_arguments or others <= set(tools[name]):  # the arguments may stand beside the name
            return WrittenCall(name, found.start, "plain" if others & set(tools[name]) else "loose")
    elif has_arguments and not others and _is_invented_tool(names[0], found):
        return WrittenCall(names[0], found.start, "loose")
    return None


def _is_invented_tool(name: str, found: _Object) -> bool:
    """Much data has a name and parameters too, so something more must speak of a call."""
    if not re.fullmatch(NAME, name) or name.istitle():
        return False
    is_labelled = found.members.keys() & {"tool", "tool_name", "function_name", "action_input"}
    return bool(is_labelled or _VERB_FIRST.match(name) or (found.start == 0 and "arguments" in found.members))


def _with_name_as_key(found: _Object, tools: Parameters) -> WrittenCall | None:
    if len(found.members) != 1:
        return None
    ((name, arguments),) = found.members.items()
    if name not in tools or not isinstance(arguments, _Object) or arguments.is_schema:
        return None
    fits = not tools[name] or arguments.members.keys() <= {*tools[name], "arguments"}
    return WrittenCall(name, found.start, "loose") if fits else None


def _objects(text: str) -> Iterator[_Object]:
    position = 0
    while (start := text.find("{", position)) >= 0:
        unclosed: list[_Object] = []
        previous = ""
        for token in _TOKEN.finditer(text, start):
            word, position = token[0], token.end()
            if word == "{":
                unclosed.append(_Object(start))
                if len(unclosed) > 1:
                    unclosed[-2].take(unclosed[-1])
            elif word == "}":
                yield unclosed.pop()
                if not unclosed:
                    break
            elif word in (":", ","):
                unclosed[-1].take("")
                unclosed[-1].key = previous if word == ":" else None
            else:
                previous = word.strip("\"'")
                unclosed[-1].take(previous)
        yield from unclosed
