"""The three views of the Improve page."""

import streamlit as st

from components import jobs, models, results, session, show, variants, versions, visitors
from schemalab import hosting
from schemalab.html.marks import marked_paths
from schemalab.improve.ablation import Ablation, Study
from schemalab.improve.bench import Bench, check_budget
from schemalab.improve.diagnosis import Diagnosis, diagnose
from schemalab.improve.parts import KINDS
from schemalab.improve.search import Improvement, Search
from schemalab.runs.record import Run
from schemalab.runs.sides import closest_model, what_changed
from schemalab.text import dump_yaml, parse_document
from schemalab.values import plural, shorten

_DEFAULT_BUDGET = 1000
_MOST_CAUSES = 12
_NO_WRITER = "No writer"


def diagnosis(variant: str) -> None:
    summary, workspace = session.shown_summary(), session.workspace()
    if summary is None or variant not in summary.run.manifest.variants:
        show.text(
            "Run this variant on the Compare page first. Its failures are then explained here, at no cost.", "empty"
        )
        return
    run, models_run = summary.run, summary.run.manifest.models
    model = closest_model(run, models.chosen_or_stand_in())
    if len(models_run) > 1:
        model = st.selectbox("Results on", models_run, models_run.index(model), width=260)
    show.caption(run.provenance or f"From the run of {run.manifest.time[:10]} on {model}.")
    is_current = what_changed(run.experiment, workspace.experiment, variant) != "the schema" and workspace.is_parsed(
        variant
    )
    if not is_current:
        show.warning("The schema has changed since this run. The lines below are as they were then.")
    diagnoses = diagnose(run, variant, model)
    if summary.incomplete:
        show.warning(summary.incomplete)
    if not diagnoses:
        show.text("No graded case failed." if summary.arm(variant, model).scores else "No case was graded.", "empty")
    document = (
        workspace.document(variant) if is_current else parse_document(dump_yaml(run.experiment.variant(variant).tools))
    )
    for number, each in enumerate(diagnoses[:_MOST_CAUSES]):
        with st.container(border=True, gap="xsmall"):
            show.text(f"{each.cause.title} ({plural(len(each.cases), 'case')})", "strong")
            show.text(each.cause.advice)
            if each.cause.path:
                line = document.line(each.cause.path)
                show.text(f"line {line}: {shorten(document.text.splitlines()[line - 1].strip(), 140)}", "code")
            for finding in each.findings[:3]:
                show.part("text.finding", finding, document.line(finding.path))
            _case_links(run, each, variant, model, number)
    if len(diagnoses) > _MOST_CAUSES:
        show.caption(f"And {plural(len(diagnoses) - _MOST_CAUSES, 'rarer cause')}.")


def _case_links(run: Run, each: Diagnosis, variant: str, model: str, number: int) -> None:
    with st.container(horizontal=True):
        case = st.selectbox(
            "Case",
            each.cases,
            format_func=lambda index: f"{index + 1}. {shorten(run.experiment.cases[index].prompt, 100)}",
            key=f"cause-case-{number}",
            label_visibility="collapsed",
        )
        if st.button("Open in the Playground", key=f"cause-open-{number}"):
            results.open_in_playground(run, case, model, [variant])


def _bench(variant: str) -> Bench:
    workspace = session.workspace()
    workspace.require_parsed()
    return Bench(workspace.experiment, variant, models.chosen(), concurrency=jobs.concurrency())


def _budget(key: str) -> int:
    most = hosting.VISITOR_CALLS if visitors.is_hosted() else 1_000_000
    return st.number_input(
        "Budget of calls", 1, most, min(_DEFAULT_BUDGET, most), step=100, key=f"budget-{key}", width=150
    )


def ablation(variant: str) -> None:
    workspace, storage = session.workspace(), session.storage()
    others = [name for name in workspace.experiment.variants if name != variant]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        toward = st.selectbox(
            "Measure",
            [None, *others],
            format_func=lambda name: "Each part, by removing it" if name is None else f"Each edit that leads to {name}",
            placeholder="Each part, by removing it",
        )
        tools = st.multiselect("Tools", list(workspace.experiment.offer(variant).by_name), placeholder="All tools")
        kinds = st.multiselect("Parts", KINDS, placeholder="All parts", disabled=toward is not None)
        budget = _budget("ablate")
        wanted = st.button("Ablate", type="primary", disabled=jobs.is_running("ablate"))
    if not jobs.is_running("ablate"):
        with show.errors():
            inputs = (workspace.version, variant, models.chosen(), toward, tools, kinds)
            study = session.remember("study", inputs, lambda: Study(_bench(variant), toward, tools, kinds or KINDS))
            cost = session.remember("study-cost", (inputs, jobs.current("ablate")), lambda: study.estimate(storage))
            show.caption(f"{study.outlook} {cost} {jobs.download_notice([study.bench.target])}")
            check_budget(cost.calls, budget)
            if wanted:
                jobs.start("ablate", lambda progress: study.run(storage, progress), budget)
                st.rerun()
    if result := jobs.outcome("ablate"):
        _effects(result)


def _effects(result: Ablation) -> None:
    study = result.study
    show.caption(f"For {study.bench.source} on {study.bench.target.label}, as it was when this was started.")
    if result.incomplete:
        show.warning(result.incomplete)
    show.text(result.sentence, "headline")
    show.part("charts.effects", result.effects)
    show.bullets(result.notes)
    shown = study.bench.experiment.variant(study.toward or study.bench.source)
    measured = {effect.tool for effect in result.effects}
    entries = {
        tool.name: tool.entry()
        | ({"examples": examples} if (examples := shown.to_data().get("examples", {}).get(tool.name)) else {})
        for tool in shown.registered
        if tool.name in measured
    }
    marks = {(effect.tool, *effect.path): effect.status for effect in result.effects}
    if entries:
        show.part(
            "charts.lines",
            marked_paths(entries, marks),
            "Green helps, red hurts, amber is unclear, struck out is unseen",
        )


def search(variant: str) -> None:
    storage, available = session.storage(), models.available()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        writer = st.selectbox(
            "Writer", [_NO_WRITER, *available], help="A model that rewrites descriptions from the failing cases."
        )
        seed = st.number_input("Seed of the split", 0, 2**31 - 1, 0, width=150)
        budget = _budget("improve")
        may_break = st.toggle(
            "May change arguments", help="Also try lint fixes after which your code may have to change."
        )
        wanted = st.button("Improve", type="primary", disabled=jobs.is_running("improve"))
    if not jobs.is_running("improve"):
        with show.errors():
            plan = Search(_bench(variant), available.get(writer), seed, may_break)
            show.caption(
                f"{plan.outlook(storage)} {jobs.download_notice([plan.bench.target, *filter(None, [plan.writer])])}"
            )
            if wanted:
                jobs.start("improve", lambda progress: plan.run(storage, progress), budget)
                st.rerun()
    if result := jobs.outcome("improve"):
        _winner(result)


def _winner(result: Improvement) -> None:
    bench = result.search.bench
    show.caption(f"For {bench.source} on {bench.target.label}, as it was when this was started.")
    show.text(result.sentence, "headline")
    show.bullets([*(f"Broken: {prompt}" for prompt in result.broken_prompts), *result.notes])
    if result.tried:
        show.part("charts.table", result.table)
    if result.winner:
        versions.text_diff(bench.variant, result.variant)
        label = "Accept as a new variant" if result.confirmed else "Keep it as a new variant anyway"
        if st.button(label, type="primary" if result.confirmed else "secondary"):
            experiment = session.workspace().experiment
            source = bench.source if bench.source in experiment.variants else None
            name = variants.add(f"{bench.source} improved", result.variant, source)
            show.flash(f"Added {name}. It is in the Playground.", "good")
            st.rerun()
