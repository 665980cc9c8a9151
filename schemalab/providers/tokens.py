"""Token estimates, for when no tokenizer is at hand."""

import json
import re

from schemalab.values import JsonObject

_PIECE = re.compile(r"[A-Za-z][a-z]{0,9}|\d{1,3}|[!-/:-@\[-`{-~]{1,3}|[^\x00-\x7f]")


def estimate_tokens(text: str) -> int:
    return len(_PIECE.findall(text))


def estimate_tool_tokens(tool: JsonObject) -> int:
    """For a tool of a Request, as Ollama prints it."""
    return estimate_tokens(
        json.dumps({"type": "function", "function": tool}, ensure_ascii=False, separators=(",", ":"))
    )
