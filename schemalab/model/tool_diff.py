"""What changed between two versions of a set of tools, and whether a call that worked may now fail."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from schemalab.errors import InputError
from schemalab.model.experiment import Experiment, ToolRuntime
from schemalab.model.tool import Tool
from schemalab.schema.diff import schema_differences
from schemalab.schema.walk import named
from schemalab.values import JsonObject, format_path, listing, quote, to_json

Runtime = Mapping[str, ToolRuntime]


@dataclass(frozen=True)
class Change:
    tool: str
    path: str
    """An argument, as in `entries[].count`; a field, as in `annotations.readOnlyHint`; or empty for the tool."""
    breaking: bool
    message: str
    variant: str | None = None

    def to_data(self) -> JsonObject:
        return dict(vars(self))


def diff_tools(
    old: list[Tool], new: list[Tool], old_runtime: Runtime | None = None, new_runtime: Runtime | None = None
) -> list[Change]:
    """Breaking changes come first."""
    before, after = _by_name(old), _by_name(new)
    changes = [Change(name, "", True, "The tool was removed.") for name, nth in before if (name, nth) not in after]
    for key, tool in after.items():
        if key not in before:
            changes.append(Change(tool.name, "", False, "The tool was added."))
            continue
        changes += _schema_changes(before[key], tool)
        changes += _field_changes(before[key], tool)
        was, now = ((runtime or {}).get(tool.name) for runtime in (old_runtime, new_runtime))
        if was or now:
            changes += _runtime_changes(tool.name, was or ToolRuntime(), now or ToolRuntime())
    return sorted(changes, key=lambda change: not change.breaking)


def diff_experiments(old: Experiment, new: Experiment) -> list[Change]:
    """Variant by variant."""
    if len(old.variants) == len(new.variants) == 1:
        return _variant_changes(old, next(iter(old.variants)), new, next(iter(new.variants)))
    if not old.variants.keys() & new.variants.keys():
        raise InputError(
            f"These experiments share no variant: {listing(old.variants)} against {listing(new.variants)}."
        )
    changes = []
    for name in old.variants | new.variants:
        if name in old.variants and name in new.variants:
            changes += _variant_changes(old, name, new, name)
        else:
            is_gone = name in old.variants
            changes.append(Change("", "", is_gone, f"The variant was {'removed' if is_gone else 'added'}.", name))
    return changes


def _variant_changes(old: Experiment, old_name: str, new: Experiment, new_name: str) -> list[Change]:
    before, after = old.offer(old_name), new.offer(new_name)
    tools = old.variant(old_name).registered, new.variant(new_name).registered
    changes = [
        *(Change(name, "", True, "The tool is no longer exposed.") for name in after.hidden if name in before.by_name),
        *diff_tools(*tools, before.runtime, after.runtime),
        *(Change(name, "", False, "The tool is now exposed.") for name in before.hidden if name in after.by_name),
    ]
    return [replace(change, variant=new_name) for change in changes]


def _by_name(tools: list[Tool]) -> dict[tuple[str, int], Tool]:
    """Tools that share a name are paired in order."""
    counts: dict[str, int] = {}
    found = {}
    for tool in tools:
        counts[tool.name] = counts.get(tool.name, 0) + 1
        found[tool.name, counts[tool.name]] = tool
    return found


def _schema_changes(old: Tool, new: Tool) -> Iterator[Change]:
    if to_json(old.schema) == to_json(new.schema):
        return
    differences = schema_differences(old.schema, new.schema)
    for difference in differences:
        path = format_path(difference.path).replace(".[]", "[]")
        yield Change(new.name, path, difference.breaking, f"{path or 'The input'} {difference.predicate}.")
    if not differences:
        yield Change(new.name, "", False, "The schema is written differently, but accepts the same arguments.")


def _field_changes(old: Tool, new: Tool) -> Iterator[Change]:
    if old.description != new.description:
        yield Change(new.name, "description", False, "The description changed.")
    before, after = _fields(old), _fields(new)
    for path in before | after:
        if before.get(path) != after.get(path):
            was, now = (quote(fields[path], 60) if path in fields else "unset" for fields in (before, after))
            yield Change(new.name, path, False, f"{path} changed from {was} to {now}.")


def _fields(tool: Tool) -> JsonObject:
    hints = {f"annotations.{key}": value for key, value in named(tool.extras, "annotations").items()}
    return {key: value for key, value in tool.extras.items() if key != "annotations"} | hints


def _runtime_changes(name: str, old: ToolRuntime, new: ToolRuntime) -> Iterator[Change]:
    for path, was, now in (("risk", old.risk, new.risk), ("namespace", old.namespace, new.namespace)):
        if was != now:
            yield Change(name, path, False, f"The {path} changed from {was or 'none'} to {now or 'none'}.")
    before, after = ([rule.check for rule in runtime.rules] for runtime in (old, new))
    for check in dict.fromkeys(before + after):
        if (check in before) != (check in after):
            yield Change(
                name,
                "rules",
                check in after,
                f"The rule {quote(check)} was {'added' if check in after else 'removed'}.",
            )
