"""How sure a model was of its tool and its arguments, read from the probabilities of the tokens that it wrote."""

import json
import math
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from schemalab.model.message import ToolUse, UserMessage
from schemalab.model.reply import Choice, Reply
from schemalab.model.verdict import NO_CALL
from schemalab.providers.request import Request
from schemalab.schema.place import Place
from schemalab.values import JsonObject

ALTERNATIVES = 5
ANY_CALL = "(a call)"

_CALL_MARKER = re.compile(r"<[^<>/]*(tool|function|python)[^<>]*>|\[TOOL_CALLS\]")
_END_OF_BARE_VALUE = re.compile(rb"[,(){}\[\]<>\n]")
_MOST_WORDS = 3
_LEAST_SHOWN = 0.01
_MOST_SHOWN = 2


@dataclass(frozen=True)
class _Odds:
    chosen: float
    others: dict[str, float]

    def choice(self, call: int | None, argument: str | None = None) -> Choice:
        likeliest = sorted(self.others.items(), key=lambda other: -other[1])[:_MOST_SHOWN]
        others = [(text, round(odds, 3)) for text, odds in likeliest if odds >= _LEAST_SHOWN]
        return Choice(call=call, argument=argument, probability=round(min(self.chosen, 1), 3), others=others)


def tokens_of(response: Any) -> list[JsonObject]:
    """Of a response in the OpenAI chat format, or of one event of its stream."""
    return list(((response.get("choices") or [{}])[0].get("logprobs") or {}).get("content") or ())


def begins_a_call(event: JsonObject) -> bool:
    return any(_CALL_MARKER.fullmatch(token["token"].strip()) for token in tokens_of(event)[:1])


def with_choices(reply: Reply, request: Request) -> Reply:
    """The tokens themselves are dropped, being a hundred times the size of the reply."""
    try:
        tokens = tokens_of(reply.response)
        choices = list(_choices(reply, request, tokens)) if tokens else []
    except (LookupError, TypeError, AttributeError, ValueError, OverflowError):
        return reply
    if tokens:
        del reply.response["choices"][0]["logprobs"]
    return reply.changed(choices=choices)


def _choices(reply: Reply, request: Request, tokens: list[JsonObject]) -> Iterator[Choice]:
    is_free = request.settings.get("tool_choice", "auto") == "auto" and all(b.type != "thinking" for b in reply.blocks)
    of_calling = _odds_of_calling(tokens[0]) if is_free else None
    opens_a_call = bool(_CALL_MARKER.fullmatch(tokens[0]["token"].strip()))
    if not reply.calls:
        if of_calling is not None and reply.text and not (opens_a_call or reply.lost_call):
            yield _Odds(1 - of_calling, {ANY_CALL: of_calling}).choice(None)
        return
    written = _Written(tokens)
    schemas = {tool["name"]: tool["input_schema"] for tool in request.tools}
    names = written.names_of(reply)
    said = " ".join(message.text for message in request.messages if isinstance(message, UserMessage)).casefold()
    for position, (call, name) in enumerate(zip(reply.calls, names, strict=False)):
        if odds := written.odds(name.span(), list(schemas)):
            if position == 0 and opens_a_call and of_calling is not None:
                others = {text: each * of_calling for text, each in odds.others.items()} | {NO_CALL: 1 - of_calling}
                odds = _Odds(odds.chosen * of_calling, others)
            yield odds.choice(position)
        end = names[position + 1].start() if names[position + 1 :] else len(written.text)
        for argument, odds in _arguments(written, call, schemas.get(call.name), (name.end(), end), said):
            yield odds.choice(position, argument)


def _odds_of_calling(first: JsonObject) -> float | None:
    """Known only for a template whose calls begin with a token of their own."""
    odds = [each for text, each in _alternatives(first).items() if _CALL_MARKER.fullmatch(_text(text).strip())]
    return min(sum(odds), 1) if odds else None


def _arguments(
    written: "_Written", call: ToolUse, schema: Any, span: tuple[int, int], said: str
) -> Iterator[tuple[str, _Odds]]:
    for name, value in (call.input or {}).items():
        options = [_spellings(option)[0].decode() for option in Place.of(schema, schema).member(name).choices]
        if value in (None, "") or isinstance(value, dict | list) or (not options and _is_wording(value, said)):
            continue
        spellings = b"|".join(map(re.escape, _spellings(value)))
        pattern = re.compile(rb"\b%b\W{1,12}?(%b)(?![\w.])" % (re.escape(name.encode()), spellings))
        places = list(pattern.finditer(written.text, *span))
        if len(places) == 1 and (odds := written.odds(places[0].span(1), options)):
            yield name, odds


def _is_wording(value: Any, said: str) -> bool:
    """In long text, or text made of the user's words, the model hesitates over how to put it. That is no guess."""
    words = re.findall(r"[^\s,=]+", value.casefold()) if isinstance(value, str) else []
    return len(words) > _MOST_WORDS or any(word.strip(".?") in said or '"' in word for word in words)


class _Written:
    """What the model wrote, in its template's own notation. It is bytes, since a token may be part of a character."""

    def __init__(self, tokens: list[JsonObject]) -> None:
        self._tokens, pieces = tokens, list(map(_bytes, tokens))
        self._starts = [0, *accumulate(map(len, pieces))]
        self.text = b"".join(pieces)

    def names_of(self, reply: Reply) -> list[re.Match[bytes]]:
        """Where each call names its tool, or nothing unless all are found."""
        markup = self.text
        for block in reply.blocks:
            if block.type != "tool_use" and (prose := block.text.strip().encode()):
                markup = markup.replace(prose, b" " * len(prose), 1)
        found: list[re.Match[bytes]] = []
        for call in reply.calls:
            pattern = re.compile(rb'(?<![\w-])%b(?![\w-]|"\s*:|=)' % re.escape(call.name.encode()))
            if not (name := pattern.search(markup, found[-1].end() if found else 0)):
                return []
            found.append(name)
        return found

    def odds(self, span: tuple[int, int], options: Sequence[str]) -> _Odds | None:
        """Of the name or value at `span`. Tokens that only differ in punctuation are the same choice."""
        start, end = span
        chosen, others = 1.0, defaultdict[str, float](float)
        for position in range(bisect_right(self._starts, start) - 1, len(self._tokens)):
            at = self._starts[position]
            is_settled = at > start and len(_starting_with(_text(self.text[start:at]), options)) == 1
            if at > end or is_settled:
                break
            same, rivals, untied = self._weigh(position, span, options)
            if untied > 0.5 or not same:  # as when the grammar overruled the model, whose own choice is then unknown
                return None
            for text, odds in rivals.items():
                others[text] += chosen * odds / (1 - untied)
            chosen *= same / (1 - untied)
        return _Odds(chosen, others)

    def _weigh(
        self, position: int, span: tuple[int, int], options: Sequence[str]
    ) -> tuple[float, dict[str, float], float]:
        """At one token: the odds of going on with what was chosen, of each rival, and of what is neither."""
        (start, end), at = span, self._starts[position]
        chosen, quote = self.text[start:end].lower(), self.text[end : end + 1]
        ending = re.compile(rb"\\?" + quote) if quote in (b'"', b"'") else _END_OF_BARE_VALUE
        lead, so_far = self.text[at:start], self.text[start:at]
        same, untied, rivals = 0.0, 0.0, defaultdict[str, float](float)
        for token, odds in _alternatives(self._tokens[position]).items():
            value, *after = ending.split(so_far + token.removeprefix(lead), maxsplit=1)
            is_value = re.match(rb"\s*[\w\x80-\xff-]", value) or (after and ending is not _END_OF_BARE_VALUE)
            is_same = value.lower().strip() == chosen if after else chosen.startswith(value.lower().strip())
            if not token.startswith(lead) or token == lead:
                untied += odds
            elif is_same and value.strip():
                same += odds
            elif is_value:
                rivals[_label(_text(value).strip(), bool(after), options)] += odds
            else:
                untied += odds
        return same, rivals, untied


def _label(start: str, is_whole: bool, options: Sequence[str]) -> str:
    """Only one token of an alternative is known, so it is whole only where one option fits."""
    if is_whole:
        return start or '""'
    possible = _starting_with(start, options)
    return possible[0] if len(possible) == 1 else f"{start}…"


def _starting_with(start: str, options: Sequence[str]) -> list[str]:
    return [option for option in options if option.lower().startswith(start.lower())]


def _alternatives(token: JsonObject) -> dict[bytes, float]:
    """Empty where llama.cpp has joined the tokens of one character, and gives those of its last byte."""
    top = {_bytes(each): math.exp(each["logprob"]) for each in token.get("top_logprobs") or ()}
    own = math.exp(token["logprob"])
    return {} if _bytes(token) not in top and own in top.values() else top | {_bytes(token): own}


def _spellings(value: Any) -> list[bytes]:
    """As JSON, XML and Python write it, without quotes."""
    as_json = [json.dumps(value, ensure_ascii=escaped) for escaped in (False, True)]
    bare = [each[1:-1] for each in as_json] if isinstance(value, str) else as_json
    return [text.encode() for text in (*bare, str(value))]


def _bytes(token: JsonObject) -> bytes:
    return bytes(token["bytes"]) if token.get("bytes") else str(token["token"]).encode()


def _text(written: bytes) -> str:
    return written.decode(errors="ignore")
