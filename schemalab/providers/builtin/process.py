"""Start the engine when it is first needed, and keep it for later calls."""

import atexit
import json
import os
import secrets
import subprocess
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path

import httpx2

from schemalab.errors import LabError
from schemalab.processes import start_module
from schemalab.providers.builtin import weights
from schemalab.providers.endpoint import Endpoint
from schemalab.providers.http import http_client
from schemalab.providers.profiles import BUILTIN
from schemalab.text import read_text

_MOST_LOADED = 2


@dataclass(frozen=True)
class _Running:
    process: "subprocess.Popen[bytes]"
    server: Endpoint

    def stop(self) -> None:
        self.process.kill()
        self.process.communicate()


_running: dict[tuple[Path, str], _Running] = {}
_lock = threading.Lock()


def context_size() -> int:
    size = os.environ.get("SCHEMALAB_CONTEXT") or "8192"
    if not size.isdecimal() or int(size) < 256:
        raise LabError("SCHEMALAB_CONTEXT must be a whole number of tokens, 256 or more.")
    return int(size)


def running_server(endpoint: Endpoint) -> Endpoint:
    file = weights.model_file(endpoint.name)
    key = (file, weights.identity(endpoint.name))
    with _lock:
        current = _running.pop(key, None)
        if current is None or current.process.poll() is not None:
            while len(_running) >= _MOST_LOADED:
                _running.pop(next(iter(_running))).stop()
            current = _start(file)
        _running[key] = current
        return current.server


def _start(file: Path) -> _Running:
    weights.require_engine()
    if not file.is_file():
        raise LabError(f"There is no model file {file.name}. Check the path of the GGUF file.")
    template = weights.template_beside(file)
    config = {
        "path": str(file),
        "template": read_text(template) if template.is_file() else "",
        "context": context_size(),
        "key": secrets.token_urlsafe(),
    }
    with tempfile.TemporaryFile() as log:
        process = start_module("schemalab.providers.builtin.server", log)
        assert process.stdin and process.stdout
        process.stdin.write(json.dumps(config).encode() + b"\n")
        process.stdin.flush()
        address = process.stdout.readline().decode().strip()
        running = _Running(process, Endpoint(BUILTIN, "", address + "/v1", str(config["key"])))
        if not address.startswith("http"):
            running.stop()
            log.seek(0)
            words = log.read().decode(errors="replace").replace(str(file), file.name).strip().rpartition("\n")[2]
            raise LabError(
                f"The engine could not load {file.name}. Check that it is a whole GGUF file. It said: {words}"
            )
    if not _shows_tools(running.server):
        running.stop()
        raise LabError(
            f"The chat template of {file.name} does not show tools to the model. Choose a tool-calling model, "
            "or put its publisher's chat_template.jinja beside the file."
        )
    return running


def _shows_tools(server: Endpoint) -> bool:
    tool = {"name": "probe_tool", "description": "A probe.", "parameters": {"type": "object", "properties": {}}}
    body = {"messages": [{"role": "user", "content": "Hello"}], "tools": [{"type": "function", "function": tool}]}
    try:
        with http_client(server) as http:
            return "probe_tool" in http.post(server.base_url.removesuffix("/v1") + "/apply-template", json=body).text
    except httpx2.HTTPError:
        return False


@atexit.register
def stop_all() -> None:
    while _running:
        _running.popitem()[1].stop()
