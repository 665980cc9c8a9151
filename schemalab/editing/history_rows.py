"""A history as rows to fill in: one for each thing said, and one for each call."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from schemalab.errors import InputError
from schemalab.formats.case_rows import read_arguments
from schemalab.model.history import Turn, past_call
from schemalab.model.record import new_id
from schemalab.values import to_json


@dataclass
class Row:
    kind: str
    """user, assistant or calls."""
    text: str = ""
    """What was said, or what the call gave back."""
    tool: str | None = None
    args: str = ""
    is_error: bool = False
    joins: bool = False
    """Whether it was made in one turn with the call before it."""
    id: str = field(default_factory=new_id)


def rows_of(history: Sequence[Turn]) -> list[Row]:
    rows = []
    for turn in history:
        rows += [
            Row(
                "calls", call.content, call.tool, to_json(call.args) if call.args else "", call.error is not None, n > 0
            )
            for n, call in enumerate(turn.calls)
        ] or [Row(turn.kind, turn.text)]
    return rows


def history_of(rows: Sequence[Row]) -> list[Turn]:
    """Rows that are still blank are left out."""
    turns: list[Turn] = []
    for number, row in enumerate(rows, start=1):
        if not (row.text.strip() or row.tool or row.args.strip()):
            continue
        if row.kind != "calls":
            turns.append(Turn.parse({row.kind: row.text}))
            continue
        try:
            if not row.tool:
                raise InputError("Choose the tool that was called.")
            call = past_call(row.tool, read_arguments(row.args), row.text, row.is_error)
        except InputError as error:
            raise InputError(f"Turn {number}: {error.message}") from None
        earlier = turns.pop().calls if row.joins and turns and turns[-1].calls else []
        turns.append(Turn(calls=[*earlier, call]))
    return turns
