"""What the commands that call a model share."""

import atexit
import gc
import sys
import time
from collections.abc import Callable
from typing import Any, TypeVar

import click

from schemalab.cli.common import NumberRange, tell
from schemalab.errors import InputError, LabError
from schemalab.providers.builtin import weights
from schemalab.providers.endpoint import Endpoint, environment_value, model_forms, resolve_endpoints
from schemalab.providers.engines import identified
from schemalab.runner.job import Job
from schemalab.runner.progress import Progress
from schemalab.summary.tables import Table

Result = TypeVar("Result")
Command = TypeVar("Command", bound=Callable[..., Any])

MODEL_HELP = f"{model_forms()}."
_SECONDS_BETWEEN_LOG_LINES = 10

budget_option = click.option("--budget", type=click.IntRange(1), help="The most model calls to make.")


def server_options(command: Command) -> Command:
    options = (
        click.option(
            "--base-url", metavar="URL", help="The server's address. It ends in /v1, but for ollama/ and anthropic/."
        ),
        click.option("--api-key-env", metavar="NAME", help="The environment variable that holds the server's key."),
        click.option("--repeats", type=click.IntRange(1), default=1, help="Ask each case this many times."),
        click.option("--temperature", type=NumberRange(0, 2), help="Instead of the experiment's."),
        click.option("--concurrency", type=click.IntRange(1, 256), help="Calls at once [1 on a local engine, else 4]."),
        click.option("--no-cache", is_flag=True, help="Ignore the cache, and ask the model again."),
    )
    for option in reversed(options):
        command = option(command)
    return command


def reduce_garbage_collection() -> None:
    """A run keeps what it makes, so scanning it for garbage again and again, and once more at exit, is wasted."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)


def endpoints_from(models: list[str], base_url: str | None, api_key_env: str | None) -> list[Endpoint]:
    key = environment_value(api_key_env) if api_key_env else None
    if key == "":  # the name is not repeated: it may be the key itself, given by mistake
        raise InputError("The variable that --api-key-env names is not set. Give the variable's name, not the key.")
    endpoints = resolve_endpoints(models, base_url, key)
    if any(map(weights.needs_download, endpoints)):
        weights.require_engine()
        tell(weights.SIZE_NOTICE)
    return [identified(endpoint) for endpoint in endpoints]


def with_progress(work: Callable[[Progress], Result], budget: int | None = None) -> Result:
    """Do the work, showing progress on stderr. Ctrl-C stops it and keeps what is finished; a second one quits."""
    job = Job(work, Progress(budget))
    on_terminal, last_line = sys.stderr.isatty(), time.monotonic()
    try:
        while not job.wait(0.2):
            if on_terminal:
                click.echo(f"\r\x1b[K{job.progress.text}", err=True, nl=False)
            elif time.monotonic() - last_line > _SECONDS_BETWEEN_LOG_LINES:
                tell(job.progress.text)
                last_line = time.monotonic()
    except KeyboardInterrupt:
        job.progress.stop()
        tell("\nStopping after the calls that are under way. Press Ctrl-C again to quit at once.")
        job.wait()
    if on_terminal:
        click.echo("\r\x1b[K", err=True, nl=False)
    if job.result is None:
        raise LabError(job.error)
    return job.result


def table_text(table: Table) -> str:
    rows = [[table.header[0] or table.title, *table.header[1:]], *table.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows
    )
