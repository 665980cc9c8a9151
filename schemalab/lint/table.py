"""The one table of rules. A check joins it through a decorator; its docstring says what it finds."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from schemalab.lint.finding import Hit, Severity
from schemalab.lint.subject import Group, Subject
from schemalab.providers.profiles import Ruleset

ToolCheck = Callable[[Subject], Iterator[Hit]]
GroupCheck = Callable[[Group], Iterator[tuple[int, Hit]]]
"""Yields each hit with the index of its tool."""


@dataclass(frozen=True)
class Rule:
    name: str
    severity: Severity
    """The gravest that it gives, apart from `lint --strict`. Only rules marked error can stop a call."""
    theme: str
    finds: str
    why: str
    check_tool: ToolCheck | None = None
    check_group: GroupCheck | None = None
    refused_by: Ruleset | None = None
    """The provider that is reported to refuse what it warns of."""


RULES: dict[str, Rule] = {}


def tool_rule(
    name: str, severity: Severity, why: str, refused_by: Ruleset | None = None
) -> Callable[[ToolCheck], ToolCheck]:
    def register(check: ToolCheck) -> ToolCheck:
        RULES[name] = Rule(name, severity, *_documentation(check), why, check_tool=check, refused_by=refused_by)
        return check

    return register


def group_rule(
    name: str, severity: Severity, why: str, refused_by: Ruleset | None = None
) -> Callable[[GroupCheck], GroupCheck]:
    def register(check: GroupCheck) -> GroupCheck:
        RULES[name] = Rule(name, severity, *_documentation(check), why, check_group=check, refused_by=refused_by)
        return check

    return register


def _documentation(check: ToolCheck | GroupCheck) -> tuple[str, str]:
    return check.__module__.rpartition(".")[2], " ".join((inspect.getdoc(check) or "").split())
