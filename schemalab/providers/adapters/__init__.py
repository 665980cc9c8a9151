"""One adapter for each wire format."""

from typing import Any, Protocol

from schemalab.model.reply import Reply
from schemalab.providers.adapters import anthropic_messages, openai_chat
from schemalab.providers.endpoint import Endpoint
from schemalab.providers.profiles import Unsupported, Wire
from schemalab.providers.request import Request
from schemalab.values import JsonObject


class Adapter(Protocol):
    PATH: str
    MODELS_PATH: str
    UNSUPPORTED: tuple[Unsupported, ...]
    """Settings that the format has no field for."""

    def body(self, request: Request) -> JsonObject: ...

    def read(self, response: JsonObject) -> Reply:
        """May raise LookupError, TypeError, AttributeError or ValueError for a response of another shape."""

    def sdk(self) -> Any:
        """The SDK's module, for its exception classes."""

    def client(self, base_url: str, api_key: str, http_client: Any) -> Any: ...


ADAPTERS: dict[Wire, Adapter] = {"openai": openai_chat, "anthropic": anthropic_messages}


def adapter_for(endpoint: Endpoint) -> Adapter:
    return ADAPTERS[endpoint.provider.wire]
