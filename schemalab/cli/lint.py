"""schemalab lint"""

import sys
from collections import Counter
from pathlib import Path

import click

from schemalab.cli.common import GATE_FAILED, encoding_option, json_option, show, show_json, tell
from schemalab.cli.opening import open_document, operation_option, operations_for, require_operations_used, source_in
from schemalab.lint.linter import lint_followed
from schemalab.model.dialects import Toolset
from schemalab.providers.profiles import Ruleset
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
@operation_option
@encoding_option
@json_option
def command(file: str, ruleset: Ruleset | None, strict: bool, as_json: bool) -> None:
    """Check a tools file or an experiment. Exit 1 if there is an error."""
    followed = open_document(file)
    source = source_in(followed.document)
    require_operations_used()
    for note in source.notes if isinstance(source, Toolset) else ():
        tell(note)
    findings = lint_followed(followed, ruleset, strict, operations_for(followed.document))
    counts = Counter(finding.severity for finding in findings)
    if as_json:
        show_json({"findings": [finding.to_data() for finding in findings]})
    else:
        for finding in findings:
            tool = "/".join(filter(None, [finding.variant, finding.tool]))
            where = Path(file).parent / finding.file if finding.file else file
            show(f"{where}:{finding.line}: {finding.severity} [{finding.rule}] {tool}: {finding.message}")
            if finding.severity != "info":
                show(f"    Why: {finding.why}")
        show(f"{plural(counts['error'], 'error')}, {plural(counts['warning'], 'warning')}, {counts['info']:,} info.")
    if counts["error"]:
        sys.exit(GATE_FAILED)
