"""From exchanges to model turns. A later request repeats the earlier turns, and each counts once."""

import re
from collections import defaultdict

from schemalab.errors import InputError
from schemalab.formats.logs.exchanges import Exchange, Exchanges, find_exchanges
from schemalab.formats.logs.log import Log, LoggedTurn, Past, Setup
from schemalab.formats.logs.turns import Dialogue, LoggedCall, Said
from schemalab.model.dialects import Toolset, read_whole_tools
from schemalab.model.history import Turn, past_call
from schemalab.values import JsonObject, listing, to_json

_KEY = re.compile(r"(?:(?<![\w-])|(?<=\\n))(?:sk-|gsk_|xai-|AIza|ghp_|Bearer )(?=[\w.~+-]{0,200}\d)[\w.~+-]{19,}[\w-]")
_KEY_REMOVED = "KEY_REMOVED"
_MOST_NAMED = 20


def read_log(text: str) -> Log | None:
    """A request, or requests with or without their responses. None for any other text."""
    exchanges = find_exchanges(_KEY.sub(_KEY_REMOVED, text.removeprefix("\ufeff")))
    if exchanges is None:
        return None
    reader = _Reader()
    for exchange in exchanges.found:
        try:
            reader.read(exchange)
        except InputError as error:
            exchanges.skipped.append((exchange.place, error.message.rstrip(".")))
        except (AttributeError, LookupError, TypeError, ValueError):
            exchanges.skipped.append((exchange.place, "its messages are in no format that is known here"))
    turns = [turn for replies in reader.turns.values() for turn in replies.values()]
    notes = _notes(exchanges, reader.lost)
    if not turns:
        raise InputError(" ".join(["This request or log has no turn that could become a case.", *notes[:3]]))
    return Log(exchanges.unit, turns, notes)


def _notes(exchanges: Exchanges, lost: dict[str, dict[int, None]]) -> list[str]:
    unit, skipped = exchanges.unit, sorted(exchanges.skipped)
    notes = [f"{unit.capitalize()} {place} was skipped: {why}." for place, why in skipped[:_MOST_NAMED]]
    if rest := [str(place) for place, _ in skipped[_MOST_NAMED:]]:
        notes.append(f"Also skipped: {unit} {listing(rest, 100)}.")
    for what, places in list(lost.items())[:_MOST_NAMED]:
        where = f" ({unit} {listing(map(str, places), 5)})" if len(exchanges.found) > 1 else ""
        notes.append(f"Left out: {what}{where}.")
    return notes


class _Reader:
    def __init__(self) -> None:
        self.turns: dict[Past, dict[str | None, LoggedTurn]] = {}
        """By what came before, and by what the model then called."""
        self.lost: dict[str, dict[int, None]] = defaultdict(dict)
        self._pasts: dict[tuple[Past | None, str], Past] = {}
        self._toolsets: dict[str, Toolset] = {}
        self._setups: dict[tuple[str, str], Setup] = {}
        self._responses: dict[str, tuple[Past | None, Said]] = {}

    def read(self, exchange: Exchange) -> None:
        request, dialogue = exchange.request, Dialogue()
        past = self._continued(request, dialogue)
        known = len(dialogue.turns)
        dialogue.read_request(request)
        reply = dialogue.read_response(exchange.response) if exchange.response else None
        setup = self._setup(request, "\n\n".join(dialogue.system))
        for position, said in enumerate(dialogue.turns):
            if said.by_model and position >= known:
                self._offer(exchange.place, past, said, setup)
            if said is not dialogue.turns[-1] or said.is_closed or not said.by_model:
                past = self._after(past, said, dialogue.lost)
            else:  # the messages end with the reply, as in data for training
                past = None
        self._offer(exchange.place, past, reply, setup)
        if reply and dialogue.response_id:
            self._responses[dialogue.response_id] = past, reply
        if _KEY_REMOVED in setup.system:
            dialogue.lost["what looks like a key"] = None
        for what in dialogue.lost:
            self.lost[what][exchange.place] = None

    def _continued(self, request: JsonObject, dialogue: Dialogue) -> Past | None:
        """The Responses format may leave the earlier turns on the server, and name the last."""
        earlier = request.get("previous_response_id") or request.get("conversation")
        if not earlier:
            return None
        if str(earlier) not in self._responses:
            dialogue.lost["earlier turns that only the server has"] = None
            return None
        past, said = self._responses[earlier]
        dialogue.turns.append(Said(True, said.texts, [LoggedCall(c.id, c.tool, c.args) for c in said.calls], True))
        return past

    def _setup(self, request: JsonObject, system: str) -> Setup:
        tools = request.get("tools") or request.get("functions") or []
        key = to_json(tools)
        if key not in self._toolsets:
            try:
                self._toolsets[key] = read_whole_tools(tools)
            except InputError as error:
                self._toolsets[key] = Toolset(notes=[f"Some tools were not read. {error.message}"])
        return self._setups.setdefault((key, system), Setup(self._toolsets[key], system))

    def _offer(self, place: int, past: Past | None, said: Said | None, setup: Setup) -> None:
        if past is None or past.turn.assistant:
            return
        replies = self.turns.setdefault(past, {})
        if said:
            replies.pop(None, None)
            calls = to_json([[call.tool, call.args] for call in said.calls])
            replies.setdefault(calls, LoggedTurn(place, past, said, setup))
        elif not replies:
            replies[None] = LoggedTurn(place, past, None, setup)

    def _after(self, past: Past | None, said: Said, lost: dict[str, None]) -> Past | None:
        answered = [(c.tool, c.args, c.content, c.is_error) for c in said.calls if c.content is not None]
        if len(answered) < len(said.calls):
            lost["a call with no result"] = None
        speaker = "assistant" if said.by_model else "user"
        for kind, value in ((speaker, said.text), ("calls", answered)):
            if not value:
                continue
            key = (past, to_json([kind, value]))
            if key not in self._pasts:
                turn = Turn.parse({kind: [past_call(*call) for call in answered] if kind == "calls" else value})
                self._pasts[key] = Past(turn, past, past.length + 1 if past else 1)
            if _KEY_REMOVED in key[1]:
                lost["what looks like a key"] = None
            past = self._pasts[key]
        return past
