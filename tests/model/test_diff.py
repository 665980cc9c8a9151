import json

import pytest
from hypothesis import given, settings
from jsonschema import Draft202012Validator

from schemalab.model.dialects import read_tools
from schemalab.model.experiment import ToolRuntime
from schemalab.model.tool_diff import diff_tools
from tests.support.samples import cli
from tests.support.tool_samples import ARGUMENTS, broken_schemas, closed, saved, text, tool, valid_schemas

INTEGER, STRING, NULL = {"type": "integer"}, {"type": "string"}, {"type": "null"}


def diff(old, new, *runtimes):
    return diff_tools(read_tools(old).tools, read_tools(new).tools, *runtimes)


def summary(old, new):
    return [(change.path, change.breaking) for change in diff(old, new)]


@pytest.mark.parametrize(
    ("wide", "narrow", "path"),
    [
        ({"type": "number"}, INTEGER, "v"),
        ({}, STRING, "v"),
        ({"anyOf": [STRING, NULL]}, STRING, "v"),
        ({"type": ["string", "null"]}, STRING, "v"),
        (STRING, STRING | {"enum": ["a"]}, "v"),
        ({"enum": ["a", "b"]}, {"const": "a"}, "v"),
        (INTEGER, INTEGER | {"minimum": 0}, "v"),
        (INTEGER | {"maximum": 9}, INTEGER | {"maximum": 5}, "v"),
        ({"type": "number", "minimum": 0}, {"type": "number", "exclusiveMinimum": 0}, "v"),
        (INTEGER | {"multipleOf": 2}, INTEGER | {"multipleOf": 4}, "v"),
        (STRING, STRING | {"pattern": "^a"}, "v"),
        (STRING, STRING | {"format": "date"}, "v"),
        ({"anyOf": [STRING, NULL]}, {"anyOf": [STRING | {"maxLength": 3}, NULL]}, "v"),
        (closed({}, additionalProperties=None), closed({}), "v"),
        (closed({"a": STRING}, required=[]), closed({"a": STRING}), "v.a"),
        (closed({"a": STRING}, required=[]), closed({}), "v.a"),
        (
            {"type": "array", "items": closed({"n": {"type": "number"}})},
            {"type": "array", "items": closed({"n": INTEGER})},
            "v[].n",
        ),
    ],
)
def test_narrowing_breaks_and_widening_does_not(wide, narrow, path):
    assert summary(tool({"v": wide}), tool({"v": narrow})) == [(path, True)]
    assert summary(tool({"v": narrow}), tool({"v": wide})) == [(path, False)]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"type": ["string", "null"]}, {"anyOf": [NULL, STRING]}),
        ({"enum": ["a", "b"]}, {"oneOf": [{"const": "b"}, {"const": "a"}]}),
        (INTEGER | {"minimum": 1}, INTEGER | {"exclusiveMinimum": 0}),
        (STRING, {"allOf": [{"$ref": "#/$defs/s"}]}),
        (STRING, STRING | {"minLength": 0}),
    ],
)
def test_another_spelling_is_compatible(one, other):
    old, new = (tool({"v": value}, root={"$defs": {"s": STRING}}) for value in (one, other))
    assert summary(old, new) == summary(new, old) == [("", False)]


def test_a_change_behind_a_recursive_reference():
    def tree(leaf):
        node = closed({"leaf": leaf, "next": {"$ref": "#/$defs/node"}})
        return tool({"v": {"$ref": "#/$defs/node"}}, root={"$defs": {"node": node}})

    (change,) = diff(tree(STRING), tree(INTEGER))
    assert (change.breaking, change.message) == (True, "v.leaf changed its type from string to integer.")


def test_tools_parameters_risk_and_annotations():
    old = [tool(annotations={"readOnlyHint": True}), tool(name="gone")]
    new = [tool({"title": text(), "year": INTEGER}, annotations={"readOnlyHint": False}), tool(name="new")]
    changes = diff(old, new, {}, {"find_book": ToolRuntime(risk="high")})
    assert [(change.tool, change.breaking, change.message) for change in changes] == [
        ("gone", True, "The tool was removed."),
        ("find_book", True, "year was added and is required."),
        ("find_book", False, "annotations.readOnlyHint changed from true to false."),
        ("find_book", False, "The risk changed from low to high."),
        ("new", False, "The tool was added."),
    ]


@settings(max_examples=200)
@given(valid_schemas, valid_schemas)
def test_a_compatible_change_rejects_no_call_that_was_valid(old, new):
    changes = diff(tool(input_schema=old), tool(input_schema=new))
    # A new optional parameter counts as compatible, although an open object took any value under its name.
    if not any(change.breaking or "was added" in change.message for change in changes):
        before, after = Draft202012Validator(old), Draft202012Validator(new)
        assert [value for value in ARGUMENTS if before.is_valid(value) and not after.is_valid(value)] == []


@given(broken_schemas, broken_schemas)
def test_broken_schemas_raise_nothing(old, new):
    diff(tool({"a": old}), tool({"a": new}))
    assert diff(tool(input_schema=old), tool(input_schema=old)) == []


def test_the_command_gates_on_breaking_changes(tmp_path):
    old, new = saved(tmp_path, [tool(), tool(name="gone")], "old.json"), saved(tmp_path, tool(), "new.json")
    assert (cli("diff", old, old).stdout, cli("diff", new, old).exit_code) == ("No changes.\n", 0)
    result = cli("diff", old, new, "--json")
    (change,) = json.loads(result.stdout)["changes"]
    assert (result.exit_code, change["tool"], change["path"], change["breaking"]) == (1, "gone", "", True)
    assert "bad.json: Line 1" in cli("diff", old, saved(tmp_path, "[{", "bad.json")).stderr


def test_experiments_are_compared_variant_by_variant(tmp_path):
    variants = {"a": {"tools": [tool()]}, "b": {"tools": [tool()]}}
    changed = variants | {"b": {"tools": [tool()], "expose": [], "runtime": {"find_book": {"risk": "high"}}}}
    files = [saved(tmp_path, {"variants": data}, f"{number}.json") for number, data in enumerate((variants, changed))]
    assert cli("diff", *files).stdout.splitlines() == [
        "breaking    b/find_book: The tool is no longer exposed.",
        "compatible  b/find_book: The risk changed from low to high.",
        "2 changes, 1 breaking.",
    ]
