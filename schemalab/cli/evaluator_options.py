"""The options with which `ablate` and `improve` choose what to work on."""

from typing import Any

import click

from schemalab import api
from schemalab.cli.common import encoding_option, json_option, tell
from schemalab.cli.opening import open_source, operation_option, replacement_tools, tools_option
from schemalab.cli.running import MODEL_HELP, Command, budget_option, endpoints_from, server_options
from schemalab.errors import InputError
from schemalab.improve.evaluator import Evaluator
from schemalab.runner.plan import with_settings
from schemalab.values import listing


def evaluator_options(command: Command) -> Command:
    options = (
        click.argument("file"),
        click.option("--variant", help="The variant to work on. Needed where there are several."),
        click.option("--model", default="builtin", help=MODEL_HELP),
        tools_option,
        operation_option,
        server_options,
        budget_option,
        encoding_option,
        json_option,
    )
    for option in reversed(options):
        command = option(command)
    return command


def evaluator_from(file: str, variant: str | None, model: str, **options: Any) -> Evaluator:
    experiment = open_source(file).experiment
    experiment = api.with_tools(experiment, replacement_tools(experiment, options["replacements"]), tell)
    if variant is None and len(experiment.variants) > 1:
        raise InputError(f"Choose a variant with --variant: {listing(experiment.variants)}.")
    if options["temperature"] is not None:
        experiment = with_settings(experiment, temperature=options["temperature"])
    (endpoint,) = endpoints_from([model], options["base_url"], options["api_key_env"])
    source = variant or next(iter(experiment.variants))
    return Evaluator(experiment, source, endpoint, options["repeats"], options["concurrency"], not options["no_cache"])
