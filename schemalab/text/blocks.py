"""One value's own lines in a YAML text, comments included."""

import json
import textwrap

from schemalab.errors import InputError
from schemalab.text.document import Document, parse_document
from schemalab.values import ValuePath, value_at


def block_text(document: Document, path: ValuePath) -> str | None:
    """None unless the value stands on lines of its own and means the same by itself."""
    lines = document.text.splitlines()
    span = _span(document, path, lines)
    text = textwrap.dedent("\n".join(lines[span[0] : span[1]])) + "\n" if span else None
    return text if text and _means(text, value_at(document.data, path)) else None


def with_block(document: Document, path: ValuePath, block: str) -> str:
    """The text with the value at `path` spelt as `block`, where that changes no meaning."""
    lines = document.text.splitlines()
    span = _span(document, path, lines)
    if span is None:
        return document.text
    start, end = span
    indented = textwrap.indent(block.rstrip("\n"), " " * (_indent(lines[start - 1]) + 2))
    text = "\n".join([*lines[:start], indented, *lines[end:]]) + "\n"
    return text if _means(text, document.data) else document.text


def _span(document: Document, path: ValuePath, lines: list[str]) -> tuple[int, int] | None:
    if document.syntax != "yaml" or path not in document.lines:
        return None
    start = end = document.line(path)
    if not lines[start - 1].partition(" #")[0].rstrip().endswith(":"):
        return None
    depth = _indent(lines[start - 1])
    for number, line in enumerate(lines[start:], start=start + 1):
        if line.strip() and (_indent(line) > depth or (_indent(line) == depth and line.lstrip().startswith("- "))):
            end = number
        elif line.strip() and not line.lstrip().startswith("#"):
            break
    return start, end


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _means(text: str, data: object) -> bool:
    try:
        return json.dumps(parse_document(text).data) == json.dumps(data)
    except InputError:
        return False
