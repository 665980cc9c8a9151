"""Changes worth trying that need no writer. They are built from the working cases alone."""

import copy
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from schemalab.errors import InputError
from schemalab.improve.diagnosis import Diagnosis
from schemalab.improve.evaluator import ORIGINAL, failures_in, tools_in
from schemalab.improve.parts import Part, part_label, parts_of, with_tool, without
from schemalab.lint import apply_fix, lint_variant
from schemalab.lint.case_checks import plainest_arguments
from schemalab.model.expectation import for_first_reply
from schemalab.model.experiment import Example, Experiment, Variant
from schemalab.model.run import Run
from schemalab.providers.building import examples_as_text
from schemalab.providers.ollama_schema import restate_for_ollama
from schemalab.providers.profiles import Ruleset, profile_named
from schemalab.schema.walk import walk

MOST_REMOVALS = 6
MOST_WITHOUT_WRITER = 5 + MOST_REMOVALS
_MOST_EXAMPLES = 3
_MOST_FIXES = 200
# From the words that introduce an example to the end of its sentence.
_EXAMPLE_CLAUSE = r"[,;]?\s*\(?(?:such as|for example|e\.g\.|like|例如)(?:[^.。]|\.(?=\S))*?{value}(?:[^.。]|\.(?=\w))*"


@dataclass(frozen=True)
class Candidate:
    title: str
    change: Callable[[Variant], Variant]
    quotes: frozenset[int] = frozenset()
    """Working cases that it holds as examples. Passing those is no merit."""
    keeps_contract: bool = True


def candidates_for(baseline: Run, diagnoses: list[Diagnosis], may_break: bool) -> Iterator[Candidate]:
    experiment, profile = baseline.experiment, profile_named(baseline.manifest.arms[0].profile)
    yield Candidate(
        "Apply the linter's fixes" if may_break else "Apply the linter's safe fixes",
        partial(_lint_fixes, experiment, profile.ruleset, may_break),
        keeps_contract=not may_break,
    )
    if profile.drops_keywords:
        yield Candidate("Restate what Ollama drops", restated_for_ollama)
    if copied := {(each.cause.tool, each.cause.copied) for each in diagnoses if each.cause.copied}:
        yield Candidate("Remove example values that the model copies", partial(_without_values, copied))
    yield from _example_candidates(baseline)
    for part in _suspects(baseline, diagnoses)[:MOST_REMOVALS]:
        yield Candidate(f"Remove {part_label(part.tool, part.path)}", partial(_without_if_there, part))


def _suspects(baseline: Run, diagnoses: list[Diagnosis]) -> list[Part]:
    """Words that may hurt: first those that a diagnosis points at, then the rest of each failing tool's."""
    kinds = ("description", "parameter-description", "examples")
    words = [part for part in parts_of(baseline.experiment.variant(ORIGINAL)) if part.kind in kinds]
    causes = [(each.cause.tool, each.cause.parameter) for each in diagnoses]
    named = [part for cause in causes for part in words if (part.tool, _parameter_of(part)) == cause]
    failing = Counter(name for trial in failures_in(baseline) for name in tools_in(trial))
    rest = [part for tool, _ in failing.most_common() for part in words if part.tool == tool]
    return list(dict.fromkeys([*named, *rest]))


def _parameter_of(part: Part) -> str | None:
    return str(part.path[2]) if part.path[1:2] == ("properties",) else None


def _without_if_there(part: Part, variant: Variant) -> Variant:
    return without(variant, part) if part in parts_of(variant) else variant


def _lint_fixes(experiment: Experiment, ruleset: Ruleset, may_break: bool, variant: Variant) -> Variant:
    tried = set()
    for _ in range(_MOST_FIXES):  # one at a time, since a fix can move or settle the next
        findings = lint_variant(experiment.with_variant(ORIGINAL, variant), ORIGINAL, ruleset)
        usable = (f for f in findings if f.fix and not f.fix.renames and (may_break or f.fix.keeps_contract))
        finding = next((f for f in usable if (f.rule, f.path) not in tried), None)
        if finding is None:
            break
        tried.add((finding.rule, finding.path))
        with suppress(InputError):
            variant = variant.replace(tools=apply_fix(variant.tools, finding))
    return variant


def restated_for_ollama(variant: Variant) -> Variant:
    return variant.replace(
        tools=[tool.entry() | {"input_schema": restate_for_ollama(tool.schema)} for tool in variant.registered]
    )


def _without_values(copied: set[tuple[str | None, str]], variant: Variant) -> Variant:
    entries = copy.deepcopy([tool.entry() for tool in variant.registered])
    for entry in entries:
        for value in sorted(value for tool, value in copied if tool == entry["name"] and value):
            example = re.compile(_EXAMPLE_CLAUSE.format(value=re.escape(value)), re.IGNORECASE)
            for node in [entry, *(node for _, node in walk(entry["input_schema"]))]:
                if isinstance(node.get("description"), str):
                    node["description"] = example.sub("", node["description"])
    return variant.replace(tools=entries)


def _example_candidates(baseline: Run) -> Iterator[Candidate]:
    offer = baseline.experiment.offer(ORIGINAL)
    calls: dict[int, tuple[str, Example]] = {}
    refusals: dict[int, tuple[str, Example]] = {}
    for trial in failures_in(baseline):
        case = baseline.case_of(trial)
        expected = for_first_reply(case.expected(ORIGINAL))
        # An example is one prompt and its first call, and would teach nonsense about any later one.
        if case.history or expected is None or all(call.step > 1 for call in trial.path if call.state == "wrong"):
            continue
        wanted = expected[0]
        called = next((call.name for call in trial.verdict.calls if call.offered), None)
        if not wanted and called:
            refusals[trial.case] = (called, Example(prompt=trial.prompt))
        elif len(wanted) == 1 and (tool := offer.by_name.get(wanted[0].tool)):
            arguments = plainest_arguments(wanted[0].args, tool)
            if arguments is not None:
                calls[trial.case] = (tool.name, Example(prompt=trial.prompt, args=arguments))
    for title, found in (("Add examples of right calls", calls), ("Add examples of when not to call", refusals)):
        if chosen := dict(list(found.items())[:_MOST_EXAMPLES]):
            yield Candidate(title, partial(_with_examples, list(chosen.values())), frozenset(chosen))


def _with_examples(examples: list[tuple[str, Example]], variant: Variant) -> Variant:
    """In the description, so that the winner's tools carry the whole change."""
    for name in dict(examples):
        tool = next(tool for tool in variant.registered if tool.name == name)
        text = examples_as_text([example for owner, example in examples if owner == name])
        variant = with_tool(variant, tool, description=f"{tool.description}\n\n{text}".strip())
    return variant
