"""schemalab run"""

import sys
from collections.abc import Iterator

import click

from schemalab.cli import gate
from schemalab.cli.common import (
    BAD_INPUT,
    NumberRange,
    encoding_option,
    json_option,
    read_input,
    show,
    show_json_text,
    tell,
)
from schemalab.cli.opening import open_source
from schemalab.cli.running import (
    MODEL_HELP,
    endpoints_from,
    reduce_garbage_collection,
    server_options,
    table_text,
    with_progress,
)
from schemalab.errors import InputError
from schemalab.lint.case_checks import check_cases
from schemalab.model.dialects import read_tools
from schemalab.model.experiment import Experiment
from schemalab.reports.run_json import run_file
from schemalab.runner.estimate import estimate
from schemalab.runner.execution import execute
from schemalab.runner.plan import Plan, with_settings
from schemalab.storage import Storage, user_database
from schemalab.summary import Summary, summarize
from schemalab.summary.tables import all_tables
from schemalab.text import parse_document


@click.command("run")
@click.argument("file")
@click.option("--model", "models", multiple=True, default=["builtin"], help=f"{MODEL_HELP} May be repeated.")
@click.option("--variant", "variants", multiple=True, help="Run only this variant. May be repeated.")
@click.option("--tools", "replacements", multiple=True, metavar="VARIANT=FILE", help="Replace a variant's tools.")
@server_options
@click.option("--loop/--no-loop", default=None, help="Run the calls and send the results back.")
@click.option("--approve", is_flag=True, help="In the loop, approve calls to risky tools.")
@click.option(
    "--fail-under",
    type=NumberRange(0, 1),
    metavar="RATE",
    help="Exit 1 if a pass rate is lower, or a case with no expectation fails anyway.",
)
@encoding_option
@json_option
def command(
    file: str,
    models: tuple[str, ...],
    variants: tuple[str, ...],
    replacements: tuple[str, ...],
    base_url: str | None,
    api_key_env: str | None,
    repeats: int,
    temperature: float | None,
    concurrency: int | None,
    no_cache: bool,
    loop: bool | None,
    approve: bool,
    fail_under: float | None,
    as_json: bool,
) -> None:
    """Run an experiment's cases and compare its variants. FILE may be a link."""
    reduce_garbage_collection()
    experiment = open_source(file).experiment
    for replacement in replacements:
        experiment = _with_tools_of_file(experiment, replacement)
    if temperature is not None:
        experiment = with_settings(experiment, temperature=temperature)
    if loop is not None:
        experiment = experiment.replace(loop=experiment.loop.replace(enabled=loop))
    endpoints = endpoints_from(list(models), base_url, api_key_env)
    plan = Plan(experiment, endpoints, variants, repeats, concurrency, not no_cache, approve, keep_in_history=True)
    storage = Storage(user_database())
    for message in check_cases(experiment, plan.variant_names):
        tell(f"Note: {message}")
    tell(str(estimate(plan, storage)))
    summary = summarize(with_progress(lambda progress: execute(plan, storage, progress)))
    if as_json:
        text, trimmed = run_file(summary)
        show_json_text(text)
        if trimmed:
            tell(f"Note: {trimmed}")
    else:
        show("\n\n".join(_paragraphs(summary)))
    if summary.incomplete:
        tell(summary.incomplete)
        sys.exit(BAD_INPUT)
    if fail_under is not None:
        gate.fail_under(summary, fail_under)


def _with_tools_of_file(experiment: Experiment, replacement: str) -> Experiment:
    name, _, file = replacement.partition("=")
    if not file:
        raise InputError(f"--tools takes VARIANT=FILE, such as {next(iter(experiment.variants))}=tools.json.")
    variant = experiment.variant(name)
    try:
        document = parse_document(read_input(file))
        with document.locating_errors():
            toolset = read_tools(document.data)
    except InputError as error:
        raise InputError(f"In {file}: {error}") from None
    if not toolset.tools:
        raise InputError(f"{file} holds no tool.")
    for note in toolset.notes:
        tell(f"Note: {note}")
    return experiment.with_variant(name, variant.with_tools([tool.entry() for tool in toolset.tools]))


def _paragraphs(summary: Summary) -> Iterator[str]:
    yield "\n".join([*summary.claims, *summary.resolutions])
    yield from map(table_text, all_tables(summary))
    if confused := [f"{summary.label(arm)}: {arm.confusion.sentence}" for arm in summary.arms if arm.confusion.counts]:
        yield "\n".join(confused)
    if summary.caveats:
        yield "\n".join(f"Note: {caveat}" for caveat in summary.caveats)
