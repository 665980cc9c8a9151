"""Token estimates, for when no tokenizer is at hand."""

import re

from schemalab.values import JsonObject, to_json

_PIECE = re.compile(r"[A-Za-z][a-z]{0,9}|\d{1,3}|[!-/:-@\[-`{-~]{1,3}|[^\x00-\x7f]")


def estimate_tokens(text: str) -> int:
    return len(_PIECE.findall(text))


def estimate_tool_tokens(tool: JsonObject) -> int:
    """For a tool of a Request, as local templates print it."""
    return estimate_tokens(to_json({"type": "function", "function": tool}))
