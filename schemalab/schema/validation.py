"""Validate arguments against a schema and against runtime rules, within the time limit."""

import json
from functools import lru_cache
from typing import Any, Literal

from pydantic import BaseModel

from schemalab.schema import sandbox
from schemalab.schema.walk import walk
from schemalab.values import JsonObject

_SMALL_SCHEMA, _SMALL_VALUE = 5000, 500
_PLAIN_KEYWORDS = {"type", "properties", "required", "additionalProperties", "items", "enum", "const", "default"}
_PLAIN_KEYWORDS |= {"title", "description", "minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems"}


class Problem(BaseModel, frozen=True):
    path: tuple[str | int, ...]
    keyword: str
    message: str
    """A whole sentence that starts with the path."""


class RuleResult(BaseModel, frozen=True):
    state: Literal["held", "broken", "skipped", "faulty"]
    detail: str
    code: Literal["syntax", "absent_arguments", "other"] = "other"
    absent: list[str] = []


def validate(schema: Any, value: Any) -> list[Problem]:
    """Every way in which `value` fails `schema`. Raises UncheckableError when the schema is at fault."""
    return list(_validate(json.dumps(schema), json.dumps(value)))


def evaluate_rules(rules: list[str], arguments: JsonObject) -> list[RuleResult]:
    answers = sandbox.ask({"rules": rules, "value": arguments}) if rules else []
    return [RuleResult(**answer) for answer in answers]


@lru_cache(maxsize=2048)
def _validate(schema: str, value: str) -> tuple[Problem, ...]:
    if len(value) <= _SMALL_VALUE and _is_plain(schema):
        from schemalab.schema import schema_check

        try:
            problems = schema_check.check(schema, json.loads(value))
        except Exception as error:  # jsonschema raises all sorts for a broken schema
            raise sandbox.UncheckableError(schema_check.explain_fault(error)) from None
    else:
        problems = sandbox.ask({"schema": schema, "value": json.loads(value)})
    return tuple(Problem(**problem) for problem in problems)


@lru_cache(maxsize=256)
def _is_plain(schema: str) -> bool:
    """With no pattern, reference or choice, each value is looked at once, so no deadline is needed."""
    return len(schema) <= _SMALL_SCHEMA and all(node.keys() <= _PLAIN_KEYWORDS for _, node in walk(json.loads(schema)))
