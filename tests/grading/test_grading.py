import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from schemalab.grading.ladder import ladder
from schemalab.grading.matching import ABSENT, matches
from schemalab.model.experiment import Experiment
from schemalab.schema.validation import validate
from tests.support.model_server import Raw, Say, call
from tests.support.samples import BUG_REPORTS, CONVERT, OTHER, WIRES, run_on

RIGHT = [{"tool": "convert", "args": {"value": 32, "unit": "celsius"}}]
GOOD = ("convert", {"value": 32, "unit": "celsius"})
DRAFT_7 = "http://json-schema.org/draft-07/schema#"
RULES = {"convert": {"rules": [{"check": "value > -274", "message": "too cold"}]}}


def judge(server, said, expect=RIGHT, tools=(CONVERT, OTHER), wire="openai", runtime=None, **variant):
    server.script = lambda _: said
    experiment = Experiment.parse(
        {
            "variants": {"v": {"tools": list(tools), **variant}},
            "cases": [{"prompt": "p", "expect": expect}],
            "runtime": runtime,
        }
    )
    return run_on(server, experiment, wire).trials[0].verdict


@pytest.mark.parametrize("wire", WIRES)
@pytest.mark.parametrize(
    ("said", "expect", "outcome"),
    [
        (Say(calls=[GOOD]), RIGHT, "pass"),
        (Say("Hello."), [], "pass"),
        (Say(calls=[GOOD]), None, "ungraded"),
        (Say("Hello."), None, "ungraded"),
        (Raw(400, {"error": "no"}), RIGHT, "error"),
        (Say(calls=[GOOD], finish="max_tokens"), RIGHT, "truncated"),
        (Say("No.", finish="refusal"), RIGHT, "refused"),
        (Say("No.", finish="refusal"), [], "pass"),
        (Say(finish="model_context_window_exceeded"), RIGHT, "error"),
        (Say(calls=[GOOD], finish="schema_enforcement_failed"), RIGHT, "malformed_call"),
        (Say(calls=[("convert", [1])]), RIGHT, "malformed_call"),
        (Say(calls=[("nope", '{"a": ')]), RIGHT, "malformed_call"),
        (Say(), [], "malformed_call"),
        (Say(tokens=(100, 1)), RIGHT, "empty_reply"),
        (Say(" \n", tokens=(100, 1)), [], "empty_reply"),
        (Say(tokens=(100, 0)), None, "empty_reply"),
        (Say(thinking="Nothing to do."), [], "empty_reply"),
        (Say("<think>Nothing to do.</think>\n<|im_end|>"), [], "empty_reply"),
        (Say(finish="refusal"), [], "empty_reply"),
        (Say(finish="refusal"), RIGHT, "refused"),
        (Say(finish="max_tokens"), [], "truncated"),
        (Say("Hello.", thinking="Nothing to do."), [], "pass"),
        (Say(calls=[("convert", {})], tokens=(100, 4096)), RIGHT, "truncated"),
        (Say("Sure.", finish="tool_use"), [], "malformed_call"),
        (Say(calls=[GOOD, ("nope", {})]), RIGHT, "unknown_tool"),
        (Say(calls=[GOOD, GOOD]), RIGHT, "unwanted_call"),
        (call("convert"), [], "unwanted_call"),
        (Say("Hello."), RIGHT, "missing_call"),
        (call("other"), RIGHT, "wrong_tool"),
        (call("convert", value="32", unit="celsius"), RIGHT, "invalid_args"),
        (call("convert", value="32", unit="celsius"), None, "invalid_args"),
        (call("convert", value=-300.5, unit="celsius"), RIGHT, "broken_rule"),
        (call("convert", value=32, unit="fahrenheit"), RIGHT, "wrong_args"),
        (Say("Hello."), {"$one_of": [RIGHT, []]}, "pass"),
        (call("convert", value=1, unit="celsius"), {"$one_of": [[], RIGHT]}, "wrong_args"),
    ],
)
def test_first_outcome_that_applies(server, wire, said, expect, outcome):
    assert judge(server, said, expect, wire=wire, runtime=RULES).outcome == outcome


@pytest.mark.parametrize("arguments", ['{"value": NaN}', '{"value": 1e999}', "null", '"{\\"value\\": 1}"', "[" * 5000])
def test_arguments_that_are_no_json_object_are_malformed(server, arguments):
    assert judge(server, Say(calls=[("convert", arguments)])).outcome == "malformed_call"


@pytest.mark.parametrize(
    ("name", "outcome", "words"),
    [
        ("array-as-json-string", "invalid_args", ["entries is a string holding JSON", "valid once decoded"]),
        ("call-left-in-text", "malformed_call", ["find_book call as plain text", "nothing would run", "chat template"]),
        ("empty-string-arguments", "ungraded", ["empty string rather than {}", "break a client"]),
        (
            "invented-argument-passes",
            "ungraded",
            ["going_to is not", "destination is probably", "additionalProperties"],
        ),
        ("max-tokens-empty-arguments", "truncated", ["max_tokens", "Raise the limit", "not forgotten"]),
        ("null-for-optional", "invalid_args", ["destination is null", "optional but not nullable"]),
        ("unknown-tool", "unknown_tool", ["find_magazine", "the only available tool is find_book"]),
    ],
)
def test_reported_faults_are_explained(server, name, outcome, words):
    report = json.loads((BUG_REPORTS / f"{name}.json").read_text())
    reply = report["reply"]
    calls = [(each["name"], each["arguments"]) for each in reply["tool_calls"]]
    verdict = judge(server, Say(reply["content"], calls, reply["finish_reason"]), None, report["tools"])
    assert verdict.outcome == outcome
    assert [word for word in words if word not in " ".join([verdict.reason, *map(str, verdict.notes)])] == []


def test_every_call_is_validated_whatever_the_outcome(server):
    verdict = judge(server, Say(calls=[GOOD, ("convert", {"unit": "miles", "vaule": 1})]), [])
    assert verdict.outcome == "unwanted_call"
    assert [check.valid for check in verdict.calls] == [True, False]
    assert {(problem.path, problem.keyword) for problem in verdict.calls[1].problems} == {
        (("value",), "required"),
        (("unit",), "enum"),
        (("vaule",), "additionalProperties"),
    }


def test_calls_pair_up_in_any_order_even_when_a_greedy_pairing_fails(server):
    expect = [{"tool": "convert"}, {"tool": "convert", "args": {"value": 32}}]
    assert judge(server, Say(calls=[GOOD, ("convert", {"value": 1, "unit": "celsius"})]), expect).outcome == "pass"


def test_a_hidden_tool_is_not_sent_and_calling_it_is_unknown(server):
    verdict = judge(server, call("other"), expose=["convert"])
    assert [tool["function"]["name"] for tool in server.bodies[0]["tools"]] == ["convert"]
    assert (verdict.outcome, "not exposed" in verdict.reason) == ("unknown_tool", True)


def test_valid_is_never_shown_as_right(server):
    def rungs(verdict):
        return {
            rung.label: rung.state for rung in ladder(verdict) if rung.label in ("Valid", "Right tool", "Right values")
        }

    wrong = call("convert", value=5, unit="celsius")
    assert rungs(judge(server, wrong)) == {"Valid": "yes", "Right tool": "yes", "Right values": "no"}
    assert rungs(judge(server, wrong, None)) == {"Valid": "yes", "Right tool": "unchecked", "Right values": "unchecked"}
    assert rungs(judge(server, wrong, [{"tool": "convert"}]))["Right values"] == "unchecked"


def test_a_rule_that_names_an_absent_argument_is_skipped_with_a_note(server):
    verdict = judge(server, Say(calls=[GOOD]), runtime={"convert": {"rules": [{"check": "value < limit"}]}})
    assert verdict.outcome == "pass"
    assert "skipped: limit was not given" in verdict.notes[0].text


@pytest.mark.parametrize(
    ("expected", "actual", "same"),
    [
        (32, 32.0, True),
        (32, " 32.0 ", True),
        (32, "32 C", False),
        ("5", "-5", False),
        ("Celsius", " celsius ", True),
        ("a b", "a  b", False),
        ("32", 32, True),
        (1, True, False),
        (True, "TRUE", True),
        (True, 1, False),
        (None, ABSENT, False),
        ([1, 2], [2, 1], False),
        ([{"a": 1}], '[{"a": 1}]', True),
        ([{"a": 1}], [{"a": 1, "b": 2}], False),
        (12345678901234567891, "12345678901234567890", False),
        ({"$one_of": [1, {"$absent": True}]}, ABSENT, True),
        ({"$optional": 20}, ABSENT, True),
        ({"$optional": 20}, 21, False),
        ({"$absent": True}, None, False),
        ({"$contains": "ERROR"}, "an error log", True),
        ({"$contains": "3"}, 32, False),
        ({"$contains": ["log", "ERROR"]}, "an error log", True),
        ({"$contains": ["log", "warning"]}, "an error log", False),
        ({"$exact": "C"}, "c", False),
        ({"$exact": 32}, "32", False),
        ({"$exact": {"$absent": True}}, {"$absent": True}, True),
        ({"a": {"$optional": {"$one_of": [1, 2]}}}, {}, True),
    ],
)
def test_arguments_are_compared_by_meaning(expected, actual, same):
    assert matches(expected, actual) is same


def test_an_omitted_argument_counts_as_its_default():
    root = {"$defs": {"limit": {"default": 20}}}
    assert matches(20, ABSENT, {"$ref": "#/$defs/limit"}, root)
    assert not matches(10, ABSENT, {"default": 20})
    assert matches({"$absent": True}, ABSENT, {"default": 20})


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text("abc"), inner),
    max_leaves=8,
)


@given(json_values)
def test_a_value_matches_itself_and_its_spelling(value):
    assert matches(value, value)
    assert matches({"$exact": value}, value)
    assert isinstance(value, str | None) or matches(value, json.dumps(value))


@pytest.mark.parametrize(
    ("schema", "value", "valid"),
    [
        ({"format": "date"}, "2026-02-30", False),
        ({"format": "date-time"}, "yesterday", False),
        ({"format": "duration"}, "soon", False),
        ({"format": "uri"}, "not a uri", False),
        *(
            ({"format": "email"}, text, False)
            for text in ("someone@", "@a.com", "a b@c.com", "a..b@c.com", "a@b@c.com")
        ),
        *(({"format": "email"}, text, False) for text in ("a@b.com, c@d.com", "Al <a@b.com>", "a@b.com\n", "a@-b.com")),
        *(({"format": "email"}, text, True) for text in ("o'neil+x@mail.example.test", '"a b"@c.com', "a@[10.0.0.1]")),
        ({"format": "email"}, "root@localhost", True),
        ({"format": "idn-email"}, "josé@bücher.de", True),
        ({"format": "idn-email"}, "josé@", False),
        *(
            ({"format": "duration"}, text, False)
            for text in ("P1e2D", "P", "PT", "P1DT", "P-1D", "P1H", "P1D2Y", "P1W1D")
        ),
        *(({"format": "duration"}, text, True) for text in ("P1Y2M3DT4H5M6S", "PT36H", "P2W", "P0D", "PT1H30S")),
        ({"format": "date-time"}, "2026-03-01T10:00:00Z\n", False),
        ({"format": "date-time"}, "2026-03-01T10:00:00", False),
        ({"format": "time"}, "10:00:00+01:00", True),
        ({"format": "uri"}, "https://example.com\n", False),
        ({"format": "iri"}, "https://例え.jp/パス", True),
        ({"format": "iri"}, "not an iri", False),
        ({"format": "uuid"}, "2eb8aa08-aa98-11ea-b4aa-73b4-41d16380", False),
        ({"format": "email"}, 5, True),
        ({"dependencies": {"card": ["address"]}}, {"card": 1}, False),
        ({"dependencies": {"card": ["address"]}}, {"card": 1, "address": 1}, True),
        ({"dependencies": {"card": {"required": ["address"]}}}, {"card": 1}, False),
        ({"dependencies": {"card": {"required": ["address"]}, "a": ["b"]}}, {"card": 1}, False),
        ({"$schema": DRAFT_7, "dependentRequired": {"card": ["address"]}}, {"card": 1}, False),
        ({"$schema": DRAFT_7, "prefixItems": [{"type": "string"}], "items": False}, ["a"], True),
        ({"$schema": DRAFT_7, "prefixItems": [{"type": "string"}]}, [1], False),
        ({"$schema": DRAFT_7, "items": {"type": "string"}}, ["a", 1], False),
        ({"$schema": DRAFT_7, "items": [{}], "additionalItems": False}, [1, 2], False),
        ({"$schema": "http://json-schema.org/draft-04/schema#", "minimum": 1, "exclusiveMinimum": True}, 1.5, True),
        ({"$schema": "http://json-schema.org/draft-04/schema#", "maximum": 1, "exclusiveMaximum": True}, 1, False),
        ({"$schema": "http://json-schema.org/draft-04/schema#", "maximum": 9, "exclusiveMaximum": True}, 5, True),
        ({"multipleOf": 0.01}, 19.99, True),
        ({"multipleOf": 0.01}, 19.995, False),
        ({"pattern": r"^\d+$"}, "12\n", False),
        ({"pattern": r"^\d+$"}, "١٢", False),
        ({"pattern": r"^\p{L}+$"}, "été", True),
        ({"$schema": "http://json-schema.org/draft-07/schema#", "items": [{"type": "string"}]}, [1], False),
    ],
)
def test_validation_means_what_json_schema_means(schema, value, valid):
    assert (validate(schema, value) == []) is valid


@pytest.mark.parametrize(
    ("allowed", "value", "reason"),
    [
        ("caf\u00e9", "cafe\u0301", "another Unicode form"),
        ("cafe\u0301", "caf\u00e9", "another Unicode form"),
        ("caf\u00e9", "cafe", "not one of"),
        (1, True, "not one of"),
    ],
)
def test_a_value_that_only_looks_like_a_member_of_its_enum_is_told_apart(allowed, value, reason):
    (problem,) = validate({"enum": [allowed]}, value)
    assert reason in problem.message


def test_nested_slips_are_named_with_their_path():
    inner = {"type": "object", "properties": {"tags": {"type": "array"}, "note": {"type": "string"}}}
    schema = {"properties": {"rows": {"items": {"anyOf": [inner, {"type": "null"}]}}}}
    messages = [problem.message for problem in validate(schema, {"rows": [{"tags": "[1]", "note": None}]})]
    assert messages[0] == "rows[0].tags is a string holding JSON rather than an array. It would be valid once decoded."
    assert messages[1].startswith("rows[0].note is null. It is optional but not nullable")
