"""Open whatever the user has: an experiment file, a run file, a file of tools, or a link."""

import contextlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from schemalab import examples, limits
from schemalab.editing import starting
from schemalab.errors import InputError
from schemalab.formats.link import LinkView, is_link, read_token, read_view, split_link
from schemalab.formats.run_file import is_run_data, run_from_data
from schemalab.formats.sources import is_experiment
from schemalab.model.dialects import read_whole_tools
from schemalab.model.experiment import Experiment, experiment_from_data
from schemalab.model.run import Run
from schemalab.text import parse_document, read_text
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
    return open_text(read_text(file_or_link, limit), Path(file_or_link).stem)


def open_text(text: str, name: str | None = None) -> Opened:
    if '"manifest"' in text:  # a run may be larger and deeper than an experiment may
        with contextlib.suppress(ValueError, RecursionError):
            if is_run_data(data := json.loads(text)):
                check_plain(data, max_depth=limits.DEPTH * 3)
                run = run_from_data(data, "link" if data.get("origin") == "link" else "file")
                return Opened(run.experiment, run, page="compare")
    document = parse_document(text)
    data = document.data
    with document.locating_errors():
        if data is None or is_experiment(data):
            return Opened(experiment_from_data(data), text=text)
        if not isinstance(data, dict | list):
            raise InputError(
                "This is neither an experiment, a run nor a list of tools. Check that it is the right file."
            )
        return Opened(starting.around(read_whole_tools(data).tools, name), page="tools")
