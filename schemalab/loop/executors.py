"""The fixed list of real executors. They compute on their arguments and on the experiment's data, and nothing else."""

import posixpath
import re
from collections.abc import Callable
from datetime import date
from functools import cache
from typing import Any

from schemalab.model.experiment import ToolRuntime
from schemalab.values import JsonObject, listing, quote, strict_json

_ABSOLUTE_ZERO = {"celsius": -273.15, "fahrenheit": -459.67}
_LOG_LINES = (
    ("api", "info", "Request served in {n} ms"),
    ("auth", "warning", "Login failed for user {n}"),
    ("billing", "error", "Payment timeout on invoice {n}"),
    ("worker", "debug", "Queue depth is {n}"),
    ("api", "error", "Upstream connection refused, attempt {n}"),
    ("auth", "info", "Token refreshed for user {n}"),
    ("worker", "warning", "Disk is {n}% full"),
)


class ToolError(Exception):
    """A tool's own failure, as the model is to be told it."""

    def __init__(self, error: str, code: str, retry_hint: str) -> None:
        super().__init__(error)
        self.error, self.code, self.retry_hint = error, code, retry_hint


def execute(runtime: ToolRuntime, arguments: JsonObject) -> Any:
    assert runtime.executor
    renamed = arguments | {own: arguments.get(theirs) for own, theirs in runtime.arguments.items()}
    return _EXECUTORS[runtime.executor]({name: value for name, value in renamed.items() if value is not None}, runtime)


def _convert_temperature(arguments: JsonObject, _: ToolRuntime) -> JsonObject:
    value = _number(arguments, "value")
    spelled = str(arguments.get("unit", "")).strip().lower().removeprefix("°")
    unit = next((name for name in _ABSOLUTE_ZERO if spelled in (name, name[0])), None)
    if unit is None:
        raise ToolError(f"Unknown unit {quote(spelled)}.", "bad_unit", "Set unit to celsius or fahrenheit.")
    if value < _ABSOLUTE_ZERO[unit]:
        raise ToolError("That is below absolute zero.", "out_of_range", "Check the value and its unit.")
    if unit == "celsius":
        return {"value": round(value * 9 / 5 + 32, 2), "unit": "fahrenheit"}
    return {"value": round((value - 32) * 5 / 9, 2), "unit": "celsius"}


def _describe_table(arguments: JsonObject, _: ToolRuntime) -> JsonObject:
    rows = arguments.get("data")
    try:
        rows = strict_json(rows) if isinstance(rows, str) else rows
    except ValueError:
        rows = None
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise ToolError("data is not a table.", "bad_table", "Pass data as a list of objects, one for each row.")
    count, columns = {"rows": len(rows)}, {"columns": list(dict.fromkeys(key for row in rows for key in row))}
    match arguments.get("operation"):
        case "count_rows":
            return count
        case "list_columns":
            return columns
        case None:
            return {**count, **columns}
    raise ToolError("Unknown operation.", "bad_operation", "Set operation to count_rows or list_columns.")


def _read_file(arguments: JsonObject, runtime: ToolRuntime) -> JsonObject:
    path = posixpath.normpath(str(arguments.get("path", "")))
    if path not in runtime.files:
        alike = [name for name in runtime.files if posixpath.basename(name) == posixpath.basename(path)]
        hint = f"Use {listing(alike)}." if alike else f"The files are {listing(runtime.files) or 'none'}."
        if not path.startswith("/"):
            raise ToolError(f"{quote(path)} is not an absolute path.", "relative_path", hint)
        raise ToolError(f"There is no file {quote(path)}.", "not_found", hint)
    lines = runtime.files[path].splitlines()
    first, last = int(_number(arguments, "start_line", 1)), int(_number(arguments, "end_line", max(len(lines), 1)))
    if not 1 <= first <= min(last, max(len(lines), 1)):
        hint = f"Use lines from 1 to {len(lines)}, with start_line not after end_line."
        raise ToolError("That line range is outside the file.", "bad_range", hint)
    return {"path": path, "content": "\n".join(lines[first - 1 : last]), "total_lines": len(lines)}


def _search_logs(arguments: JsonObject, _: ToolRuntime) -> JsonObject:
    start, end = _day(arguments, "start", date.min), _day(arguments, "end", date.max)
    limit = int(_number(arguments, "limit", 5))
    if not 1 <= limit <= 100:
        raise ToolError("limit is out of range.", "bad_limit", "Use a limit from 1 to 100.")
    cursor = re.fullmatch(r"c([0-9]{1,6})", str(arguments.get("cursor") or "c0"))
    if cursor is None:
        raise ToolError(
            "Unknown cursor.", "bad_cursor", "Leave cursor out, or pass the next_cursor of the last result."
        )
    found = [
        entry
        for entry in _sample_logs()
        if start <= entry["time"][:10] <= end
        and all(str(arguments.get(field, entry[field])).lower() == entry[field] for field in ("level", "service"))
        and str(arguments.get("query", "")).lower() in entry["message"].lower()
    ]
    stop = int(cursor[1]) + limit
    return {"entries": found[stop - limit : stop], "next_cursor": f"c{stop}" if stop < len(found) else None}


@cache
def _sample_logs() -> list[dict[str, str]]:
    return [
        {
            "time": f"2026-03-{day:02}T{3 * slot + 1:02}:00:00Z",
            "service": service,
            "level": level,
            "message": message.format(n=(day * 37 + slot * 11) % 90 + 10),
        }
        for day in range(1, 15)
        for slot, (service, level, message) in enumerate(_LOG_LINES)
    ]


def _number(arguments: JsonObject, name: str, default: float | None = None) -> float:
    value: Any = arguments.get(name, default)
    try:
        if not isinstance(value, bool) and abs(number := float(value)) < 1e15:
            return number
    except (TypeError, ValueError, OverflowError):
        pass
    raise ToolError(f"{name} is {quote(value)}, not a usable number.", "bad_number", f"Pass {name} as a plain number.")


def _day(arguments: JsonObject, name: str, default: date) -> str:
    try:
        return date.fromisoformat(str(arguments.get(name, default))[:10]).isoformat()
    except ValueError:
        raise ToolError(f"{name} is not a date.", "bad_date", f"Write {name} as YYYY-MM-DD.") from None


_EXECUTORS: dict[str, Callable[[JsonObject, ToolRuntime], Any]] = {
    "convert_temperature": _convert_temperature,
    "describe_table": _describe_table,
    "read_file": _read_file,
    "search_logs": _search_logs,
}
