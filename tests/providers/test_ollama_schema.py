import json

import pytest
from hypothesis import given, settings
from jsonschema import Draft202012Validator

from schemalab.providers.ollama_schema import as_ollama_sees, lost_parts, matters, restate_for_ollama
from tests.support.tool_samples import ARGUMENTS, broken_schemas, closed, text, valid_schemas


def losses_that_matter(schema):
    return [path for path in lost_parts(schema) if matters(path, schema)]


def seen_after_restating(value, **root):
    return as_ollama_sees(restate_for_ollama(closed({"v": value}, **root)))


def test_what_is_dropped_and_what_is_kept():
    kept_whole = {"type": "integer", "minimum": 1}
    schema = closed(
        {
            "minimum": {"type": "integer", "minimum": 1, "title": "Minimum"},
            "list": {"type": "array", "items": kept_whole},
            "either": {"anyOf": [{"const": 1}, {"$ref": "#/$defs/n"}]},
        },
        **{"$defs": {"n": kept_whole}},
    )
    assert as_ollama_sees(schema) == {
        "type": "object",
        "properties": {
            "minimum": {"type": "integer"},
            "list": {"type": "array", "items": kept_whole},
            "either": {"anyOf": [{}, {}]},
        },
        "required": ["minimum", "list", "either"],
        "$defs": {"n": kept_whole},
    }
    assert len(lost_parts(schema)) == 5
    assert losses_that_matter(schema) == [
        ("properties", "minimum", "minimum"),
        ("properties", "either", "anyOf", 0, "const"),
        ("properties", "either", "anyOf", 1, "$ref"),
    ]


@pytest.mark.parametrize(
    ("description", "lost"), [("From 1 to 5.", []), ("At least 1.", ["maximum"]), ("Up to 15.", ["minimum", "maximum"])]
)
def test_a_limit_that_the_description_repeats_does_not_matter(description, lost):
    schema = closed({"speed": text(description, type="integer", minimum=1, maximum=5)})
    assert [path[-1] for path in losses_that_matter(schema)] == lost


def test_limits_are_restated():
    seen = seen_after_restating(text("Fan speed", type="integer", minimum=1, maximum=5, default=2))
    assert seen["properties"]["v"]["description"] == "Fan speed. At least 1. At most 5. Default: 2."


def test_references_constants_and_choices_survive():
    pet = {"oneOf": [{"const": "cat"}, {"$ref": "#/$defs/legs"}]}
    seen = seen_after_restating({"allOf": [{"$ref": "#/$defs/pet"}]}, **{"$defs": {"pet": pet, "legs": {"const": 4}}})
    assert seen == {
        "type": "object",
        "properties": {"v": {"anyOf": [{"enum": ["cat"]}, {"enum": [4]}]}},
        "required": ["v"],
    }


def test_a_rule_at_the_root_moves_to_its_parameters():
    schema = closed({"a": text("A."), "b": text("B.")}, required=[], oneOf=[{"required": ["a"]}, {"required": ["b"]}])
    assert restate_for_ollama(schema)["properties"]["b"]["description"] == "B. Give exactly one of: a, b."


def test_references_that_fan_out_stay_bounded():
    definitions = {f"d{n}": closed({side: {"$ref": f"#/$defs/d{n + 1}"} for side in "ab"}) for n in range(40)}
    restated = restate_for_ollama(closed({"v": {"$ref": "#/$defs/d0"}}, **{"$defs": definitions | {"d40": text()}}))
    assert len(json.dumps(restated)) < 300_000
    assert restate_for_ollama(restated) == restated


@settings(max_examples=100)
@given(valid_schemas)
def test_restating_keeps_the_meaning_hides_nothing_and_settles(schema):
    restated = restate_for_ollama(schema)
    before, after = Draft202012Validator(schema), Draft202012Validator(restated)
    assert [value for value in ARGUMENTS if before.is_valid(value) != after.is_valid(value)] == []
    assert losses_that_matter(restated) == []
    assert restate_for_ollama(restated) == restated


@given(broken_schemas)
def test_a_broken_schema_raises_nothing(schema):
    for root in (schema, closed({"a": schema})):
        losses_that_matter(root)
        restate_for_ollama(root)
        assert lost_parts(as_ollama_sees(root)) == []
