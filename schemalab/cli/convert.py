"""schemalab convert"""

import click

from schemalab.cli.common import read_input, show_json, tell
from schemalab.formats.sources import only_toolset, read_source
from schemalab.reports.tool_export import TARGETS, export_tools
from schemalab.text import parse_document


@click.command("convert")
@click.argument("file")
@click.option("--to", "target", type=click.Choice(list(TARGETS)), required=True, help="The dialect to write.")
def command(file: str, target: str) -> None:
    """Print a file's tools as a JSON list in another dialect."""
    toolset = only_toolset(read_source(parse_document(read_input(file))))
    export = export_tools(toolset.tools, target)
    for note in toolset.notes + export.notes:
        tell(note)
    show_json(export.tools)
