"""schemalab report"""

import click

from schemalab.cli.common import check_not_an_input, encoding_option, show, tell
from schemalab.cli.opening import open_run
from schemalab.errors import InputError
from schemalab.reports.html_report import html_report
from schemalab.reports.markdown import markdown_summary
from schemalab.summary import summarize
from schemalab.summary.baseline import against_baseline
from schemalab.text import write_text


@click.command("report")
@click.argument("run_file", metavar="RUN.json")
@click.option(
    "-o", "--output", metavar="OUT", help="An .html report or an .md summary. Without it, Markdown is printed."
)
@click.option("--baseline", metavar="RUN.json", help="In Markdown, also list what broke and was fixed since this run.")
@encoding_option
def command(run_file: str, output: str | None, baseline: str | None) -> None:
    """Write a report of what `run --json` printed."""
    check_not_an_input(output, run_file, baseline)
    run = open_run(run_file)
    if run.origin == "file":  # here the file is the run itself, not a copy that came from elsewhere
        run = run.model_copy(update={"origin": "own"})
    is_markdown = output is None or output.lower().endswith((".md", ".markdown"))
    if baseline is not None and not is_markdown:
        raise InputError("--baseline goes with the Markdown report. Write to an .md file, or leave out --output.")
    against = None if baseline is None else against_baseline(open_run(baseline, "The baseline"), run)
    text = markdown_summary(summarize(run), against) if is_markdown else html_report(summarize(run))
    if output is None:
        show(text)
        return
    write_text(output, text)
    tell(f"Wrote {output}.")
