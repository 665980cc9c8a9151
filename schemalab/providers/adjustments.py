"""When a server names a setting that it refuses, the request is changed to do without it."""

import re
from dataclasses import dataclass, field

from schemalab.model.reply import OUTPUT_LIMIT_FIELDS
from schemalab.providers.profiles import Wire
from schemalab.values import JsonObject

_THINKING_FIELDS = ("reasoning_effort", "reasoning", "thinking", "output_config", "chat_template_kwargs")
# For each setting: its fields in any wire format, and other words that servers use for it.
_SETTINGS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "seed": (("seed",), ()),
    "temperature": (("temperature",), ()),
    "max_tokens": (OUTPUT_LIMIT_FIELDS, ("maxOutputTokens",)),
    "thinking": (_THINKING_FIELDS, ("think", "effort", "budget_tokens")),
    "logprobs": (("logprobs", "top_logprobs"), ()),
    "include": (("include",), ("encrypted content",)),
}
# A tool may have a parameter called temperature or seed.
_ABOUT_A_TOOL = re.compile(r"invalid schema|input_schema|\btools[.\[]|\bproperties[.\[/]|function_declarations", re.I)
_TOO_HIGH = re.compile(r"too (large|high|big)|at most|less than|maximum|exceed|range|[<>]", re.I)
_NUMBER = re.compile(r"(?<![\w.-])\d{1,3}(?:,\d{3})+\b|(?<![\w.-])\d{3,}\b")


@dataclass(frozen=True)
class Adjustment:
    setting: str
    note: str
    """For the result. Empty where the reply is not affected."""
    removed: tuple[str, ...] = ()
    renamed: dict[str, str] = field(default_factory=dict)
    ceiling: int | None = None

    def apply(self, body: JsonObject) -> JsonObject:
        changed = {self.renamed.get(key, key): value for key, value in body.items() if key not in self.removed}
        if self.ceiling:
            changed |= {key: min(changed[key], self.ceiling) for key in OUTPUT_LIMIT_FIELDS if key in changed}
        return changed


def adjustment_for(words: str, body: JsonObject, wire: Wire) -> Adjustment | None:
    """`words` are the server's reason for rejecting `body`."""
    if _ABOUT_A_TOOL.search(words):
        return None
    named = {
        setting: found.start()
        for setting, (fields, synonyms) in _SETTINGS.items()
        if body.keys() & fields and (found := re.search(rf"\b({'|'.join(fields + synonyms)})\b", words, re.I))
    }
    if not named:
        return None
    setting = min(named, key=named.__getitem__)
    if "thinking" in named and setting == "max_tokens":  # too little room to think in
        setting = "thinking"
    if setting == "max_tokens":
        return _for_output_limit(words, body, wire)
    note = f"The server refused the setting {setting}, so it was left out and the server's default applied."
    return Adjustment(setting, "" if setting in ("include", "logprobs") else note, _SETTINGS[setting][0])


def _for_output_limit(words: str, body: JsonObject, wire: Wire) -> Adjustment | None:
    sent = next(key for key in OUTPUT_LIMIT_FIELDS if key in body)
    if "context" in words.lower():
        note = "max_tokens did not fit the context beside the prompt, so the reply could use all that was left."
        return None if wire == "anthropic" else Adjustment("max_tokens", note, (sent,))  # that format needs a limit
    if _TOO_HIGH.search(words):
        numbers = (int(number.replace(",", "")) for number in _NUMBER.findall(words))
        ceiling = max((number for number in numbers if number < body[sent]), default=None)
        if ceiling is None:
            return None
        ceiling -= "(exclusive)" in words
        return Adjustment(
            "max_tokens", f"The server allows max_tokens of {ceiling:,} at most, so that was sent.", ceiling=ceiling
        )
    other = {"max_tokens": "max_completion_tokens", "max_completion_tokens": "max_tokens"}.get(sent)
    if other is None or wire != "openai":
        return None
    return Adjustment(
        "max_tokens_field", f"The server refused {sent}, so the limit was sent as {other}.", renamed={sent: other}
    )
