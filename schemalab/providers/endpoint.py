"""A model, the server it is on, and the key that may go there."""

import ipaddress
import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PureWindowsPath
from typing import Literal, get_args
from urllib.parse import urlsplit

from schemalab.errors import InputError, did_you_mean

Provider = Literal["builtin", "ollama", "anthropic", "openai"]

PROVIDERS: tuple[Provider, ...] = get_args(Provider)
VENDOR_URLS = {"anthropic": "https://api.anthropic.com", "openai": "https://api.openai.com/v1"}


@dataclass(frozen=True)
class Endpoint:
    provider: Provider
    name: str = ""
    """For the built-in engine, the path of a GGUF file, or nothing for the default model."""
    base_url: str = ""
    api_key: str = field(default="", repr=False)
    from_environment: bool = False
    """The key is the environment's, so its other settings for this server, such as headers, apply too."""
    output_cap: int | None = None
    """The highest max_tokens that this user may ask for."""

    @cached_property
    def label(self) -> str:
        """Goes into results, so it holds no address and no folder."""
        name = PureWindowsPath(self.name).name if self.provider == "builtin" else without_folder(self.name)
        return f"{self.provider}/{name}" if name else self.provider

    @property
    def is_vendor(self) -> bool:
        return self.base_url == VENDOR_URLS.get(self.provider)

    @property
    def is_free(self) -> bool:
        return self.provider == "builtin" or (self.provider == "ollama" and not is_cloud_model(self.name))


def without_folder(model: str) -> str:
    """Servers such as vLLM and llama.cpp name a model by its path."""
    is_path = model.startswith(("/", "\\", ".", "~")) or model[1:3] in (":\\", ":/")
    return PureWindowsPath(model).name if is_path else model


def is_cloud_model(name: str) -> bool:
    return name.lower().endswith((":cloud", "-cloud"))


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def resolve_endpoints(models: list[str], base_url: str | None = None, api_key: str | None = None) -> list[Endpoint]:
    endpoints = list(dict.fromkeys(resolve_endpoint(model, base_url, api_key) for model in models))
    if (base_url or api_key) and len({endpoint.provider for endpoint in endpoints}) > 1:
        raise InputError("A base URL or a key is for one provider, but the models are of several. Run them apart.")
    if len({endpoint.label for endpoint in endpoints}) < len(endpoints):
        raise InputError("Two models have the same file name, so their results would mix. Rename one.")
    return endpoints


def resolve_endpoint(model: str, base_url: str | None = None, api_key: str | None = None) -> Endpoint:
    """Read PROVIDER/NAME. Without `api_key`, the environment's key is used only where it belongs."""
    prefix, _, name = model.strip().partition("/")
    provider = next((known for known in PROVIDERS if known == prefix.lower()), None)
    if provider is None or (provider != "builtin" and not name):
        raise InputError(
            f"'{model}' is not a model.{'' if provider else did_you_mean(prefix, PROVIDERS)} "
            "Use builtin, builtin/PATH.gguf, ollama/NAME, anthropic/NAME or openai/NAME."
        )
    if provider == "builtin":
        if base_url:
            raise InputError("The built-in model has no base URL. For a server, use ollama/NAME or openai/NAME.")
        return Endpoint(provider, name)
    key = checked_key(api_key or "")
    if provider == "ollama":
        return Endpoint(provider, name, checked_url(base_url).removesuffix("/v1") if base_url else ollama_url(), key)
    own_url, own_key, vendor_key = _environment_server(provider)
    url = checked_url(base_url or own_url)
    if provider == "anthropic":
        url = url.removesuffix("/v1")
    allowed_key = own_key if not base_url or base_url.strip().rstrip("/") == own_url else ""
    allowed_key = vendor_key if url == VENDOR_URLS[provider] else allowed_key
    if key or not allowed_key:
        return Endpoint(provider, name, url, key)
    return Endpoint(provider, name, url, checked_key(allowed_key), from_environment=True)


def checked_url(address: str) -> str:
    url = address.strip().rstrip("/")
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable()
    except ValueError:
        usable = False
    if not usable:
        raise InputError("The base URL is not an address. Write it like http://localhost:8000/v1.")
    if parts.username or parts.password or parts.query:
        raise InputError("The base URL must hold no password or query. Give the key by itself.")
    return url


def checked_key(key: str) -> str:
    if not (key.strip().isascii() and key.strip().isprintable()):
        raise InputError("The API key holds characters that no key has. Copy it again.")
    return key.strip()


def ollama_url() -> str:
    """OLLAMA_HOST, read as Ollama reads it."""
    host = environment_value("OLLAMA_HOST").strip("\"' ")
    if host.count(":") > 1 and not {"[", "/"} & set(host):
        host = f"[{host}]"
    try:
        parts = urlsplit(host if "://" in host else f"http://{host}")
        port = parts.port or ({"http": 80, "https": 443}[parts.scheme] if "://" in host else 11434)
    except (ValueError, KeyError):
        raise InputError("OLLAMA_HOST is not an address. Write it like 127.0.0.1:11434.") from None
    name = {None: "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(parts.hostname) or parts.hostname or ""
    return f"{parts.scheme}://{f'[{name}]' if ':' in name else name}:{port}{parts.path.rstrip('/')}"


def environment_value(name: str) -> str:
    return os.environ.get(name) or _dotenv().get(name) or ""


def _environment_server(provider: str) -> tuple[str, str, str]:
    """The environment's base URL, the key that may go to it, and the key that may go to the vendor."""
    url_name, key_name = f"{provider.upper()}_BASE_URL", f"{provider.upper()}_API_KEY"
    url, key = environment_value(url_name), environment_value(key_name)
    # A .env file may have come with someone else's project: its address gets no key but its own.
    url_is_from_file = url and not os.environ.get(url_name)
    own_key = (_dotenv().get(key_name) or "") if url_is_from_file else key
    return (url or VENDOR_URLS[provider]).strip().rstrip("/"), own_key, key


def _dotenv() -> dict[str, str | None]:
    if not Path(".env").is_file():
        return {}
    from io import StringIO

    from dotenv import dotenv_values

    from schemalab.text import read_text

    return dotenv_values(stream=StringIO(read_text(".env")), interpolate=False)
