"""Ollama's own API: what is installed, pulling, and what its OpenAI endpoint keeps quiet about."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import httpx2

from schemalab.errors import LabError
from schemalab.providers import failures
from schemalab.providers.endpoint import Endpoint
from schemalab.providers.http import http_client
from schemalab.providers.profiles import OLLAMA
from schemalab.values import JsonObject

SUGGESTED_MODEL = "qwen2.5:3b"
_QUICK_SECONDS = 3


@dataclass(frozen=True)
class InstalledModel:
    name: str
    takes_tools: bool
    is_cloud: bool


class Ollama:
    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self.root = endpoint.base_url.removesuffix("/v1")
        self.http = http_client(endpoint)

    def ask(self, path: str, body: JsonObject | None = None, quick: bool = True) -> JsonObject:
        """The server's JSON answer, whatever its status; empty when there is none."""
        timeout = _QUICK_SECONDS if quick else self.http.timeout
        try:
            answer = self.http.request("POST" if body else "GET", self.root + path, json=body, timeout=timeout).json()
        except (httpx2.HTTPError, httpx2.InvalidURL, ValueError):
            return {}
        return answer if isinstance(answer, dict) else {}

    def version(self) -> str | None:
        version = self.ask("/api/version").get("version")
        return version if isinstance(version, str) else None

    def installed(self) -> list[InstalledModel] | None:
        """None when no Ollama answers."""
        tags = self.ask("/api/tags")
        if "models" not in tags:
            return None
        return [
            InstalledModel(
                name=entry["name"],
                takes_tools="tools"
                in (entry.get("capabilities") or self.show(entry["name"]).get("capabilities") or ()),
                is_cloud=not Endpoint(OLLAMA, entry["name"]).is_free or bool(entry.get("remote_host")),
            )
            for entry in _entries(tags)
        ]

    def show(self, name: str) -> JsonObject:
        return self.ask("/api/show", {"model": name})

    def digest(self) -> str:
        return str(self._own_entry("/api/tags").get("digest", ""))

    def context_length(self) -> int | None:
        """Known only while the model is loaded."""
        length = self._own_entry("/api/ps").get("context_length")
        return length if isinstance(length, int) and length > 0 else None

    def pull(self, name: str) -> Iterator[tuple[str, float]]:
        """Download a model, yielding a status and the share that is done."""
        layers: dict[str, tuple[int, int]] = {}
        try:
            with self.http.stream("POST", self.root + "/api/pull", json={"model": name}) as response:
                for line in filter(None, response.iter_lines()):
                    event = json.loads(line)
                    if "error" in event:
                        words = failures.scrub(str(event["error"]), self.endpoint)
                        raise LabError(
                            f"Ollama could not pull {name}. Check the name and the network. It said: {words}"
                        )
                    if event.get("total"):
                        layers[event.get("digest", "")] = (event.get("completed", 0), event["total"])
                    done, total = (sum(sizes) for sizes in zip((0, 0), *layers.values(), strict=True))
                    yield event.get("status", ""), done / total if total else 0
                    if event.get("status") == "success":
                        return
        except (httpx2.HTTPError, ValueError) as error:
            raise LabError(f"The pull of {name} broke off ({error}). Pull again to resume it.") from None
        raise LabError(f"The pull of {name} ended early. Pull again to resume it.")

    def _own_entry(self, path: str) -> JsonObject:
        names = {self.endpoint.name.lower(), f"{self.endpoint.name.lower()}:latest"}
        return next((entry for entry in _entries(self.ask(path)) if entry["name"].lower() in names), {})


def _entries(answer: JsonObject) -> list[Any]:
    models = answer.get("models")
    entries = models if isinstance(models, list) else []
    return [entry for entry in entries if isinstance(entry, dict) and isinstance(entry.get("name"), str)]
