"""schemalab diff"""

import sys

import click

from schemalab.cli.common import GATE_FAILED, encoding_option, json_option, read_input, show, show_json
from schemalab.errors import InputError
from schemalab.formats.sources import only_toolset, read_source
from schemalab.model.dialects import Toolset
from schemalab.model.experiment import Experiment
from schemalab.model.tool_diff import Change, diff_experiments, diff_tools
from schemalab.text import parse_document
from schemalab.values import plural


@click.command("diff")
@click.argument("old")
@click.argument("new")
@encoding_option
@json_option
def command(old: str, new: str, as_json: bool) -> None:
    """Compare two tools files or two experiments. Exit 1 if a change is breaking."""
    changes = _changes(_read(old), _read(new))
    breaking = sum(change.breaking for change in changes)
    if as_json:
        show_json({"changes": [change.to_data() for change in changes]})
    else:
        for change in changes:
            tool = "/".join(filter(None, [change.variant, change.tool]))
            show(f"{'breaking' if change.breaking else 'compatible':<10}  {tool}: {change.message}")
        show(f"{plural(len(changes), 'change')}, {breaking:,} breaking." if changes else "No changes.")
    if breaking:
        sys.exit(GATE_FAILED)


def _changes(old: Experiment | Toolset, new: Experiment | Toolset) -> list[Change]:
    if isinstance(old, Experiment) and isinstance(new, Experiment):
        return diff_experiments(old, new)
    return diff_tools(only_toolset(old).tools, only_toolset(new).tools)


def _read(file: str) -> Experiment | Toolset:
    text = read_input(file)
    try:
        return read_source(parse_document(text))
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
