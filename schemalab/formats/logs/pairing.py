"""Which request a response answers, where a log keeps the two apart."""

import re
from collections import defaultdict
from typing import Any, NamedTuple

from schemalab.values import JsonObject

_ID_KEY = re.compile(r"(?i)(?:(?:x.)?(?:custom|req|request|correlation|call|run|span|trace).?)?id")
_OF_THE_ROW = "id"
"""It may number the rows of the log, so two that differ prove nothing."""


class Entry(NamedTuple):
    place: int
    request: JsonObject | None
    response: JsonObject | str | None
    ids: dict[str, str]


def ids_in(record: Any) -> dict[str, str]:
    fields = record.items() if isinstance(record, dict) else ()
    return {key: str(value) for key, value in fields if isinstance(value, str | int) and _ID_KEY.fullmatch(str(key))}


def paired(entries: list[Entry]) -> dict[int, Entry]:
    """The response, by the place of its request. An id decides, or else the order where that leaves no doubt."""
    answers = _by_id(entries)
    settled = {*answers, *(answer.place for answer in answers.values())}
    return answers | _by_order([entry for entry in entries if entry.place not in settled])


def _by_id(entries: list[Entry]) -> dict[int, Entry]:
    requests: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for entry in filter(_is_lone_request, entries):
        for identity in entry.ids.items():
            requests[identity].append(entry)
    answers: dict[int, Entry] = {}
    for entry in filter(_is_lone_response, entries):
        named = (requests[identity][0] for identity in entry.ids.items() if len(requests[identity]) == 1)
        if request := next((each for each in named if not _differ(each, entry)), None):
            answers[request.place] = entry  # a later one is a retry's
    return answers


def _by_order(entries: list[Entry]) -> dict[int, Entry]:
    answers: dict[int, Entry] = {}
    waiting: list[Entry] = []
    for position, entry in enumerate(entries):
        if _is_lone_request(entry):
            waiting.append(entry)
        elif _is_lone_response(entry) and waiting and not _differ(waiting[-1], entry):
            request = waiting.pop()
            if request is entries[position - 1]:
                answers[request.place] = entry
            else:  # calls overlapped, so any response since that request may be its own
                while answers and next(reversed(answers)) > request.place:
                    answers.popitem()
    return answers


def _differ(request: Entry, response: Entry) -> bool:
    return any(response.ids.get(key, value) != value for key, value in request.ids.items() if key != _OF_THE_ROW)


def _is_lone_request(entry: Entry) -> bool:
    return bool(entry.request) and not entry.response


def _is_lone_response(entry: Entry) -> bool:
    return bool(entry.response) and not entry.request
