"""A change to one tool, as data. Any choice of changes can be applied, so each is accepted or declined alone."""

import copy
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import Any, Literal

from schemalab.model.experiment import Variant
from schemalab.model.record import Record
from schemalab.model.tool import Tool
from schemalab.values import JsonObject, ValuePath, to_json, value_at


class Step(Record, frozen=True):
    action: Literal["set", "remove", "extend", "prepend", "replace_text", "order"]
    path: ValuePath
    """Inside the tool as `Tool.entry` spells it."""
    value: Any = None


class Change(Record, frozen=True):
    tool: str
    title: str
    reason: str
    steps: list[Step] = []
    goes_before: str | None = None
    """The tool in front of which this one is to be listed."""
    contract: Literal["same", "narrower", "other"] = "same"
    """Which calls the tool accepts afterwards. With "other", code that handles them may have to change."""
    fixed: list[str] = []
    """The prompts of the working cases that it fixed."""
    broken: list[str] = []

    @property
    def label(self) -> str:
        return f"{self.tool}: {self.title}"

    @property
    def caution(self) -> str:
        cautions = {"same": "", "narrower": " (narrows what it accepts)", "other": " (your code may have to change)"}
        return cautions[self.contract]


def steps_between(before: Tool, after: Tool) -> list[Step]:
    return list(_differences(_sent(before), _sent(after), ()))


def apply_changes(variant: Variant, changes: Iterable[Change]) -> Variant:
    tools = list(variant.registered)
    for change in changes:
        names = [tool.name for tool in tools]
        position = names.index(change.tool)
        sent = copy.deepcopy(_sent(tools[position]))
        for step in change.steps:
            with suppress(LookupError):  # it is inside something that a declined change would have added
                _apply(sent, step)
        tools[position] = replace(tools[position], description=sent["description"].strip(), schema=sent["input_schema"])
        if change.goes_before:
            moved = tools.pop(position)
            tools.insert([tool.name for tool in tools].index(change.goes_before), moved)
    return variant.replace(tools=[tool.written() for tool in tools])


def by_tool(changes: Iterable[Change]) -> list[tuple[int, Change]]:
    """For reading. Each comes with its place in the order in which they apply."""
    return sorted(enumerate(changes), key=lambda each: each[1].tool.casefold())


def _sent(tool: Tool) -> JsonObject:
    return {"description": tool.description, "input_schema": tool.schema}


def _differences(old: Any, new: Any, path: ValuePath) -> Iterator[Step]:
    """As small as they can be, so that two changes to one description or one list do not undo each other."""
    if to_json(old) == to_json(new):
        return
    if isinstance(old, dict) and isinstance(new, dict):
        yield from (Step(action="remove", path=(*path, key)) for key in old if key not in new)
        for key, value in new.items():
            added: Literal["extend", "set"] = (
                "extend" if key in ("required", "description") and isinstance(value, list | str) else "set"
            )
            yield from (
                _differences(old[key], value, (*path, key))
                if key in old
                else [Step(action=added, path=(*path, key), value=value)]
            )
        if [key for key in old | new if key in new] != list(new):
            yield Step(action="order", path=path, value=list(new))
    elif isinstance(old, list | str) and isinstance(new, type(old)) and to_json(new[: len(old)]) == to_json(old):
        yield Step(action="extend", path=path, value=new[len(old) :])
    elif isinstance(old, str) and isinstance(new, str) and new.endswith(old):
        yield Step(action="prepend", path=path, value=new.removesuffix(old))
    elif isinstance(old, str) and isinstance(new, str) and (edit := _text_edit(old, new)):
        yield Step(action="replace_text", path=path, value=edit)
    else:
        yield Step(action="set", path=path, value=new)


def _text_edit(old: str, new: str) -> list[str] | None:
    end = _shared_length(old[::-1], new[::-1])  # first, so that a cut does not depend on what was added behind it
    start = _shared_length(old[: len(old) - end], new[: len(new) - end])
    taken, given = old[start : len(old) - end], new[start : len(new) - end]
    return [taken, given] if taken and old.replace(taken, given, 1) == new else None


def _shared_length(one: str, other: str) -> int:
    return sum(1 for _ in takewhile(bool, map(str.__eq__, one, other)))


def _apply(data: JsonObject, step: Step) -> None:
    parent, key = value_at(data, step.path[:-1]), step.path[-1]
    match step.action, parent.get(key):
        case "remove", _:
            del parent[key]
        case "extend", list(items):
            parent[key] = [*items, *(item for item in step.value if item not in items)]
        case "extend", str(text) if text:
            parent[key] = text + step.value if step.value[0] in " .\n" else f"{text} {step.value}"
        case "prepend", _:
            parent[key] = step.value + parent[key]
        case "replace_text", _:
            parent[key] = parent[key].replace(*step.value, 1)
        case "order", _:
            parent[key] = {name: parent[key][name] for name in [*step.value, *parent[key]] if name in parent[key]}
        case _:
            parent[key] = (
                step.value.lstrip(" .\n")
                if step.action == "extend" and isinstance(step.value, str)
                else copy.deepcopy(step.value)
            )
