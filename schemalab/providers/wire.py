"""What the two adapters share."""

from typing import Any, Protocol

from schemalab.reply import Reply, ToolUse
from schemalab.request import Request
from schemalab.values import JsonObject, strict_json, to_json


class Adapter(Protocol):
    PATH: str

    def body(self, request: Request) -> JsonObject: ...

    def read(self, response: JsonObject) -> Reply:
        """May raise LookupError, TypeError, AttributeError or ValueError for a response of another shape."""

    def sdk(self) -> Any:
        """The SDK's module, for its exception classes."""

    def client(self, base_url: str, api_key: str, http_client: Any) -> Any: ...


def adapter_for(provider: str) -> Adapter:
    from schemalab.providers import anthropic_messages, openai_chat

    return anthropic_messages if provider == "anthropic" else openai_chat


def tool_use(call_id: Any, position: int, name: Any, arguments: Any) -> ToolUse:
    """A call from arguments as they came: JSON text, an object, or anything else."""
    raw = arguments if isinstance(arguments, str) else to_json(arguments)
    try:
        value = strict_json(raw.strip() or "{}")
    except ValueError:
        value = None
    parsed = value if isinstance(value, dict) else None
    kept = raw if parsed is None or not raw.strip() else None
    return ToolUse(id=str(call_id or f"call_{position}"), name=str(name or ""), input=parsed, raw_input=kept)
