"""HTTP clients that carry a key to its own server and nowhere else."""

import os
import ssl
from urllib.parse import urlsplit

import httpx2

from schemalab.errors import InputError
from schemalab.providers.cancel import current_cancel
from schemalab.providers.endpoint import Endpoint, is_loopback

_PROTOCOL_HEADERS = {"host", "accept", "accept-encoding", "connection", "content-type", "content-length"}
_PROTOCOL_HEADERS |= {"user-agent", "anthropic-version"}
_CONNECT_SECONDS = 5


def reply_timeout() -> float:
    try:
        return float(os.environ.get("SCHEMALAB_TIMEOUT") or 600)
    except ValueError:
        raise InputError("SCHEMALAB_TIMEOUT must be a number of seconds.") from None


def http_client(endpoint: Endpoint) -> httpx2.Client:
    credentials = [(b"Authorization", f"Bearer {endpoint.api_key}".encode())] if endpoint.api_key else []

    def set_credentials(request: httpx2.Request) -> None:
        # Both SDKs add headers from the environment, which may hold another server's secrets.
        if not endpoint.from_environment:
            kept = [pair for pair in request.headers.raw if pair[0].lower().decode() in _PROTOCOL_HEADERS]
            request.headers = httpx2.Headers(kept + credentials)

    def heed_cancel(request: httpx2.Request) -> None:
        if cancel := current_cancel.get():
            request.extensions["trace"] = cancel.trace

    address = urlsplit(endpoint.base_url)
    is_local = is_loopback(address.hostname)
    return httpx2.Client(
        # Loading the certificates takes 50 ms, and plain HTTP on loopback has no use for them.
        verify=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if is_local and address.scheme == "http" else True,
        follow_redirects=False,
        trust_env=not is_local,  # a proxy is for remote servers
        timeout=httpx2.Timeout(reply_timeout(), connect=_CONNECT_SECONDS),
        limits=httpx2.Limits(max_connections=None, max_keepalive_connections=None),
        event_hooks={"request": [set_credentials, heed_cancel]},
    )
