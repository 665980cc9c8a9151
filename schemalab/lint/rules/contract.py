"""Required and allowed arguments"""

import re
from collections.abc import Iterator

from schemalab.lint.allowances import allows_other_keys
from schemalab.lint.finding import SCHEMA, Hit
from schemalab.lint.fixes import setting
from schemalab.lint.subject import Parameter, Subject, label
from schemalab.lint.table import tool_rule
from schemalab.lint.words import word_set
from schemalab.schema.walk import COMBINATORS, description_of, facets, named, required_of, steps
from schemalab.values import listing, quote

_SOUNDS_OPTIONAL = re.compile(
    r"optional|default|omit|\bif (?:not|provided|given|set)|\bfilter|\bonly\b|paginat|\bpage\b|maximum number|\bsort"
    r"|可[選选]|[選选]填|省略|預設|默认",
    re.IGNORECASE,
)
_SAYS_OPTIONAL = re.compile(
    r"^\W*optional\b|\(optional\)|\boptional\.|\bdefaults? (?:to|is)\b|\bdefault:|^可[選选]|[選选]填", re.I
)
_LEAVES_A_CHOICE = re.compile(
    r"optional|\beither\b|\bone of\b|\bomit|\bwithout\b|\bif (?:no|given)|\bby \w+ or\b", re.I
)
_RARELY_STATED = word_set(
    "timezone time_zone tz locale cursor page_token next_token offset page_size per_page sort_order"
)


def _seems_optional(parameter: Parameter) -> bool:
    return parameter.has("default") or bool(_SOUNDS_OPTIONAL.search(parameter.description))


def _must_require_all(subject: Subject) -> bool:
    return subject.mode.is_strict_for("openai", subject.tool)


def _unrequiring(parameter: Parameter, message: str) -> Hit:
    others = [name for name in required_of(parameter.parent) if name != parameter.name]
    return Hit(parameter.path, message, setting("Make it optional", (*parameter.path[:-2], "required"), others))


@tool_rule("no-required", "warning", "A call with no arguments at all passes validation.")
def no_required(subject: Subject) -> Iterator[Hit]:
    """The input has parameters but no `required`. It is info if they read as optional. `required: []` says that
    this is meant."""
    parameters = subject.top_level
    if not parameters or any("required" in facet for facet in facets(subject.root, subject.root)):
        return
    needed = [parameter.name for parameter in parameters if not _seems_optional(parameter)]
    is_plausible = len(needed) * 2 <= len(parameters)
    fix = None
    if is_plausible:
        fix = setting("Say that all are optional", (SCHEMA, "required"), [], keeps_contract=True)
    elif len(needed) <= 2 and not _LEAVES_A_CHOICE.search(subject.tool.description):
        fix = setting(f"Require {listing(needed)}", (SCHEMA, "required"), needed)
    message = "No parameter is required. List those that the tool needs in required, or write required: []."
    yield Hit((SCHEMA,), message, fix, subject.mode.gap("info" if is_plausible else "warning"))


@tool_rule("required-with-default", "warning", "The default can never apply, and the model has to make up a value.")
def required_with_default(subject: Subject) -> Iterator[Hit]:
    """A required parameter has a `default`, or its description calls it optional."""
    for parameter in () if _must_require_all(subject) else subject.parameters:
        if not parameter.required or parameter.has("const"):
            continue
        if "default" in parameter.node:
            default = quote(parameter.node["default"], 30)
            yield _unrequiring(parameter, f"{parameter.label} is required but has the default {default}. Drop one.")
        elif _SAYS_OPTIONAL.search(parameter.description):
            yield _unrequiring(
                parameter, f"{parameter.label} is required, but its description says it can be left out."
            )


@tool_rule("needlessly-required", "warning", "When the user has not said it, the model invents it or does not call.")
def needlessly_required(subject: Subject) -> Iterator[Hit]:
    """A parameter that users rarely state is required, such as a time zone, a locale or a paging cursor. It passes
    if the tool is about that very thing."""
    for parameter in () if _must_require_all(subject) else subject.top_level:
        name = "_".join(parameter.words)
        is_the_point = len(required_of(subject.root)) == 1 or re.search("time|zone|locale", subject.tool.name.lower())
        if parameter.required and name in _RARELY_STATED and not is_the_point and "default" not in parameter.node:
            message = f"{parameter.name} is required, but users rarely state it. Make it optional and say what applies."
            yield _unrequiring(parameter, message)


@tool_rule("open-object", "warning", "An invented or misspelt argument passes validation and is silently ignored.")
def open_object(subject: Subject) -> Iterator[Hit]:
    """An object with properties lacks `additionalProperties: false`. It is info if every property is required,
    because a misspelt name then fails anyway."""
    if subject.mode.is_strict_for("anthropic", subject.tool) or subject.mode.is_strict_for("openai", subject.tool):
        return  # strict-open-object says so
    # Closing one part of an allOf would forbid the properties of the others.
    if any("allOf" in node and (len(facets(subject.root, node)) > 2 or named(node)) for _, node in subject.nodes):
        return
    for path, node in subject.value_nodes:
        if not named(node) or node.get("additionalProperties", True) is not True or "unevaluatedProperties" in node:
            continue
        others = facets(subject.root, node)[1:] if node.keys() & {"$ref", *COMBINATORS} else []
        if any(map(named, others + subject.enclosing(path))):
            continue
        is_risky = "additionalProperties" in node or named(node).keys() - required_of(node)
        fix = setting("Set additionalProperties: false", (*path, "additionalProperties"), False)
        message = f"Undeclared properties pass in {label(path)}. Set additionalProperties: false."
        owners = [
            node,
            *subject.enclosing(path),
            *([subject.node_at(path[:-1])] if steps(path[1:])[-1:] == [("items",)] else []),
        ]
        about = " ".join([*map(description_of, owners), subject.tool.description if len(path) == 1 else ""])
        can_close = named(node).keys() >= set(required_of(node)) and not allows_other_keys(about)
        yield Hit(path, message, fix if can_close else None, "warning" if is_risky else "info")
