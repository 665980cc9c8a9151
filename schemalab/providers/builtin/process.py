"""Start the engine when it is first needed, and keep it for later calls."""

import atexit
import json
import os
import secrets
import subprocess
import tempfile
import threading
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import httpx2

from schemalab.errors import LabError
from schemalab.processes import start_module
from schemalab.providers.builtin import weights
from schemalab.providers.endpoint import Endpoint
from schemalab.providers.http import http_client
from schemalab.providers.profiles import BUILTIN
from schemalab.text import read_text
from schemalab.values import JsonObject

FIRST_CONTEXT = 8192
_MOST_LOADED = 2
_SHORT_SPINS = {"GOMP_SPINCOUNT": "3000"}
"""OpenMP's threads spin while they wait for each other, which on a busy machine keeps the other from running."""


@dataclass(frozen=True)
class Running:
    process: "subprocess.Popen[bytes]"
    server: Endpoint
    context: int

    @cached_property
    def model_limit(self) -> int:
        """The context that the model was trained for."""
        facts = (ask(self.server, "/v1/models").get("data") or [{}])[0].get("meta") or {}
        return int(facts.get("n_ctx_train") or self.context)

    def stop(self) -> None:
        self.process.kill()
        self.process.communicate()


_running: dict[tuple[Path, str], Running] = {}
_lock = threading.Lock()


def fixed_context() -> int | None:
    size = os.environ.get("SCHEMALAB_CONTEXT")
    if size and (not size.isdecimal() or int(size) < 256):
        raise LabError("SCHEMALAB_CONTEXT must be a whole number of tokens, 256 or more.")
    return int(size) if size else None


def running(endpoint: Endpoint, least_context: int = 0) -> Running:
    """For a larger context it is started again. A call that this cuts off is retried, like any dropped one."""
    file = weights.model_file(endpoint.name)
    key = (file, weights.identity(endpoint.name))
    with _lock:
        current = _running.pop(key, None)
        if current and current.context < least_context:
            current.stop()
        if current is None or current.process.poll() is not None:
            while len(_running) >= _MOST_LOADED:
                _running.pop(next(iter(_running))).stop()
            current = start(file, fixed_context() or max(FIRST_CONTEXT, least_context))
        _running[key] = current
        return current


def ask(server: Endpoint, path: str, body: JsonObject | None = None) -> JsonObject:
    """Empty when there is no answer."""
    try:
        with http_client(server) as http:
            url = server.base_url.removesuffix("/v1") + path
            return dict(http.request("POST" if body else "GET", url, json=body).json())
    except (httpx2.HTTPError, ValueError):
        return {}


def start(file: Path, context: int, tuned: bool = True) -> Running:
    weights.require_engine()
    if not file.is_file():
        raise LabError(f"There is no model file {file.name}. Check the path of the GGUF file.")
    template = weights.template_beside(file)
    config = {
        "path": str(file),
        "template": read_text(template) if template.is_file() else "",
        "context": context,
        "tuned": tuned,
        "key": secrets.token_urlsafe(),
    }
    with tempfile.TemporaryFile() as log:
        process = start_module("schemalab.providers.builtin.server", log, _SHORT_SPINS if tuned else None)
        assert process.stdin and process.stdout
        process.stdin.write(json.dumps(config).encode() + b"\n")
        process.stdin.flush()
        address = process.stdout.readline().decode().strip()
        started = Running(process, Endpoint(BUILTIN, "", address + "/v1", str(config["key"])), context)
        if not address.startswith("http"):
            started.stop()
            log.seek(0)
            words = log.read().decode(errors="replace").replace(str(file), file.name).strip().rpartition("\n")[2]
            raise LabError(
                f"The engine could not load {file.name}. Check that it is a whole GGUF file. It said: {words}"
            )
    if not _shows_tools(started.server):
        started.stop()
        raise LabError(
            f"The chat template of {file.name} does not show tools to the model. Choose a tool-calling model, "
            "or put its publisher's chat_template.jinja beside the file."
        )
    return started


def _shows_tools(server: Endpoint) -> bool:
    tool = {"name": "probe_tool", "description": "A probe.", "parameters": {"type": "object", "properties": {}}}
    body = {"messages": [{"role": "user", "content": "Hello"}], "tools": [{"type": "function", "function": tool}]}
    return "probe_tool" in str(ask(server, "/apply-template", body).get("prompt"))


@atexit.register
def stop_all() -> None:
    while _running:
        _running.popitem()[1].stop()
