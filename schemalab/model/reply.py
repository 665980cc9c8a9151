"""What a model returned, in one vocabulary for every provider."""

from typing import Any, Literal

from pydantic import Field

from schemalab.model.message import AssistantMessage
from schemalab.model.note import Note
from schemalab.model.record import Record, now
from schemalab.values import JsonObject

STOP_REASONS = {
    "tool_use": "The model stopped to ask for a tool.",
    "end_turn": "The model finished its answer.",
    "max_tokens": "The output limit was hit, so the reply is cut short.",
    "stop_sequence": "The reply reached a stop sequence.",
    "pause_turn": "A long turn was paused before it finished.",
    "refusal": "The provider declined to answer.",
    "model_context_window_exceeded": "The context filled up before the reply was finished.",
    "schema_enforcement_failed": "Strict mode could not hold the reply to the schema.",
}
OUTPUT_LIMIT_FIELDS = ("max_tokens", "max_completion_tokens", "max_output_tokens")
_SURE = 2 / 3


class Usage(Record, frozen=True):
    input_tokens: int = 0
    """All of the prompt, cached or not."""
    output_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    reasoning_tokens: int = Field(default=0, exclude_if=lambda tokens: not tokens)
    """The part of the output that went on reasoning, where the server counts it."""


FailureKind = Literal["down", "key", "quota", "model", "busy", "timeout", "rejected", "context", "garbled"]


class Failure(Record, frozen=True):
    """No usable answer, through no fault of the model."""

    kind: FailureKind
    message: str

    @property
    def fatal(self) -> bool:
        """Whether every further call to this model would fail as well."""
        return self.kind in ("down", "key", "quota", "model")


class Choice(Record, frozen=True):
    """How likely the model found something that it wrote. It shows hesitation, not whether that was right."""

    call: int | None
    """The call's position. None is the choice to answer without one."""
    argument: str | None = None
    """None is the choice of the tool."""
    probability: float
    others: list[tuple[str, float]] = []
    """What came next, likeliest first. One that ends in … is known only that far."""


class Reply(AssistantMessage, frozen=True):
    """A turn that a model made, with how the call went."""

    stop_reason: str | None = None
    provider_stop_reason: str | None = None
    usage: Usage | None = None
    seconds: float = 0
    cost: float | None = None
    """In US dollars; None when it is unknown."""
    time: str = Field(default_factory=now)
    failure: Failure | None = None
    lost_call: str | None = None
    """Why a call that the model attempted is not among the blocks."""
    refused_call: str | None = None
    """The server's reason for refusing the calls, which were then read from its error."""
    constrained: bool = False
    """Whether the engine held arguments to the schema."""
    adjusted: dict[str, str] = Field(default_factory=dict, exclude_if=lambda adjusted: not adjusted)
    """By setting: how the request was changed after the server refused it."""
    choices: list[Choice] = Field(default_factory=list, exclude_if=lambda choices: not choices)
    """Only where token probabilities were asked for, and given."""
    request: JsonObject = {}
    response: Any = None

    @property
    def stop_meaning(self) -> str:
        return STOP_REASONS.get(self.stop_reason or "", "The provider gave no reason that is known here.")

    @property
    def prompt(self) -> str:
        """What the user last said in the request that this answers."""
        said = [turn.get("content") for turn in self._turns if turn.get("role") == "user"]
        return next((text for text in reversed(said) if isinstance(text, str)), "")

    @property
    def follows_results(self) -> bool:
        """Whether the request held a tool's result, in any wire format."""
        return any(
            turn.get("role") == "tool"
            or turn.get("type") == "function_call_output"
            or (turn.get("role") == "user" and isinstance(turn.get("content"), list))
            for turn in self._turns
        )

    @property
    def output_limit(self) -> int | None:
        """As it was sent."""
        return next((self.request[field] for field in OUTPUT_LIMIT_FIELDS if field in self.request), None)

    @property
    def adjustment_notes(self) -> list[Note]:
        return [Note("setting_adjusted", text) for text in self.adjusted.values()]

    @property
    def _turns(self) -> list[JsonObject]:
        return self.request.get("messages") or self.request.get("input") or []

    def choice_of_tool(self, call: int | None) -> Choice | None:
        return next((each for each in self.choices if each.call == call and each.argument is None), None)

    def guesses(self, call: int) -> dict[str, Choice]:
        """The arguments that the model was unsure of."""
        unsure = (each for each in self.choices if each.call == call and each.probability < _SURE)
        return {each.argument: each for each in unsure if each.argument is not None}

    def changed(self, **changes: Any) -> "Reply":
        return self.model_copy(update=changes)


def failed(kind: FailureKind, message: str, response: Any = None) -> Reply:
    return Reply(failure=Failure(kind=kind, message=message), response=response)
