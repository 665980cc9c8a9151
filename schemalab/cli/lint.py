"""schemalab lint"""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

from schemalab.cli.common import GATE_FAILED, encoding_option, json_option, show, show_json, tell
from schemalab.cli.opening import open_document, operation_option, operations_for, require_operations_used, source_in
from schemalab.lint import Finding
from schemalab.lint.checkup import by_rule, check_up
from schemalab.lint.linter import lint_followed
from schemalab.lint.pairs import Pair, likeliest_pairs
from schemalab.model.dialects import Toolset
from schemalab.model.experiment import Experiment, Offer, Settings
from schemalab.providers.profiles import Ruleset
from schemalab.values import JsonObject, plural

_MANY_FINDINGS = 30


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
@click.option("--summary", is_flag=True, help="Print a check-up, with a line for each rule instead of each finding.")
@encoding_option
@json_option
def command(file: str, ruleset: Ruleset | None, strict: bool, summary: bool, as_json: bool) -> None:
    """Check a tools file or an experiment. Exit 1 if there is an error."""
    followed = open_document(file)
    source = source_in(followed.document)
    require_operations_used()
    for note in source.notes if isinstance(source, Toolset) else ():
        tell(note)
    findings, offers = lint_followed(followed, ruleset, strict, operations_for(followed.document)), _offers(source)
    counts = Counter(finding.severity for finding in findings)
    if as_json:
        pairs: list[JsonObject] = [
            pair.to_data() | ({"variant": variant} if variant else {})
            for variant, offer in offers.items()
            for pair in likeliest_pairs(offer.tools)
        ]
        pairs.sort(key=lambda pair: -pair["score"])
        show_json({"findings": [finding.to_data() for finding in findings], "pairs": pairs})
    else:
        for line in _summary(offers, findings) if summary else _lines(file, offers, findings):
            show(line)
        show(f"{plural(counts['error'], 'error')}, {plural(counts['warning'], 'warning')}, {counts['info']:,} info.")
    if counts["error"]:
        sys.exit(GATE_FAILED)


def _offers(source: Toolset | Experiment) -> dict[str | None, Offer]:
    if isinstance(source, Toolset):
        return {None: Offer("", source.tools, hidden=[], system="", settings=Settings(), examples={}, runtime={})}
    return {name: source.offer(name) for name in source.variants}


def _lines(file: str, offers: dict[str | None, Offer], findings: list[Finding]) -> Iterator[str]:
    for finding in findings:
        tool = "/".join(filter(None, [finding.variant, finding.tool]))
        where = Path(file).parent / finding.file if finding.file else file
        yield f"{where}:{finding.line}: {finding.severity} [{finding.rule}] {tool}: {finding.message}"
        if finding.severity != "info":
            yield f"    Why: {finding.why}"
    for variant, offer in offers.items():
        yield from _pairs(likeliest_pairs(offer.tools), variant)
    if len(findings) > _MANY_FINDINGS:
        yield "With --summary, the findings are grouped by rule and the tools to fix first are named."


def _summary(offers: dict[str | None, Offer], findings: list[Finding]) -> Iterator[str]:
    for variant, offer in offers.items():
        own = [finding for finding in findings if finding.variant == variant]
        checkup = check_up(offer, own)
        yield f"{variant}: {checkup.cost_sentence}" if variant else checkup.cost_sentence
        yield from _pairs(checkup.pairs)
        yield from _section("Fix first", [f"{tool.name}: {tool.why(4)}" for tool in checkup.to_fix])
        yield from _section("Providers", checkup.refusal_sentences)
        groups = [group for group in by_rule(own) if group.severity != "info"]
        yield from _section("Findings", [f"{group.severity} [{group.rule}] {group.extent}" for group in groups])
        yield ""


def _pairs(pairs: list[Pair], variant: str | None = None) -> list[str]:
    title = f"Likeliest to be confused{f' in {variant}' if variant else ''}"
    return _section(title, [f"{pair.score:.2f}  {pair.a} and {pair.b}" for pair in pairs])


def _section(title: str, lines: list[str]) -> list[str]:
    return [f"{title}:", *(f"    {line}" for line in lines)] if lines else []
