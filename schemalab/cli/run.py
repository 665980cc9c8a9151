"""schemalab run"""

import contextlib
import sys
from collections.abc import Iterator

import click

from schemalab import api
from schemalab.cli.common import (
    BAD_INPUT,
    GATE_FAILED,
    NumberRange,
    check_not_an_input,
    encoding_option,
    json_option,
    show,
    show_json_text,
    tell,
)
from schemalab.cli.opening import open_run, open_source, operation_option, replacement_tools, tools_option
from schemalab.cli.running import (
    MODEL_HELP,
    endpoints_from,
    reduce_garbage_collection,
    server_options,
    table_text,
    with_progress,
)
from schemalab.errors import InputError
from schemalab.paths import user_path
from schemalab.reports.baseline import baseline_text
from schemalab.summary import Summary
from schemalab.summary.tables import all_tables
from schemalab.text import write_text


@click.command("run")
@click.argument("file")
@click.option("--model", "models", multiple=True, default=["builtin"], help=f"{MODEL_HELP} May be repeated.")
@click.option("--variant", "variants", multiple=True, help="Run only this variant. May be repeated.")
@tools_option
@operation_option
@server_options
@click.option("--loop/--no-loop", default=None, help="Run the calls and send the results back.")
@click.option("--approve", is_flag=True, help="In the loop, approve calls to risky tools.")
@click.option(
    "--fail-under",
    type=NumberRange(0, 1),
    metavar="RATE",
    help="Exit 1 if a pass rate is lower, or a case with no expectation fails anyway.",
)
@click.option("--baseline", metavar="RUN.json", help="Exit 1 if a case that passed in this run file fails now.")
@click.option("--max-broken", type=click.IntRange(0), metavar="N", help="With --baseline, allow this many [0].")
@click.option("--junit", metavar="FILE", help="Also write JUnit XML, with a test for each case and variant.")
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
    baseline: str | None,
    max_broken: int | None,
    junit: str | None,
    as_json: bool,
) -> None:
    """Run an experiment's cases and compare its variants. FILE may be a link."""
    reduce_garbage_collection()
    if max_broken is not None and baseline is None:
        raise InputError("--max-broken counts what broke since a baseline. Name one with --baseline.")
    check_not_an_input(junit, file, baseline, *(each.partition("=")[2] for each in replacements))
    experiment = open_source(file).experiment
    result = api.run(
        experiment,
        tools=replacement_tools(experiment, replacements),
        baseline=None if baseline is None else open_run(baseline, f"The baseline {baseline}"),
        model=endpoints_from(list(models), base_url, api_key_env),
        variants=variants,
        repeats=repeats,
        temperature=temperature,
        concurrency=concurrency,
        cache=not no_cache,
        loop=loop,
        approve=approve,
        notify=tell,
        watch=with_progress,
    )
    if as_json:
        show_json_text(result.to_json(tell))
    else:
        show("\n\n".join(_paragraphs(result.summary)))
    if result.against_baseline:
        (tell if as_json else show)(f"\n{baseline_text(result.against_baseline)}")
    if junit:
        with contextlib.suppress(OSError):  # writing says what is wrong
            user_path(junit).parent.mkdir(parents=True, exist_ok=True)
        write_text(junit, result.to_junit())
    if result.summary.incomplete:
        tell(result.summary.incomplete)
        sys.exit(BAD_INPUT)
    if reasons := result.gate_failures(fail_under, max_broken or 0):
        tell("\n".join(reasons))
        sys.exit(GATE_FAILED)


def _paragraphs(summary: Summary) -> Iterator[str]:
    yield "\n".join([*summary.claims, *summary.resolutions])
    yield from map(table_text, all_tables(summary))
    if confused := [f"{summary.label(arm)}: {arm.confusion.sentence}" for arm in summary.arms if arm.confusion.counts]:
        yield "\n".join(confused)
    if summary.caveats:
        yield "\n".join(f"Note: {caveat}" for caveat in summary.caveats)
