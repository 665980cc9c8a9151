"""Building fixes, and applying them to tools in any dialect."""

import copy
from collections.abc import Iterable
from typing import Any

from schemalab.errors import InputError
from schemalab.formats.sources import is_experiment
from schemalab.lint.finding import SCHEMA, Finding, Fix, Patch
from schemalab.model.dialects import is_from_table, read_tools
from schemalab.model.tool import Tool
from schemalab.schema.in_words import is_stated, sentence, with_sentences
from schemalab.schema.walk import description_of
from schemalab.values import JsonObject, ValuePath, listing, value_at


def setting(title: str, path: ValuePath, value: Any, keeps_contract: bool = False) -> Fix:
    return Fix(title, (Patch("set", path, value),), keeps_contract)


def removing(title: str, path: ValuePath, keeps_contract: bool = False) -> Fix:
    return Fix(title, (Patch("remove", path),), keeps_contract)


def renaming_key(path: ValuePath, name: str, keeps_contract: bool = False) -> Fix:
    return Fix(f"Rename {path[-1]} to {name}", (Patch("rename", path, name),), keeps_contract)


def renaming_tool(old: str, new: str) -> Fix:
    return Fix(f"Rename it to {new}", (Patch("set", ("name",), new),), renames=(old, new))


def describing(path: ValuePath, node: JsonObject, keywords: Iterable[str]) -> Patch:
    """The patch that says in a node's description what these keywords say."""
    sentences = [sentence(keyword, node) for keyword in keywords if not is_stated(keyword, node)]
    return Patch("set", (*path, "description"), with_sentences(description_of(node), sentences))


def moving_to_description(path: ValuePath, node: JsonObject, keywords: list[str]) -> Fix:
    patches = (describing(path, node, keywords), *(Patch("remove", (*path, keyword)) for keyword in keywords))
    return Fix(f"Move {listing(keywords)} to the description", patches)


def apply_fix(data: Any, finding: Finding) -> Any:
    """A changed copy of the data that was linted: a variant's `tools`, a tools file or an experiment."""
    if finding.fix is None:
        raise InputError(f"{finding.rule} has no automatic fix here. Edit the tool yourself.")
    changed, applied = apply_fixes(data, [finding])
    if finding.fix.renames and not applied:
        raise InputError(f"There is already a tool called {finding.fix.renames[1]}. Choose another name.")
    return changed


def apply_fixes(data: Any, findings: list[Finding]) -> tuple[Any, list[Finding]]:
    """Like `apply_fix` for findings of one variant, with those that were applied.

    A tool takes only its first fix, which may move or rewrite what the next refers to. No tool gets a taken name.
    """
    changed = _unshared(data)
    applied: dict[int, Finding] = {}
    try:
        tools = changed["variants"][findings[0].variant]["tools"] if findings and is_experiment(changed) else changed
        registered = read_tools(tools).tools
        taken = {tool.name for tool in registered}
        for finding in findings:
            tool, fix = registered[finding.tool_index], finding.fix
            if tool.name != finding.tool:
                raise LookupError
            if fix and finding.tool_index not in applied and not (fix.renames and fix.renames[1] in taken):
                _patch_tool(tools, tool, fix.patches)
                taken.update(fix.renames or ())
                applied[finding.tool_index] = finding
    except (LookupError, TypeError, AttributeError):
        raise InputError("The tools have changed since this was found. Check them again.") from None
    return changed, list(applied.values())


def _unshared(data: Any) -> Any:
    """A copy in which YAML aliases are separate values, so that a patch lands in one tool and only once."""
    if isinstance(data, dict):
        return {key: _unshared(value) for key, value in data.items()}
    return list(map(_unshared, data)) if isinstance(data, list) else data


def _patch_tool(tools: Any, tool: Tool, patches: tuple[Patch, ...]) -> None:
    fields = value_at(tools, tool.path)
    holder = {SCHEMA: tool.schema}
    for patch in patches:
        _apply(holder if patch.path[0] == SCHEMA else fields, patch)
    if any(patch.path[0] == SCHEMA for patch in patches):
        value_at(tools, tool.schema_path[:-1])[tool.schema_path[-1]] = holder[SCHEMA]
        if tool.dialect == "gemini" and tool.schema_path[-1] == "parameters":
            # Gemini's own notation cannot hold every keyword. This is its field for JSON Schema.
            _apply(fields, Patch("rename", ("parameters",), "parametersJsonSchema"))
        elif is_from_table(tool):
            _apply(fields, Patch("rename", tool.schema_path[-1:], "parameters"))


def _apply(data: Any, patch: Patch) -> None:
    parent, key = value_at(data, patch.path[:-1]), patch.path[-1]
    if patch.action == "set":
        parent[key] = copy.deepcopy(patch.value)
    elif patch.action == "remove":
        del parent[key]
    else:
        for name in list(parent):  # each goes to the end in turn, which keeps their order
            parent[patch.value if name == key else name] = parent.pop(name)
