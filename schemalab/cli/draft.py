"""schemalab draft"""

import sys

import click

from schemalab.cli.common import BAD_INPUT, encoding_option, show_json, tell
from schemalab.cli.opening import open_source, operation_option, require_operations_used
from schemalab.cli.running import MODEL_HELP, budget_option, endpoints_from, with_progress
from schemalab.errors import InputError, LabError
from schemalab.improve.drafting import Drafting, first_tools
from schemalab.providers.endpoint import Endpoint
from schemalab.values import listing, plural

_DOUBTFUL = "doubtful"
_TOOLS_AT_FIRST = 20


@click.command("draft")
@click.argument("file")
@click.option("--model", default="builtin", help=MODEL_HELP)
@click.option("--writer", metavar="MODEL", help="Writes the requests instead of --model.")
@click.option("--variant", help="The variant to draft for. Needed where there are several.")
@click.option("--tool", "tools", multiple=True, help=f"May be repeated [up to {_TOOLS_AT_FIRST}, look-alikes first].")
@click.option("--per-tool", type=click.IntRange(1, 20), default=3, help="How many cases to try for.")
@click.option("--keep-doubtful", is_flag=True, help=f"Also print doubtful drafts, with the tag {_DOUBTFUL}.")
@click.option("--base-url", metavar="URL", help="The server's root; for openai/ it ends in /v1.")
@click.option("--api-key-env", metavar="NAME", help="The environment variable that holds the server's key.")
@budget_option
@operation_option
@encoding_option
def command(
    file: str,
    model: str,
    writer: str | None,
    variant: str | None,
    tools: tuple[str, ...],
    per_tool: int,
    keep_doubtful: bool,
    base_url: str | None,
    api_key_env: str | None,
    budget: int | None,
) -> None:
    """Have a model draft cases for a file of tools or an experiment, and print them as a JSON list."""
    experiment = open_source(file).experiment
    require_operations_used()
    if variant is None and len(experiment.variants) > 1:
        raise InputError(f"Choose a variant with --variant: {listing(experiment.variants)}.")
    offer = experiment.offer(variant or next(iter(experiment.variants)))
    if not offer.tools:
        raise InputError("There is no tool to draft cases for. Add or expose one.")
    chosen = list(dict.fromkeys(tools)) or first_tools(offer, _TOOLS_AT_FIRST)
    drafting = Drafting(experiment, offer.name, _writer(model, writer, base_url, api_key_env), chosen, per_tool)
    tell(f"Drafting for {len(chosen):,} of {plural(len(offer.tools), 'tool')}. {drafting.outlook}")
    drafted = with_progress(drafting.run, budget)
    doubtful = [draft.case.replace(tags=[*draft.case.tags, _DOUBTFUL]) for draft in drafted.drafts if draft.doubt]
    cases = drafted.cases + (doubtful if keep_doubtful else [])
    for note in drafted.notes:
        tell(note)
    if doubtful and not keep_doubtful:
        tell(f"Left out {plural(len(doubtful), 'doubtful draft')}. --keep-doubtful prints such drafts too.")
    if not cases:
        raise LabError("No draft was usable. Try again, or name a larger model with --writer.")
    show_json([case.to_data() for case in cases])
    tell(f"Drafted {plural(len(cases), 'case')}, model-labelled. Read them before you rely on them.")
    if drafted.unfinished:
        sys.exit(BAD_INPUT)


def _writer(model: str, writer: str | None, base_url: str | None, api_key_env: str | None) -> Endpoint:
    """The address and key are for the provider of --model, or for the writer's if that model needs none."""
    provider = model.partition("/")[0]
    is_same_server = writer is None or provider in ("builtin", writer.partition("/")[0])
    (endpoint,) = endpoints_from([writer or model], *((base_url, api_key_env) if is_same_server else (None, None)))
    return endpoint
