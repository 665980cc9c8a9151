"""What the adapters share."""

from typing import Any

from schemalab.model.message import Block, ToolUse
from schemalab.values import strict_json, to_json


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


def with_distinct_ids(blocks: list[Block]) -> list[Block]:
    """Some servers give every call one id, and their results could then not be told apart."""
    seen: set[str] = set()
    distinct: list[Block] = []
    for position, block in enumerate(blocks):
        if isinstance(block, ToolUse):
            while block.id in seen:
                block = block.model_copy(update={"id": f"{block.id}_{position}"})
            seen.add(block.id)
        distinct.append(block)
    return distinct
