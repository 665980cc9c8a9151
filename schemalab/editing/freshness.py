"""Whether a result still describes the open experiment."""

from collections.abc import Collection, Sequence

from schemalab.editing.workspace import Workspace
from schemalab.improve.reports import Report, cases_digest
from schemalab.model.experiment import Case, Offer
from schemalab.model.run import Run, Trial
from schemalab.runner.sides import Changed, Side, what_changed
from schemalab.values import listing, shorten


def name_in(run: Run, workspace: Workspace, variant: str) -> str | None:
    """What a variant was called in a run."""
    return next((name for name in workspace.selection.names_of(variant) if name in run.manifest.variants), None)


def changed_since(workspace: Workspace, variant: str, then: Offer, trials: Sequence[Trial] = ()) -> Changed | None:
    return what_changed(then, workspace.experiment.offer(variant), trials) if workspace.is_parsed(variant) else "schema"


def why_run_is_stale(workspace: Workspace, run: Run, models: Collection[str]) -> str:
    """Empty if it is current. `models` are the labels of those that are chosen now."""
    now, then = workspace.experiment, run.experiment
    names = {name: name_in(run, workspace, name) for name in now.variants}
    changes: list[str | None] = [
        changed_since(workspace, name, then.offer(old), [trial for trial in run.trials if trial.variant == old])
        for name, old in names.items()
        if old is not None
    ]
    if set(run.manifest.variants) - set(names.values()):
        changes.append("variants")
    shared = {name: old for name, old in names.items() if old}
    if [_substance(case, shared.values()) for case in then.cases] != [_substance(case, shared) for case in now.cases]:
        changes.append("cases")
    sentences = []
    if changed := listing(f"the {what}" for what in dict.fromkeys(filter(None, changes))):
        sentences.append(f"Out of date: {changed} changed since this run.")
    if missing := [model for model in models if model not in run.manifest.models]:
        start = "It was also on" if sentences else "Out of date: this run was on"
        sentences.append(f"{start} {listing(run.manifest.models)}, not {listing(missing, last_word='or')}.")
    return " ".join(sentences)


def _substance(case: Case, variants: Collection[str]) -> tuple[object, ...]:
    return case.key, case.results, [case.demands(variant) for variant in variants]


def why_reply_is_stale(workspace: Workspace, variant: str, side: Side, case: Case | None, model: str) -> str:
    if changed := changed_since(workspace, variant, side.offer, [] if side.steps else [side.trial]):
        return f"Out of date: the {changed} changed since this reply."
    if case is None or case.key != side.case.key:
        return f"Out of date: this answers “{shorten(side.case.label, 60)}”."
    if side.trial.reply is None and case.demands(variant) != side.case.demands(side.trial.variant):
        return "Out of date: the expectation changed since this reply."
    if case.results != side.case.results and side.trial.transcript and not side.steps:
        return "Out of date: the case's results changed since this reply."
    if side.model and side.trial.model != model:
        return f"Out of date: this reply is from {side.trial.model}."
    return ""


def why_report_is_stale(workspace: Workspace, variant: str, report: Report, model: str) -> str:
    changed: str | None = changed_since(workspace, variant, report.then.offer(report.variant))
    if changed is None and cases_digest(workspace.experiment, variant) != report.cases:
        changed = "cases"
    if changed:
        return f"Out of date: the {changed} changed since this was measured."
    return "" if report.model == model else f"Out of date: this was measured on {report.model}, not {model}."
