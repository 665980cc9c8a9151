"""What lint reports."""

from dataclasses import dataclass
from typing import Any, Literal

from schemalab.values import JsonObject, ValuePath, format_path

Severity = Literal["error", "warning", "info"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info")
SCHEMA = "input_schema"
"""Rules place things in a tool as `Tool.entry` spells it, whatever dialect it was written in."""


@dataclass(frozen=True)
class Patch:
    action: Literal["set", "remove", "rename"]
    path: ValuePath
    value: Any = None
    """What to set, or the key's new name."""


@dataclass(frozen=True)
class Fix:
    title: str
    patches: tuple[Patch, ...]
    keeps_contract: bool = False
    """Tool and parameter names, and the set of accepted arguments, stay as they are."""
    renames: tuple[str, str] | None = None
    """The tool's old and new name, where cases should follow."""


@dataclass(frozen=True)
class Hit:
    """What a rule yields: a finding that does not yet know where its tool stands."""

    path: ValuePath
    message: str
    fix: Fix | None = None
    severity: Severity | None = None
    """Where it differs from the rule's."""
    origin: ValuePath = ()
    """The path inside the variant, for a fault that lies outside the tool."""


@dataclass(frozen=True)
class Finding:
    rule: str
    severity: Severity
    tool: str
    path: ValuePath
    line: int | None
    message: str
    why: str
    fix: Fix | None
    tool_index: int
    parameter: str | None
    variant: str | None = None
    file: str | None = None
    """The `$file` in which `line` lies, if it is not in the experiment itself."""

    def to_data(self) -> JsonObject:
        return {
            "rule": self.rule,
            "severity": self.severity,
            "tool": self.tool,
            "path": format_path(self.path),
            "line": self.line,
            "message": self.message,
            "why": self.why,
            "fix": self.fix.title if self.fix else None,
            "variant": self.variant,
            "file": self.file,
        }
