"""A model, the server it is on, and the key that may go there."""

import ipaddress
import os
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PureWindowsPath
from urllib.parse import urlsplit

from schemalab.errors import InputError, did_you_mean
from schemalab.model.record import Record
from schemalab.providers.profiles import COMPATIBLE, PROFILES, Profile, Wire, profile_named
from schemalab.values import listing


@dataclass(frozen=True)
class Endpoint:
    provider: Profile
    """The one that the model's prefix names. It decides the wire format and where the key may go."""
    name: str = ""
    """For the built-in engine, the path of a GGUF file, or nothing for the default model."""
    base_url: str = ""
    api_key: str = field(default="", repr=False)
    from_environment: bool = False
    """The key is the environment's, so its other settings for this server, such as headers, apply too."""
    output_cap: int | None = None
    """The highest max_tokens that this user may ask for."""
    may_grow_context: bool = True
    """Whether this user may make the built-in engine take more memory."""
    detected: Profile | None = None
    """What the server turned out to be when it was asked."""

    @cached_property
    def profile(self) -> Profile:
        """The kind of server that answers. The wire format alone does not say that."""
        provider = self.provider
        is_own_model = bool(provider.own_models and re.search(provider.own_models, self.name, re.IGNORECASE))
        by_address = self._preset or (COMPATIBLE if self.may_be_any_server else provider)
        return self.detected or (provider if is_own_model else by_address)

    @cached_property
    def wire(self) -> Wire:
        pattern = self.profile.responses_models
        return "responses" if pattern and re.match(pattern, self.name) else self.provider.wire

    @cached_property
    def _preset(self) -> Profile | None:
        """The vendor whose address was given with the prefix of a wire format."""
        if not self.provider.covers_compatible_servers:
            return None
        host = urlsplit(self.base_url).netloc
        presets = (each for each in PROFILES.values() if not (each.covers_compatible_servers or each.is_self_hosted))
        return next((each for each in presets if host and urlsplit(each.url).netloc == host), None)

    @cached_property
    def label(self) -> str:
        """Goes into results, so it holds no address and no folder."""
        name = PureWindowsPath(self.name).name if self.provider.engine == "builtin" else without_folder(self.name)
        return f"{self.provider.name}/{name}" if name else self.provider.name

    @property
    def model_id(self) -> str:
        """As a request names the model. The built-in engine has only one loaded, and is not told its path."""
        return self.label if self.provider.engine == "builtin" else self.name

    @property
    def may_be_any_server(self) -> bool:
        return self.provider.covers_compatible_servers and not self.is_vendor and not self._preset

    @property
    def is_vendor(self) -> bool:
        return bool(self.base_url) and self.base_url == self.provider.url

    @property
    def lacks_key(self) -> bool:
        needs_key = self.is_vendor and bool(self.provider.key_variable) and not self.provider.is_self_hosted
        return needs_key and not self.api_key

    @property
    def is_free(self) -> bool:
        cloud = self.profile.cloud_models
        return self.profile.is_local and not (cloud and re.search(cloud, f"{self.base_url}/{self.name}", re.IGNORECASE))


class ModelChoice(Record, frozen=True):
    """What may be stored of an endpoint: everything but the key."""

    provider: str
    name: str = ""
    base_url: str = ""
    """Empty for the provider's usual address, which the environment may change."""

    @classmethod
    def of(cls, endpoint: Endpoint) -> "ModelChoice":
        provider = endpoint.provider
        try:
            usual = resolve_endpoint(f"{provider.name}/any").base_url
        except InputError:  # the environment's address or key is no good, so this one was given instead
            usual = ""
        return cls(
            provider=provider.name, name=endpoint.name, base_url="" if endpoint.base_url == usual else endpoint.base_url
        )

    @property
    def label(self) -> str:
        return Endpoint(profile_named(self.provider), self.name).label


def without_folder(model: str) -> str:
    """Servers such as vLLM and llama.cpp name a model by its path."""
    is_path = model.startswith(("/", "\\", ".", "~")) or model[1:3] in (":\\", ":/")
    return PureWindowsPath(model).name if is_path else model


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


def model_forms() -> str:
    servers = [name for name, profile in PROFILES.items() if profile.engine != "builtin"]
    return f"builtin, builtin/PATH.gguf or PROVIDER/NAME, where PROVIDER is {listing(servers, len(servers), 'or')}"


def resolve_endpoint(model: str, base_url: str | None = None, api_key: str | None = None) -> Endpoint:
    """Read PROVIDER/NAME. Without `api_key`, the environment's key is used only where it belongs."""
    prefix, _, name = model.strip().partition("/")
    provider = PROFILES.get(prefix.lower())
    if provider is None or (provider.engine != "builtin" and not name):
        hint = "" if provider else did_you_mean(prefix, PROFILES)
        raise InputError(f"'{model}' is not a model.{hint} Use {model_forms()}.")
    if provider.engine == "builtin":
        if base_url:
            raise InputError("The built-in model has no base URL. For a server, use ollama/NAME or openai/NAME.")
        return Endpoint(provider, name)
    key = checked_key(api_key or "")
    own_url, own_key, vendor_key = _environment_server(provider)
    url = checked_url(base_url or (ollama_url() if provider.engine == "ollama" else own_url))
    if provider.base_url_is_root:
        url = url.removesuffix("/v1")
    allowed_key = own_key if not base_url or base_url.strip().rstrip("/") == own_url else ""
    allowed_key = vendor_key if url == provider.url else allowed_key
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


def _environment_server(provider: Profile) -> tuple[str, str, str]:
    """The environment's base URL, the key that may go to it, and the key that may go to the vendor."""
    url_name, key_name = provider.url_variable, provider.key_variable
    url, key = environment_value(url_name), environment_value(key_name)
    # A .env file may have come with someone else's project: its address gets no key but its own.
    url_is_from_file = url and not os.environ.get(url_name)
    own_key = (_dotenv().get(key_name) or "") if url_is_from_file else key
    return (url or provider.url).strip().rstrip("/"), own_key, key


def _dotenv() -> dict[str, str | None]:
    if not Path(".env").is_file():
        return {}
    from io import StringIO

    from dotenv import dotenv_values

    from schemalab.text import read_text

    return dotenv_values(stream=StringIO(read_text(".env")), interpolate=False)
