"""One clear line for each way a call can fail: the cause, the fix, and the provider's own words."""

import re
from typing import Any
from urllib.parse import urlsplit

from schemalab.model.reply import Reply, failed
from schemalab.providers.endpoint import Endpoint, without_folder
from schemalab.providers.profiles import Profile
from schemalab.providers.unusable_output import unusable_output
from schemalab.values import JsonObject, shorten, to_json

_CONTEXT_FULL = re.compile(r"context[ _](length|size|window)|prompt is too long|maximum context|max_model_len", re.I)
_LOCAL_PATH = re.compile(r"(?<![\w/#:.\]])(?:~?/(?!v1/|api/|properties/|tools/)[\w.-]+(?=/)|[A-Z]:\\)[^\s\"']*[/\\]")
_ADDRESS = re.compile(r"(?:https?://)?(?:\d{1,3}(?:\.\d{1,3}){3}|localhost|\[::1\])(?::\d+)?")


def unreachable(endpoint: Endpoint, cause: object) -> Reply:
    return failed("down", _with_words(endpoint.profile.when_down, str(cause), endpoint))


def timed_out(seconds: float) -> Reply:
    return failed("timeout", f"The call timed out after {seconds:g} s. Lower max_tokens, or raise SCHEMALAB_TIMEOUT.")


def garbled(endpoint: Endpoint, response: Any) -> Reply:
    is_page = isinstance(response, str) and response.lstrip().startswith("<")
    what = "a web page (HTML)" if is_page else "something else"
    ending = "is the server's root" if endpoint.provider.base_url_is_root else "ends in /v1"
    line = f"The server answered with {what}, not a model's reply. Check that the base URL {ending}."
    return failed("garbled", _with_words(line, _words(response), endpoint), _kept(response, endpoint))


def context_overflow(profile: Profile, size: int | None = None) -> str:

    context = f"the model's context of {size:,} tokens" if size else "the model's context"
    return f"The prompt does not fit {context}. {profile.how_to_raise_context}, or expose fewer tools."


def from_status(endpoint: Endpoint, status: int, response: Any) -> Reply:
    words = _words(response)
    kept = _kept(response, endpoint)
    if unusable := unusable_output(endpoint.profile, status, response, words):
        return unusable.as_reply(_with_words(unusable.line, unusable.words, endpoint), kept)
    kind, line = _diagnosis(endpoint, status, words)
    return failed(kind, _with_words(line, f"{status} {words}", endpoint), kept)


def _diagnosis(endpoint: Endpoint, status: int, words: str) -> tuple[Any, str]:
    if status in (401, 403):
        problem = "refused the key" if endpoint.api_key else "wants a key"
        return "key", f"The server {problem}. Give a valid key for this server."
    if status == 402 or re.search("credit balance|insufficient_quota|exceeded your current quota", words):
        return "key", "The account has no credit left. Add some, or use a local model."
    if status in (404, 405):
        return "model", endpoint.profile.when_model_missing.format(model=without_folder(endpoint.name))
    if 300 <= status < 400:
        return "down", "The server redirects elsewhere, and a key is never sent along. Use the final base URL."
    if status == 429:
        return "busy", "The rate limit was hit. Wait a little, or lower the concurrency."
    if status == 413 or _CONTEXT_FULL.search(words):
        return "context", context_overflow(endpoint.profile)
    if status >= 500 or status in (408, 409):
        return "busy", "The server failed. Try again, or look at its log."
    if "does not support tools" in words:
        return "model", "This model does not take tools. Choose one that does, such as qwen2.5:3b."
    return "rejected", "The provider rejected the request. Change the schema or setting that it names."


def scrub(text: str, endpoint: Endpoint) -> str:
    """Remove what must not reach a stored or shared result: the key, the address and local folders."""
    address = urlsplit(endpoint.base_url)
    for secret, mark in ((endpoint.api_key, "[key]"), (address.netloc, "[server]"), (address.hostname, "[server]")):
        if secret and (mark == "[key]" or re.search(r"[.:]", secret)):
            text = re.sub(rf"(?<![A-Za-z]){re.escape(secret)}" if len(secret) < 8 else re.escape(secret), mark, text)
    return _LOCAL_PATH.sub("…/", _ADDRESS.sub("[server]", text))


def _kept(response: Any, endpoint: Endpoint) -> str:
    return shorten(scrub(response if isinstance(response, str) else to_json(response, indent=2), endpoint), 4000)


def _words(response: Any) -> str:
    while isinstance(response, dict) and (
        inner := response.get("error") or _upstream(response) or response.get("message") or response.get("detail")
    ):
        response = inner
    return response if isinstance(response, str) else to_json(response)


def _upstream(error: JsonObject) -> Any:
    """A router's own message says only that the provider behind it failed."""
    return error["metadata"].get("raw") if isinstance(error.get("metadata"), dict) else None


def _with_words(line: str, words: str, endpoint: Endpoint) -> str:
    words = shorten(" ".join(scrub(words, endpoint).split()), 300)
    return f"{line} It said: {words}" if words else line
