"""Write tools in another dialect. Names and schemas go out as they are; notes say what will not work."""

import copy
from dataclasses import dataclass, field, replace

from schemalab.errors import InputError
from schemalab.lint import RULES, Finding, lint_tools
from schemalab.model.experiment import Offer
from schemalab.model.tool import Tool
from schemalab.providers.building import with_examples
from schemalab.providers.profiles import Ruleset
from schemalab.values import JsonObject, listing

EXPORT_DIALECTS: dict[Ruleset, str] = {"anthropic": "Anthropic", "openai": "OpenAI", "mcp": "MCP"}
_SCHEMA_KEYS = {"anthropic": "input_schema", "openai": "parameters", "mcp": "inputSchema"}
_FIELDS = {
    "anthropic": {"strict", "input_examples", "cache_control", "defer_loading", "eager_input_streaming"}
    | {"allowed_callers"},
    "openai": {"strict"},
    "mcp": {"title", "outputSchema", "annotations", "icons", "execution", "_meta"},
}
_KNOWN_FIELDS = {"output_schema", "async"}.union(*_FIELDS.values())
_THEMES_OF_REFUSAL = ("generated", "validity", "references", "providers", "strict_mode")


@dataclass
class Export:
    tools: list[JsonObject] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What the dialect cannot hold or will not accept, and the fix."""


def export_offer(offer: Offer, dialect: Ruleset) -> Export:
    """A variant as it is measured: the tools that it exposes, with its examples and its strict setting."""
    fields, tools = _FIELDS.get(dialect, set()), []
    for tool in offer.tools:
        if examples := offer.examples.get(tool.name):
            tool = with_examples(tool, examples, "input_examples" in fields)
        is_made_strict = offer.settings.strict and "strict" in fields
        tools.append(replace(tool, extras=tool.extras | {"strict": True}) if is_made_strict else tool)
    export = export_tools(tools, dialect)
    if offer.hidden:
        export.notes.insert(0, f"Not exposed, and so left out: {listing(offer.hidden, 6)}.")
    return export


def export_tools(tools: list[Tool], dialect: Ruleset) -> Export:
    if dialect not in EXPORT_DIALECTS:
        raise InputError(f"Cannot export to '{dialect}'. Choose from {listing(EXPORT_DIALECTS)}.")
    export = Export()
    sent: list[Tool] = []
    left_out: dict[str, list[str]] = {}
    for tool in tools:
        extras = {}
        for key, value in tool.extras.items():
            if name := _field_in(dialect, tool, key):
                extras[name] = value
            else:
                left_out.setdefault(key, []).append(tool.name)
        entry = copy.deepcopy({**tool.heading(), _SCHEMA_KEYS[dialect]: tool.schema, **extras})
        export.tools.append({"type": "function", "function": entry} if dialect == "openai" else entry)
        sent.append(replace(tool, extras=extras))
    export.notes += [
        f"{EXPORT_DIALECTS[dialect]} has no place for {key}, so it was left out of {listing(names, 3)}. "
        "Keep the original file, or put what matters in the description."
        for key, names in left_out.items()
    ]
    export.notes += [_note(finding) for finding in lint_tools(sent, dialect) if _is_refusal(finding, dialect)]
    return export


def _field_in(dialect: Ruleset, tool: Tool, key: str) -> str | None:
    if key == "output_schema" and dialect == "mcp" and "outputSchema" not in tool.extras:
        return "outputSchema" if tool.extras[key] is not None else None
    if key in _FIELDS[dialect]:
        return key if tool.extras[key] is not None or tool.dialect == dialect else None
    # A field that we do not know may be newer than we are, so it stays in its own dialect.
    return key if key not in _KNOWN_FIELDS and tool.dialect == dialect else None


def _is_refusal(finding: Finding, dialect: Ruleset) -> bool:
    if finding.rule == "array-without-items":
        return dialect == "openai"
    is_refused = RULES[finding.rule].theme in _THEMES_OF_REFUSAL and finding.severity != "info"
    return is_refused or finding.severity == "error" or (finding.rule, dialect) == ("invalid-example", "anthropic")


def _note(finding: Finding) -> str:
    return f"{finding.tool} was left as it is. {finding.message}"
