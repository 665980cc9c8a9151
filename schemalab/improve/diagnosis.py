"""Group a finished run's failures by cause, and point at what to change. No model is called."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from schemalab.grading.in_order import attempts_in
from schemalab.lint import Finding, lint_variant
from schemalab.model.experiment import Case, Offer
from schemalab.model.message import ToolUse
from schemalab.model.run import Run, Trial
from schemalab.model.tool import Tool
from schemalab.model.verdict import NO_CALL, CallCheck
from schemalab.providers.ollama_schema import lost_parts
from schemalab.providers.profiles import Profile, profile_named
from schemalab.schema.walk import description_of, has_fixed_values
from schemalab.summary.confusion import pairs_of
from schemalab.values import ValuePath, quote

_DESCRIPTION_RULES = ("missing-description", "vague-description", "no-when-to-use")
_ADVICE = {
    "truncated": ("Replies hit the output limit", "Raise max_tokens."),
    "refused": ("The provider refused", "Reword the prompts, or say in the system prompt what the tools are for."),
    "malformed_call": (
        "Calls were malformed or swallowed",
        "This is mostly the model or its template. Try another model.",
    ),
    "empty_reply": ("Replies were empty", "This is mostly the model or its template. Try another model."),
    "unknown_tool": ("The model called tools that were not offered", "Name tools as a user would name the task."),
}


@dataclass(frozen=True)
class Cause:
    title: str
    advice: str
    tool: str | None = None
    path: ValuePath = ()
    """Inside the variant's `tools`."""
    parameter: str | None = None
    rules: tuple[str, ...] = ()
    """The lint rules that would speak of this, where it is not about one parameter."""


@dataclass
class Diagnosis:
    cause: Cause
    cases: list[int] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)


def diagnose(run: Run, variant: str, model: str) -> list[Diagnosis]:
    """The causes with the most cases first. A case can have more than one."""
    offer, profile = run.experiment.offer(variant), profile_named(run.arm(variant, model).profile)
    cases: dict[Cause, dict[int, None]] = defaultdict(dict)
    for trial in run.by_arm[variant, model]:
        if trial.verdict.is_scored and trial.verdict.outcome != "pass":
            for cause in _causes(trial, run.case_of(trial), offer, profile):
                cases[cause][trial.case] = None
    findings = lint_variant(run.experiment, variant, profile.ruleset)
    diagnoses = [
        Diagnosis(cause, list(indexes), [finding for finding in findings if _concerns(finding, cause)])
        for cause, indexes in cases.items()
    ]
    return sorted(diagnoses, key=lambda diagnosis: -len(diagnosis.cases))


def _concerns(finding: Finding, cause: Cause) -> bool:
    if finding.tool != cause.tool:
        return False
    return finding.rule in cause.rules or (cause.parameter is not None and finding.parameter == cause.parameter)


def _causes(trial: Trial, case: Case, offer: Offer, profile: Profile) -> Iterator[Cause]:
    verdict = trial.verdict
    if verdict.outcome in _ADVICE:
        yield Cause(*_ADVICE[verdict.outcome])
    elif verdict.outcome in ("wrong_tool", "missing_call", "unwanted_call", "forbidden_call"):
        mistaken = [pair for pair in pairs_of(verdict) if pair[0] != pair[1]]
        # A forbidden call to the very tool that was due is one too many all the same.
        unwanted = [(NO_CALL, call.tool) for call in verdict.choices if call.state == "wrong"]
        yield from (_choice(*pair, offer) for pair in mistaken or unwanted)
    elif trial.reply is None:
        yield Cause("Arguments were wrong or invalid", "A link carries no replies. Run it to see which arguments.")
    else:
        steps = trial.transcript.steps if trial.transcript else []
        seen = "\n".join([case.text, *(result.content for step in steps for result in step.results)])
        for call, check in calls_at_fault(trial):
            if (tool := offer.by_name.get(call.name)) is None:
                continue
            arguments = call.input or {}
            for problem in check.problems:
                name = str(problem.path[0]) if problem.path else None
                yield _copied(tool, name, arguments, seen) or _invalid(tool, name, problem.keyword, profile)
            for rule in check.broken_rules:
                advice = "The model cannot see runtime rules. State this one in the description."
                yield Cause(
                    f"{tool.name} keeps breaking a rule: {rule}", advice, tool.name, (*tool.path, "description")
                )
            for name in (name for owner, name in verdict.wrong_arguments if owner == call.name):
                yield _copied(tool, name, arguments, seen) or _wrong_value(tool, name, arguments)


def calls_at_fault(trial: Trial) -> list[tuple[ToolUse, CallCheck]]:
    if trial.verdict.scope == "first_reply" or trial.transcript is None:
        return list(zip(trial.reply.calls if trial.reply else (), trial.verdict.calls, strict=False))
    marked = zip(attempts_in(trial.transcript.steps), trial.verdict.path, strict=False)
    return [(attempt.call, attempt.check) for attempt, call in marked if call.state == "wrong"]


def _choice(expected: str, chosen: str, offer: Offer) -> Cause:
    name = expected if chosen == NO_CALL else chosen
    tool = offer.by_name.get(name)
    if tool is None or (expected != NO_CALL and expected not in offer.by_name):
        return Cause(f"Cases expect {expected}, which is not offered", "Expose the tool, or correct the cases.")
    if expected == NO_CALL:
        title, advice = f"{name} attracts unwanted calls", "Say in its description when not to use it."
    elif chosen == NO_CALL:
        title, advice = f"{name} is not called when it should be", "Say when to use it, in the words that users use."
    else:
        title, advice = (
            f"{chosen} is chosen where {expected} is expected",
            "Make each description say when to use the other.",
        )
    return Cause(title, advice, name, (*tool.path, "description"), rules=(*_DESCRIPTION_RULES, "overlapping-tools"))


def _invalid(tool: Tool, name: str | None, keyword: str, profile: Profile) -> Cause:
    lost = ("properties", name, keyword) in lost_parts(tool.schema)
    if lost and profile.drops_keywords:
        title = f"{name} fails {keyword}, a limit that {profile.title} never passed on"
        return _about(tool, name, title, "Restate the limit in the description.", keyword)
    if keyword == "required":
        return _about(
            tool, name, f"{name} keeps being left out", "Say where its value comes from, or make it optional."
        )
    if name not in tool.parameters:
        return _about(
            tool, None, "the model invents arguments", "Add the parameter that it reaches for, or rule it out."
        )
    return _about(tool, name, f"{name} keeps failing {keyword}", "Say in its description what it accepts.", keyword)


def _wrong_value(tool: Tool, name: str, arguments: dict[str, Any]) -> Cause:
    node = tool.parameters.get(name)
    if name not in arguments:
        advice = "Require it, with a default as the way out, or say when to give it."
        return _about(tool, name, f"{name} is left out where it is expected", advice)
    if isinstance(node, dict) and has_fixed_values(node):
        advice = "Say when each of its values applies, in the words that users use."
    else:
        advice = "Say exactly what goes here and in what form. An enum, a type or a pattern says it best."
    return _about(tool, name, f"{name} is valid but wrong", advice)


def copied_value(tool: Tool, name: str, value: Any, prompt: str) -> tuple[ValuePath, str] | None:
    """The description that an argument came from, and its text, if it came from there and not from the prompt."""
    node, text = tool.parameters.get(name), str(value).strip()
    if (
        not isinstance(node, dict)
        or isinstance(value, bool)
        or not isinstance(value, str | int | float)
        or "enum" in node
    ):
        return None
    as_word = re.compile(rf"(?<![\w.-]){re.escape(text)}(?!\w|\.\d)")
    if len(text) < 2 or as_word.search(prompt):
        return None
    places = {
        (*tool.schema_path, "properties", name, "description"): description_of(node),
        (*tool.path, "description"): tool.description,
    }
    return next(((path, text) for path, description in places.items() if as_word.search(description)), None)


def _copied(tool: Tool, name: str | None, arguments: dict[str, Any], seen: str) -> Cause | None:
    found = copied_value(tool, name, arguments.get(name), seen) if name else None
    if name is None or found is None:
        return None
    title = f"{tool.name}: {quote(arguments[name])} was copied from a description into {name}"
    return Cause(title, "Describe the form without a value that could pass for an answer.", tool.name, found[0], name)


def _about(tool: Tool, name: str | None, title: str, advice: str, keyword: str | None = None) -> Cause:
    inside = ("properties", name, *filter(None, [keyword])) if name else ()
    return Cause(f"{tool.name}: {title}", advice, tool.name, (*tool.schema_path, *inside), name)
