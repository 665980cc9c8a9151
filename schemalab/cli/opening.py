"""The experiment, tools, run or link that a command is given."""

from collections.abc import Sequence
from pathlib import Path

import click

from schemalab import limits
from schemalab.cli.common import named_encoding, read_input, tell
from schemalab.editing.opening import Opened, folder_of, open_link, open_text
from schemalab.errors import InputError
from schemalab.formats.link import is_link
from schemalab.formats.openapi import is_openapi
from schemalab.formats.pointers import Followed, follow_pointers
from schemalab.formats.sources import read_source, read_toolset
from schemalab.model.dialects import Toolset
from schemalab.model.experiment import Experiment
from schemalab.model.run import Run
from schemalab.text import Document, parse_document

_OPERATIONS, _USED = "operations", "operations were chosen"

operation_option = click.option(
    "--operation",
    multiple=True,
    metavar="NAME",
    expose_value=False,
    callback=lambda context, _, patterns: context.meta.update({_OPERATIONS: patterns}),
    help="Of an OpenAPI document, only those with this name, tag or path; * stands for anything. May be repeated.",
)
tools_option = click.option(
    "--tools", "replacements", multiple=True, metavar="VARIANT=FILE", help="Replace a variant's tools."
)


def open_source(file_or_link: str, limit: int = limits.FILE_BYTES) -> Opened:
    if is_link(file_or_link):
        return open_link(file_or_link)
    text, name = read_input(file_or_link, limit), Path(file_or_link).stem
    opened = open_text(text, name, folder_of(file_or_link), named_encoding(), operations_for)
    for note in opened.notes:
        tell(f"Note: {note}")
    return opened


def open_run(file: str, what: str = "This") -> Run:
    text = file if is_link(file) else read_input(file, limits.RUN_FILE_BYTES)
    try:
        run = (
            (open_link(text) if is_link(file) else open_text(text, folder=folder_of(file))).run
            if text.strip()
            else None
        )
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    if run is None:
        raise InputError(f"{what} holds no results. Make a run file with `schemalab run FILE --json > RUN.json`.")
    return run


def open_document(file: str) -> Followed:
    followed = follow_pointers(parse_document(read_input(file)), folder_of(file), named_encoding())
    for note in followed.notes:
        tell(note)
    return followed


def source_in(document: Document) -> Experiment | Toolset:
    return read_source(document, operations_for(document))


def replacement_tools(experiment: Experiment, replacements: Sequence[str]) -> dict[str, Toolset]:
    """What --tools names, by variant."""
    toolsets = {}
    for replacement in replacements:
        name, _, file = replacement.partition("=")
        if not file:
            raise InputError(f"--tools takes VARIANT=FILE, such as {next(iter(experiment.variants))}=tools.json.")
        experiment.variant(name)
        try:
            document = parse_document(read_input(file))
            toolsets[name] = read_toolset(document, operations_for(document))
        except InputError as error:
            raise InputError(f"In {file}: {error}") from None
    require_operations_used()
    return toolsets


def operations_for(document: Document) -> Sequence[str]:
    if not is_openapi(document.data):
        return ()
    click.get_current_context().meta[_USED] = True
    return _operations()


def require_operations_used() -> None:
    """Once every file is read. Passing over the option would measure other tools than were asked for."""
    if _operations() and not click.get_current_context().meta.get(_USED):
        raise InputError(
            "--operation chooses from an OpenAPI document that is named on the command line, and none is. "
            "In an experiment, list `operations` beside $file."
        )


def _operations() -> Sequence[str]:
    patterns: Sequence[str] = click.get_current_context().meta.get(_OPERATIONS, ())
    return patterns
