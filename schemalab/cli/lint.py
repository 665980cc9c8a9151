"""schemalab lint"""

import sys
from collections import Counter

import click

from schemalab.cli.common import GATE_FAILED, encoding_option, json_option, read_input, show, show_json, tell
from schemalab.formats.sources import read_source
from schemalab.lint import lint_document
from schemalab.model.dialects import Toolset
from schemalab.providers.profiles import Ruleset
from schemalab.text import parse_document
from schemalab.values import plural


@click.command("lint")
@click.argument("file")
@click.option(
    "--for",
    "ruleset",
    type=click.Choice(["anthropic", "openai", "ollama", "gemini"]),
    help="Fail on what this provider refuses.",
)
@click.option("--strict", is_flag=True, help="Also fail on an incomplete contract, such as no type or no required.")
@encoding_option
@json_option
def command(file: str, ruleset: Ruleset | None, strict: bool, as_json: bool) -> None:
    """Check a tools file or an experiment. Exit 1 if there is an error."""
    document = parse_document(read_input(file))
    source = read_source(document)
    for note in source.notes if isinstance(source, Toolset) else ():
        tell(note)
    findings = lint_document(document, ruleset, strict)
    counts = Counter(finding.severity for finding in findings)
    if as_json:
        show_json({"findings": [finding.to_data() for finding in findings]})
    else:
        for finding in findings:
            tool = "/".join(filter(None, [finding.variant, finding.tool]))
            show(f"{file}:{finding.line}: {finding.severity} [{finding.rule}] {tool}: {finding.message}")
            if finding.severity != "info":
                show(f"    Why: {finding.why}")
        show(f"{plural(counts['error'], 'error')}, {plural(counts['warning'], 'warning')}, {counts['info']:,} info.")
    if counts["error"]:
        sys.exit(GATE_FAILED)
