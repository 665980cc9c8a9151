"""schemalab improve"""

from collections.abc import Iterator
from difflib import unified_diff
from typing import Any

import click

from schemalab.cli.common import paste_option, show, show_json, tell
from schemalab.cli.evaluator_options import evaluator_from, evaluator_options
from schemalab.cli.running import endpoints_from, table_text, with_progress
from schemalab.improve.changes import by_tool
from schemalab.improve.improvement import Improvement
from schemalab.improve.reports import Report
from schemalab.improve.search import Search
from schemalab.reports.html.marks import variant_text
from schemalab.reports.paste import Changes, Form, changes_to_paste
from schemalab.storage import Storage, user_database
from schemalab.values import shorten


@click.command("improve")
@evaluator_options
@click.option("--writer", metavar="MODEL", help="A model that rewrites descriptions. It sees the failing cases.")
@click.option("--seed", type=int, default=0, help="Decides which cases are held out.")
@click.option("--allow-breaking", is_flag=True, help="Also try lint fixes that may let in other arguments.")
@paste_option
def command(
    writer: str | None,
    seed: int,
    allow_breaking: bool,
    paste: Form | None,
    budget: int | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Search for a better variant, and test the winner on held-out cases."""
    evaluator = evaluator_from(**options)
    writer_endpoint = None
    if writer:
        (writer_endpoint,) = endpoints_from([writer], None, None)
        if writer_endpoint.provider == evaluator.endpoint.provider:  # the address and key are for that provider alone
            (writer_endpoint,) = endpoints_from([writer], options["base_url"], options["api_key_env"])
    search = Search(evaluator, writer_endpoint, seed, allow_breaking)
    storage = Storage(user_database())
    tell(search.outlook(storage))
    improvement = with_progress(lambda progress: search.run(storage, progress), budget)
    Report.of_search(improvement).keep(storage)
    changes = _changes(improvement)
    if as_json:
        show_json(improvement.to_data() | {"paste": [change.to_data() for change in changes.tools]})
        return
    form = paste or ("json" if improvement.confirmed else None)
    pasted = f"To paste:\n\n{changes.text(form)}" if form and improvement.changes else ""
    show("\n\n".join(filter(None, [*_paragraphs(improvement), pasted])))
    if pasted and not paste:
        tell("For docstrings and Fields instead, run it again with --paste python. Stored replies are reused.")


def _changes(improvement: Improvement) -> Changes:
    experiment, name = improvement.evaluator.experiment, improvement.evaluator.source
    return changes_to_paste(experiment.offer(name), experiment.with_variant(name, improvement.variant).offer(name))


def _paragraphs(improvement: Improvement) -> Iterator[str]:
    yield improvement.sentence
    for _, change in by_tool(improvement.changes):
        cases = [
            f"  {mark} {shorten(' '.join(prompt.split()), 100)}"
            for mark, some in (("fixed", change.fixed), ("broke", change.broken))
            for prompt in some
        ]
        yield "\n".join([f"{change.label}{change.caution}", f"  {change.reason}", *cases])
    if improvement.tried:
        yield table_text(improvement.table)
    yield "\n".join(f"Broken: {prompt}" for prompt in improvement.broken_prompts)
    before, after = (
        variant_text(variant).splitlines() for variant in (improvement.evaluator.variant, improvement.variant)
    )
    yield "\n".join(unified_diff(before, after, "original", "winner", lineterm=""))
    yield "\n".join(f"Note: {note}" for note in improvement.notes)
