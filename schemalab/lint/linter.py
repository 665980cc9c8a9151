"""Run the rules, and place what they find."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from schemalab import limits
from schemalab.formats.pointers import Followed
from schemalab.formats.sources import read_source
from schemalab.lint.finding import SCHEMA, SEVERITIES, Finding, Hit
from schemalab.lint.rules import RULES
from schemalab.lint.subject import Group, Mode, Subject
from schemalab.lint.table import Rule
from schemalab.model.experiment import Experiment, Offer
from schemalab.model.tool import Tool
from schemalab.providers.profiles import Ruleset
from schemalab.text import Document
from schemalab.values import ValuePath

_Scope = Literal["all", "errors", "refusals"]


def lint_tools(tools: list[Tool], ruleset: Ruleset | None = None, strict: bool = False) -> list[Finding]:
    """Findings by tool, gravest first. `strict` makes an incomplete contract an error."""
    return [finding for finding, _ in _findings(Group(tools, Mode(ruleset, complete=strict)))]


def lint_variant(
    experiment: Experiment, name: str, ruleset: Ruleset | None = None, strict: bool = False
) -> list[Finding]:
    """Every registered tool of a variant. Paths lie inside the variant's `tools`."""
    return [finding for finding, _ in _findings(_group(experiment, name, ruleset, strict), name)]


def lint_document(
    document: Document, ruleset: Ruleset | None = None, strict: bool = False, operations: Sequence[str] = ()
) -> list[Finding]:
    """A tools file or an experiment, in the order of its lines."""
    source = read_source(document, operations)
    if isinstance(source, Experiment):
        placed = [
            (finding, _path_in_experiment(source, name, finding, origin))
            for name in source.variants
            for finding, origin in _findings(_group(source, name, ruleset, strict), name)
        ]
    else:
        placed = [(finding, finding.path) for finding in lint_tools(source.tools, ruleset, strict)]
    findings = [replace(finding, path=path, line=document.line(path)) for finding, path in placed]
    return sorted(findings, key=lambda finding: finding.line or 0)


def lint_followed(
    followed: Followed, ruleset: Ruleset | None = None, strict: bool = False, operations: Sequence[str] = ()
) -> list[Finding]:
    """Like lint_document, but what is found in the tools of a `$file` has its line in that file."""
    findings = lint_document(followed.document, ruleset, strict, operations)
    for index, finding in enumerate(findings):
        if finding.path[2:3] == ("tools",) and (file := followed.tools_files.get(finding.variant or "")):
            findings[index] = replace(finding, file=file.name, line=file.line(finding.path[3:]))
    return findings


def blockers(offer: Offer, ruleset: Ruleset | None) -> list[Finding]:
    """The errors among the exposed tools. While there is one, no call is made."""
    group = Group(offer.tools, Mode(ruleset, offer.settings.strict), runtime=offer.runtime)
    return [finding for finding, _ in _findings(group, offer.name, "errors") if finding.severity == "error"]


def refusals(offer: Offer, ruleset: Ruleset) -> list[Finding]:
    """The errors that this provider meets in the exposed tools, and the warnings of what it is reported to refuse."""
    group = Group(offer.tools, Mode(ruleset, offer.settings.strict))
    return [
        finding
        for finding, _ in _findings(group, offer.name, "refusals")
        if finding.severity == "error" or (finding.severity == "warning" and RULES[finding.rule].refused_by == ruleset)
    ]


def _group(experiment: Experiment, name: str, ruleset: Ruleset | None, strict: bool) -> Group:
    offer = experiment.offer(name)
    mode = Mode(ruleset, offer.settings.strict, strict)
    return Group(experiment.variant(name).registered, mode, offer.examples, offer.runtime, frozenset(offer.hidden))


def _path_in_experiment(experiment: Experiment, name: str, finding: Finding, origin: ValuePath) -> ValuePath:
    if origin[:1] == ("runtime",) and origin[1] not in experiment.variant(name).runtime:
        return origin
    return ("variants", name, *(origin or ("tools", *finding.path)))


def _rules(scope: _Scope) -> list[Rule]:
    return [
        rule
        for rule in RULES.values()
        if scope == "all" or rule.severity == "error" or (scope == "refusals" and rule.refused_by)
    ]


@lru_cache(maxsize=8 * limits.TOOLS_PER_VARIANT)
def _hits(subject: Subject, scope: _Scope) -> tuple[tuple[Rule, Hit], ...]:
    subject = replace(subject)  # what it lays out is not to stay in the cache
    return tuple((rule, hit) for rule in _rules(scope) if rule.check_tool for hit in rule.check_tool(subject))


def _findings(group: Group, variant: str | None = None, scope: _Scope = "all") -> Iterator[tuple[Finding, ValuePath]]:
    hits = [list(_hits(Subject.of(tool, group.mode), scope)) for tool in group.tools]
    for rule in _rules(scope):
        for index, hit in rule.check_group(group) if rule.check_group else ():
            hits[index].append((rule, hit))
    for index, tool in enumerate(group.tools):
        for rule, hit in sorted(hits[index], key=lambda pair: SEVERITIES.index(pair[1].severity or pair[0].severity)):
            in_parameter = hit.path[:2] == (SCHEMA, "properties") and len(hit.path) > 2
            finding = Finding(
                rule=rule.name,
                severity=hit.severity or rule.severity,
                tool=tool.name,
                path=tool.schema_path + hit.path[1:] if hit.path[0] == SCHEMA else tool.path + hit.path,
                line=None,
                message=hit.message,
                why=rule.why,
                fix=hit.fix,
                tool_index=index,
                parameter=str(hit.path[2]) if in_parameter else None,
                variant=variant,
            )
            yield finding, hit.origin


def forget_findings() -> None:
    _hits.cache_clear()
