"""jsonschema, set up for untrusted schemas, with errors worded for a schema's author."""

import json
import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from typing import Any

from jsonschema import Draft7Validator, Draft202012Validator, SchemaError, ValidationError, validators
from jsonschema.exceptions import best_match
from referencing import Registry
from referencing.exceptions import Unresolvable

from schemalab.errors import did_you_mean
from schemalab.schema.string_formats import CHECKER
from schemalab.schema.walk import walk
from schemalab.values import (
    JsonObject,
    composed,
    format_path,
    listing,
    quote,
    shorten,
    strict_json,
    value_at,
    with_value,
)

_MOST_ERRORS = 200
_OF_ANY_DRAFT = {
    keyword: check
    for keyword, check in (Draft7Validator.VALIDATORS | Draft202012Validator.VALIDATORS).items()
    if keyword not in ("exclusiveMinimum", "exclusiveMaximum", "additionalItems")  # their meaning goes by the draft
}
_KINDS = {bool: "a boolean", int: "an integer", float: "a number", str: "a string", list: "an array", dict: "an object"}


def draft_of(schema: Any) -> Any:
    """The validator class for the draft that a schema declares: 2020-12 unless it says otherwise."""
    declared = isinstance(schema, dict) and isinstance(schema.get("$schema"), str)
    return validators.validator_for(schema, default=Draft202012Validator) if declared else Draft202012Validator


def check(schema: str, value: Any) -> list[JsonObject]:
    validator = _validator(schema)
    problems = [
        problem
        for error in islice(validator.iter_errors(value), _MOST_ERRORS)
        for problem in _explain(error, validator, value)
    ]
    return list({json.dumps(problem): problem for problem in problems}.values())


def explain_fault(error: Exception) -> str:
    if isinstance(error, Unresolvable):
        return f"the $ref {quote(error.ref)} is not inside the schema, and nothing is ever fetched. Put it in $defs"
    if isinstance(error, SchemaError):
        return f"it is not valid JSON Schema at {format_path(error.path) or 'the root'}: {shorten(error.message, 160)}"
    if isinstance(error, RecursionError):
        return "it refers to itself without end. Remove the circular $ref"
    return f"it could not be applied ({type(error).__name__}: {shorten(str(error), 160)})"


@lru_cache(maxsize=256)
def _validator(schema_text: str) -> Any:
    schema = json.loads(schema_text)
    draft = draft_of(schema)
    draft.check_schema(schema, format_checker=None)
    for _, node in walk(schema):
        node.pop("$schema", None)  # it would switch back to the stock keywords
    # A keyword of another draft was written to be obeyed, and the model reads it whatever the draft.
    keywords = _OF_ANY_DRAFT | draft.VALIDATORS | {"multipleOf": _multiple_of, "pattern": _pattern, "items": _items}
    exact = validators.extend(draft, keywords)  # type: ignore[no-untyped-call]
    return exact(schema, registry=Registry(), format_checker=CHECKER)


def _items(validator: Any, items: Any, value: Any, schema: Any) -> Any:
    draft: Any = Draft7Validator if isinstance(items, list) else Draft202012Validator
    return draft.VALIDATORS["items"](validator, items, value, schema)


def _multiple_of(validator: Any, step: Any, value: Any, _schema: Any) -> Iterator[ValidationError]:
    # As decimals: in binary floating point, 19.99 is not a multiple of 0.01.
    if validator.is_type(value, "number") and Fraction(str(value)) % Fraction(str(step)):
        yield ValidationError(f"{value} is not a multiple of {step}")


def _pattern(validator: Any, pattern: str, value: Any, _schema: Any) -> Iterator[ValidationError]:
    if validator.is_type(value, "string") and not ecma_pattern(pattern).search(value):
        yield ValidationError(f"{quote(value)} does not match the pattern {pattern}")


def ecma_pattern(pattern: str) -> Any:
    """Compile a pattern as JSON Schema means it: \\d and \\w are ASCII, and $ allows no final newline."""
    import regex

    def translate(token: re.Match[str]) -> str:
        text = token[0]
        if text.startswith("["):
            return re.sub(r"\\.", lambda inner: {r"\d": "0-9", r"\w": "A-Za-z0-9_"}.get(inner[0], inner[0]), text)
        swaps = {"$": r"\Z", r"\d": "[0-9]", r"\D": "[^0-9]", r"\w": "[A-Za-z0-9_]", r"\W": "[^A-Za-z0-9_]"}
        return swaps.get(text, text)

    return regex.compile(re.sub(r"\\.|\[(?:[^\]\\]|\\.)*\]|\$", translate, pattern))


def _explain(error: ValidationError, validator: Any, arguments: Any) -> Iterator[JsonObject]:
    path, keyword, schema = list(error.absolute_path), str(error.validator), error.schema
    declared = schema.get("properties", {}) if isinstance(schema, dict) else {}
    wanted: Any = error.validator_value
    value: Any = error.instance
    if keyword == "required" and isinstance(wanted, list):
        for name in wanted:
            if name not in value:
                yield _problem([*path, name], keyword, "is required but missing.")
    elif keyword in ("dependencies", "dependentRequired") and any(isinstance(names, list) for names in wanted.values()):
        for given, names in wanted.items():
            for name in names if given in value and isinstance(names, list) else ():
                if name not in value:
                    yield _problem([*path, name], keyword, f"is required when {given} is given, but missing.")
    elif keyword == "additionalProperties" and isinstance(schema, dict):
        patterns = schema.get("patternProperties", {})
        for name in value:
            if name not in declared and not any(re.search(pattern, name) for pattern in patterns):
                hint = did_you_mean(name, declared.keys() - value.keys())
                yield _problem([*path, name], keyword, f"is not a declared parameter.{hint}")
    elif error.context and (deeper := _only_fitting_branch(error)):
        for inner in deeper:
            yield from _explain(inner, validator, arguments)
    else:
        yield _problem(path, keyword, _hint(error, validator, arguments) or _plain(error))


def _problem(path: list[str | int], keyword: str, message: str) -> JsonObject:
    return {"path": path, "keyword": keyword, "message": f"{format_path(path) or 'The input'} {message}"}


def _only_fitting_branch(error: ValidationError) -> list[ValidationError]:
    """The errors of the one anyOf or oneOf branch that has the value's type, if there is just one."""
    branches: dict[Any, list[ValidationError]] = {}
    for inner in error.context or ():
        branches.setdefault(inner.relative_schema_path[0] if inner.relative_schema_path else None, []).append(inner)
    fitting = [
        errors
        for errors in branches.values()
        if not any(inner.validator == "type" and not inner.relative_path for inner in errors)
    ]
    return fitting[0] if len(fitting) == 1 else []


def _plain(error: ValidationError) -> str:
    value = error.instance
    wanted: Any = error.validator_value
    if error.validator == "type":
        types = " or ".join(map(str, wanted)) if isinstance(wanted, list) else wanted
        found = "null" if value is None else f"{_KINDS[type(value)]} ({quote(value, 40)})"
        return f"is {found}, but the schema asks for {types}."
    if error.validator == "enum" and _looks_like_one_of(value, wanted):
        return f"is {quote(value, 40)}, which looks like an allowed value but is in another Unicode form (NFC or NFD)."
    if error.validator == "enum":
        return f"is {quote(value, 40)}, which is not one of {listing((quote(item, 30) for item in wanted), 12)}."
    if error.validator == "format":
        return f"is {quote(value, 40)}, which is not a valid {wanted}."
    if error.context:
        closest = shorten(best_match(error.context).message, 120)
        return f"is {quote(value, 40)}, which fits no choice of {error.validator} ({closest})."
    return f"fails {error.validator or 'the schema'}: {shorten(error.message, 200)}."


def _looks_like_one_of(value: Any, members: list[Any]) -> bool:
    return isinstance(value, str) and composed(value) in (composed(each) for each in members if isinstance(each, str))


def _hint(error: ValidationError, validator: Any, arguments: Any) -> str | None:
    """Two slips are common enough to name: JSON inside a string, and null for "not given"."""
    path, value = list(error.absolute_path), error.instance
    if not path or error.validator not in ("type", "anyOf", "oneOf", "enum"):
        return None
    parent = value_at(arguments, tuple(path[:-1]))
    if not isinstance(parent, dict | list) or (isinstance(parent, dict) and path[-1] not in parent):
        return None
    if value is None and isinstance(parent, dict):
        without = {key: item for key, item in parent.items() if key != path[-1]}
        others = _with_context(validator.iter_errors(with_value(arguments, path[:-1], without)))
        demands: list[Any] = [
            other.validator_value
            for other in others
            if other.validator == "required" and list(other.absolute_path) == path[:-1]
        ]
        if not any(path[-1] in names for names in demands):
            advice = "the model should leave it out, or the schema should allow null"
            return f"is null. It is optional but not nullable: {advice}."
    if isinstance(value, str) and value.lstrip().startswith(("[", "{")) and error.validator != "enum":
        try:
            decoded = strict_json(value)
        except ValueError:
            return None
        remaining = _with_context(validator.iter_errors(with_value(arguments, path, decoded)))
        valid = not any(list(other.absolute_path)[: len(path)] == path for other in remaining)
        verdict = "It would be valid once decoded" if valid else "Decoded, it would still be invalid"
        return f"is a string holding JSON rather than {_KINDS[type(decoded)]}. {verdict}."
    return None


def _with_context(errors: Any) -> Iterator[ValidationError]:
    for error in errors:
        yield error
        yield from _with_context(error.context or ())
