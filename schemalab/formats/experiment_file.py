"""Experiment files. Writing one keeps the comments and order of the file that it came from."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from schemalab.errors import InputError
from schemalab.formats.pointers import Pointer, with_content
from schemalab.model.experiment import Experiment, experiment_data, experiment_from_data
from schemalab.text import dump_yaml, parse_document
from schemalab.text.blocks import block_text, with_block
from schemalab.text.rewrite import comments_in, rewrite
from schemalab.values import to_json, with_value


def load_experiment(text: str, pointers: Sequence[Pointer] = ()) -> Experiment:
    """`pointers` are those in the text, as they were read before. No file is opened."""
    document = parse_document(text)
    with document.locating_errors():
        return experiment_from_data(with_content(document.data, pointers))


def dump_experiment(experiment: Experiment) -> str:
    return dump_yaml(experiment_data(experiment))


def has_comments(text: str) -> bool:
    return re.search(r"(^|\s)#(?![/\d])", text) is not None


def tools_text(experiment: Experiment, variant: str, source_text: str | None) -> str:
    """A variant's tools for its editor: as the file has them if it comments on them, otherwise written again."""
    tools = experiment.variant(variant).tools
    if source_text and has_comments(source_text) and _is_readable(source_text):
        block = block_text(parse_document(source_text), ("variants", variant, "tools"))
        if block and has_comments(block) and to_json(parse_document(block).data) == to_json(tools):
            return block
    return dump_yaml(tools)


def experiment_file_text(
    experiment: Experiment,
    source_text: str | None,
    typed: dict[str, str],
    pointers: Sequence[Pointer] = (),
    kept: Sequence[Pointer] = (),
) -> str:
    """`typed` holds variants' tools as they stand in their editors, whose comments are kept too.

    `pointers` are those in `source_text`. Their content takes their place, but for those that are to be `kept`.
    """
    if source_text is None or not _is_readable(source_text):
        text = "".join(f"{comment}\n" for comment in comments_in(source_text or "")) + dump_experiment(experiment)
    else:
        source = parse_document(with_line_ends_of("\n", source_text))
        as_read = load_experiment(source_text, pointers).to_data()
        data = _as_spelt(with_content(source.data, pointers), as_read, experiment.to_data())
        for pointer in kept:
            data = with_value(data, pointer.path, pointer.written)
        text = rewrite(source, data)
    for variant, block in typed.items():
        if has_comments(block) and _is_readable(block) and parse_document(block).syntax == "yaml":
            document, path = parse_document(text), ("variants", variant, "tools")
            if block != block_text(document, path):
                text = with_block(document, path, block)
    return with_line_ends_of(source_text or "", text)


@lru_cache(maxsize=4)
def _is_readable(text: str) -> bool:
    """A draft may hold text that an earlier version let pass, and that is now refused as unclear."""
    try:
        parse_document(text)
    except InputError:
        return False
    return True


def with_line_ends_of(source: str, text: str) -> str:
    line_end = re.search(r"\r\n?|\n", source)
    return re.sub(r"\r\n?|\n", line_end[0] if line_end else "\n", text)


def _as_spelt(written: Any, read: Any, new: Any) -> Any:
    """`new`, but as the file `written` spells and orders whatever is still as it was `read`."""
    if to_json(read) == to_json(new):
        return written
    if isinstance(written, list) and isinstance(read, list) and isinstance(new, list):
        spellings = {to_json(before): spelt for spelt, before in zip(written, read, strict=True)}
        return [spellings.get(to_json(item), item) for item in new]
    if not (isinstance(written, dict) and isinstance(read, dict) and isinstance(new, dict)):
        return new
    is_reordered = [key for key in read if key in new] != [key for key in new if key in read]
    keys = new if is_reordered or list(written) == list(read) else [key for key in written | new if key in new]
    return {key: _as_spelt(written[key], read[key], new[key]) if key in read else new[key] for key in keys}
