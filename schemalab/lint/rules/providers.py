"""What providers refuse"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import count

from schemalab.lint.allowances import allows_other_items
from schemalab.lint.finding import SCHEMA, SEVERITIES, Fix, Hit, Patch, Severity
from schemalab.lint.fixes import renaming_tool, setting
from schemalab.lint.subject import Group, Subject, label
from schemalab.lint.table import group_rule, tool_rule
from schemalab.providers.profiles import Ruleset
from schemalab.schema.in_words import required_groups, sentence, with_sentences
from schemalab.schema.keywords import TYPES
from schemalab.schema.walk import COMBINATORS, description_of, facets, named, required_of, types_of
from schemalab.values import quote

_NAME_RULES: dict[Ruleset, tuple[str, str]] = {
    "anthropic": (r"[a-zA-Z0-9_-]{1,128}", "Claude accepts only letters, digits, underscores and hyphens, up to 128"),
    "openai": (r"[a-zA-Z0-9_-]{1,64}", "OpenAI accepts only letters, digits, underscores and hyphens, up to 64"),
    "mcp": (r"[a-zA-Z0-9_.-]{1,128}", "MCP asks for only letters, digits, underscores, hyphens and dots, up to 128"),
}
_PARAMETER_NAME = re.compile(r"[a-zA-Z0-9_.-]{1,64}")


@tool_rule("invalid-name", "error", "The provider refuses the whole request, so no tool can be called.")
def invalid_name(subject: Subject) -> Iterator[Hit]:
    """A tool's name has a character or a length that Claude, OpenAI or MCP does not allow."""
    name = subject.tool.name
    refusals = [
        (subject.mode.refusal(ruleset, verified=ruleset != "mcp"), rule)
        for ruleset, (pattern, rule) in _NAME_RULES.items()
        if not re.fullmatch(pattern, name)
    ]
    if refusals:
        severity, rule = min(refusals, key=lambda refusal: SEVERITIES.index(refusal[0]))
        new = _sendable(name.lower() if " " in name else name)
        odd = "".join(dict.fromkeys(re.findall(r"[^a-zA-Z0-9_-]", name)))
        fault = "has spaces" if odd == " " else f"has {quote(odd, 20)}" if odd else f"is {len(name)} characters long"
        message = f"The name {quote(name)} {fault}. {rule}. {f'Rename it, as in {new}.' if new else 'Rename it.'}"
        yield Hit(("name",), message, renaming_tool(name, new) if new else None, severity)


@group_rule("duplicate-name", "error", "A call names its tool, so nobody can tell which of the two was meant.")
def duplicate_name(group: Group) -> Iterator[tuple[int, Hit]]:
    """Two tools have the same name. This is an error for every provider."""
    taken = {tool.name for tool in group.tools}
    seen: Counter[str] = Counter()
    for index, tool in enumerate(group.tools):
        seen[tool.name] += 1
        if seen[tool.name] > 1:
            new = next(name for number in count(seen[tool.name]) if (name := f"{tool.name}_{number}") not in taken)
            taken.add(new)
            message = (
                f"Two tools are both called {tool.name}. A call to it could not be graded, "
                "and Claude refuses a request with repeated names. Rename one."
            )
            # The first keeps the name, so cases stay as they are.
            yield index, Hit(("name",), message, setting(f"Rename this one to {new}", ("name",), new))


@tool_rule("root-not-object", "error", "Arguments always arrive as one object with named parameters.")
def root_not_object(subject: Subject) -> Iterator[Hit]:
    """The schema's root does not have `type: object`. With another type no call can be valid; with none,
    or with a list of types, Claude refuses it."""
    schema, types, where = subject.tool.schema, types_of(subject.root), (SCHEMA, "type")
    if not isinstance(schema, dict | bool) or subject.root.get("type") == "object":
        return
    if schema is False or (types and set(types) <= set(TYPES) - {"object"}):
        found = " or ".join(types) or "false"
        yield Hit(where, f"The input is declared as {found}, but arguments are an object. Make it a named parameter.")
    elif "type" not in subject.root or "object" in types:
        fix = None
        if subject.root.keys() & {"properties", "$ref", "type", *COMBINATORS}:
            fix = setting("Set type: object", where, "object", keeps_contract=True)
        elif not subject.root:
            fix = setting("Write an object", (SCHEMA,), {"type": "object", "properties": {}}, keeps_contract=True)
        elif all(isinstance(value, dict) for value in subject.root.values()):
            fix = setting("Put these under properties", (SCHEMA,), {"type": "object", "properties": schema})
        severity = "error" if subject.mode.refusal("anthropic") == "error" else subject.mode.gap()
        yield Hit(where, 'The root does not say "type": "object", which Claude and MCP require.', fix, severity)


@tool_rule(
    "root-combinator",
    "warning",
    "One such tool fails every request that offers it. This is second-hand.",
    refused_by="anthropic",
)
def root_combinator(subject: Subject) -> Iterator[Hit]:
    """The root has `oneOf`, `anyOf` or `allOf`, which Claude is reported to refuse. Nested ones are accepted."""
    for keyword in COMBINATORS:
        if keyword in subject.root:
            fix = None
            if required_groups(keyword, subject.root):
                description = with_sentences(subject.tool.description, [sentence(keyword, subject.root)])
                patches = (Patch("remove", (SCHEMA, keyword)), Patch("set", ("description",), description))
                fix = Fix("Move the rule to the description", patches)
            message = (
                f"Claude is reported to refuse the whole request when a schema has {keyword} at its root. "
                f"Keep {subject.tool.name} a plain object, and state the either-or rule in its description."
            )
            severity: Severity = "warning" if subject.mode.applies("anthropic", "openai") else "info"
            yield Hit((SCHEMA, keyword), message, fix, severity)


@tool_rule(
    "invalid-parameter-name",
    "warning",
    "One such name fails every request. This is second-hand.",
    refused_by="anthropic",
)
def invalid_parameter_name(subject: Subject) -> Iterator[Hit]:
    """A parameter's name is not 1 to 64 letters, digits, `_`, `.` or `-`, which Claude is reported to refuse."""
    for path, node in subject.nodes:
        for name in named(node):
            if _PARAMETER_NAME.fullmatch(name):
                continue
            where, new, fix = (*path, "properties", name), _sendable(name), None
            if new and new not in named(node):
                patches = [Patch("rename", where, new)]
                if name in (required := required_of(node)):
                    patches.append(Patch("set", (*path, "required"), [new if old == name else old for old in required]))
                fix = Fix(f"Rename it to {new}", tuple(patches))
            message = (
                f"Claude is reported to refuse the parameter name {quote(name)}. "
                "Use up to 64 letters, digits, underscores, dots and hyphens."
            )
            yield Hit(where, message, fix, subject.mode.refusal("anthropic", verified=False))


@tool_rule("array-without-items", "warning", "The model has to guess what goes in the list.", refused_by="openai")
def array_without_items(subject: Subject) -> Iterator[Hit]:
    """An array has no `items`. That is legal JSON Schema, but OpenAI is reported to refuse it."""
    for path, node in subject.value_nodes:
        if "array" in types_of(node) and "items" not in node:
            related = facets(subject.root, node) + subject.enclosing(path)
            if any(facet.keys() & {"items", "prefixItems"} for facet in related) and subject.mode.ruleset != "openai":
                continue
            message = (
                f"The array {label(path)} does not say what it holds. That is legal JSON Schema, "
                "but OpenAI is reported to refuse it. Add an items schema."
            )
            fix = setting("Make it a list of strings", (*path, "items"), {"type": "string"})
            is_tuple = "prefixItems" in node
            about = " ".join([label(path), *map(description_of, related)])
            is_unclear = is_tuple or allows_other_items(about)
            yield Hit(path, message, None if is_unclear else fix, "warning" if is_tuple else subject.mode.gap())


def _sendable(name: str) -> str:
    unaccented = "".join(part for part in unicodedata.normalize("NFKD", name) if not unicodedata.combining(part))
    return re.sub(r"[^a-zA-Z0-9_-]+", "_", unaccented).strip("_")[:64]
