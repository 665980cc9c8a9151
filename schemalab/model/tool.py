"""One tool, whatever dialect it was written in."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from schemalab.values import JsonObject, ValuePath, fingerprint

Dialect = Literal["anthropic", "openai", "responses", "mcp", "gemini", "bedrock"]


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    schema: Any
    """As its author wrote it, so not always a valid schema. Never changed in place."""
    extras: JsonObject = field(default_factory=dict)
    """Its other fields, such as `strict`, `input_examples` and `annotations`."""
    dialect: Dialect = "anthropic"
    path: ValuePath = ()
    """Where the mapping that holds its name stands in the data that it was read from."""
    schema_path: ValuePath = ("input_schema",)
    """Where its schema stands in that data, or would if it had one."""
    has_blank_description: bool = field(default=False, compare=False)
    """It was written as "", not left out, and an export writes it the same way."""
    unread_key: str | None = None
    """One that seems to hold its parameters, in a form that cannot be read."""

    @property
    def strict(self) -> bool:
        return self.extras.get("strict") is True

    @property
    def is_destructive(self) -> bool:
        annotations = self.extras.get("annotations")
        return isinstance(annotations, dict) and annotations.get("destructiveHint") is True

    @property
    def input_examples(self) -> list[Any]:
        examples = self.extras.get("input_examples")
        return examples if isinstance(examples, list) else []

    @property
    def parameters(self) -> JsonObject:
        properties = self.schema.get("properties") if isinstance(self.schema, dict) else None
        return properties if isinstance(properties, dict) else {}

    @cached_property
    def version(self) -> str:
        return fingerprint([self.name, self.description, self.schema, self.strict, self.input_examples])[:12]

    def entry(self) -> JsonObject:
        """The tool as an experiment file spells it, with every field kept."""
        return {**self.heading(), "input_schema": self.schema, **self.extras}

    def written(self) -> JsonObject:
        """Like `entry`, but in its own dialect, so that its other fields are still known to be that dialect's."""
        keys = {"anthropic": "input_schema", "mcp": "inputSchema", "gemini": "parametersJsonSchema"}
        fields = {**self.heading(), keys.get(self.dialect, "parameters"): self.schema, **self.extras}
        return {"type": "function", "function": fields} if self.dialect == "openai" else fields

    def heading(self) -> JsonObject:
        """The name and description, which every dialect spells alike."""
        is_written = self.description or self.has_blank_description
        return {"name": self.name, **({"description": self.description} if is_written else {})}
