"""The code blocks of a Markdown text, such as an answer copied from a chat."""

import re
from dataclasses import dataclass

_OPENING = re.compile(r"^([ \t]*)(`{3,}|~{3,})[ \t]*[\w+#.-]*[^`\n]*\n", re.MULTILINE)


@dataclass(frozen=True)
class Block:
    text: str
    lines_before: int


def fenced_blocks(text: str) -> tuple[str, list[Block]]:
    """What comes before the first block, and the blocks. One that is never closed runs to the end."""
    blocks, position, counted, lines = [], 0, 0, 0
    first = opening = _OPENING.search(text)
    while opening:
        indent, fence = opening[1], opening[2]
        closing = re.compile(rf"^{indent} ?{fence}+[ \t\r]*$", re.MULTILINE).search(text, opening.end())
        end, position = closing.span() if closing else (len(text), len(text))
        lines, counted = lines + text.count("\n", counted, opening.end()), opening.end()
        blocks.append(Block(re.sub(rf"(?m)^{indent}", "", text[opening.end() : end]), lines))
        opening = _OPENING.search(text, position)
    return text[: first.start()] if first else text, blocks
