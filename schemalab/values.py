"""Small helpers for plain JSON values and paths into them."""

import hashlib
import json
import math
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

from schemalab import limits

ValuePath = tuple[str | int, ...]
JsonObject = dict[str, Any]


def to_json(value: Any, indent: int | None = None) -> str:
    return json.dumps(value, ensure_ascii=False, indent=indent)


def composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def fingerprint(value: Any) -> str:
    """A hash in which key order counts, as it does for a model."""
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


def shorten(text: str, width: int = 80) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def quote(value: Any, width: int = 80) -> str:
    """A value as it should appear inside a sentence."""
    return shorten(to_json(value), width)


def listing(names: Iterable[str], most: int = 8, last_word: str = "and") -> str:
    items = list(names)
    if len(items) > most:
        return f"{', '.join(items[:most])} {last_word} {len(items) - most} more"
    return f" {last_word} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def format_path(path: Iterable[str | int]) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path).removeprefix(".")


def value_at(data: Any, path: ValuePath) -> Any:
    for part in path:
        data = data[part]
    return data


def with_value(data: Any, path: Sequence[str | int], value: Any) -> Any:
    """A copy of `data` with `value` at `path`. What is not on the path is shared."""
    if not path:
        return value
    changed = data.copy()
    changed[path[0]] = with_value(data[path[0]], path[1:], value)
    return changed


def check_plain(value: Any, max_depth: int = limits.DEPTH) -> None:
    """Raise ValueError unless the value can travel as JSON within the nesting limit."""
    level = [value]
    for _ in range(max_depth + 1):
        below: list[Any] = []
        for item in level:
            if isinstance(item, str):
                if not item.isascii() and item.encode(errors="replace").decode() != item:
                    raise ValueError("it holds half of a Unicode surrogate pair")
            elif isinstance(item, dict):
                below += item
                below += item.values()
            elif isinstance(item, list):
                below += item
            elif isinstance(item, float) and not math.isfinite(item):
                raise ValueError("it holds NaN or an infinite number, which JSON does not allow")
        if not below:
            return
        level = below
    raise ValueError(f"it is nested deeper than the limit of {limits.DEPTH} levels")


def strict_json(text: str) -> Any:
    """json.loads without NaN, infinity or endless nesting. Raises ValueError."""
    try:
        value = json.loads(text)
    except RecursionError:
        raise ValueError(f"it is nested deeper than the limit of {limits.DEPTH} levels") from None
    check_plain(value)
    return value
