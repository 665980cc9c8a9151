"""One adapter for each wire format."""

from collections.abc import Iterable
from typing import Any, Protocol

from schemalab.model.reply import Reply
from schemalab.providers.adapters import anthropic_messages, openai_chat, openai_responses
from schemalab.providers.endpoint import Endpoint
from schemalab.providers.profiles import Unsupported, Wire
from schemalab.providers.request import Request
from schemalab.values import JsonObject


class Adapter(Protocol):
    PATH: str
    MODELS_PATH: str
    STREAM_FIELDS: JsonObject
    UNSUPPORTED: tuple[Unsupported, ...]
    """Settings that the format has no field for."""

    def body(self, request: Request) -> JsonObject: ...

    def read(self, response: JsonObject) -> Reply:
        """May raise LookupError, TypeError, AttributeError or ValueError for a response of another shape."""

    def piece_of(self, event: JsonObject) -> str:
        """What an event of a stream adds to the reply, to show while it comes."""

    def assemble(self, events: Iterable[JsonObject]) -> JsonObject | None:
        """The response that a stream amounts to, or None if it ended early. May raise as `read` does."""

    def sdk(self) -> Any:
        """The SDK's module, for its exception classes."""

    def client(self, base_url: str, api_key: str, http_client: Any) -> Any: ...


ADAPTERS: dict[Wire, Adapter] = {"openai": openai_chat, "responses": openai_responses, "anthropic": anthropic_messages}


def adapter_for(endpoint: Endpoint) -> Adapter:
    return ADAPTERS[endpoint.wire]
