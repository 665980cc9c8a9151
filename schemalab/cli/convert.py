"""schemalab convert"""

import click

from schemalab.cli.common import encoding_option, read_input, show_json, tell
from schemalab.formats.sources import only_toolset, read_source
from schemalab.providers.profiles import Ruleset
from schemalab.reports.tool_export import EXPORT_DIALECTS, export_tools
from schemalab.text import parse_document


@click.command("convert")
@click.argument("file")
@click.option("--to", "dialect", type=click.Choice(list(EXPORT_DIALECTS)), required=True, help="The dialect to write.")
@encoding_option
def command(file: str, dialect: Ruleset) -> None:
    """Print a file's tools as a JSON list in another dialect."""
    toolset = only_toolset(read_source(parse_document(read_input(file))))
    export = export_tools(toolset.tools, dialect)
    for note in toolset.notes + export.notes:
        tell(note)
    show_json(export.tools)
