"""Which reply a side of the Playground shows."""

from schemalab.editing.freshness import name_in
from schemalab.editing.workspace import Workspace
from schemalab.model.experiment import Case
from schemalab.model.run import Run
from schemalab.providers.endpoint import Endpoint
from schemalab.runner.sides import Side, closest_model, earlier_side


def reply_to_show(
    workspace: Workspace, run: Run | None, variant: str, case: Case | None, model: Endpoint
) -> Side | None:
    """Best is one to this prompt, then one from this model, then a live one, then the latest."""
    selection = workspace.selection
    sides = [side for side in reversed(workspace.replies) if side.trial.variant in selection.names_of(variant)]
    if run and case and (name := name_in(run, workspace, variant)):
        label = selection.run_model if selection.run_model in run.manifest.models else None
        sides += filter(None, [earlier_side(run, name, case.key, label or closest_model(run, model), selection.case)])

    def fit(side: Side) -> tuple[bool, bool]:
        return case is not None and side.case.key == case.key, side.trial.model == model.label

    return max(sides, key=fit, default=None)
