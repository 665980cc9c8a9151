"""A case as one row of text cells, and back."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from schemalab.errors import InputError
from schemalab.formats.typed_pairs import PAIR, read_pairs, read_value
from schemalab.model.experiment import Case
from schemalab.model.reply import Reply
from schemalab.text.curly_quotes import unwrapped
from schemalab.values import JsonObject, quote, shorten, strict_json, to_json

COLUMNS = ("prompt", "tool", "args", "tags", "id", "expect_for")
CONVERSATION_COLUMNS = ("never", "history", "results")
NO_CALL = "no call"
MODEL_LABELLED = "model-labelled"
SEVERAL = "several (see arguments)"

_NO_CALL_SPELLINGS = {"nocall", "notool", "notoolcall", "none", "null"}
_DASHES = ("-", "–", "—")
_BLANKS = ("", "n/a", "none", "(none)", *_DASHES)


def case_to_row(case: Case) -> dict[str, str]:
    expect, tool, args = case.expect, "", ""
    if expect == []:
        tool = NO_CALL
    elif isinstance(expect, list) and len(expect) == 1 and not _means_no_call(expect[0]["tool"]):
        tool, args = expect[0]["tool"], to_json(expect[0]["args"]) if expect[0].get("args") else ""
    elif expect is not None:
        tool, args = SEVERAL, to_json(expect)
    data = case.model_dump(include={"history", "results"}, exclude_unset=True)
    return {
        "prompt": case.prompt,
        "tool": tool,
        "args": args,
        "tags": _list_cell(case.tags),
        "id": case.id or "",
        "expect_for": to_json(case.expect_for) if case.expect_for else "",
        "never": _list_cell(case.never),
        "history": to_json(data["history"]) if case.history else "",
        "results": to_json(data["results"]) if case.results else "",
    }


def _list_cell(items: list[Any]) -> str:
    is_plain = all(
        isinstance(item, str) and item and item == item.strip() and not re.search(r"[,;|\[{\n，、]", item)
        for item in items
    )
    return ", ".join(items) if is_plain else to_json(items)


def case_from_row(row: Mapping[str, Any]) -> Case:
    """Cells may be text as typed, or values that are already structured."""
    cells = {name: value.strip() if isinstance(value, str) else value for name, value in row.items()}
    fields = {
        "history": _sent_as_written(cells.get("history"), "history") or None,
        "prompt": row.get("prompt") or None,
        "id": cells.get("id") if cells.get("id") != "" else None,
        "tags": _items(cells.get("tags"), "The tags cell") or None,
        "expect": _expectation(cells),
        "expect_for": _structured(cells.get("expect_for"), "expect_for") or None,
        "never": _never(cells.get("never")) or None,
        "results": _sent_as_written(cells.get("results"), "results") or None,
    }
    return Case.parse(fields)


def cases_from_rows(rows: list[dict[str, str]], known: list[Case]) -> list[Case]:
    """Blank rows are skipped. A row that still shows one of the `known` cases is that very case."""
    unchanged = {tuple(case_to_row(case).values()): case for case in known}
    cases = []
    for number, row in enumerate(rows, start=1):
        if any(cell.strip() for cell in row.values()):
            try:
                cases.append(unchanged.get(tuple(row.values())) or case_from_row(row))
            except InputError as error:
                raise InputError(
                    f"Row {number} ({shorten(row['prompt'], 40) or 'no prompt'}): {error.message}"
                ) from None
    return cases


def case_from_reply(case: Case, reply: Reply) -> Case:
    """The case, expecting what the model just did."""
    return case.replace(tags=[MODEL_LABELLED], expect=[expected_call(call.name, call.input) for call in reply.calls])


def expected_call(tool: str, arguments: JsonObject | None) -> JsonObject:
    return {"tool": tool, **({"args": _literally(arguments)} if arguments else {})}


def read_arguments(cell: str) -> Any:
    """Those of a call that was made, as against expected ones."""
    return _sent_as_written(cell.strip(), "arguments")


def _literally(arguments: JsonObject) -> JsonObject:
    return {name: {"$exact": value} if '"$' in to_json(value) else value for name, value in arguments.items()}


def _means_no_call(tool: str) -> bool:
    return re.sub(r"[\s_()-]", "", tool.lower()) in _NO_CALL_SPELLINGS or tool in ("[]", *_DASHES)


def _expectation(cells: Mapping[str, Any]) -> Any:
    given = {name: cells[name] for name in ("expect", "tool", "args") if cells.get(name) not in (None, "")}
    expect = given.pop("expect", None)
    is_whole = expect is not None and (not isinstance(expect, str) or expect.startswith(("[", "{")))
    if (is_whole and given) or (expect is not None and "tool" in given):
        raise InputError(f"Both expect and {next(iter(given))} say what is expected. Keep one of them.")
    if is_whole:
        return _structured(expect, "expect")
    tool = given.get("tool", expect or "")
    if not isinstance(tool, str) and tool != []:
        raise InputError(f"The tool is {quote(tool, 40)}, not a name. For several calls, give `expect` a list of them.")
    tool = NO_CALL if tool == [] else unwrapped(tool)
    args = _structured(cells.get("args"), "The arguments cell")
    if tool == SEVERAL:
        return args
    if tool.lower() == "n/a":
        raise InputError(f"{tool} could mean no call or no expectation. Write {NO_CALL}, or leave the cell empty.")
    if tool and not _means_no_call(tool):
        return [{"tool": tool, **({"args": args} if args else {})}]
    if args:
        raise InputError("There are expected arguments but no expected tool. Name the tool, or clear the arguments.")
    return [] if tool else None


def _never(cell: Any) -> Any:
    if isinstance(cell, str) and (cell.startswith("{") or cell.lower() in _BLANKS):
        return _structured(cell, "The never cell")
    return _items(cell, "The never cell")


def _sent_as_written(cell: Any, column: str) -> Any:
    if isinstance(cell, str):
        with suppress(ValueError):
            return strict_json(cell)
    return _structured(cell, f"The {column} cell")


def _items(cell: Any, what: str) -> Any:
    if not isinstance(cell, str) or cell.startswith("["):
        return _structured(cell, what)
    return [item.strip() for item in re.split(r"[,;|\n，、]", cell) if item.strip()]


def _structured(cell: Any, what: str) -> Any:
    """JSON, or pairs as people type them: value=32, unit=celsius."""
    if not isinstance(cell, str):
        return cell
    if cell.lower() in _BLANKS:
        return None
    try:
        if cell.startswith(("{", "[")):
            return read_value(cell)
        if PAIR.match(cell):
            return read_pairs(cell)
    except InputError as error:
        raise InputError(f"{what} cannot be read. {error.message}") from None
    raise InputError(f'{what} cannot be read: {quote(cell, 40)}. Write name=value, name=value or {{"name": value}}.')
