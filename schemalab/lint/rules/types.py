"""Types"""

import re
from collections.abc import Iterator

from schemalab.lint.allowances import allows_other_choices, allows_other_dates, allows_other_types
from schemalab.lint.finding import Fix, Hit, Patch
from schemalab.lint.fixes import setting
from schemalab.lint.subject import Parameter, Subject, label
from schemalab.lint.table import tool_rule
from schemalab.lint.words import word_set
from schemalab.schema.walk import COMBINATORS, description_of, facets, listed, named, steps, types_of
from schemalab.values import JsonObject, listing

_COUNTS = word_set("count limit quantity qty offset age year retries seconds minutes hours days guests")
_AMOUNTS = word_set("amount price cost temperature latitude longitude lat lon lng width height weight radius percent")
_FLAGS = word_set("enabled disabled verbose recursive force overwrite active urgent flag")
_FLAG_OPENINGS = word_set("is has should can enable allow")
_LISTS = word_set("ids tags emails urls recipients attendees labels items list paths names")
_DATES = word_set("date datetime timestamp deadline birthday dob")
_CHOICES = word_set("unit units mode status state level priority severity operation action direction size")
_KINDS = word_set("type style alignment scheme position")
_BAGS = word_set("filters filter options params parameters criteria conditions where config settings args payload")

_SAYS_NUMBER = re.compile(
    r"^(?:the |an? )?(?:(?:max(?:imum)?|min(?:imum)?|total) )?(?:number of|how many|integer|numeric value)\b"
    r"|\bin (?:minutes|seconds|milliseconds|hours|pixels|degrees)\b|^數量|^数量",
    re.IGNORECASE,
)
_SAYS_BOOLEAN = re.compile(
    r"^whether\b(?!.*\bor\b(?! not))|\btrue\W*(?:or|/)\W*false\b|\byes\W*(?:or|/)\W*no\b|^是否", re.I
)
_SAYS_LIST = re.compile(
    r"\b(?:comma|semicolon|pipe|space)[- ](?:separated|delimited)|separated by (?:a )?comma"
    r"|^(?:an? |the )?(?:json )?(?:list|array) of|逗[號号]分隔",
    re.IGNORECASE,
)
_SAYS_JSON = re.compile(r"\bjson[- ](?:string|encoded|object|blob)|\b(?:stringified|serialized|as) json\b", re.I)
_OPENS_WITH_DATE = re.compile(r"(?:the )?(?:\w+ )?(?:date|timestamp)\b", re.IGNORECASE)
_DATES_AMONG_OTHERS = re.compile(r"\b(?:for|if|when)(?: [\w']+){0,3} dates?\b[^.]{0,20}[,:]", re.IGNORECASE)
_SAYS_DATE = re.compile(r"yyyy|iso.?8601|rfc.?3339|日期", re.IGNORECASE)
_SHOWS_LAYOUT = re.compile(r"yyyy|iso.?8601|rfc.?3339|\d{4}-\d\d|hh:mm|unix|epoch", re.IGNORECASE)
_IS_OPEN_ENDED = re.compile(r"e\.g|\bexamples?\b|such as|\betc\b|\blike\b|\.\.\.|…|includ|例如|比如|等", re.IGNORECASE)

_QUOTED = r"""(?:'[\w+. -]{1,30}'|"[\w+. -]{1,30}"|`[\w+. -]{1,30}`)"""
_BARE = r"[\w+-]{1,30}"
_AND_SO_ON = r"(?:,? (?:or|and) |, ?| ?[|/] ?|、|或)"
_CHOICE_LISTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:one of|either|(?:values|options|choices)(?: are)?|must be|can be|可[選选]值?[為为]?)[:：]? ?[(\[]?"
        rf"((?:{_QUOTED}|{_BARE})(?:{_AND_SO_ON}(?:{_QUOTED}|{_BARE}))+)[)\]]?(?:[.;。]| \(|$)",
        rf"(?:[:(：] ?|^)({_QUOTED}(?:{_AND_SO_ON}{_QUOTED})+)",
        rf"({_QUOTED}(?:, {_QUOTED})*,? or {_QUOTED})\)?(?:\.|$)",
        rf"(?:[:(] ?|^)({_BARE}(?:, {_BARE})+,? or {_BARE})\)?(?:\.|$)",
        r"\b(celsius or fahrenheit|asc or desc|ascending or descending|metric or imperial)\b",
    )
]
_POINTS_AWAY = re.compile(r"\b(?:by|from|with|for|when \w+ is|via|see) $", re.IGNORECASE)  # to other tools or values
_PROSE_CHOICES = re.compile(r"\w, \w+,? or \w")
_DEEPEST = 4


def _type_meant(parameter: Parameter) -> str | None:
    words, description = parameter.words, parameter.description
    if _SAYS_LIST.search(description) or (words[-1] in _LISTS and not description):
        return "array"
    if _SAYS_BOOLEAN.search(description) or (words[0] in _FLAG_OPENINGS and len(words) > 1):
        return "boolean"
    if parameter.name in _FLAGS or words[-1] in ("enabled", "flag"):
        return "boolean"
    if _IS_OPEN_ENDED.search(description) and not re.search(r"\d[\"']?(?:[).,]|$)", description):
        return None  # its examples are text, such as "5 km"
    if words[-1] in _COUNTS or words[0] == "num" or words[-2:] in (("page", "size"), ("max", "results")):
        return "integer"
    converts = parameter.name == "value" and "unit" in named(parameter.parent)
    return "number" if words[-1] in _AMOUNTS or converts or _SAYS_NUMBER.search(description) else None


@tool_rule("typed-as-string", "warning", 'A string invites "five", "yes" or "a, b", which the tool must then parse.')
def typed_as_string(subject: Subject) -> Iterator[Hit]:
    """By its name or description, a plain string holds a number, a boolean or a list."""
    for parameter in subject.parameters:
        if parameter.is_plain_string and (meant := _type_meant(parameter)):
            fix = None
            # A description that asks for commas would contradict the new type.
            is_clear = not _SAYS_LIST.search(parameter.description) and not allows_other_types(
                parameter.description, meant
            )
            if is_clear and parameter.node.keys() <= {"type", "description", "title"}:
                types = [meant if name == "string" else name for name in types_of(parameter.node)]
                patches = [Patch("set", (*parameter.path, "type"), types if len(types) > 1 else meant)]
                patches += [Patch("set", (*parameter.path, "items"), {"type": "string"})] if meant == "array" else []
                fix = Fix(f"Change its type to {meant}", tuple(patches))
            holds = {"array": "a list", "boolean": "true or false"}.get(meant, "a number")
            yield Hit(parameter.path, f"{parameter.label} holds {holds} but is a string. Use the type {meant}.", fix)


@tool_rule("date-without-format", "warning", 'The model may send "tomorrow" or 03/04/2026, and it passes validation.')
def date_without_format(subject: Subject) -> Iterator[Hit]:
    """A date or time is a string with no `format` or `pattern`. It is info if the description shows the layout."""
    for parameter in subject.parameters:
        words, description = parameter.words, parameter.description
        is_moment = len(words) > 1 and words[-1] in ("at", "time")
        is_named_so = words[-1] in _DATES or words[0] == "date" or is_moment or _OPENS_WITH_DATE.match(description)
        is_date = is_named_so or _SAYS_DATE.search(description)
        if not parameter.is_plain_string or not is_date or words[-1] in ("format", "zone", "query", "field"):
            continue
        if not is_named_so and _DATES_AMONG_OTHERS.search(description):
            continue
        text = f"{' '.join(words)} {description}".lower()
        has_time = is_moment or re.search(r"time|\dt\d|ddthh", text)
        form = "date" if re.search(r"yyyy-mm-dd(?!t)", text) or not has_time else "date-time"
        is_clear = not allows_other_dates(" ".join([description, *_shown_values(parameter)]), form)
        fix = (
            setting(f"Add format: {form}", (*parameter.path, "format"), form)
            if is_clear and "type" in parameter.node
            else None
        )
        message = f"{parameter.label} holds a date or time but is a plain string. Give it a format or a pattern."
        yield Hit(parameter.path, message, fix, "info" if _SHOWS_LAYOUT.search(description) else "warning")


def _shown_values(parameter: Parameter) -> list[str]:
    """Its default and examples, quoted as a description would show them."""
    values = [parameter.node.get("default"), *listed(parameter.node, "examples")]
    return [f'"{value}"' for value in values if isinstance(value, str)]


def listed_choices(description: str) -> list[str]:
    """The values of a closed set that a description spells out."""
    return _choices_and_rest(description)[0]


def _choices_and_rest(description: str) -> tuple[list[str], str]:
    text = " ".join(description[:2000].split())
    for pattern in _CHOICE_LISTS:
        match = pattern.search(text)
        if (
            match
            and not _IS_OPEN_ENDED.search(text[: match.end() + 8])
            and not _POINTS_AWAY.search(text[: match.start(1)])
        ):
            found = re.findall(_QUOTED, match[1]) or re.split(_AND_SO_ON, match[1])
            choices = list(dict.fromkeys(choice.strip("'\"`") for choice in found))
            return choices, text[: match.start(1)] + text[match.end(1) :]
    return [], text


@tool_rule("missing-enum", "warning", "Without an enum a model invents values, and they pass validation.")
def missing_enum(subject: Subject) -> Iterator[Hit]:
    """A plain string takes one of a closed set: its description lists the values, or it is called `unit`, `mode`,
    `status` or the like and its values are given nowhere."""
    for parameter in subject.parameters:
        if not parameter.is_plain_string or _type_meant(parameter):
            continue
        description, last = parameter.description, parameter.words[-1]
        choices, rest = _choices_and_rest(description)
        if len(choices) > 1:
            fix, is_open = None, allows_other_choices(" ".join([*_shown_values(parameter), rest]), choices)
            if parameter.node.get("type") == "string" and not is_open and not _IS_OPEN_ENDED.search(rest):
                fix = setting("Add these as an enum", (*parameter.path, "enum"), choices)
            message = f"{parameter.label} lists its values in words ({listing(choices)}) but has no enum."
            yield Hit(parameter.path, message, fix)
        elif (not description and last in _CHOICES | _KINDS) or (
            last in _CHOICES
            and not _IS_OPEN_ENDED.search(description)
            and (last not in ("size", "state") or _PROSE_CHOICES.search(subject.tool.description))
            and len(description) < 60
        ):
            yield Hit(parameter.path, f"{parameter.label} looks like a closed set. List its values in an enum.")


@tool_rule("missing-type", "warning", "Any value passes, so the model has to guess.")
def missing_type(subject: Subject) -> Iterator[Hit]:
    """A parameter has no type. It is info if its description says that it takes several kinds of value."""
    for path, node in subject.value_nodes:
        for name in [name for name, child in named(node).items() if child is True]:
            where = (*path, "properties", name)
            message = (
                f"{label(where)} is `true`, as Go writes a field of any type. Claude Code and other MCP clients are "
                "reported to drop all of the server's tools for it. Give it a type."
            )
            yield Hit(where, message, severity=subject.mode.gap())
    for parameter in subject.parameters:
        is_broken_reference = "$ref" in parameter.node and len(parameter.facets) == 1
        if not parameter.has("type", "enum", "const") and not is_broken_reference:
            takes_anything = re.search(r"\bany\b|任[何意]|\bor\b", parameter.description, re.IGNORECASE)
            meant = "object" if parameter.has("properties") else "array" if parameter.has("items") else None
            fix = setting(f"Set type: {meant}", (*parameter.path, "type"), meant) if meant else None
            severity = subject.mode.gap("info" if takes_anything else "warning")
            yield Hit(parameter.path, f"{parameter.label} has no type. Give it one.", fix, severity)


@tool_rule("free-text-filters", "warning", "The model must invent a syntax, and the tool must guess what it meant.")
def free_text_filters(subject: Subject) -> Iterator[Hit]:
    """A string called `filters`, `options` or the like stands for several fields, and no syntax is shown; or a
    string is to hold JSON."""
    for parameter in subject.parameters:
        if not parameter.is_plain_string or listed_choices(parameter.description):
            continue
        if _SAYS_JSON.search(parameter.description):
            yield Hit(parameter.path, f"{parameter.label} is JSON inside a string. Declare its fields as an object.")
        elif parameter.words[-1] in _BAGS:
            shows_syntax = re.search(
                r"e\.g|example|such as|syntax|=|https?:|例如", parameter.description, re.IGNORECASE
            )
            is_explained = parameter.name in ("filter", "where") and len(parameter.description) > 60
            message = f"{parameter.label} is free text that stands for several fields. Give each its own parameter."
            yield Hit(parameter.path, message, severity="info" if shows_syntax or is_explained else "warning")


def _is_free_form(subject: Subject, node: JsonObject) -> bool:
    if "object" not in types_of(node) or node.get("additionalProperties") is False:
        return False
    return not any(
        named(facet) or named(facet, "patternProperties") or named(facet, "additionalProperties")
        for facet in facets(subject.root, node)
    )


@tool_rule("free-form-object", "warning", "The model invents the keys, and whatever it invents passes validation.")
def free_form_object(subject: Subject) -> Iterator[Hit]:
    """An object declares no properties. It is info if it is described, as table rows may be, and is not buried
    inside another object."""
    descriptions = {parameter.path: parameter.description for parameter in subject.parameters}
    for path, node in subject.value_nodes:
        route = [step[0] for step in steps(path[1:]) if step[0] not in COMBINATORS]
        if route and _is_free_form(subject, node) and not any(map(named, subject.enclosing(path))):
            owner = next((path[:end] for end in range(len(path), 0, -1) if path[:end] in descriptions), path)
            is_described = description_of(node) or descriptions.get(owner)
            is_shallow = route.count("properties") + route.count("additionalProperties") <= 2
            message = f"{label(path)} is free-form JSON. Declare its properties if they are known."
            yield Hit(path, message, severity="info" if is_described and is_shallow else "warning")


@tool_rule("deep-nesting", "warning", "Models misplace fields and brackets more often with each level.")
def deep_nesting(subject: Subject) -> Iterator[Hit]:
    """A parameter lies inside more than four objects."""
    for parameter in subject.parameters:
        if sum(step[0] == "properties" for step in steps(parameter.path[1:])) > _DEEPEST:
            yield Hit(parameter.path, f"{parameter.label} lies inside more than {_DEEPEST} objects. Flatten it.")
            return
