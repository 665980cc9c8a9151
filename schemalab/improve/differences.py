"""The differences between two variants, each as an edit that can be applied to the first by itself."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from schemalab.model.experiment import Case, Experiment, Variant
from schemalab.model.renaming import rename_tools, renamed_expectation
from schemalab.model.tool import Tool
from schemalab.schema.keywords import DEFINITIONS
from schemalab.schema.walk import is_property, steps
from schemalab.values import JsonObject, ValuePath, listing, to_json, value_at

_REMOVE: Any = object()


@dataclass(frozen=True)
class Edit:
    tool: str
    path: ValuePath
    variant: Variant
    """The first variant with this one edit."""
    adopts: frozenset[str] = frozenset()
    """Tools whose calls now look like the second variant's, so that its expectations apply."""
    names: dict[str, str] = field(default_factory=dict)
    """What each expected tool is called after the edit, where that differs."""
    label: str = ""

    def expectation(self, case: Case, first: str, second: str) -> Any:
        theirs = case.expected(second)
        adopted = theirs is not None and any(call.tool in self.adopts for calls in theirs for call in calls)
        return renamed_expectation(case.expect_for.get(second if adopted else first, case.expect), self.names)


def edits_between(experiment: Experiment, first: str, second: str) -> Iterator[Edit]:
    start, goal = experiment.variant(first), experiment.variant(second)
    old, new = experiment.offer(first), experiment.offer(second)
    pairs = [(tool, new.by_name[tool.name]) for tool in old.tools if tool.name in new.by_name]
    gone = [tool for tool in old.tools if tool.name not in new.by_name]
    added = [tool for tool in new.tools if tool.name not in old.by_name]
    start = start.replace(expose=None, runtime=old.runtime, settings=old.settings).with_tools(
        [tool.entry() for tool in old.tools]
    )
    if len(gone) == len(added):
        pairs += zip(gone, added, strict=True)
    else:
        entries = [tool.entry() for tool in [*(tool for tool, _ in pairs), *added]]
        verbs = [
            f"{verb} {listing(t.name for t in tools)}" for verb, tools in (("remove", gone), ("add", added)) if tools
        ]
        yield Edit("", ("tools",), start.with_tools(entries), frozenset(t.name for t in added), label=", ".join(verbs))
    for before, after in pairs:
        yield from _tool_edits(start, before, after)
        if (examples := goal.examples.get(after.name, [])) != start.examples.get(before.name, []):
            yield Edit(before.name, ("examples",), start.replace(examples=start.examples | {before.name: examples}))
    if old.system != new.system:
        yield Edit("", ("system",), start.replace(system=new.system))
    follows = {before.name: after.name for before, after in pairs}.get(old.settings.tool_choice)  # with its rename
    for name, value in new.settings:
        if getattr(old.settings, name) != value and not (name == "tool_choice" and value == follows):
            yield Edit("", ("settings", name), start.replace(settings=start.settings.replace(**{name: value})))


def _tool_edits(start: Variant, before: Tool, after: Tool) -> Iterator[Edit]:
    def edited(path: ValuePath, value: Any) -> list[JsonObject]:
        entry = copy.deepcopy(before.entry())
        parent = value_at(entry, path[:-1])
        if value is _REMOVE:
            del parent[path[-1]]
        else:
            parent[path[-1]] = value
        return [entry if tool.name == before.name else tool.entry() for tool in start.registered]

    if before.name != after.name:
        renames = {before.name: after.name}
        renamed = rename_tools(Experiment(variants={"": start}), "", edited(("name",), after.name), renames)
        yield Edit(before.name, ("name",), renamed.variant("").replace(renamed=renames), names=renames)
    old, new = (
        {
            key: value
            for key, value in tool.entry().items()
            if key in ("description", "input_schema", "strict", "input_examples")
        }
        for tool in (before, after)
    )
    if before.parameters.keys() - after.parameters.keys():  # other parameters make sense only as a whole
        schema = start.replace(tools=edited(("input_schema",), new.pop("input_schema")))
        del old["input_schema"]
        yield Edit(before.name, ("input_schema",), schema, frozenset([after.name]), {after.name: before.name})
    for path, value in _leaf_changes(old, new, ()):
        if steps(path)[-1] == ("required",) and isinstance(value, list):
            value = [name for name in value if name in value_at(old, path[:-1]).get("properties", {})]
            if set(value) == set(_required(value_at(old, path[:-1]))):
                continue  # the rest comes with the parameters that it names
        tools = edited(path, value)
        if is_property(path):  # a parameter comes or goes together with its place in `required`
            owner = value_at(_entry_of(before, tools), path[:-2])
            required = [name for name in _required(owner) if name != path[-1]]
            if path[-1] in _required(value_at(new, path[:-2])):
                required.append(path[-1])
            if required != _required(owner):
                owner["required"] = required
        if "$ref" in to_json(None if value is _REMOVE else value) or steps(path)[-1][0] in DEFINITIONS:
            tools = _with_definitions(tools, before, after)
        yield Edit(before.name, path, start.replace(tools=tools))


def _required(node: JsonObject) -> list[Any]:
    required = node.get("required")
    return required if isinstance(required, list) else []


def _entry_of(tool: Tool, entries: list[JsonObject]) -> JsonObject:
    return next(entry for entry in entries if entry["name"] == tool.name)


def _with_definitions(tools: list[JsonObject], before: Tool, after: Tool) -> list[JsonObject]:
    """An edit that brings a reference needs what it refers to."""
    schema = _entry_of(before, tools)["input_schema"]
    for key in ("$defs", "definitions"):
        if merged := after.schema.get(key, {}) | before.schema.get(key, {}):
            schema[key] = merged
    return tools


def _leaf_changes(old: JsonObject, new: JsonObject, path: ValuePath) -> Iterator[tuple[ValuePath, Any]]:
    for key in new | old:
        if isinstance(old.get(key), dict) and isinstance(new.get(key), dict):
            yield from _leaf_changes(old[key], new[key], (*path, key))
        elif key not in new:
            yield (*path, key), _REMOVE
        elif key not in old or to_json(old[key]) != to_json(new[key]):
            yield (*path, key), new[key]
