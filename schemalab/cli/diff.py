"""schemalab diff"""

import sys

import click

from schemalab.cli.common import GATE_FAILED, encoding_option, json_option, paste_option, show, show_json, tell
from schemalab.cli.opening import open_document, operation_option, require_operations_used, source_in
from schemalab.errors import InputError
from schemalab.formats.sources import only_toolset
from schemalab.model.dialects import Toolset
from schemalab.model.experiment import Experiment, Offer
from schemalab.model.tool import Tool
from schemalab.model.tool_diff import Change, diff_experiments, diff_tools
from schemalab.reports.paste import Form, changes_to_paste
from schemalab.values import listing, plural

Side = Experiment | Toolset


@click.command("diff")
@click.argument("old")
@click.argument("new", required=False)
@click.option("--variant", "variants", multiple=True, help="Of an experiment. Given twice: the old, then the new.")
@paste_option
@operation_option
@encoding_option
@json_option
def command(old: str, new: str | None, variants: tuple[str, ...], paste: Form | None, as_json: bool) -> None:
    """Compare two tools files, two experiments, or two variants of one. Exit 1 if a change is breaking."""
    if len(variants) > 2 or (new is None and len(variants) < 2):
        raise InputError("Give two files, or one experiment with --variant OLD --variant NEW.")
    before = _read(old)
    after = before if new is None else _read(new)
    require_operations_used()
    if variants:
        if sum(isinstance(side, Experiment) for side in (before, after)) < len(variants):
            raise InputError("--variant goes with an experiment, and a file of tools has none.")
        before, after = _narrowed(before, variants[0]), _narrowed(after, variants[-1])
    changes = _changes(before, after)
    breaking = sum(change.breaking for change in changes)
    pasted = changes_to_paste(_offered(before), _offered(after)) if paste else None
    if as_json:
        more = {"paste": [change.to_data() for change in pasted.tools]} if pasted else {}
        show_json({"changes": [change.to_data() for change in changes], **more})
    elif pasted and paste:
        show(pasted.text(paste))
    else:
        for change in changes:
            tool = "/".join(filter(None, [change.variant, change.tool]))
            show(f"{'breaking' if change.breaking else 'compatible':<10}  {tool}: {change.message}")
        show(f"{plural(len(changes), 'change')}, {breaking:,} breaking." if changes else "No changes.")
    if breaking:
        sys.exit(GATE_FAILED)


def _changes(old: Side, new: Side) -> list[Change]:
    if isinstance(old, Experiment) and isinstance(new, Experiment):
        return diff_experiments(old, new)
    return diff_tools(only_toolset(_single(old)).tools, only_toolset(_single(new)).tools)


def _narrowed(side: Side, variant: str) -> Side:
    return side if isinstance(side, Toolset) else side.replace(variants={variant: side.variant(variant)}, cases=None)


def _single(side: Side) -> Side:
    if isinstance(side, Experiment) and len(side.variants) > 1:
        raise InputError(
            f"This experiment has several sets of tools ({listing(side.variants)}). Choose one with --variant."
        )
    return side


def _offered(side: Side) -> Offer | list[Tool]:
    side = _single(side)
    return side.tools if isinstance(side, Toolset) else side.offer(next(iter(side.variants)))


def _read(file: str) -> Side:
    try:
        side = source_in(open_document(file).document)
    except InputError as error:
        raise InputError(str(error) if file in str(error) else f"{file}: {error}") from None
    for note in side.notes if isinstance(side, Toolset) else ():
        tell(f"{file}: {note}")
    return side
