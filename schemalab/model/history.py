"""What came before a case's prompt: what the user and the assistant said, and calls with their results."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from pydantic import field_validator

from schemalab.errors import InputError
from schemalab.model.message import (
    AssistantMessage,
    Block,
    Message,
    Text,
    ToolMessage,
    ToolResult,
    ToolUse,
    UserMessage,
)
from schemalab.model.section import Section
from schemalab.values import JsonObject, strict_json, to_json


class PastCall(Section):
    tool: str
    args: JsonObject = {}
    result: Any = None
    error: str | None = None

    def verify(self) -> None:
        if not self.tool.strip():
            raise InputError("A call in the history names its tool.", path=("tool",))
        if len(self.model_fields_set & {"result", "error"}) != 1:
            raise InputError(f"The call to {self.tool} in the history needs either a result or an error.")

    @property
    def content(self) -> str:
        """What the model is sent."""
        return result_text(self.result) if self.error is None else self.error


class Turn(Section):
    user: str | None = None
    assistant: str | None = None
    calls: list[PastCall] = []

    @field_validator("calls", mode="before")
    @classmethod
    def _one_or_more(cls, calls: Any) -> Any:
        return [calls] if isinstance(calls, dict) else calls

    def verify(self) -> None:
        if len(self.model_fields_set) != 1:
            raise InputError("A turn has exactly one of user, assistant and calls. Start each with its own dash.")
        if not (self.calls or self.text.strip()):
            raise InputError("This turn is empty. Fill it in, or remove it.")

    @property
    def kind(self) -> str:
        return next(iter(self.model_fields_set))

    @property
    def text(self) -> str:
        return self.user or self.assistant or ""

    @property
    def gist(self) -> str:
        """On one line, and alike for turns that reach the model alike."""
        calls = [[call.tool, call.args, call.content, call.error is not None] for call in self.calls]
        return f"{self.kind}: {to_json(calls or self.text.strip())}"

    def renamed(self, names: Mapping[str, str]) -> "Turn":
        calls = [call.model_copy(update={"tool": names.get(call.tool, call.tool)}) for call in self.calls]
        return self.replace(calls=calls) if calls else self


def result_text(result: Any) -> str:
    return result if isinstance(result, str) else to_json(result)


def result_from(content: str) -> Any:
    """The list or mapping that a result's text spells, as long as it would be sent as the very same text."""
    try:
        value = strict_json(content) if content.startswith(("{", "[")) else content
    except ValueError:
        return content
    return value if result_text(value) == content else content


def past_call(tool: str, args: JsonObject | None, content: str, is_error: bool) -> PastCall:
    outcome = {"error": content} if is_error else {"result": result_from(content)}
    return PastCall.parse({"tool": tool, "args": args or None, **outcome})


def messages_of(history: Sequence[Turn]) -> list[Message]:
    """Text that comes just before calls is one assistant turn with them, as a model would have written it."""
    messages: list[Message] = []
    numbers = count(1)
    for turn in history:
        if turn.user is not None:
            messages.append(UserMessage(text=turn.user))
            continue
        blocks: list[Block] = []
        if messages and isinstance(before := messages[-1], AssistantMessage):
            blocks += before.blocks
            messages.pop()
        # Nine letters and digits, which is the only form that Mistral's templates take.
        calls = {f"past{next(numbers):05}": call for call in turn.calls}
        blocks += [ToolUse(id=key, name=call.tool, input=call.args) for key, call in calls.items()]
        messages.append(AssistantMessage(blocks=blocks if calls else [*blocks, Text(text=turn.text)]))
        if calls:
            messages.append(ToolMessage(results=[_result(key, call) for key, call in calls.items()]))
    return messages


def _result(call_id: str, call: PastCall) -> ToolResult:
    return ToolResult(
        call_id=call_id, tool=call.tool, state="done" if call.error is None else "failed", content=call.content
    )
