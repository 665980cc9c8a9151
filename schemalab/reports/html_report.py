"""One self-contained HTML file: no script, no outside request."""

from itertools import combinations

from schemalab.reports.html import render_page
from schemalab.reports.html.marks import marked_sides, variant_text
from schemalab.summary import Summary
from schemalab.summary.grid import case_grid
from schemalab.summary.tables import all_tables
from schemalab.text.control_codes import inert


def html_report(summary: Summary) -> str:
    run = summary.run
    names = run.manifest.variants
    texts = {name: variant_text(run.experiment.variant(name)) for name in names}
    pairs = [pair for pair in combinations(names, 2) if pair[0] == names[0]] or [(names[0], names[0])]
    page = render_page(
        "report.html",
        summary=summary,
        run=run,
        tables=all_tables(summary),
        diffs=[dict(zip(pair, marked_sides(*(texts[name] for name in pair)), strict=True)) for pair in pairs],
        grids={model: case_grid(summary, model) for model in run.manifest.models},
    )
    return inert(page)
