"""What the probe finds."""

from dataclasses import dataclass, field
from typing import Any


class ProbeError(Exception):
    """Its message is meant for the user."""


@dataclass(frozen=True)
class FoundTool:
    definition: dict[str, Any]
    """In its framework's own dialect."""
    function: Any = None
    """The function behind it, where the framework tells."""
    docstring: str | None = None
    """Of a plain function. Schema Lab takes the descriptions from it, with a library that may be missing here."""

    @property
    def name(self) -> str:
        return str(self.definition.get("function", self.definition).get("name"))


@dataclass
class Found:
    tools: list[FoundTool] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def to_data(self) -> dict[str, Any]:
        tools = [{"definition": tool.definition, "docstring": tool.docstring} for tool in self.tools]
        return {"tools": tools, "notes": list(dict.fromkeys(self.notes))}
