"""Find the requests and responses in a log, whatever they are wrapped in. Nothing else of it is kept."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from schemalab.errors import InputError
from schemalab.formats.logs.pairing import Entry, ids_in, paired
from schemalab.text import parse_document
from schemalab.text.python_text import read_keywords
from schemalab.values import JsonObject, strict_json

_AROUND_A_REQUEST = ("request", "request_body", "requestBody", "body", "params", "kwargs", "payload", "json", "data")
_AROUND_A_RESPONSE = ("response", "response_body", "responseBody", "body", "result", "message", "json", "data")
_OF_A_REQUEST = {"model", "tools", "instructions", "previous_response_id"}
_OF_A_CALL = ("messages", "input", "system", "instructions", "tools")
_OF_A_CASE = re.compile(r"(?i)expect|tool$|tool.?name|prompt$")
_MOST_WRAPPINGS = 3


@dataclass
class Exchange:
    place: int
    request: JsonObject
    response: JsonObject | str | None = None
    """Text is a stream of server-sent events."""


@dataclass
class Exchanges:
    unit: str
    """What a place is: a line, or an entry of a list."""
    found: list[Exchange] = field(default_factory=list)
    skipped: list[tuple[int, str]] = field(default_factory=list)

    @classmethod
    def of(cls, unit: str, records: Iterable[tuple[int, Any]]) -> "Exchanges":
        """A record that could not be read is given as the reason why."""
        exchanges, entries = cls(unit), []
        for place, record in records:
            request, response = _request_in(record), _response_in(record)
            entries.append(Entry(place, request, response, ids_in(record)))
            if not (request or response):
                why = str(record) if isinstance(record, ValueError) else "it holds no request with messages or input"
                exchanges.skipped.append((place, why))
        answers = paired(entries)
        taken = {answer.place for answer in answers.values()}
        for entry in entries:
            if entry.request:
                exchanges.found.append(Exchange(entry.place, entry.request, answers.get(entry.place, entry).response))
            elif entry.response and entry.place not in taken:
                exchanges.skipped.append((entry.place, "nothing says which request this response answers"))
        return exchanges


def find_exchanges(text: str) -> Exchanges | None:
    """None where the text is no request and no log."""
    if "messages" not in text and "input" not in text:
        return None
    with suppress(ValueError):
        whole = _in_document(strict_json(text))
        return whole if whole.found else None
    by_line = _in_lines(text)
    if len(by_line.found) <= 1:  # it may be one request, in code or a curl command
        with suppress(InputError, ValueError, RecursionError):
            document = parse_document(text)
            whole = _in_document(document.data)
            if not whole.found and document.syntax == "python":
                whole = _in_document(read_keywords(text, _OF_A_CALL))
            if whole.found:
                return whole
    return by_line if by_line.found else None


def _in_document(data: Any) -> Exchanges:
    return Exchanges.of("entry", enumerate(data if isinstance(data, list) else [data], start=1))


def _in_lines(text: str) -> Exchanges:
    lines = enumerate(re.split(r"\r\n?|\n", text), start=1)
    return Exchanges.of("line", ((number, _record_in(line)) for number, line in lines if line.strip()))


def _record_in(line: str) -> Any:
    try:  # a logger may put a time in front
        return strict_json(line[max(line.find("{"), 0) :].rstrip().removesuffix(","))
    except json.JSONDecodeError as error:
        return ValueError(f"it is not valid JSON ({error.msg.removesuffix(' at')})")
    except ValueError as error:
        return error


def _request_in(record: Any) -> JsonObject | None:
    return next((each for each in _unwrapped(record, _AROUND_A_REQUEST) if _is_request(each)), None)


def _is_request(data: Any) -> bool:
    if not isinstance(data, dict):
        return False
    turns = data.get("messages", data.get("input"))
    if isinstance(turns, list):
        return any(isinstance(turn, dict) and turn.keys() & {"role", "call_id"} for turn in turns)
    # A table of cases may call its prompts "input" too.
    is_one_prompt = isinstance(data.get("input"), str) and bool(data.keys() & _OF_A_REQUEST)
    return is_one_prompt and not any(_OF_A_CASE.match(str(key)) for key in data)


def _response_in(record: Any) -> JsonObject | str | None:
    for data in _unwrapped(record, _AROUND_A_RESPONSE):
        if isinstance(data, str) and data.lstrip().startswith(("data:", "event:", ":")):
            return data
        if isinstance(data, dict) and (
            data.get("role") == "assistant" or any(isinstance(data.get(key), list) for key in ("choices", "output"))
        ):
            return data
    return None


def _unwrapped(data: Any, keys: tuple[str, ...], depth: int = 0) -> Iterator[Any]:
    if isinstance(data, str) and data.startswith("{"):  # a body that was logged as text
        with suppress(ValueError):
            data = strict_json(data)
    yield data
    if isinstance(data, dict) and depth < _MOST_WRAPPINGS:
        for key in keys:
            if key in data:
                yield from _unwrapped(data[key], keys, depth + 1)
