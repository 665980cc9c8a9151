"""The turns of a logged exchange. The OpenAI chat, Responses and Anthropic formats are told apart item by item."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from schemalab.formats.logs.streams import assembled
from schemalab.model.history import result_text
from schemalab.values import JsonObject, shorten, strict_json

_TEXT_PARTS = {"text": "text", "input_text": "text", "output_text": "text", "refusal": "refusal"}
_LOST_KINDS = {"image": "images", "audio": "audio", "file": "files", "document": "files"}
_REASONING = ("thinking", "redacted_thinking", "reasoning")


@dataclass
class LoggedCall:
    id: str
    tool: str
    args: JsonObject | None
    """None when they are not a JSON object."""
    content: str | None = None
    is_error: bool = False


@dataclass
class Said:
    """A user's turn, or a model's with its calls and their results."""

    by_model: bool
    texts: list[str] = field(default_factory=list)
    calls: list[LoggedCall] = field(default_factory=list)
    is_closed: bool = False
    """Results have come, so whatever the model says next is a new turn."""

    @property
    def text(self) -> str:
        return "\n".join(self.texts)


@dataclass
class Dialogue:
    turns: list[Said] = field(default_factory=list)
    system: list[str] = field(default_factory=list)
    lost: dict[str, None] = field(default_factory=dict)
    """What a case cannot carry."""
    response_id: str = ""

    def read_request(self, request: JsonObject) -> None:
        self.system += self._texts(request.get("system") or request.get("instructions"))
        items = request.get("messages", request.get("input"))
        for item in [{"role": "user", "content": items}] if isinstance(items, str) else items or ():
            self._item(item)

    def read_response(self, response: JsonObject | str) -> Said | None:
        whole = assembled(response) if isinstance(response, str) else response
        if whole is None:
            self.lost["a stream that broke off"] = None
            return None
        if _is_cut_off(whole):
            self.lost["a reply that the token limit cut off"] = None
            return None
        self.response_id = str(whole.get("id") or "")
        answer = Dialogue(lost=self.lost)
        choices = [choice["message"] | {"role": "assistant"} for choice in (whole.get("choices") or ())[:1]]
        for item in choices or whole.get("output") or ([whole] if "role" in whole else ()):
            answer._item(item)
        return answer.turns[0] if answer.turns else None

    def _item(self, item: JsonObject) -> None:
        match item.get("role") or item.get("type"):
            case "system" | "developer":
                if self.turns:
                    self.lost["the place of a later system message, which joins the system prompt"] = None
                self.system += self._texts(item.get("content"))
            case "user":
                if texts := self._texts(item.get("content")):
                    self.turns.append(Said(False, texts))
            case "assistant":
                self._model_turn().texts += self._texts(item.get("content") or item.get("refusal"))
                legacy = [{"function": item["function_call"]}] if item.get("function_call") else []
                for call in item.get("tool_calls") or legacy:
                    function = call.get("function") or call
                    self._call(call.get("id"), function.get("name"), function.get("arguments"))
            case "tool" | "function":
                self._result(item.get("tool_call_id"), item.get("content"))
            case "function_call":
                self._call(item.get("call_id"), item.get("name"), item.get("arguments"))
            case "function_call_output":
                self._result(item.get("call_id"), item.get("output"))
            case other:
                self._lose(other)

    def _texts(self, content: Any) -> list[str]:
        """Calls and results among the parts are taken in on the way."""
        texts = []
        for part in content if isinstance(content, list) else [content] if content else []:
            if not isinstance(part, dict):
                texts.append(result_text(part))
            elif (kind := part.get("type", "text" if "text" in part else None)) in _TEXT_PARTS:
                texts.append(result_text(part.get(_TEXT_PARTS[kind]) or ""))
            elif kind == "tool_use":
                self._call(part.get("id"), part.get("name"), part.get("input"))
            elif kind == "tool_result":
                self._result(part.get("tool_use_id"), part.get("content"), part.get("is_error") is True)
            else:
                self._lose(kind)
        return [text for text in texts if text.strip()]

    def _model_turn(self) -> Said:
        if not self.turns or not self.turns[-1].by_model or self.turns[-1].is_closed:
            self.turns.append(Said(True))
        return self.turns[-1]

    def _call(self, call_id: Any, name: Any, arguments: Any) -> None:
        if not isinstance(name, str) or not name.strip():
            self._lose("a call with no name")
            return
        if isinstance(arguments, str):
            with suppress(ValueError):
                arguments = strict_json(arguments.strip() or "{}")
        if not isinstance(arguments, dict | None):
            self._lose("arguments that are not a JSON object")
        args = {} if arguments is None else arguments if isinstance(arguments, dict) else None
        self._model_turn().calls.append(LoggedCall(str(call_id or ""), name, args))

    def _result(self, call_id: Any, content: Any, is_error: bool = False) -> None:
        """It goes to the call with its id. Some servers give no ids, and then the order decides."""
        turn = next((turn for turn in reversed(self.turns) if turn.by_model), Said(True))
        waiting = [call for call in turn.calls if call.content is None]
        fitting = [call for call in waiting if call.id == str(call_id)] or [
            call for call in waiting if not (call.id and call_id)
        ]
        if not fitting:
            self._lose("a result with no call")
            return
        is_parts = isinstance(content, list) and content and all(map(_is_part, content))
        text = "\n".join(self._texts(content)) if is_parts else "" if content is None else result_text(content)
        fitting[0].content, fitting[0].is_error, turn.is_closed = text, is_error, True

    def _lose(self, kind: Any) -> None:
        name = shorten(str(kind or "a part with no type"), 40)
        self.lost["reasoning" if name in _REASONING else _lost_kind(name) or name] = None


def _is_cut_off(response: JsonObject) -> bool:
    first = (response.get("choices") or [response])[0]
    reason = first.get("finish_reason") or first.get("stop_reason") or first.get("status")
    return reason in ("length", "max_tokens", "incomplete")


def _lost_kind(kind: str) -> str | None:
    return next((_LOST_KINDS[word] for word in kind.split("_")[:2] if word in _LOST_KINDS), None)


def _is_part(value: Any) -> bool:
    """As against an item of a result that is a list."""
    kind = value.get("type") if isinstance(value, dict) else None
    return isinstance(kind, str) and (kind in _TEXT_PARTS or _lost_kind(kind) is not None)
