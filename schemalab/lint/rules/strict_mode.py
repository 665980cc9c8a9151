"""Strict mode"""

import re
from collections.abc import Iterator

from schemalab.lint.finding import SCHEMA, Fix, Hit, Patch
from schemalab.lint.fixes import moving_to_description, renaming_key, setting
from schemalab.lint.rules.references import find_circle
from schemalab.lint.subject import Group, Subject, label
from schemalab.lint.table import group_rule, tool_rule
from schemalab.model.tool import Tool
from schemalab.schema.inlining import merged
from schemalab.schema.keywords import DEFINITIONS, IDENTIFIERS, KEYWORDS, KEYWORDS_OF_TYPE, are_exclusive, choices_of
from schemalab.schema.walk import COMBINATORS, listed, lookup, named, required_of, steps, types_of, walk
from schemalab.values import JsonObject, ValuePath, listing, quote, to_json

_REFUSED = "With strict mode on, the provider refuses the whole request."
_CLAUDE_LIMITS = (KEYWORDS_OF_TYPE["number"] | KEYWORDS_OF_TYPE["array"] | {"minLength", "maxLength"}) - {"items"}
_CLAUDE_UNLISTED = {"if", "patternProperties", "propertyNames", "minProperties", "maxProperties"} | {
    "dependentRequired",
    "dependentSchemas",
    "unevaluatedProperties",
}
_OPENAI_REFUSED = ("allOf", "not", "if", "then", "else", "dependentRequired", "dependentSchemas")
_OPENAI_UNLISTED = {"uniqueItems", "contains", "propertyNames", "patternProperties", "minProperties", "maxProperties"}
_OPENAI_TYPED = ("properties", "items", "anyOf", *DEFINITIONS)
_TOP_LEVEL_REFERENCE = re.compile(r"#(?:/(?:\$defs|definitions)/[^/]+)?")
_OPENAI_FORMATS = ("date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid")
_CLAUDE_FORMATS = (*_OPENAI_FORMATS, "uri")
_PATTERN_TOKEN = re.compile(r"\\.|\[(?:[^\]\\]|\\.)*+\]|\(\?<?[=!]|\{\d*,?\d+\}")
_LARGE_REPEAT = 100
_CLAUDE_REQUEST_LIMITS = {"strict tools": 20, "optional parameters": 24, "parameters with a union type": 16}


def _is_object(node: JsonObject) -> bool:
    return "object" in types_of(node) or ("properties" in node and "type" not in node)


@tool_rule("strict-open-object", "error", _REFUSED, refused_by="openai")
def strict_open_object(subject: Subject) -> Iterator[Hit]:
    """In strict mode, an object lacks `additionalProperties: false`. Claude documents that it refuses this, and
    OpenAI is reported to."""
    claude = subject.mode.is_strict_for("anthropic", subject.tool)
    openai = subject.mode.is_strict_for("openai", subject.tool)
    for path, node in subject.value_nodes if claude or openai else ():
        if not _is_object(node) and "additionalProperties" not in node:
            continue
        if node.get("additionalProperties") is not False:
            who = "Claude refuses" if claude else "OpenAI is reported to refuse"
            message = f"With strict set, {who} {label(path)} without additionalProperties: false."
            fix = setting("Close the object", (*path, "additionalProperties"), False)
            severity = subject.mode.refusal("anthropic") if claude else "warning"
            yield Hit(path, message, fix if named(node) or len(path) == 1 else None, severity)
        elif len(path) > 1 and not named(node):
            message = f"{label(path)} is closed and has no properties, so it can only come back as {{}}."
            yield Hit(path, message, severity="warning")


@tool_rule("claude-strict-keyword", "error", _REFUSED, refused_by="anthropic")
def claude_strict_keyword(subject: Subject) -> Iterator[Hit]:
    """In strict mode, Claude refuses numeric bounds, length limits, array limits other than `minItems` of 0 or 1,
    and patterns with lookaround, backreferences or word boundaries. A keyword or format that its documentation
    does not list, or a large repeat in a pattern, is a warning."""
    for path, node in subject.nodes if subject.mode.is_strict_for("anthropic", subject.tool) else ():
        refused = [key for key in node if key in _CLAUDE_LIMITS and not (key == "minItems" and node[key] in (0, 1))]
        doubted = [key for key in node if key in _CLAUDE_UNLISTED or key not in KEYWORDS]
        if "format" in node and node["format"] not in _CLAUDE_FORMATS:
            doubted.append("format")
        tokens = _PATTERN_TOKEN.findall(str(node.get("pattern", "")))
        if any(re.match(r"\\[1-9bBk]|\(", token) for token in tokens):
            refused.append("pattern")
        elif any(token[0] == "{" and float(re.findall(r"\d+", token)[-1]) > _LARGE_REPEAT for token in tokens):
            doubted.append("pattern")
        for keywords, verb in ((refused, "refuses"), (doubted, "may refuse")):
            if keywords:
                shown = listing(
                    f"{key} {quote(node[key], 40)}" if key in ("pattern", "format") else key for key in keywords
                )
                message = (
                    f"With strict set, Claude {verb} {shown} on {label(path)}. "
                    "Move the limit to the description, or turn strict off."
                )
                severity = subject.mode.refusal("anthropic", verified=keywords is refused)
                yield Hit((*path, keywords[0]), message, moving_to_description(path, node, keywords), severity)


@tool_rule("claude-strict-structure", "error", _REFUSED)
def claude_strict_structure(subject: Subject) -> Iterator[Hit]:
    """In strict mode, Claude refuses recursion, `oneOf`, `not`, `anyOf` beside `type` or `properties`, objects or
    arrays in an `enum`, and an `allOf` whose branches conflict or directly hold `$ref`, `anyOf` or `allOf`."""
    if not subject.mode.is_strict_for("anthropic", subject.tool):
        return
    found = [(path, *fault) for path, node in subject.nodes for fault in _refused_structures(path, node)]
    if circle := find_circle(subject, KEYWORDS - set(DEFINITIONS)):
        found.append((circle, "$ref", "a recursive $ref", None))
    for path, keyword, what, fix in found:
        message = f"With strict set, Claude refuses {what} in {label(path)}. Rewrite it, or turn strict off."
        yield Hit((*path, keyword), message, fix, subject.mode.refusal("anthropic"))


@group_rule("claude-strict-size", "warning", f"{_REFUSED} This is second-hand.", refused_by="anthropic")
def claude_strict_size(group: Group) -> Iterator[tuple[int, Hit]]:
    """The exposed strict tools pass Claude's limits for one request: 20 tools, 24 optional parameters or 16
    parameters with a union type."""
    strict = [(index, _sizes(tool)) for index, tool in group.exposed if group.mode.is_strict_for("anthropic", tool)]
    for position, (what, limit) in enumerate(_CLAUDE_REQUEST_LIMITS.items()):
        total, so_far = sum(sizes[position] for _, sizes in strict), 0
        for index, sizes in strict:
            so_far += sizes[position]
            if so_far > limit:
                message = (
                    f"The request has {total} {what}, and in strict mode Claude is reported to take {limit}. "
                    "Expose fewer tools, or turn strict off for some."
                )
                yield index, Hit(("name",), message)
                break


@tool_rule("openai-strict", "warning", f"{_REFUSED} This is second-hand.", refused_by="openai")
def openai_strict(subject: Subject) -> Iterator[Hit]:
    """In strict mode, OpenAI is reported to refuse an optional property, `anyOf` at the root, `oneOf`, `allOf`,
    `not`, conditions, `uniqueItems`, `propertyNames` and the like, a schema without a type, a `$ref` with anything
    beside it (as Pydantic writes a described field) or into another property (as Zod writes a reused one),
    most formats beyond dates and addresses, and very large schemas."""
    if not subject.mode.is_strict_for("openai", subject.tool):
        return
    start = "With strict set, OpenAI is reported to refuse"
    for path, node in subject.nodes:
        required = set(required_of(node))
        if optional := [name for name in named(node) if name not in required]:
            message = f"{start} optional properties: {listing(optional)} in {label(path)}. Require them and allow null."
            yield Hit((*path, "required"), message, _requiring(path, node, optional))
        for keyword, what, fix in _beyond_openai(subject, path, node):
            yield Hit((*path, keyword), f"{start} {what} in {label(path)}. Rewrite it, or turn strict off.", fix)
        if "format" in node and node["format"] not in _OPENAI_FORMATS:
            message = f"{start} the format {quote(node['format'])} of {label(path)}. Move it to the description."
            yield Hit((*path, "format"), message, moving_to_description(path, node, ["format"]))
    names = [name for _, node in subject.nodes for name in named(node)]
    choices = [choice for _, node in subject.nodes for choice in choices_of(node) or ()]
    levels = max((sum(step[0] == "properties" for step in steps(path[1:])) for path, _ in subject.nodes), default=0)
    for size, limit, what in (
        (len(names), 5_000, "properties"),
        (levels, 10, "levels of nesting"),
        (len(choices), 1_000, "enum values"),
        (sum(len(str(text)) for text in names + choices), 120_000, "characters of names and values"),
    ):
        if size > limit:
            yield Hit((SCHEMA,), f"{start} more than {limit:,} {what}, and this has {size:,}. Make it smaller.")


def _beyond_openai(subject: Subject, path: ValuePath, node: JsonObject) -> Iterator[tuple[str, str, Fix | None]]:
    for keyword in node:
        if keyword in _OPENAI_REFUSED or (keyword == "anyOf" and len(path) == 1):
            yield keyword, keyword, None
        elif keyword in _OPENAI_UNLISTED:
            yield keyword, keyword, moving_to_description(path, node, [keyword])
    if "oneOf" in node:
        fix = renaming_key((*path, "oneOf"), "anyOf", keeps_contract=are_exclusive(listed(node, "oneOf")))
        yield "oneOf", "oneOf", None if "anyOf" in node or len(path) == 1 else fix
    if "$ref" in node and len(path) > 1:
        if neighbours := [key for key in node if key != "$ref"]:
            yield "$ref", f"{listing(neighbours, 3)} beside $ref", _inlining(subject, path, node)
        elif not _TOP_LEVEL_REFERENCE.fullmatch(str(node["$ref"])):
            yield "$ref", "a $ref that points outside the root's $defs", _inlining(subject, path, node)
    elif len(path) > 1 and not node.keys() & {"type", *COMBINATORS} and steps(path[1:])[-1][0] in _OPENAI_TYPED:
        yield "type", "a schema without a type", None


def _inlining(subject: Subject, path: ValuePath, node: JsonObject) -> Fix | None:
    referent = lookup(subject.root, node["$ref"])
    if not isinstance(referent, dict):
        return None
    outer = {key: value for key, value in node.items() if key != "$ref"}
    both = merged(outer, referent)
    if both is None or both.keys() & {"$ref", *IDENTIFIERS, *DEFINITIONS} or any(n is node for _, n in walk(referent)):
        return (
            setting("Wrap the reference in anyOf", path, {"anyOf": [{"$ref": node["$ref"]}], **outer})
            if outer
            else None
        )
    return setting("Inline the reference", path, both)


def _refused_structures(path: ValuePath, node: JsonObject) -> Iterator[tuple[str, str, Fix | None]]:
    has_neighbours = bool(node.keys() & {"type", "properties"})
    if "oneOf" in node:
        fix = renaming_key((*path, "oneOf"), "anyOf", keeps_contract=are_exclusive(listed(node, "oneOf")))
        yield "oneOf", "oneOf", None if has_neighbours or "anyOf" in node else fix
    if "not" in node:
        yield "not", "not", None
    if "anyOf" in node and has_neighbours:
        yield "anyOf", "anyOf beside type or properties", None
    if any(isinstance(choice, dict | list) for choice in choices_of(node) or ()):
        yield "const" if "const" in node else "enum", "an object or array as a fixed choice", None
    branches = [branch for branch in listed(node, "allOf") if isinstance(branch, dict)]
    if len(branches) > 1:
        types = [{name.replace("integer", "number") for name in types_of(branch)} for branch in branches]
        if any(branch.keys() & {"$ref", "anyOf", "allOf"} for branch in branches):
            yield "allOf", "an allOf with $ref, anyOf or allOf directly in a branch", None
        elif any(types) and not set.intersection(*filter(None, types)):
            yield "allOf", "an allOf whose branches conflict", None


def _sizes(tool: Tool) -> tuple[int, int, int]:
    optional = unions = 0
    for _, node in walk(tool.schema):
        optional += len(named(node).keys() - required_of(node))
        unions += sum(
            isinstance(child, dict) and ("anyOf" in child or isinstance(child.get("type"), list))
            for child in named(node).values()
        )
    return 1, optional, unions


def _requiring(path: ValuePath, node: JsonObject, optional: list[str]) -> Fix:
    patches = [Patch("set", (*path, "required"), required_of(node) + optional)]
    for name in optional:
        child = named(node)[name]
        if (
            not isinstance(child, dict)
            or "null" in types_of(child)
            or '{"type": "null"}' in to_json(child.get("anyOf"))
        ):
            continue
        if types_of(child) and not child.keys() & {"const", "anyOf", "oneOf", "allOf", "$ref"}:
            nullable = child | {"type": [*types_of(child), "null"]}
            nullable |= {"enum": [*listed(child, "enum"), None]} if "enum" in child else {}
        else:
            nullable = {"anyOf": [child, {"type": "null"}]}
        patches.append(Patch("set", (*path, "properties", name), nullable))
    return Fix("Require them and allow null", tuple(patches))
