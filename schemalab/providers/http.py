"""HTTP clients that carry a key to its own server and nowhere else."""

import math
import os
import ssl
import time
from contextvars import ContextVar
from typing import Any
from urllib.parse import urlsplit

import httpx2

from schemalab.errors import InputError
from schemalab.providers.cancel import current_cancel
from schemalab.providers.endpoint import Endpoint, is_loopback

_PROTOCOL_HEADERS = {"host", "accept", "accept-encoding", "connection", "content-type", "content-length"}
_PROTOCOL_HEADERS |= {"user-agent", "anthropic-version"}
_CONNECT_SECONDS = 5
OPEN_ENDED = {"open_ended": True}
"""The extensions of a request that may take as long as data keeps coming, such as a download."""
_deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)


def reply_timeout() -> float:
    try:
        seconds = float(os.environ.get("SCHEMALAB_TIMEOUT") or 600)
    except ValueError:
        seconds = 0
    if not 0 < seconds < 10**9:
        raise InputError("SCHEMALAB_TIMEOUT must be a number of seconds, above 0.")
    return seconds


def http_client(endpoint: Endpoint) -> httpx2.Client:
    credentials = [(b"Authorization", f"Bearer {endpoint.api_key}".encode())] if endpoint.api_key else []

    def set_credentials(request: httpx2.Request) -> None:
        # Both SDKs add headers from the environment, which may hold another server's secrets.
        if not endpoint.from_environment:
            kept = [pair for pair in request.headers.raw if pair[0].lower().decode() in _PROTOCOL_HEADERS]
            request.headers = httpx2.Headers(kept + credentials)

    address = urlsplit(endpoint.base_url)
    is_local = is_loopback(address.hostname)
    return httpx2.Client(
        # Loading the certificates takes 50 ms, and plain HTTP on loopback has no use for them.
        verify=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if is_local and address.scheme == "http" else True,
        follow_redirects=False,
        trust_env=not is_local,  # a proxy is for remote servers
        timeout=httpx2.Timeout(reply_timeout(), connect=_CONNECT_SECONDS),
        limits=httpx2.Limits(max_connections=None, max_keepalive_connections=None),
        event_hooks={"request": [set_credentials, _watch]},
    )


def _watch(request: httpx2.Request) -> None:
    seconds = request.extensions["timeout"]["read"]
    _deadline.set(math.inf if "open_ended" in request.extensions else time.monotonic() + seconds)
    request.extensions["trace"] = _trace


def _trace(event: str, details: dict[str, Any]) -> None:
    """httpx calls this at each stage of a request, which is the only way that it shows its connections."""
    if event.endswith((".connect_tcp.complete", ".start_tls.complete")):
        stream = details["return_value"]
        _keep_to_deadlines(stream)
        if cancel := current_cancel.get():
            cancel.watch(stream.get_extra_info("socket"))


def _keep_to_deadlines(stream: Any) -> None:
    """httpx times each read by itself, so a server that drips bytes would never time out."""
    read = stream.read

    def read_in_time(max_bytes: int, timeout: float | None = None) -> Any:
        left = min(_deadline.get() - time.monotonic(), timeout or math.inf)
        if left <= 0:
            raise httpx2.ReadTimeout("timed out")
        return read(max_bytes, None if left == math.inf else left)

    stream.read = read_in_time
