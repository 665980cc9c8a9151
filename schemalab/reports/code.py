"""The current request as code that runs by itself. Keys come from the environment."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pprint import pformat
from urllib.parse import quote

from schemalab.model.experiment import Offer
from schemalab.model.message import Message
from schemalab.providers.adapters import ADAPTERS
from schemalab.providers.building import build_request
from schemalab.providers.endpoint import Endpoint
from schemalab.providers.profiles import ANTHROPIC, OLLAMA, OPENAI, Profile, Wire
from schemalab.text.control_codes import inert_json
from schemalab.values import JsonObject, to_json

_STAND_IN = "granite4:350m"
_OLLAMA_DEFAULT = "http://localhost:11434"


@dataclass(frozen=True)
class _Sdk:
    vendor: Profile
    module: str
    client: str
    method: str
    stop_reason: str
    content: str
    headers: tuple[str, ...] = ()
    unknown_fields: tuple[str, ...] = ()
    """Fields for which the SDK has no argument."""


_SDKS: dict[Wire, _Sdk] = {
    "openai": _Sdk(
        OPENAI,
        "openai",
        "OpenAI",
        "chat.completions.create",
        "choices[0].finish_reason",
        "choices[0].message",
        unknown_fields=("thinking", "reasoning", "chat_template_kwargs"),
    ),
    "responses": _Sdk(OPENAI, "openai", "OpenAI", "responses.create", "status", "output"),
    "anthropic": _Sdk(
        ANTHROPIC,
        "anthropic",
        "Anthropic",
        "messages.create",
        "stop_reason",
        "content",
        ("anthropic-version: 2026-10-21",),
        ("temperature",),
    ),
}


@dataclass(frozen=True)
class _Call:
    body: JsonObject
    url_variable: str
    default_url: str
    """Empty where the variable has to be set."""
    key_variable: str
    """Empty where the server needs no key."""
    notice: list[str]


def python_code(offer: Offer, endpoint: Endpoint, messages: Sequence[Message], wire: Wire) -> str:
    """`wire` chooses the SDK. Of OpenAI's two formats, the endpoint's own is used."""
    wire = endpoint.wire if _SDKS[endpoint.wire].module == _SDKS[wire].module else wire
    sdk, call = _SDKS[wire], _call(offer, endpoint, messages, wire)
    body = dict(call.body)
    if extra := {key: body.pop(key) for key in sdk.unknown_fields if key in body}:
        body["extra_body"] = extra
    request = pformat(body, width=100, sort_dicts=False)
    key = f'os.environ["{call.key_variable}"]' if call.key_variable else '"none"'
    variable = to_json(call.url_variable)
    url = f"os.environ.get({variable}, {to_json(call.default_url)})" if call.default_url else f"os.environ[{variable}]"
    lines = [
        *call.notice,
        "import os",
        "",
        f"from {sdk.module} import {sdk.client}",
        "",
        f"base_url = {url}",
        f"client = {sdk.client}(base_url=base_url, api_key={key}, timeout=600)",
        f"request = {request}".replace("\n", "\n" + " " * len("request = ")),
        f"reply = client.{sdk.method}(**request)",
        f"print(reply.{sdk.stop_reason})",
        f"print(reply.{sdk.content})",
    ]
    return "\n".join([*lines, ""])


def curl_code(offer: Offer, endpoint: Endpoint, messages: Sequence[Message]) -> str:
    wire = endpoint.wire
    call = _call(offer, endpoint, messages, wire)
    fallback = f"-{quote(call.default_url, safe=':/[]%')}" if call.default_url else "?"
    options = [f'curl "${{{call.url_variable}:{fallback}}}{ADAPTERS[wire].PATH}"']
    options += [f"-H '{header}'" for header in ("Content-Type: application/json", *_SDKS[wire].headers)]
    if call.key_variable:
        options.append(f'-H "Authorization: Bearer ${call.key_variable}"')
    # In a quoted here-document the shell expands nothing, and no line of JSON can be its end mark.
    command = " \\\n  ".join([*options, "--data-binary @- <<'END_OF_REQUEST'"])
    return "\n".join([*call.notice, command, inert_json(to_json(call.body, indent=2)), "END_OF_REQUEST", ""])


def _call(offer: Offer, endpoint: Endpoint, messages: Sequence[Message], wire: Wire) -> _Call:
    vendor, provider, notice = _SDKS[wire].vendor, endpoint.provider, []
    if endpoint.profile is not OLLAMA and (endpoint.wire != wire or not provider.url):
        endpoint = Endpoint(OLLAMA, _STAND_IN)
        notice = [f"# The chosen model cannot be reached this way, so this asks {_STAND_IN} on Ollama."]
    if endpoint.profile is OLLAMA:  # it speaks both formats
        root = endpoint.base_url.removesuffix("/v1") or _OLLAMA_DEFAULT
        endpoint = replace(endpoint, provider=vendor, detected=OLLAMA)
        address = (vendor.url_variable, root + ("" if vendor.base_url_is_root else "/v1"), "")
    elif endpoint.base_url not in ("", provider.url):  # a private address stays out, and the vendor is no stand-in
        address = (provider.url_variable or vendor.url_variable, "", provider.key_variable)
        notice = [f"# Set {address[0]} to your server's address first."]
    else:
        address = (provider.url_variable or vendor.url_variable, provider.url, provider.key_variable)
    if provider.is_self_hosted and not endpoint.api_key:
        address = (*address[:2], "")
    return _Call(ADAPTERS[wire].body(build_request(offer, endpoint).asking(messages)), *address, notice)
