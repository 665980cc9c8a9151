"""Open whatever the user has: an experiment file, a run file, a file of tools, or a link."""

import contextlib
import json
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from schemalab import examples, limits
from schemalab.editing import starting
from schemalab.errors import InputError
from schemalab.formats.link import LinkView, is_link, read_token, read_view, split_link
from schemalab.formats.logs import read_log, setup_for
from schemalab.formats.pointers import Pointer, follow_pointers
from schemalab.formats.run_file import is_run_data, run_from_data
from schemalab.formats.sources import is_experiment, only_toolset, read_source
from schemalab.model.experiment import Experiment, experiment_from_data
from schemalab.model.run import Run
from schemalab.paths import user_path
from schemalab.text import Document, parse_document, read_text
from schemalab.text.files import ENCODING_VARIABLE
from schemalab.values import check_plain


@dataclass(frozen=True)
class Opened:
    """Whatever came in a link or a file."""

    experiment: Experiment
    run: Run | None = None
    page: str | None = None
    example: str | None = None
    text: str | None = None
    """The file as it was written, for an experiment file."""
    view: LinkView | None = None
    pointers: Sequence[Pointer] = ()
    notes: Sequence[str] = ()
    """What was skipped or guessed in reading it."""


def open_link(link: str) -> Opened:
    return open_parameters(*split_link(link))


def open_example(name: str, page: str | None = None) -> Opened:
    text = examples.example_text(name)
    return Opened(examples.example(name), examples.recorded_run(name), page, name, text)


def open_parameters(parameters: Mapping[str, str], page: str | None = None) -> Opened:
    if "example" in parameters:
        return open_example(parameters["example"], page)
    if "x" not in parameters:
        raise InputError("This is not a Schema Lab link: it has no ?x= or ?example= part. Copy the whole link.")
    experiment, run = read_token(parameters["x"])
    return Opened(experiment, run, page, view=read_view(parameters["x"]))


def open_source(file_or_link: str, limit: int = limits.FILE_BYTES) -> Opened:
    if is_link(file_or_link):
        return open_link(file_or_link)
    text, encoding = read_text(file_or_link, limit), os.environ.get(ENCODING_VARIABLE)
    return open_text(text, Path(file_or_link).stem, folder_of(file_or_link), encoding)


def folder_of(file: str) -> Path | None:
    """Where its `$file` may read. Standard input and a pipe have no folder."""
    path = user_path(file).resolve()
    return path.parent if file != "-" and path.is_file() else None


def open_text(
    text: str,
    name: str | None = None,
    folder: Path | None = None,
    encoding: str | None = None,
    operations_for: Callable[[Document], Sequence[str]] = lambda _: (),
) -> Opened:
    """Without a `folder`, as for an upload, no other file is read."""
    if '"manifest"' in text:  # a run may be larger and deeper than an experiment may
        with contextlib.suppress(ValueError, RecursionError):
            if is_run_data(data := json.loads(text)):
                check_plain(data, max_depth=limits.DEPTH * 3)
                run = run_from_data(data, "link" if data.get("origin") == "link" else "file")
                return Opened(run.experiment, run, page="compare")
    if (log := read_log(text)) and (setup := setup_for(log.turns)).toolset.tools:
        experiment = starting.around(setup.toolset.tools, name).replace(system=setup.system or None)
        note = "The tools and the system prompt were kept. To make cases from the messages, use Bring your tools."
        return Opened(experiment, page="tools", notes=[note, *setup.toolset.notes])
    followed = follow_pointers(parse_document(text), folder, encoding)
    document, data = followed.document, followed.document.data
    with document.locating_errors():
        if data is None or is_experiment(data):
            return Opened(experiment_from_data(data), text=text, pointers=followed.pointers, notes=followed.notes)
        if not isinstance(data, dict | list):
            raise InputError(
                "This is neither an experiment, a run nor a list of tools. Check that it is the right file."
            )
        toolset = only_toolset(read_source(document, operations_for(document)))
        return Opened(starting.around(toolset.tools, name), page="tools", notes=toolset.notes)
