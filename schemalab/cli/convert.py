"""schemalab convert"""

import click

from schemalab.cli.common import encoding_option, show_json, tell
from schemalab.cli.opening import open_document, operation_option, require_operations_used, source_in
from schemalab.errors import InputError
from schemalab.model.dialects import Toolset
from schemalab.providers.profiles import Ruleset
from schemalab.reports.tool_export import EXPORT_DIALECTS, export_offer, export_tools
from schemalab.values import listing


@click.command("convert")
@click.argument("file")
@click.option("--to", "dialect", type=click.Choice(list(EXPORT_DIALECTS)), required=True, help="The dialect to write.")
@click.option("--variant", help="Of an experiment that has several.")
@operation_option
@encoding_option
def command(file: str, dialect: Ruleset, variant: str | None) -> None:
    """Print a file's tools as a JSON list in another dialect. An experiment's are printed as they are measured."""
    source = source_in(open_document(file).document)
    require_operations_used()
    if isinstance(source, Toolset):
        if variant:
            raise InputError(f"{file} holds tools, not an experiment, so it has no variants. Leave out --variant.")
        notes, export = source.notes, export_tools(source.tools, dialect)
    else:
        if variant is None and len(source.variants) > 1:
            raise InputError(
                f"This experiment has several sets of tools ({listing(source.variants)}). Choose one with --variant."
            )
        name = variant or next(iter(source.variants))
        notes, export = source.variant(name).toolset.notes, export_offer(source.offer(name), dialect)
    for note in notes + export.notes:
        tell(note)
    show_json(export.tools)
