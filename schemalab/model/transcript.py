"""What happened in the agent loop, step by step."""

from typing import Literal

from schemalab.model.message import ToolResult
from schemalab.model.record import Record
from schemalab.model.reply import Reply
from schemalab.model.verdict import Verdict

State = Literal["calls", "waiting", "results", "answered", "capped", "stuck", "error"]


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
