"""What differs between the engines behind one wire format."""

from dataclasses import replace

from schemalab.providers.endpoint import Endpoint
from schemalab.providers.engines.base import Engine
from schemalab.providers.engines.builtin import BuiltinEngine
from schemalab.providers.engines.ollama import OllamaEngine
from schemalab.providers.ollama import Ollama
from schemalab.providers.profiles import OLLAMA, EngineKind

ENGINES: dict[EngineKind, type[Engine]] = {"remote": Engine, "ollama": OllamaEngine, "builtin": BuiltinEngine}


def identified(endpoint: Endpoint) -> Endpoint:
    """Asks a server that could be anything whether it is Ollama, which is the same whatever format reaches it."""
    if endpoint.detected is None and endpoint.may_be_any_server and Ollama(endpoint).version():
        return replace(endpoint, detected=OLLAMA)
    return endpoint
