"""schemalab ablate"""

import sys
from typing import Any

import click

from schemalab.cli.common import BAD_INPUT, show, show_json, tell
from schemalab.cli.evaluator_options import evaluator_from, evaluator_options
from schemalab.cli.running import table_text, with_progress
from schemalab.improve.ablation import AblationPlan
from schemalab.improve.parts import KINDS
from schemalab.improve.reports import Report
from schemalab.storage import Storage, user_database
from schemalab.summary.tables import Table, points_interval


@click.command("ablate")
@evaluator_options
@click.option("--tool", "tools", multiple=True, help="Only this tool's parts. May be repeated.")
@click.option("--part", "kinds", multiple=True, type=click.Choice(KINDS), help="Only this kind. May be repeated.")
@click.option("--toward", metavar="VARIANT", help="Instead, apply each of this variant's differences by itself.")
def command(
    tools: tuple[str, ...],
    kinds: tuple[str, ...],
    toward: str | None,
    budget: int | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Remove each part of a variant in turn, and measure what it was worth."""
    plan = AblationPlan(evaluator_from(**options), toward, tools, kinds or KINDS)
    storage = Storage(user_database())
    tell(plan.outlook)
    tell(str(plan.estimate(storage)))
    ablation = with_progress(lambda progress: plan.run(storage, progress), budget)
    Report.of_ablation(ablation).keep(storage)
    if as_json:
        effects = [effect.to_data() for effect in ablation.effects]
        show_json({"ablations": effects, "complete": not ablation.incomplete, "notes": ablation.notes})
    else:
        rows = [
            [
                e.label,
                e.status,
                points_interval(e.interval) if e.comparison and not ablation.incomplete else "",
                e.detail,
            ]
            for e in ablation.effects
        ]
        table = table_text(Table("Part", ["", "Status", "95% interval", "Points, with it minus without"], rows))
        show("\n".join([ablation.sentence, "", table, "", *(f"Note: {note}" for note in ablation.notes)]))
    if ablation.incomplete:
        tell(ablation.incomplete)
        sys.exit(BAD_INPUT)
