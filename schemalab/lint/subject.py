"""What rules look at: one tool with its schema laid out, or the whole set."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from schemalab.lint.finding import SCHEMA, Severity
from schemalab.lint.words import split_name
from schemalab.model.experiment import Example, ToolRuntime
from schemalab.model.tool import Tool
from schemalab.providers.profiles import Ruleset
from schemalab.schema.keywords import DEFINITIONS
from schemalab.schema.walk import COMBINATORS, description_of, facets, named, required_of, steps, types_of, walk
from schemalab.values import JsonObject, ValuePath, shorten, value_at

CONDITIONS = frozenset({"not", "if", "then", "else", "dependentSchemas"})
_IN_PLACE = CONDITIONS | set(COMBINATORS)
_DOCSTRING_ENTRY = re.compile(
    r"^[ \t]*(?:[-*] |:param |@param )?`?(\w+)`?(?: \([^)\n]*\))?(?::|：| - )(.+)", re.MULTILINE
)


def label(path: ValuePath) -> str:
    """How a message names the value whose schema is at `path`, as in `entries[].count`."""
    text = ""
    for keyword, *name in steps(path[1:]):
        if name and keyword in ("properties", *DEFINITIONS):
            text += f".{name[0]}"
        elif keyword in ("items", "prefixItems"):
            text += "[]"
        elif keyword in ("additionalProperties", "patternProperties"):
            text += ".*"
    return shorten(text.removeprefix(".")) or "the input"


@dataclass(frozen=True)
class Parameter:
    """A property at any depth, seen through its references and combinators."""

    name: str
    path: ValuePath
    node: JsonObject
    parent: JsonObject
    facets: list[JsonObject]
    description: str
    """Its own, or its entry in a docstring that serves as the tool's description."""
    required: bool

    @property
    def label(self) -> str:
        return label(self.path)

    @property
    def is_top_level(self) -> bool:
        return len(self.path) == 3

    @cached_property
    def words(self) -> tuple[str, ...]:
        return split_name(self.name) or ("",)

    @cached_property
    def types(self) -> set[str]:
        return {name for facet in self.facets for name in types_of(facet)} - {"null"}

    def has(self, *keywords: str) -> bool:
        return any(keyword in facet for facet in self.facets for keyword in keywords)

    @property
    def is_plain_string(self) -> bool:
        return self.types == {"string"} and not self.has("enum", "const", "format", "pattern")


@dataclass(frozen=True)
class Mode:
    ruleset: Ruleset | None = None
    """None applies every provider's restrictions, as warnings."""
    strict_calls: bool = False
    """The provider's strict mode is on for every tool."""
    complete: bool = False
    """An incomplete contract is an error."""

    def applies(self, *rulesets: Ruleset) -> bool:
        return self.ruleset is None or self.ruleset in rulesets

    def refusal(self, ruleset: Ruleset, verified: bool = True) -> Severity:
        """How grave a refusal under `ruleset` is. Only a verified refusal stops a call."""
        if self.ruleset == ruleset and verified:
            return "error"
        return "warning" if self.applies(ruleset) else "info"

    def is_strict_for(self, ruleset: Ruleset, tool: Tool) -> bool:
        return self.applies(ruleset) and (self.strict_calls or tool.strict)

    def gap(self, otherwise: Severity = "warning") -> Severity:
        return "error" if self.complete else otherwise


@dataclass(frozen=True)
class Subject:
    """Equal when nothing that a rule reads differs, which is what findings are cached by."""

    tool: Tool = field(compare=False)
    mode: Mode
    key: tuple[Any, ...]

    @classmethod
    def of(cls, tool: Tool, mode: Mode) -> "Subject":
        return cls(tool, mode, (tool.version, *tool.extras))

    @cached_property
    def root(self) -> JsonObject:
        return self.tool.schema if isinstance(self.tool.schema, dict) else {}

    @cached_property
    def nodes(self) -> list[tuple[ValuePath, JsonObject]]:
        return list(walk(self.tool.schema, (SCHEMA,)))

    @cached_property
    def value_nodes(self) -> list[tuple[ValuePath, JsonObject]]:
        """The nodes that describe a value, without those that only state a condition."""
        return [(path, node) for path, node in self.nodes if not CONDITIONS & {step[0] for step in steps(path[1:])}]

    def node_at(self, path: ValuePath) -> Any:
        return value_at(self.tool.schema, path[1:])

    def enclosing(self, path: ValuePath) -> list[JsonObject]:
        """The nodes around a branch or condition, which describe the same value as it does."""
        found = []
        for step in reversed(steps(path[1:])):
            if step[0] not in _IN_PLACE:
                break
            path = path[: -len(step)]
            found.append(self.node_at(path))
        return found

    @cached_property
    def parameters(self) -> list[Parameter]:
        documented = {name: text.strip() for name, text in _DOCSTRING_ENTRY.findall(self.tool.description)}
        found = []
        for path, node in self.value_nodes:
            declared_outside = [named(outer) for outer in self.enclosing(path)]
            required = set(required_of(node))
            for name, child in named(node).items():
                if isinstance(child, dict) and not any(name in outer for outer in declared_outside):
                    related = facets(self.root, child)
                    own = " ".join(filter(None, (description_of(facet).strip() for facet in related)))
                    where, description = (*path, "properties", name), own or documented.get(name, "")
                    found.append(Parameter(name, where, child, node, related, description, name in required))
        return found

    @cached_property
    def top_level(self) -> list[Parameter]:
        return [parameter for parameter in self.parameters if parameter.is_top_level]


@dataclass(frozen=True)
class Group:
    """Tools that are offered together, with what their variant says about them."""

    tools: list[Tool]
    mode: Mode
    examples: dict[str, list[Example]] = field(default_factory=dict)
    runtime: dict[str, ToolRuntime] = field(default_factory=dict)
    hidden: frozenset[str] = frozenset()

    @property
    def exposed(self) -> list[tuple[int, Tool]]:
        return [(index, tool) for index, tool in enumerate(self.tools) if tool.name not in self.hidden]
