"""One clear line for each way a call can fail: the cause, the fix, and the provider's own words."""

import re
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from schemalab.model.reply import FailureKind, Reply, failed
from schemalab.providers.endpoint import Endpoint, without_folder
from schemalab.providers.profiles import Profile
from schemalab.providers.rate_limits import exhausted_quota
from schemalab.providers.unusable_output import unusable_output
from schemalab.values import JsonObject, shorten, strict_json, to_json

_MOST_WRAPPINGS = 12
_CONTEXT_FULL = re.compile(r"context[ _](length|size|window)|prompt is too long|maximum context|max_model_len", re.I)
_LOCAL_PATH = re.compile(r"(?<![\w/#:.\]])(?:~?/(?!v1/|api/|properties/|tools/)[\w.-]+(?=/)|[A-Z]:\\)[^\s\"']*[/\\]")
_ADDRESS = re.compile(r"(?:https?://)?(?:\d{1,3}(?:\.\d{1,3}){3}|localhost|\[::1\])(?::\d+)?")


def unreachable(endpoint: Endpoint, cause: object) -> Reply:
    return failed("down", _with_words(endpoint.profile.when_down, str(cause), endpoint))


def dropped(endpoint: Endpoint, cause: object) -> Reply:
    return failed("busy", _with_words(f"The connection broke off. {endpoint.profile.when_down}", str(cause), endpoint))


def timed_out(seconds: float) -> Reply:
    return failed("timeout", f"The call timed out after {seconds:g} s. Lower max_tokens, or raise SCHEMALAB_TIMEOUT.")


def garbled(endpoint: Endpoint, response: Any) -> Reply:
    is_page = isinstance(response, str) and response.lstrip().startswith("<")
    what = "a web page (HTML)" if is_page else "something else"
    ending = "is the server's root" if endpoint.provider.base_url_is_root else "ends in /v1"
    line = f"The server answered with {what}, not a model's reply. Check that the base URL {ending}."
    return failed("garbled", _with_words(line, words_of(response), endpoint), _kept(response, endpoint))


def context_overflow(profile: Profile, size: int | None = None) -> str:
    context = f"the model's context of {size:,} tokens" if size else "the model's context"
    return f"The prompt does not fit {context}. {profile.how_to_raise_context}, or expose fewer tools."


def status_in(content: Any) -> int | None:
    """The status of an error that came inside a 200."""
    if not isinstance(content, dict):
        return None
    choices = content.get("choices")
    holder = choices[0] if isinstance(choices, list) and choices and isinstance(choices[0], dict) else content
    error = content.get("error") or holder.get("error")
    code = error.get("status_code") or error.get("code") if isinstance(error, dict) else None
    if isinstance(code, str):
        return {"server_error": 500, "rate_limit_exceeded": 429}.get(code)
    return code if isinstance(code, int) and 400 <= code < 600 else None


def from_status(endpoint: Endpoint, status: int, response: Any, retry_after: float | None = None) -> Reply:
    words = words_of(response)
    kept = _kept(response, endpoint)
    if unusable := unusable_output(endpoint.profile, status, response, words):
        return unusable.as_reply(_with_words(unusable.line, unusable.words, endpoint), kept)
    kind, line = _diagnosis(endpoint, status, words)
    if quota := exhausted_quota(status, response, retry_after):
        kind, line = "quota", quota
    return failed(kind, _with_words(line, f"{status} {words}", endpoint), kept)


def _diagnosis(endpoint: Endpoint, status: int, words: str) -> tuple[FailureKind, str]:
    if status in (401, 403) or (status == 400 and re.search("valid API key|API key not valid", words)):
        problem = "refused the key" if endpoint.api_key else "wants a key"
        return "key", f"The server {problem}. Give a valid key for this server."
    if endpoint.wire == "openai" and status in (400, 404) and re.search("v1/responses|Responses API", words):
        return "model", "This model needs the Responses API. Choose it as responses/NAME, with the same address."
    if status in (404, 405):
        return "model", endpoint.profile.when_model_missing.format(model=without_folder(endpoint.name))
    if 300 <= status < 400:
        return "down", "The server redirects elsewhere, and a key is never sent along. Use the final base URL."
    if status in (413, 429) and re.search("request too large", words, re.I) and "per min" in words:
        return (
            "rejected",
            "One request is more than the account's limit for a minute. Expose fewer tools, or lower max_tokens.",
        )
    if status == 429:
        return "busy", "The rate limit was hit, and waiting did not help. Try again later."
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


def words_of(response: Any) -> str:
    """The innermost message. Gateways wrap an error in their own, some as JSON text, and Gemini in a list."""
    for _ in range(_MOST_WRAPPINGS):
        inner = None
        if isinstance(response, list) and len(response) == 1:
            inner = response[0]
        elif isinstance(response, dict):
            inner = response.get("error") or _upstream(response) or response.get("message") or response.get("detail")
            inner = inner or (response["choices"] if status_in(response) else None)
            if isinstance(response.get("error"), str) and isinstance(response.get("message"), str):
                inner = f"{response['error']}: {response['message']}"
        elif isinstance(response, str) and response.lstrip().startswith(("{", "[")):
            with suppress(ValueError):
                inner = strict_json(response)
        if not inner:
            break
        response = inner
    return response if isinstance(response, str) else to_json(response)


def _upstream(error: JsonObject) -> Any:
    """A router's own message says only that the provider behind it failed."""
    return error["metadata"].get("raw") if isinstance(error.get("metadata"), dict) else None


def _with_words(line: str, words: str, endpoint: Endpoint) -> str:
    words = shorten(" ".join(scrub(words, endpoint).split()), 300)
    return f"{line} It said: {words}" if words else line
