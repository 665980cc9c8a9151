"""Values compared in the light of their schema."""

import random
import time
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from schemalab.errors import InputError
from schemalab.grading.matching import ABSENT, matches
from schemalab.grading.pairing import Pairing
from schemalab.lint.case_checks import check_cases
from schemalab.model.experiment import Experiment
from schemalab.summary import summarize
from tests.support.model_server import call, tools_of
from tests.support.samples import run_on

TEXT, NUMBER = {"type": "string"}, {"type": "number"}
NULLABLE = {"anyOf": [NUMBER, {"type": "null"}]}
POWER = {"enum": ["mW", "MW", "kW"]}
INSTANT = {"type": "string", "format": "date-time"}
SET = {"type": "array", "uniqueItems": True}
NOON = "2026-03-01T12:00:00Z"


def having(required=(), **properties):
    return {"type": "object", "properties": properties, "required": list(required)}


VALUES = [
    (TEXT, "02134", "2134", False),
    (TEXT, "02134", "02134", True),
    (TEXT, "+4915", "4915", False),
    (TEXT, "3.10", "3.1", False),
    (TEXT, 2134, "02134", False),
    (TEXT, 3.1, "3.10", False),
    (TEXT, 2134, " 2134", True),
    (TEXT, 0.00001, "0.00001", True),
    ({"items": TEXT}, [2134], ["02134"], False),
    ({"additionalProperties": TEXT}, {"zip": 2134}, {"zip": "02134"}, False),
    ({"prefixItems": [NUMBER, TEXT]}, ["1.50", 1.5], [1.5, "1.5"], True),
    (NUMBER, "12345", 12345, True),
    (NUMBER, "3.10", 3.1, True),
    (NUMBER, "3.10", 3.11, False),
    (NUMBER, "one", 1, False),
    (NUMBER, {"$exact": "3.10"}, 3.1, True),
    (NUMBER, {"$exact": "32"}, 32, False),
    ({"type": ["string", "integer"]}, "02134", 2134, False),
    ({"type": ["string", "integer"]}, "2134", 2134, True),
    ({"type": "boolean"}, "1", True, False),
    (NULLABLE, {"$optional": 20}, None, True),
    (NULLABLE, {"$absent": True}, None, True),
    (NULLABLE, 20, None, False),
    (NULLABLE | {"default": 20}, 20, None, False),
    (NUMBER, {"$absent": True}, None, False),
    (NULLABLE, {"$exact": None}, None, True),
    (NULLABLE | {"default": None}, {"$exact": None}, ABSENT, False),
    (having(a=NUMBER, b=NULLABLE), {"a": 1}, {"a": 1, "b": None}, True),
    (having(a=NUMBER), {"a": 1}, {"a": 1, "b": None}, False),
    (having(["a"], a=NULLABLE | {"default": 20}), {"a": 20}, {"a": None}, True),
    (POWER, "mW", "MW", False),
    (POWER, "mW", "mW", True),
    (POWER, "KW", "kW", True),
    (POWER, {"$contains": "mW"}, "MW", False),
    ({"items": {"oneOf": [{"const": "m"}, {"const": "M"}]}}, ["m"], ["M"], False),
    ({"oneOf": [having(unit={"enum": ["V"]}), having(unit=POWER)]}, {"unit": "mW"}, {"unit": "MW"}, False),
    (TEXT, "Café", "cafe\u0301", True),
    (TEXT, "cafe", "café", False),
    (TEXT, {"$contains": "café"}, "Le Cafe\u0301", True),
    (TEXT, {"$exact": "café"}, "cafe\u0301", True),
    (INSTANT, NOON, "2026-03-01T13:00:00.000+01:00", True),
    (INSTANT, NOON, "2026-03-01T12:00:00+01:00", False),
    (INSTANT, NOON, "2026-03-01T12:00:00.0000001Z", False),
    (TEXT, NOON, "2026-03-01T12:00:00", False),
    (TEXT, NOON, "2026-13-01T12:00:00Z", False),
    (NUMBER, 0.3, 0.1 + 0.2, True),
    (NUMBER, 37, 36.99999999999999, True),
    (NUMBER, 0.3, 0.3000001, False),
    (NUMBER, 0, 1e-20, False),
    (NUMBER, 1234567890123.45, 1234567890123.46, False),
    (NUMBER, 2**53 + 1, float(2**53), False),
    (NUMBER, 0.5, 10**400, False),
    (SET, ["a", "b"], ["B", "a"], True),
    (SET, ["a", "b"], ["a", "A"], False),
    (SET, ["a", "b"], ["b", "a", "c"], False),
    (SET, [[1, 2]], [[2, 1]], False),
    (SET | {"prefixItems": [NUMBER, NUMBER]}, [1, 2], [2, 1], False),
    ({}, {"$any_order": [1, 1, 2]}, [2, 1, 1], True),
    ({}, {"$any_order": [1, 1, 2]}, [2, 2, 1], False),
    ({}, {"$any_order": [{"$one_of": [1, 2]}, 1]}, [1, 2], True),
    (TEXT, {"$any_order": [1, 2]}, "[2, 1]", True),
    ({}, {"$any_order": []}, ABSENT, False),
]


def experiment_with(schema, expected):
    tool = {"name": "t", "input_schema": having(x=schema)}
    cases = [{"prompt": "p", "expect": [{"tool": "t", "args": {"x": expected}}]}, {"prompt": "q", "expect": []}]
    return Experiment.parse({"variants": {"v": {"tools": [tool]}}, "cases": cases})


@pytest.mark.parametrize(("schema", "expected", "actual", "same"), VALUES, ids=lambda value: repr(value)[:30])
def test_values(schema, expected, actual, same):
    assert matches(expected, actual, schema) is same


@pytest.mark.parametrize(("schema", "expected"), [(schema, expected) for schema, expected, _, same in VALUES if same])
def test_an_expectation_that_can_be_met_is_not_called_forbidden(schema, expected):
    assert check_cases(experiment_with(schema, expected)) == []


def test_any_order_takes_a_list():
    with pytest.raises(InputError, match="takes a list"):
        experiment_with({}, {"$any_order": "a"})


def test_a_strict_variant_loses_nothing_by_sending_null(server):
    variants = {
        "loose": {"tools": [{"name": "t", "input_schema": having(limit=NUMBER)}]},
        "strict": {"tools": [{"name": "t", "input_schema": having(["limit"], limit=NULLABLE)}]},
    }
    cases = [{"prompt": f"p{n}", "expect": [{"tool": "t", "args": {"limit": {"$absent": True}}}]} for n in range(8)]
    experiment = Experiment.parse({"variants": variants, "cases": cases})
    server.script = lambda body: call("t", **dict.fromkeys(tools_of(body)["t"]["parameters"]["required"]))
    assert [arm.pass_rate for arm in summarize(run_on(server, experiment)).arms] == [1, 1]
    assert not any("forbids" in message for message in check_cases(experiment))


@given(st.sets(st.tuples(st.integers(0, 3), st.integers(0, 3))))
def test_a_pairing_is_found_whenever_there_is_one(fits):
    pairing = Pairing(4, lambda row, column: (row, column) in fits)
    assert all(map(pairing.place, range(4))) == any(set(enumerate(order)) <= fits for order in permutations(range(4)))
    assert {(row, column) for column, row in pairing.row_of.items()} <= fits


def test_a_long_list_in_another_order_is_compared_quickly():
    items = [f"item {n}" for n in range(5000)]
    started = time.process_time()
    assert matches(items, random.Random(0).sample(items, len(items)), SET)
    assert time.process_time() - started < 2
