"""What the adapters share."""

from collections.abc import Iterable
from typing import Any

from schemalab.model.message import Block, ToolUse
from schemalab.values import JsonObject, strict_json, to_json


def tool_use(call_id: Any, position: int, name: Any, arguments: Any) -> ToolUse:
    """A call from arguments as they came: JSON text, an object, or anything else."""
    raw = arguments if isinstance(arguments, str) else to_json(arguments)
    try:
        value = strict_json(raw.strip() or "{}")
    except ValueError:
        value = None
    parsed = value if isinstance(value, dict) else None
    kept = raw if parsed is None or not raw.strip() else None
    return ToolUse(id=str(call_id or f"call_{position}"), name=str(name or ""), input=parsed, raw_input=kept)


def arguments_of(call: ToolUse) -> str:
    """Servers refuse a history whose arguments are not JSON, so those go back as {}."""
    return to_json(call.input or {})


def with_opaque(block: Block, wire: str, fields: JsonObject) -> Block:
    return block.model_copy(update={"opaque": {wire: block.opaque.get(wire, {}) | fields}}) if fields else block


def with_distinct_ids(blocks: list[Block], taken: Iterable[str] = ()) -> list[Block]:
    """Some servers give every call one id, and their results could then not be told apart."""
    seen = set(taken)
    distinct: list[Block] = []
    for position, block in enumerate(blocks):
        if isinstance(block, ToolUse):
            while block.id in seen:
                block = block.model_copy(update={"id": f"{block.id}_{position}"})
            seen.add(block.id)
        distinct.append(block)
    return distinct
