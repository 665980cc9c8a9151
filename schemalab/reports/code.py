"""The current request as code that runs by itself. Keys and addresses come from the environment."""

from collections.abc import Sequence
from pprint import pformat
from typing import Literal

from schemalab.model.experiment import Offer
from schemalab.model.message import Message
from schemalab.providers.adapters import adapter_for
from schemalab.providers.endpoint import VENDOR_URLS, Endpoint
from schemalab.providers.request import build_request
from schemalab.values import JsonObject, to_json

Wire = Literal["openai", "anthropic"]

_OLLAMA_DEFAULTS = {"openai": "http://localhost:11434/v1", "anthropic": "http://localhost:11434"}
_STAND_IN = "granite4:350m"
_SDKS = {
    "openai": ("OpenAI", "chat.completions.create", "reply.choices[0].finish_reason", "reply.choices[0].message"),
    "anthropic": ("Anthropic", "messages.create", "reply.stop_reason", "reply.content"),
}


def python_code(offer: Offer, endpoint: Endpoint, messages: Sequence[Message], wire: Wire) -> str:
    client, method, stop_reason, content = _SDKS[wire]
    on_ollama = endpoint.provider != wire
    lines = [*_stand_in_notice(endpoint, wire), *(["import os", ""] * on_ollama), f"from {wire} import {client}", ""]
    if on_ollama:
        address = f'os.environ.get("{wire.upper()}_BASE_URL", "{_OLLAMA_DEFAULTS[wire]}")'
        lines.append(f'client = {client}(base_url={address}, api_key="ollama", timeout=600)')
    else:
        lines.append(f"client = {client}(timeout=600)  # reads {wire.upper()}_API_KEY and {wire.upper()}_BASE_URL")
    request = pformat(_body(offer, endpoint, messages, wire), width=100, sort_dicts=False)
    lines += [
        f"request = {request}".replace("\n", "\n" + " " * len("request = ")),
        f"reply = client.{method}(**request)",
    ]
    return "\n".join([*lines, f"print({stop_reason})", f"print({content})", ""])


def curl_code(offer: Offer, endpoint: Endpoint, messages: Sequence[Message]) -> str:
    wire: Wire = "anthropic" if endpoint.provider == "anthropic" else "openai"
    on_ollama = endpoint.provider != wire
    default = _OLLAMA_DEFAULTS[wire] if on_ollama else VENDOR_URLS[wire]
    options = [
        f'curl "${{{wire.upper()}_BASE_URL:-{default}}}{adapter_for(wire).PATH}"',
        "-H 'Content-Type: application/json'",
    ]
    if not on_ollama:
        options.append(f'-H "Authorization: Bearer ${wire.upper()}_API_KEY"')
    if wire == "anthropic":
        options.append("-H 'anthropic-version: 2026-10-21'")
    # In a quoted here-document the shell expands nothing, and no line of JSON can be its end mark.
    command = " \\\n  ".join([*options, "--data-binary @- <<'END_OF_REQUEST'"])
    body = to_json(_body(offer, endpoint, messages, wire), indent=2)
    return "\n".join([*_stand_in_notice(endpoint, wire), command, body, "END_OF_REQUEST", ""])


def _needs_stand_in(endpoint: Endpoint, wire: Wire) -> bool:
    return endpoint.provider not in ("ollama", wire)


def _stand_in_notice(endpoint: Endpoint, wire: Wire) -> list[str]:
    notice = f"# The chosen model cannot be reached this way, so this asks {_STAND_IN} on Ollama."
    return [notice] if _needs_stand_in(endpoint, wire) else []


def _body(offer: Offer, endpoint: Endpoint, messages: Sequence[Message], wire: Wire) -> JsonObject:
    if _needs_stand_in(endpoint, wire):
        endpoint = Endpoint("ollama", _STAND_IN)
    return adapter_for(wire).body(build_request(offer, endpoint).asking(messages))
