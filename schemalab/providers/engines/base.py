"""A server about which nothing special is known."""

from dataclasses import dataclass

from schemalab.model.reply import Reply
from schemalab.providers.builtin import weights
from schemalab.providers.caller import Caller
from schemalab.providers.endpoint import Endpoint
from schemalab.providers.request import Request
from schemalab.values import JsonObject

_CONTEXT_STEP = 4096


@dataclass(frozen=True)
class Shortfall:
    """A prompt that is not going to fit."""

    endpoint: Endpoint
    tokens: int
    context: int
    enough: int | None
    """A context that would do, unless the model has none so large."""

    def __str__(self) -> str:
        return (
            f"The prompt takes about {round(self.tokens, -2):,} tokens, and {self.endpoint.label} has a context of "
            f"{self.context:,}, so expect errors."
        )

    @property
    def advice(self) -> str:
        if self.enough is None:
            return "Choose a model with a larger one, or expose fewer tools."
        return f"{self.endpoint.profile.how_to_raise_context}."


def context_for(prompt_tokens: int, request: Request) -> int:
    """With room for the reply, and for other cases' prompts, so that the next call need not start again."""
    wanted: int = prompt_tokens + min(request.settings["max_tokens"], _CONTEXT_STEP) + 1024
    return -(-wanted // _CONTEXT_STEP) * _CONTEXT_STEP


class Engine:
    READING_FIELDS: JsonObject = {}
    """What makes a stream report how much of the prompt has been read."""
    PROBABILITY_FIELDS: JsonObject = {}
    """What makes a reply in the OpenAI chat format give the probabilities of its tokens, those of calls included."""

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint

    def server(self) -> Endpoint:
        """Where requests go, as the SDK wants the address."""
        return self.endpoint

    def identity(self) -> str | None:
        """Changes when the same name comes to mean other weights. None if the server failed to say."""
        return ""

    def loses_probabilities(self, event: JsonObject) -> bool:
        """Whether, from this event on, the stream would leave out some that a plain call gives."""
        return False

    def before(self, request: Request, caller: Caller) -> Reply | None:
        """A failure that is known without generating a reply."""
        return None

    def after(self, request: Request, reply: Reply, caller: Caller) -> Reply:
        return reply

    def make_room(self, request: Request, overflow: Reply) -> Reply | None:
        """After the context overflowed: None if the request now fits, or else the failure to report."""
        return overflow

    def shortfall(self, request: Request) -> Shortfall | None:
        """Judged before a run, without a call to the model."""
        return None

    def is_ready(self) -> bool:
        """Whether it can be asked without a download."""
        return True

    def prepare(self, report: weights.Report) -> None:
        """Make it ready."""

    def render(self, request: Request) -> str | None:
        """The prompt exactly as the model gets it, where the engine will tell."""
        return None

    def count_tokens(self, text: str) -> int | None:
        return None

    def context_length(self) -> int | None:
        return None

    def prints_go_structs(self, request: Request) -> bool:
        return False
