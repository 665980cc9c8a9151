"""A run's results, from the headline down to single replies."""

from typing import Any

import streamlit as st

from components.shared import models, raw, session, show
from schemalab.editing.freshness import name_in, why_run_is_stale
from schemalab.model.run import Run
from schemalab.runner.sides import Side
from schemalab.summary import Summary
from schemalab.summary.grid import GridRow, case_grid
from schemalab.summary.tables import all_tables, models_table
from schemalab.values import listing, plural, to_json

_MOST_CLAIMS = 8
_COLOURS = {"pass": "#2fa85c55", "error": "#e8a01c55", "ungraded": "gray", "not run": "gray", "reused": "gray"}


def headline(summary: Summary) -> None:
    with st.container(gap="xxsmall"):
        show.caption(source_of(summary.run))
        if summary.incomplete:
            show.warning(summary.incomplete)
        _claims(summary)
        for resolution in summary.resolutions:
            show.caption(resolution)
    show.part("charts.pass_rates", summary)
    show.bullets(summary.caveats)


def warn_if_stale(run: Run) -> None:
    if reason := why_run_is_stale(session.workspace(), run, [model.label for model in models.for_run()]):
        show.warning(reason)


def source_of(run: Run) -> str:
    return run.provenance or f"Run on {listing(run.manifest.models)}, {show.when(run.manifest.time)}"


def _claims(summary: Summary) -> None:
    if len(summary.claims) <= 2 or not summary.comparisons:
        for claim in summary.claims:
            show.text(claim, "headline")
        return
    first = summary.run.manifest.variants[0]
    pairs = list(zip(summary.comparisons, summary.claims, strict=True))
    telling = [(each, claim) for each, claim in pairs if each.a == first or each.is_clear][:_MOST_CLAIMS]
    for comparison, claim in telling:
        show.text(claim, "strong" if comparison.is_clear else "text")
    if len(pairs) > len(telling):
        show.caption(f"The figures on the Compare page have all {len(pairs)} comparisons.")


def details(summary: Summary) -> None:
    cases, figures, confusion, manifest = st.tabs(
        ["Cases", "Figures", "Confusion", "Manifest"], key="results", on_change="rerun"
    )
    if cases.open:
        with cases:
            _grid(summary)
    if figures.open:
        with figures:
            _figures(summary)
    if confusion.open:
        with confusion:
            heat_maps(summary)
    if manifest.open:
        with manifest:
            manifest_view(summary.run)


def heat_maps(summary: Summary) -> None:
    with st.grid(2, min_column_width=360):
        for arm in summary.arms:
            show.part("charts.heat_map", arm.confusion, summary.label(arm))


def manifest_view(run: Run) -> None:
    manifest = run.manifest.model_dump(exclude={"experiment": True, "arms": {"__all__": {"sent_tools"}}})
    st.code(to_json(manifest, indent=2), "json", height=420)


def open_in_playground(run: Run, case: int, model: str, variants: list[str]) -> None:
    workspace, selection, shown = session.workspace(), session.selection(), run.experiment.cases[case]
    now_called = {name_in(run, workspace, name): name for name in workspace.experiment.variants}
    selection.show_case(shown, case)
    selection.run_model = model
    selection.show_variants([now_called[name] for name in variants if name in now_called])
    workspace.replies = tuple(side for side in workspace.replies if side.case.key != shown.key)
    session.go_to("playground")


def picked_row(table: Any, key: str, count: int, columns: dict[str, Any] | None = None) -> int:
    """Show a table of `count` rows. Returns the one that was clicked, or the first."""
    event = st.dataframe(
        table,
        hide_index=True,
        height=min(35 * count + 38, 318),
        column_config=columns,
        on_select="rerun",
        selection_mode="single-cell",
        key=key,
    )
    return next((row for row, _ in event.selection.cells), 0)


def _figures(summary: Summary) -> None:
    for table in all_tables(summary):
        show.part("charts.table", table)
    for arm in summary.arms:
        if arm.flaky_cases:
            show.text(f"Flaky in {summary.label(arm)}", "strong")
            cases = summary.run.experiment.cases
            show.bullets(f"{cases[case].label} (passes {float(arm.scores[case]):.0%})" for case in arm.flaky_cases[:50])


def _grid(summary: Summary) -> None:
    run = summary.run
    with st.container(horizontal=True, vertical_alignment="bottom"):
        kinds = ["All", "Fixed", "Broken", "Failing"] if run.is_complete and summary.comparisons else ["All", "Failing"]
        kind = st.segmented_control("Show", kinds, default="All", required=True, label_visibility="collapsed")
        model = (
            st.selectbox("On", run.manifest.models, width=260) if models_table(summary).rows else run.manifest.models[0]
        )
        pairs = [each for each in summary.comparisons if each.model == model]
        pair = pairs[0] if pairs else None
        if len(pairs) > 1:
            pair = pairs[
                st.selectbox("Pair", range(len(pairs)), format_func=lambda n: f"{pairs[n].a} → {pairs[n].b}", width=300)
            ]
    rows = session.remember("grid", (summary, model), lambda: case_grid(summary, model))
    if kind == "Failing":
        rows = [row for row in rows if row.is_failing]
    elif kind != "All":
        changed = set() if pair is None else set(pair.fixed_cases if kind == "Fixed" else pair.broken_cases)
        rows = [row for row in rows if row.case in changed]
    if not rows:
        show.text(f"No case is {kind.lower()}." if kind != "All" else "No trial was made.", "empty")
        return
    columns = {f"variant {number}": name for number, name in enumerate(run.manifest.variants)}
    table: dict[str, list[Any]] = {"#": [row.case + 1 for row in rows], "Prompt": [row.prompt for row in rows]}
    table |= {column: [_chips(row, name) for row in rows] for column, name in columns.items()}
    chips = sorted({chip for column in columns for cell in table[column] for chip in cell})
    colours = [_COLOURS.get(chip.partition(" ×")[0], "#e5483b55") for chip in chips]
    config = {
        "#": st.column_config.NumberColumn(width=45, pinned=True),
        "Prompt": st.column_config.TextColumn(width="large"),
    }
    config |= {
        column: st.column_config.MultiselectColumn(name, options=chips, color=colours)
        for column, name in columns.items()
    }
    key = f"grid-{run.manifest.id}-{model}-{kind}-{pairs.index(pair) if pair else 0}"
    picked = picked_row(table, key, len(rows), config)
    show.caption(f"{plural(len(rows), 'case')}. Click one to see its replies.")
    _replies(run, rows[picked], model, [pair.a, pair.b] if pair else run.manifest.variants[:1])


def _chips(row: GridRow, variant: str) -> list[str]:
    reused = any(trial.reused for trial in row.trials.get(variant, ()))
    return [*row.outcomes(variant), *(["reused"] if reused else [])]


def _replies(run: Run, row: GridRow, model: str, variants: list[str]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        show.text(f"{row.case + 1}. {row.prompt}", "strong")
        repeat = st.selectbox("Repeat", range(run.manifest.repeats), width=100) if run.manifest.repeats > 1 else 0
        if st.button("Open in the Playground", icon=":material/science:"):
            open_in_playground(run, row.case, model, variants)
    if history := run.experiment.cases[row.case].history:
        show.part("reply.history_view", history)
    trials = [next((trial for trial in row.trials.get(name, ()) if trial.repeat == repeat), None) for name in variants]
    for position, column in enumerate(st.columns(len(variants))):
        name, trial = variants[position], trials[position]
        with column:
            show.caption(f"{name} expects {run.experiment.cases[row.case].describe(name)}")
            if trial is None:
                show.text("This trial did not run.", "empty")
            else:
                show.part("reply.card", trial, trials[1 - position] if len(trials) == 2 else None)
                raw.button(Side(run=run, trial=trial), f"grid-{position}")
