"""What happened in the agent loop, step by step."""

from typing import Literal

from schemalab.model.record import Record
from schemalab.model.reply import Reply
from schemalab.model.verdict import Verdict

Gate = Literal["one call", "exposed name", "JSON object", "schema", "runtime rules", "approval", "execution"]

GATES: tuple[Gate, ...] = ("exposed name", "JSON object", "schema", "runtime rules", "approval", "execution")
State = Literal["calls", "waiting", "results", "answered", "capped", "stuck", "error"]


class ToolResult(Record, frozen=True):
    call_id: str
    tool: str
    gate: Gate
    """How far the call got."""
    state: Literal["done", "failed", "waiting"]
    content: str = ""
    """What the model is sent."""
    source: str = ""
    """What answered: an executor, a declared result, or a person."""

    @property
    def was_executed(self) -> bool:
        return self.gate == "execution" and self.state != "waiting"


class Step(Record, frozen=True):
    prompt: str | None = None
    """What the user said before this reply, if anything."""
    reply: Reply
    verdict: Verdict
    results: list[ToolResult] = []


class Transcript(Record, frozen=True):
    steps: list[Step]
    """Empty where only the figures were shared."""
    step_count: int
    end: State
    recovered: bool | None = None
    """None unless the first call failed."""
