"""The turns of a conversation, whether a model made them or someone wrote them."""

from typing import Annotated, Literal

from pydantic import Field

from schemalab.model.record import Record
from schemalab.values import JsonObject

Gate = Literal["one call", "exposed name", "JSON object", "schema", "runtime rules", "approval", "execution"]
GATES: tuple[Gate, ...] = ("exposed name", "JSON object", "schema", "runtime rules", "approval", "execution")


class _Block(Record, frozen=True):
    opaque: dict[str, JsonObject] = Field(default_factory=dict, exclude_if=lambda opaque: not opaque)
    """By wire format: fields that only the provider understands and wants back, such as a signature."""


class Text(_Block, frozen=True):
    type: Literal["text", "thinking", "other"] = "text"
    text: str


class ToolUse(_Block, frozen=True):
    type: Literal["tool_use"] = "tool_use"
    id: str
    name: str
    input: JsonObject | None
    """None when the arguments are not a JSON object."""
    raw_input: str | None = None
    """The arguments as received, kept when they are empty or not a JSON object."""


Block = Annotated[Text | ToolUse, Field(discriminator="type")]


class ToolResult(Record, frozen=True):
    call_id: str
    tool: str
    gate: Gate = "execution"
    """How far the call got."""
    state: Literal["done", "failed", "waiting"] = "done"
    content: str = ""
    """What the model is sent."""
    source: str = ""
    """What answered: an executor, a declared result, or a person."""

    @property
    def is_error(self) -> bool:
        return self.state == "failed"

    @property
    def was_executed(self) -> bool:
        return self.gate == "execution" and self.state != "waiting"


class UserMessage(Record, frozen=True):
    text: str


class AssistantMessage(Record, frozen=True):
    blocks: list[Block] = []

    @property
    def calls(self) -> list[ToolUse]:
        return [block for block in self.blocks if isinstance(block, ToolUse)]

    @property
    def text(self) -> str:
        return "\n".join(block.text for block in self.blocks if block.type == "text")


class ToolMessage(Record, frozen=True):
    """The results of all the calls of the turn before."""

    results: list[ToolResult]


Message = UserMessage | AssistantMessage | ToolMessage
