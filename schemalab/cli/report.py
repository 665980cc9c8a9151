"""schemalab report"""

import click

from schemalab import limits
from schemalab.cli.common import encoding_option, show, tell
from schemalab.cli.opening import open_source
from schemalab.errors import InputError
from schemalab.reports.html_report import html_report
from schemalab.reports.markdown import markdown_summary
from schemalab.summary import summarize
from schemalab.text import write_text


@click.command("report")
@click.argument("run_file", metavar="RUN.json")
@click.option(
    "-o", "--output", metavar="OUT", help="An .html report or an .md summary. Without it, Markdown is printed."
)
@encoding_option
def command(run_file: str, output: str | None) -> None:
    """Write a report of what `run --json` printed."""
    run = open_source(run_file, limits.RUN_FILE_BYTES).run
    if run is None:
        raise InputError("This holds no results. Make a run file with `schemalab run FILE --json > RUN.json`.")
    if run.origin == "file":  # here the file is the run itself, not a copy that came from elsewhere
        run = run.model_copy(update={"origin": "own"})
    if output is None:
        show(markdown_summary(summarize(run)))
        return
    write = markdown_summary if output.lower().endswith((".md", ".markdown")) else html_report
    write_text(output, write(summarize(run)))
    tell(f"Wrote {output}.")
