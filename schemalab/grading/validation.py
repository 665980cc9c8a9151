"""Validate arguments against a schema and against runtime rules, within the time limit."""

import json
from functools import lru_cache
from typing import Any, Literal

from pydantic import BaseModel

from schemalab.grading import sandbox
from schemalab.values import JsonObject


class Problem(BaseModel, frozen=True):
    path: tuple[str | int, ...]
    keyword: str
    message: str
    """A whole sentence that starts with the path."""


class RuleResult(BaseModel, frozen=True):
    state: Literal["held", "broken", "skipped", "faulty"]
    detail: str


def validate(schema: Any, value: Any) -> list[Problem]:
    """Every way in which `value` fails `schema`. Raises UncheckableError when the schema is at fault."""
    return list(_validate(json.dumps(schema), json.dumps(value)))


def evaluate_rules(rules: list[str], arguments: JsonObject) -> list[RuleResult]:
    answers = sandbox.ask({"rules": rules, "value": arguments}) if rules else []
    return [RuleResult(**answer) for answer in answers]


@lru_cache(maxsize=2048)
def _validate(schema: str, value: str) -> tuple[Problem, ...]:
    return tuple(Problem(**problem) for problem in sandbox.ask({"schema": schema, "value": json.loads(value)}))
