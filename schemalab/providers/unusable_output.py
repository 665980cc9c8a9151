"""Errors that are about what the model wrote. They are its reply, where any other error counts against nobody."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from schemalab.model.message import Block, Text
from schemalab.model.reply import Reply
from schemalab.providers.adapters.calls import tool_use
from schemalab.providers.profiles import Profile
from schemalab.values import JsonObject, check_plain, strict_json

_CALL = r"(?:tool|function)[ _-]?calls?\b"
# Any server or proxy can fail to parse JSON, so the words must be of a call or of the model's output.
_UNPARSED_CALL = re.compile(
    rf"\b(?:pars(?:e|ing)|invalid|malformed) (?:\w+ ){{0,3}}{_CALL}"
    rf"|{_CALL} (?:\w+ ){{0,4}}(?:pars(?:e|ed|ing)|malformed)\b"
    r"|failed to parse input at pos|output that does not match the expected"
    r"|element (?:type )?<(?:function|parameter|tool_call|arg_key|arg_value)>",
    re.IGNORECASE,
)
_NOT_THE_OUTPUT = re.compile(
    r"\bparser\b|\b(?:in|of|from|parse|parsing|invalid|malformed) (?:the )?(?:request|history)"
    r"|request body|messages[.\[]",
    re.IGNORECASE,
)
_QUOTED_OUTPUT = re.compile(r"raw=|at pos \d+|last read:")
_REFUSAL_CODES = ("tool_use_failed", "output_parse_failed")
_WAS_READ = re.compile("validation failed|did not match schema|attempted to call tool|model called a tool", re.I)
_TAGGED_CALL = re.compile(r"<function=([^<>]{1,200})>(.*?)(?:</function>|<function>|\Z)", re.DOTALL)
_UNPARSED = "The model wrote a call that the server could not parse."
_REFUSED = "The server refused the model's call, so nothing would run."


@dataclass(frozen=True)
class UnusableOutput:
    code: str
    words: str
    line: str = _UNPARSED
    blocks: list[Block] = field(default_factory=list)
    is_lost: bool = True
    """Whether there was a call that `blocks` does not hold."""

    def as_reply(self, sentence: str, response: str) -> Reply:
        reply = Reply(blocks=self.blocks, provider_stop_reason=self.code, response=response)
        if self.is_lost:
            return reply.changed(lost_call=sentence)
        if reply.calls:
            return reply.changed(stop_reason="tool_use", refused_call=sentence)
        return reply.changed(stop_reason="end_turn")


def unusable_output(profile: Profile, status: int, response: Any, words: str) -> UnusableOutput | None:
    if status in (200, 400) and (error := _refusal_in(response)):
        return _from_refusal(error)
    own_words = _QUOTED_OUTPUT.split(words[:1000])[0]
    if status != 500 or _NOT_THE_OUTPUT.search(own_words):
        return None
    is_own_error = profile.unparsed_call_errors and re.search(profile.unparsed_call_errors, own_words)
    return UnusableOutput("HTTP 500", words) if is_own_error or _UNPARSED_CALL.search(words[:1000]) else None


def was_guessed_from_error(reply: Reply) -> bool:
    """Version 0.1.0 took more errors for broken calls, and stored them, with no code."""
    return reply.lost_call is not None and reply.provider_stop_reason is None and isinstance(reply.response, str)


def _refusal_in(response: Any) -> JsonObject | None:
    """Groq's error. Routers pass it on as text inside their own."""
    pending = [response]
    while pending:
        value = pending.pop()
        if isinstance(value, dict):
            if value.get("code") in _REFUSAL_CODES:
                return value
            pending += value.values()
        elif isinstance(value, str) and "{" in value and any(code in value for code in _REFUSAL_CODES):
            with suppress(ValueError, RecursionError):
                inner, _ = json.JSONDecoder().raw_decode(value, value.index("{"))
                check_plain(inner)
                pending.append(inner)
    return None


def _from_refusal(error: JsonObject) -> UnusableOutput:
    code, words, written = error["code"], str(error.get("message", "")), error.get("failed_generation")
    text: list[Block] = [Text(text=written)] if isinstance(written, str) and written else []
    if "did not call a tool" in words:
        return UnusableOutput(code, words, blocks=text, is_lost=False)
    if not _WAS_READ.search(words):
        return UnusableOutput(code, words, blocks=text)
    calls = _calls_in(str(written))
    return UnusableOutput(code, words, _REFUSED, calls or text, is_lost=not calls)


def _calls_in(written: str) -> list[Block]:
    found = _TAGGED_CALL.findall(written)
    with suppress(ValueError, LookupError, TypeError):
        value = strict_json(written.strip().removeprefix("<tool_call>").removesuffix("</tool_call>"))
        calls = value if isinstance(value, list) else [value]
        found = [(call["name"], call["arguments" if "arguments" in call else "parameters"]) for call in calls]
    return [tool_use(None, position, name, arguments) for position, (name, arguments) in enumerate(found)]
