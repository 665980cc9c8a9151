"""Adding, copying, renaming and deleting variants. Cases' `expect_for` follows along."""

from itertools import count

from schemalab.errors import InputError
from schemalab.model.experiment import Case, Experiment, Variant


def free_name(experiment: Experiment, wanted: str) -> str:
    candidates = (wanted if number == 1 else f"{wanted} {number}" for number in count(1))
    return next(name for name in candidates if name not in experiment.variants)


def add_variant(experiment: Experiment, name: str, variant: Variant, source: str | None = None) -> Experiment:
    """Add a variant. One that derives from `source` is expected to do what that one is."""
    _check_free(experiment, name)
    cases = [
        case.replace(expect_for=case.expect_for | {name: case.expect_for[source]})
        if source is not None and source in case.expect_for
        else case
        for case in experiment.cases
    ]
    return experiment.replace(variants=experiment.variants | {name: variant}, cases=cases or None)


def rename_variant(experiment: Experiment, old: str, new: str) -> Experiment:
    _check_free(experiment, new)
    variants = {new if name == old else name: variant for name, variant in experiment.variants.items()}
    return experiment.replace(variants=variants, cases=[_rekeyed(case, old, new) for case in experiment.cases] or None)


def delete_variant(experiment: Experiment, name: str) -> Experiment:
    variants = {other: variant for other, variant in experiment.variants.items() if other != name}
    return experiment.replace(
        variants=variants, cases=[_rekeyed(case, name, None) for case in experiment.cases] or None
    )


def _rekeyed(case: Case, old: str, new: str | None) -> Case:
    if old not in case.expect_for:
        return case
    renamed = {new if name == old else name: expect for name, expect in case.expect_for.items()}
    renamed.pop(None, None)
    return case.replace(expect_for=renamed or None)


def _check_free(experiment: Experiment, name: str) -> None:
    if not name.strip():
        raise InputError("A variant needs a name.")
    if name in experiment.variants:
        raise InputError(f"There is already a variant called '{name}'. Choose another name.")
