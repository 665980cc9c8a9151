"""Open whatever the user has: an experiment file, a run file, a file of tools, or a link."""

import contextlib
import json
from pathlib import Path

from schemalab import limits
from schemalab.errors import InputError
from schemalab.experiment import Experiment, experiment_from_data
from schemalab.share.link import Opened, is_link, open_link
from schemalab.share.run_file import is_run_data, run_from_data
from schemalab.text import parse_document, read_text
from schemalab.tools import read_tools
from schemalab.values import check_plain


def open_source(file_or_link: str, limit: int = limits.FILE_BYTES) -> Opened:
    if is_link(file_or_link):
        return open_link(file_or_link)
    return open_text(read_text(file_or_link, limit), Path(file_or_link).stem)


def open_text(text: str, name: str = "Imported tools") -> Opened:
    if '"manifest"' in text:  # a run may be larger and deeper than an experiment may
        with contextlib.suppress(ValueError, RecursionError):
            if is_run_data(data := json.loads(text)):
                check_plain(data, max_depth=limits.DEPTH * 3)
                run = run_from_data(data, "link" if data.get("origin") == "link" else "file")
                return Opened(run.experiment, run, page="compare")
    document = parse_document(text)
    data = document.data
    with document.locating_errors():
        if data is None or _is_meant_as_experiment(data):
            return Opened(experiment_from_data(data), text=text)
        if not isinstance(data, dict | list):
            raise InputError(
                "This is neither an experiment, a run nor a list of tools. Check that it is the right file."
            )
        tools = [tool.entry() for tool in read_tools(data).tools]
        return Opened(Experiment.parse({"title": name, "variants": {"imported": {"tools": tools}}}), page="tools")


def _is_meant_as_experiment(data: object) -> bool:
    """Also one with a misspelt key, which should get its error rather than pass for a file of tools."""
    keys = data.keys() if isinstance(data, dict) else set()
    return bool(keys & {"variants", "cases"}) or bool(keys & {"version", "title"} and not keys & {"tools", "name"})
