"""Schema Lab from Python. The command line calls these same functions, and docs/ci.md describes them."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from schemalab import limits
from schemalab.editing.opening import folder_of, open_source
from schemalab.errors import InputError, LabError
from schemalab.formats.openapi import is_openapi
from schemalab.formats.pointers import follow_pointers
from schemalab.formats.sources import is_experiment, read_toolset
from schemalab.lint import Finding, lint_tools, lint_variant
from schemalab.lint.case_checks import check_cases
from schemalab.lint.linter import lint_followed
from schemalab.model.dialects import Toolset, holds_tools
from schemalab.model.experiment import Experiment, experiment_from_data
from schemalab.model.run import Run
from schemalab.providers.endpoint import Endpoint, resolve_endpoints
from schemalab.providers.engines import identified
from schemalab.providers.profiles import Ruleset
from schemalab.reports import gate
from schemalab.reports.baseline import baseline_data, baseline_text
from schemalab.reports.failures import failing_cases
from schemalab.reports.junit import junit_xml
from schemalab.reports.run_json import run_file
from schemalab.runner.estimate import estimate
from schemalab.runner.execution import execute
from schemalab.runner.plan import Plan, with_settings
from schemalab.runner.progress import Progress
from schemalab.storage import Storage, user_database
from schemalab.summary import Summary, summarize
from schemalab.summary.baseline import AgainstBaseline, against_baseline, check_comparable
from schemalab.summary.cases import CaseResult, case_results
from schemalab.text import Document, parse_document, read_text
from schemalab.text.control_codes import inert
from schemalab.values import JsonObject, listing

__all__ = ["Experiment", "Finding", "GateError", "LabError", "Result", "import_tools", "lint", "load", "run"]

File = str | os.PathLike[str]
Tools = File | object
"""A file of tools or an OpenAPI document; tools as data, in any dialect; or Python objects: a module, a server, an
agent, or a list of functions, Pydantic models and a framework's tools."""
Notify = Callable[[str], None]


def _ignore(note: str) -> None:
    pass


class GateError(AssertionError):
    """A run is not good enough. The message names the cases."""


@dataclass(frozen=True, repr=False)
class Result:
    """A run with its figures. Printing it lists the cases that fail."""

    summary: Summary
    against_baseline: AgainstBaseline | None = None

    @property
    def pass_rate(self) -> float:
        """The lowest of any variant and model."""
        if self.summary.incomplete:
            raise LabError(self.summary.incomplete)
        rates = [arm.pass_rate for arm in self.summary.arms if arm.pass_rate is not None]
        if not rates:
            raise InputError("There is no pass rate: no case says what it expects.")
        return min(rates)

    @cached_property
    def failures(self) -> list[CaseResult]:
        return [result for result in case_results(self.summary.run) if result.failures]

    def check(self, fail_under: float | None = None, max_broken: int = 0) -> None:
        """Raise GateError if a pass rate is under `fail_under`, or more than `max_broken` cases broke.

        Without `fail_under` or a baseline, every case must pass. An incomplete run raises LabError.
        """
        __tracebackhide__ = True  # pytest shows the caller's line, not these
        if fail_under is not None and not 0 <= fail_under <= 1:
            raise InputError(f"fail_under is a rate from 0 to 1, not {fail_under}.")
        against = self.against_baseline
        if reasons := self.gate_failures(1 if fail_under is None and not against else fail_under, max_broken):
            raise GateError(inert("\n".join([*reasons, *([baseline_text(against)] if against else [])])))

    def gate_failures(self, fail_under: float | None, max_broken: int = 0) -> list[str]:
        """Why the gate fails, and nothing if it passes."""
        if self.summary.incomplete:
            raise LabError(self.summary.incomplete)
        against = self.against_baseline
        reasons = gate.over_broken(against, max_broken) if against else []
        return reasons + ([] if fail_under is None else gate.under_floor(self.summary, fail_under))

    def to_json(self, notify: Notify = _ignore) -> str:
        """The run file, which can serve as a baseline."""
        against = self.against_baseline
        text, trimmed = run_file(self.summary, {"baseline": baseline_data(against)} if against else {})
        if trimmed:
            notify(f"Note: {trimmed}")
        return text

    def to_junit(self) -> str:
        return junit_xml(self.summary.run)

    def __bool__(self) -> bool:
        """So that `assert result` cannot pass by accident."""
        against = self.against_baseline
        return not self.gate_failures(None if against else 1)

    def __repr__(self) -> str:
        listings = map(str, failing_cases(self.summary.run, self.failures))
        return inert("\n".join([*self.summary.claims, *filter(None, [self.summary.incomplete]), *listings]))


def load(path: File) -> Experiment:
    """The experiment in a file, with the content of each `$file`; or the one in a run file or a link."""
    return open_source(os.fspath(path), limits.RUN_FILE_BYTES).experiment


def import_tools(
    target: File, python: File | None = None, timeout: float = 60, notify: Notify = _ignore
) -> list[JsonObject]:
    """The tools of FILE.py[:NAME]. This runs that file, in a child process of `python`, by default this one."""
    from schemalab.importers.python import tools_of_file

    toolset = tools_of_file(os.fspath(target), os.fspath(python) if python else None, timeout)
    for note in toolset.notes:
        notify(note)
    return [tool.written() for tool in toolset.tools]


def lint(tools: Tools | Experiment, provider: Ruleset | None = None, strict: bool = False) -> list[Finding]:
    """What is wrong with some tools or an experiment. With `provider`, what that refuses is an error."""
    if isinstance(tools, Experiment):
        return [finding for name in tools.variants for finding in lint_variant(tools, name, provider, strict)]
    if isinstance(tools, str | os.PathLike):
        file = os.fspath(tools)
        return lint_followed(follow_pointers(parse_document(read_text(file)), folder_of(file)), provider, strict)
    return lint_tools(_toolset(tools).tools, provider, strict)


def run(
    experiment: Experiment | JsonObject | File,
    model: str | Sequence[str] | Sequence[Endpoint] = "builtin",
    tools: Tools | Mapping[str, Tools] | None = None,
    *,
    variants: str | Sequence[str] = (),
    baseline: File | Result | Run | None = None,
    base_url: str | None = None,
    api_key: str | None = None,
    repeats: int = 1,
    temperature: float | None = None,
    concurrency: int | None = None,
    cache: bool = True,
    loop: bool | None = None,
    approve: bool = False,
    notify: Notify = _ignore,
    watch: Callable[[Callable[[Progress], Run]], Run] | None = None,
) -> Result:
    """Run an experiment's cases. The options are those of `schemalab run`.

    `tools` replaces those of the one variant that is run or, as a mapping from their names, of several.
    `notify` is told the notes and the estimate. `watch` is handed the work, to do it while showing its progress.
    """
    __tracebackhide__ = True
    if repeats < 1 or (concurrency is not None and concurrency < 1):
        raise InputError("repeats and concurrency are at least 1.")
    names = [variants] if isinstance(variants, str) else list(variants)
    if not isinstance(experiment, Experiment):
        experiment = experiment_from_data(experiment) if isinstance(experiment, dict) else load(experiment)
    if tools is not None:
        experiment = with_tools(experiment, _by_variant(tools, experiment, names), notify)
    if temperature is not None:
        experiment = with_settings(experiment, temperature=temperature)
    if loop is not None:
        experiment = experiment.replace(loop=experiment.loop.replace(enabled=loop))
    endpoints = _endpoints(model, base_url, api_key)
    plan = Plan(experiment, endpoints, names, repeats, concurrency, cache, approve, keep_in_history=True)
    earlier = None if baseline is None else _as_run(baseline)
    if earlier:
        check_comparable(earlier, experiment, plan.variant_names)
    storage = Storage(user_database())
    for message in check_cases(experiment, plan.variant_names):
        notify(f"Note: {message}")
    notify(str(estimate(plan, storage)))
    made = watch(lambda progress: execute(plan, storage, progress)) if watch else execute(plan, storage)
    return Result(summarize(made), against_baseline(earlier, made) if earlier else None)


def with_tools(experiment: Experiment, tools: Mapping[str, Tools], notify: Notify) -> Experiment:
    for name, given in tools.items():
        variant, toolset = experiment.variant(name), _toolset(given)
        for note in toolset.notes:
            notify(f"Note: {note}")
        experiment = experiment.with_variant(name, variant.with_tools([tool.entry() for tool in toolset.tools]))
    return experiment


def _by_variant(tools: Any, experiment: Experiment, chosen: list[str]) -> Mapping[str, Tools]:
    if isinstance(tools, Mapping) and tools.keys() <= experiment.variants.keys():
        return tools
    names = chosen or list(experiment.variants)
    if len(names) > 1:
        raise InputError(f"Say whose tools these are, as in tools={{'{names[0]}': ...}}. There are {listing(names)}.")
    return {names[0]: tools}


def _toolset(tools: Tools) -> Toolset:
    if isinstance(tools, Toolset):
        return tools
    if isinstance(tools, str | os.PathLike):
        text = read_text(os.fspath(tools))
        try:
            return read_toolset(parse_document(text))
        except InputError as error:
            raise InputError(f"In {tools}: {error}") from None
    if _is_data(tools):
        return read_toolset(Document(tools, "json", "", dict))
    from schemalab.importers.python import tools_of_objects

    return tools_of_objects(tools)


def _is_data(tools: object) -> bool:
    if isinstance(tools, list):
        return all(isinstance(item, dict) for item in tools)
    return isinstance(tools, dict) and (holds_tools(tools) or is_openapi(tools) or is_experiment(tools))


def _endpoints(
    model: str | Sequence[str] | Sequence[Endpoint], base_url: str | None, key: str | None
) -> list[Endpoint]:
    models = [model] if isinstance(model, str) else list(model)
    if not models:
        raise InputError("Name at least one model.")
    named = resolve_endpoints([each for each in models if isinstance(each, str)], base_url, key)
    return [*map(identified, named), *(each for each in models if isinstance(each, Endpoint))]


def _as_run(baseline: File | Result | Run) -> Run:
    if isinstance(baseline, Result | Run):
        return baseline.summary.run if isinstance(baseline, Result) else baseline
    try:
        earlier = open_source(os.fspath(baseline), limits.RUN_FILE_BYTES).run
    except InputError as error:
        raise InputError(f"The baseline cannot be read. {error}") from None
    if earlier is None:
        raise InputError(f"The baseline {baseline} holds no results. It must be a run file.")
    return earlier
