"""What an edit of a variant's tools means. A tool that differs only in its name was renamed; any other is new."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from schemalab.model.dialects import read_tools
from schemalab.model.experiment import Experiment, Variant
from schemalab.model.record import Record
from schemalab.model.renaming import rename_tools
from schemalab.model.tool import Tool
from schemalab.values import JsonObject, fingerprint, to_json, value_at, with_value

_MOST_REMOVED = 1000


class RemovedTool(Record, frozen=True):
    """What a variant said about a tool that was typed away, kept in case it is pasted back."""

    signatures: list[str] = []
    examples: list[JsonObject] = []
    was_exposed: bool = False


@dataclass(frozen=True)
class ToolEdit:
    experiment: Experiment
    renames: dict[str, str]
    removed: dict[str, RemovedTool]


def edit_tools(experiment: Experiment, name: str, tools: Any, removed: Mapping[str, RemovedTool]) -> ToolEdit:
    old, typed = experiment.variant(name), {tool.name: tool for tool in read_tools(tools).tools}
    known = {tool.name for tool in old.registered}
    gone = {**removed, **{tool.name: _removed(old, tool) for tool in old.registered if tool.name not in typed}}
    renames = _renames(
        {tool: each for tool, each in gone.items() if tool not in typed},
        [tool for tool in typed.values() if tool.name not in known and tool.name not in gone],
    )
    experiment = rename_tools(experiment, name, tools, renames)
    back = {now: each for tool, each in removed.items() if (now := renames.get(tool, tool)) in typed}
    if back:
        experiment = experiment.with_variant(name, _restored(experiment.variant(name), back))
    still_gone = [(tool, each) for tool, each in gone.items() if renames.get(tool, tool) not in typed]
    return ToolEdit(experiment, renames, dict(still_gone[-_MOST_REMOVED:]))


def without_tool(variant: Variant, position: int) -> Any:
    """The variant's `tools` as they were written, less one."""
    path = variant.registered[position].path
    others = [tool for index, tool in enumerate(variant.registered) if index != position]
    last = max((depth for depth, step in enumerate(path) if isinstance(step, int)), default=None)
    if last is None or not others or any(tool.path[: last + 1] == path[: last + 1] for tool in others):
        return [tool.written() for tool in others]
    kept = [entry for index, entry in enumerate(value_at(variant.tools, path[:last])) if index != path[last]]
    return with_value(variant.tools, path[:last], kept)


def _signatures(tool: Tool) -> list[str]:
    """All but its name. The second also blanks the name where it is mentioned, as find and replace changes it."""
    rest = to_json([tool.description, tool.schema])
    return [fingerprint(rest), fingerprint(re.sub(rf"\b{re.escape(tool.name)}\b", "", rest))]


def _removed(variant: Variant, tool: Tool) -> RemovedTool:
    return RemovedTool(
        signatures=_signatures(tool),
        examples=[example.to_data() for example in variant.examples.get(tool.name, ())],
        was_exposed=variant.expose is None or tool.name in variant.expose,
    )


def _renames(gone: Mapping[str, RemovedTool], new: list[Tool]) -> dict[str, str]:
    candidates: dict[str, list[str]] = defaultdict(list)
    for name, removed in gone.items():
        for signature in removed.signatures:
            candidates[signature].append(name)
    renames: dict[str, str] = {}
    for tool in reversed(new):  # from the end, where the tools that went last are
        alike = (name for signature in _signatures(tool) for name in reversed(candidates[signature]))
        if old := next((name for name in alike if name not in renames), None):
            renames[old] = tool.name
    return renames


def _restored(variant: Variant, back: Mapping[str, RemovedTool]) -> Variant:
    examples = {name: each.examples for name, each in back.items() if each.examples}
    expose = variant.expose
    if expose is not None:
        expose = [name for name in expose if name not in back] + [name for name in back if back[name].was_exposed]
    return variant.replace(examples={**variant.examples, **examples} or None, expose=expose)
