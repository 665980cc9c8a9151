"""Ollama's own API: what is installed, pulling, and what its OpenAI endpoint keeps quiet about."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import httpx2

from schemalab.errors import LabError
from schemalab.providers import failures
from schemalab.providers.endpoint import Endpoint
from schemalab.providers.http import OPEN_ENDED, http_client, reply_timeout
from schemalab.providers.profiles import OLLAMA
from schemalab.values import JsonObject

SUGGESTED_MODEL = "qwen2.5:3b"
QUICK_SECONDS = (3.0, 15.0)
"""A server that is busy loading a model can miss the first."""
_LOADING_SECONDS = 20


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
        return self._answer(path, body, QUICK_SECONDS[:1] if quick else [reply_timeout()]) or {}

    def _answer(self, path: str, body: JsonObject | None, patience: Sequence[float]) -> JsonObject | None:
        """Asks once for each time-out in `patience`. None if the server was too slow or failed each time."""
        for seconds in patience:
            try:
                response = self.http.request("POST" if body else "GET", self.root + path, json=body, timeout=seconds)
            except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.InvalidURL):
                break
            except httpx2.HTTPError:
                continue
            if response.is_server_error and not body:
                continue
            with suppress(ValueError):
                if isinstance(answer := response.json(), dict):
                    return answer
            return {}
        return None

    def version(self) -> str | None:
        version = (self._answer("/api/version", None, QUICK_SECONDS) or {}).get("version")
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
        return self._answer("/api/show", {"model": name}, QUICK_SECONDS) or {}

    def context_length(self) -> int | None:
        """Known only while the model is loaded."""
        length = (self.own_entry("/api/ps") or {}).get("context_length")
        return length if isinstance(length, int) and length > 0 else None

    def context_once_loaded(self) -> int | None:
        """Unless the model sets it, it depends on the server's memory and settings, which only loading it shows."""
        if own := re.search(r"^num_ctx\s+(\d+)", str(self.show(self.endpoint.name).get("parameters")), re.MULTILINE):
            return int(own[1])
        self._answer("/api/generate", {"model": self.endpoint.name}, [_LOADING_SECONDS])  # no prompt, so no reply
        return self.context_length()

    def model_limit(self) -> int | None:
        facts = self.show(self.endpoint.name).get("model_info") or {}
        limit = facts.get(f"{facts.get('general.architecture')}.context_length")
        return limit if isinstance(limit, int) else None

    def copy_with_context(self, context: int) -> str:
        """Returns the copy's name. It shares the weights, so it takes no time and no room."""
        name = re.sub(r"[-:]ctx\d+$", "", self.endpoint.name)
        copy = f"{name}{'-' if ':' in name.rpartition('/')[2] else ':'}ctx{context}"
        wish = {"model": copy, "from": self.endpoint.name, "parameters": {"num_ctx": context}, "stream": False}
        answer = self._answer("/api/create", wish, [_LOADING_SECONDS]) or {}
        if answer.get("status") != "success":
            words = failures.scrub(str(answer.get("error", "nothing")), self.endpoint)
            raise LabError(f"Ollama could not copy the model. Raise OLLAMA_CONTEXT_LENGTH instead. It said: {words}")
        return copy

    def pull(self, name: str) -> Iterator[tuple[str, float]]:
        """Download a model, yielding a status and the share that is done."""
        layers: dict[str, tuple[int, int]] = {}
        try:
            with self.http.stream(
                "POST", self.root + "/api/pull", json={"model": name}, extensions=OPEN_ENDED
            ) as response:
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

    def own_entry(self, path: str) -> JsonObject | None:
        """Empty if the list does not hold this model, and None if no list came."""
        answer = self._answer(path, None, QUICK_SECONDS)
        if answer is None:
            return None
        names = {self.endpoint.name.lower(), f"{self.endpoint.name.lower()}:latest"}
        return next((entry for entry in _entries(answer) if entry["name"].lower() in names), {})


def _entries(answer: JsonObject) -> list[Any]:
    models = answer.get("models")
    entries = models if isinstance(models, list) else []
    return [entry for entry in entries if isinstance(entry, dict) and isinstance(entry.get("name"), str)]
