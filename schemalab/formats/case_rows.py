"""A case as one row of text cells, and back."""

import re
from collections.abc import Mapping
from typing import Any

from schemalab.errors import InputError
from schemalab.formats.typed_pairs import PAIR, read_pairs, read_value
from schemalab.model.experiment import Case
from schemalab.model.reply import Reply
from schemalab.text.curly_quotes import unwrapped
from schemalab.values import JsonObject, quote, shorten, to_json

COLUMNS = ("prompt", "tool", "args", "tags", "id", "expect_for")
NO_CALL = "no call"
SEVERAL = "several (see arguments)"

_NO_CALL_SPELLINGS = {"nocall", "notool", "notoolcall", "none", "null"}
_DASHES = ("-", "–", "—")


def case_to_row(case: Case) -> dict[str, str]:
    expect, tool, args = case.expect, "", ""
    if expect == []:
        tool = NO_CALL
    elif isinstance(expect, list) and len(expect) == 1 and not _means_no_call(expect[0]["tool"]):
        tool, args = expect[0]["tool"], to_json(expect[0]["args"]) if expect[0].get("args") else ""
    elif expect is not None:
        tool, args = SEVERAL, to_json(expect)
    plain_tags = all(tag and tag == tag.strip() and not re.search(r"[,;|\[\n]", tag) for tag in case.tags)
    return {
        "prompt": case.prompt,
        "tool": tool,
        "args": args,
        "tags": ", ".join(case.tags) if plain_tags else to_json(case.tags),
        "id": case.id or "",
        "expect_for": to_json(case.expect_for) if case.expect_for else "",
    }


def case_from_row(row: Mapping[str, Any]) -> Case:
    """Cells may be text as typed, or values that are already structured."""
    cells = {name: value.strip() if isinstance(value, str) else value for name, value in row.items()}
    fields = {
        "prompt": row.get("prompt") or "",
        "id": cells.get("id") if cells.get("id") != "" else None,
        "tags": _tags(cells.get("tags")) or None,
        "expect": _expectation(cells),
        "expect_for": _structured(cells.get("expect_for"), "expect_for") or None,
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


def case_from_reply(prompt: str, reply: Reply) -> Case:
    """A case that expects what the model just did."""
    calls = [{"tool": call.name, **({"args": _literally(call.input)} if call.input else {})} for call in reply.calls]
    return Case(prompt=prompt, tags=["model-labelled"], expect=calls)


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
    if tool and not _means_no_call(tool):
        return [{"tool": tool, **({"args": args} if args else {})}]
    if args:
        raise InputError("There are expected arguments but no expected tool. Name the tool, or clear the arguments.")
    return [] if tool else None


def _tags(cell: Any) -> Any:
    if not isinstance(cell, str) or cell.startswith("["):
        return _structured(cell, "The tags cell")
    return [tag.strip() for tag in re.split(r"[,;|\n，、]", cell) if tag.strip()]


def _structured(cell: Any, what: str) -> Any:
    """JSON, or pairs as people type them: value=32, unit=celsius."""
    if not isinstance(cell, str):
        return cell
    if cell.lower() in ("", "n/a", "none", "(none)", *_DASHES):
        return None
    try:
        if cell.startswith(("{", "[")):
            return read_value(cell)
        if PAIR.match(cell):
            return read_pairs(cell)
    except InputError as error:
        raise InputError(f"{what} cannot be read. {error.message}") from None
    raise InputError(f'{what} cannot be read: {quote(cell, 40)}. Write name=value, name=value or {{"name": value}}.')
