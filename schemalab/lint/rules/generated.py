"""What generators write, and providers are reported to refuse"""

import re
from collections.abc import Iterator

from schemalab.lint.finding import SCHEMA, Fix, Hit, Patch, Severity
from schemalab.lint.fixes import moving_to_description, setting
from schemalab.lint.subject import Subject, label
from schemalab.lint.table import tool_rule
from schemalab.providers.profiles import Ruleset
from schemalab.schema.keywords import choices_of, declares_draft, is_number
from schemalab.schema.walk import COMBINATORS, listed, types_of
from schemalab.values import JsonObject, ValuePath, listing

_WHY = "One such tool fails every request that offers it. This is second-hand."
_DRAFT_2020 = "https://json-schema.org/draft/2020-12/schema"
_PATTERN_TOKEN = re.compile(r"\\.|\[(?:[^\]\\]|\\.)*+\]|\(\?<?[=!]")
_UNICODE_CLASS = re.compile(r"(?<!\\)(?:\\\\)*+\\[pP]\{")
_GEMINI_LACKS = {"exclusiveMinimum", "exclusiveMaximum", "multipleOf", "const", "uniqueItems", "prefixItems"} | {
    "propertyNames",
    "patternProperties",
    "oneOf",
    "allOf",
    "$ref",
}


def _if_chosen(subject: Subject, ruleset: Ruleset) -> Severity:
    """For what is sound everywhere else."""
    return "warning" if subject.mode.ruleset == ruleset else "info"


@tool_rule("older-draft-keyword", "warning", _WHY, refused_by="anthropic")
def older_draft_keyword(subject: Subject) -> Iterator[Hit]:
    """A schema that declares an older draft has a tuple as a list under `items`, as Zod writes it, or a boolean
    `exclusiveMinimum` or `exclusiveMaximum`. Claude and OpenAI check against draft 2020-12 whatever `$schema` says.
    The boolean is info unless Claude is chosen."""
    if not declares_draft(subject.root, 3, 4, 6, 7) and "2019-09" not in str(subject.root.get("$schema")):
        return
    upgrade = _upgrading(subject)
    for path, node in subject.nodes:
        if items := listed(node, "items"):
            message = (
                f"{label(path)} is a tuple with a list under items. Claude and OpenAI are reported to check against "
                "draft 2020-12 whatever $schema says, and to refuse it. Use one items schema, or prefixItems."
            )
            is_uniform = all(item == items[0] for item in items) and node.get("maxItems") == len(items)
            single = setting("Use one schema for every item", (*path, "items"), items[0], keeps_contract=True)
            severity: Severity = "warning" if subject.mode.applies("anthropic", "openai") else "info"
            yield Hit((*path, "items"), message, single if is_uniform and upgrade else upgrade, severity)
        for keyword in _boolean_bounds(node) if declares_draft(subject.root, 3, 4) else ():
            message = f"Claude is reported to refuse a boolean {keyword} on {label(path)}. Draft 2020-12 has a number."
            yield Hit((*path, keyword), message, upgrade, _if_chosen(subject, "anthropic"))


@tool_rule("openai-pattern", "warning", _WHY, refused_by="openai")
def openai_pattern(subject: Subject) -> Iterator[Hit]:
    """A `pattern` has lookaround, which Zod 4 writes for every email, or a Unicode class such as `\\p{L}`. OpenAI is
    reported to refuse both, also outside strict mode. The class is info unless OpenAI is chosen."""
    for path, node in subject.nodes:
        if not isinstance(pattern := node.get("pattern"), str):
            continue
        if any(token[0] == "(" for token in _PATTERN_TOKEN.findall(pattern)):
            what, severity = "lookaround", subject.mode.refusal("openai", verified=False)
        elif _UNICODE_CLASS.search(pattern):
            what, severity = "a Unicode class", _if_chosen(subject, "openai")
        else:
            continue
        fix = moving_to_description(path, node, ["pattern"])
        if "format" in node:  # the format says it in fewer words
            fix = Fix("Drop the pattern, and keep the format", (Patch("remove", (*path, "pattern")),))
        message = f"OpenAI is reported to refuse {what} in the pattern of {label(path)}. Rewrite it, or drop it."
        yield Hit((*path, "pattern"), message, fix, severity)


@tool_rule("openai-root", "warning", _WHY, refused_by="openai")
def openai_root(subject: Subject) -> Iterator[Hit]:
    """The root is an object without `properties`, as Go servers write a tool that takes nothing, or it has `enum` or
    `not`. OpenAI is reported to refuse these."""
    root, severity = subject.root, subject.mode.refusal("openai", verified=False)
    if "object" in types_of(root) and not root.keys() & {"properties", "$ref", *COMBINATORS}:
        message = "OpenAI is reported to refuse an input without properties. If it takes none, write properties: {}."
        yield Hit((SCHEMA,), message, setting("Add properties: {}", (SCHEMA, "properties"), {}, True), severity)
    for keyword in [keyword for keyword in ("enum", "not") if keyword in root]:
        message = f"OpenAI is reported to refuse {keyword} at the root. State the rule in the tool's description."
        yield Hit((SCHEMA, keyword), message, severity=severity)


@tool_rule("gemini-keyword", "warning", _WHY, refused_by="gemini")
def gemini_keyword(subject: Subject) -> Iterator[Hit]:
    """The schema has what Gemini's `parameters` cannot hold: exclusive bounds, `const`, `$ref`, `oneOf`,
    `propertyNames`, a list of types, an enum of numbers and the like. It is info unless Gemini is chosen."""
    found = [
        (path, keyword, what)
        for path, node in (subject.nodes if subject.mode.applies("gemini") else ())
        for keyword, what in _beyond_gemini(node)
    ]
    if found:
        named = listing(dict.fromkeys(f"{what} in {label(path)}" for path, _, what in found), 4)
        message = f"Under parameters, Gemini is reported to refuse {named}. Send it as parametersJsonSchema instead."
        yield Hit((*found[0][0], found[0][1]), message, severity=_if_chosen(subject, "gemini"))


def _beyond_gemini(node: JsonObject) -> Iterator[tuple[str, str]]:
    yield from ((keyword, keyword) for keyword in node if keyword in _GEMINI_LACKS)
    if len(set(types_of(node)) - {"null"}) > 1:
        yield "type", "a list of types"
    if listed(node, "items"):
        yield "items", "a tuple"
    if "enum" in node and any(not isinstance(choice, str | None) or choice == "" for choice in choices_of(node) or ()):
        yield "enum", "an enum value that is empty or not text"


def _boolean_bounds(node: JsonObject) -> list[str]:
    return [keyword for keyword in ("exclusiveMinimum", "exclusiveMaximum") if isinstance(node.get(keyword), bool)]


def _upgrading(subject: Subject) -> Fix | None:
    """The whole schema in draft 2020-12, unless a reference or another keyword would lose its meaning."""
    patches: list[Patch] = []
    for path, node in reversed(subject.nodes):  # what lies inside is changed before its path is
        if "/items/" in str(node.get("$ref")) or node.keys() & {"dependencies", "prefixItems"}:
            return None
        patches += _in_draft_2020(path, node)
    return Fix("Write it in draft 2020-12", (*patches, Patch("set", (SCHEMA, "$schema"), _DRAFT_2020)))


def _in_draft_2020(path: ValuePath, node: JsonObject) -> Iterator[Patch]:
    if listed(node, "items"):
        yield Patch("rename", (*path, "items"), "prefixItems")
        if "additionalItems" in node:
            yield Patch("rename", (*path, "additionalItems"), "items")
    for keyword in _boolean_bounds(node):
        bound = keyword.removeprefix("exclusive").lower()
        if node[keyword] and is_number(node.get(bound)):
            yield from (Patch("set", (*path, keyword), node[bound]), Patch("remove", (*path, bound)))
        else:
            yield Patch("remove", (*path, keyword))
