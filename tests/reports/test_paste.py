import ast
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from schemalab.model.dialects import read_tools
from schemalab.reports.paste import changes_to_paste
from schemalab.values import with_value
from tests.support.model_server import Say, call, tools_of
from tests.support.samples import CONVERT, cli, degrees, on, pair, pair_data, write

UNIT = ("input_schema", "properties", "unit")


def change(before, after):
    (found,) = changes_to_paste(read_tools(before).tools, read_tools(after).tools).tools
    return found


@given(st.text("ab \"'\\\n\r\x1b溫", min_size=1))
def test_what_is_pasted_into_python_says_the_same(words):
    reworded = with_value(
        CONVERT | {"description": words}, UNIT, {"description": words} | CONVERT[UNIT[0]][UNIT[1]]["unit"]
    )
    found = change(CONVERT, reworded)
    docstring, field = (statement.value for statement in ast.parse(found.python).body)
    assert (docstring.value.rstrip("\n"), field.keywords[0].value.value) == (words.rstrip("\n"), words)
    assert (found.signature, json.loads(found.json)) == ([], reworded)


@pytest.mark.parametrize(
    ("after", "words"),
    [
        (CONVERT | {"name": "convert_unit"}, "It was called convert."),
        (with_value(CONVERT, UNIT, {"type": "string"}), "unit"),
        (with_value(CONVERT, (*UNIT, "enum"), ["celsius"]), "may now fail"),
        (with_value(CONVERT, ("input_schema", "required"), ["value"]), "unit"),
    ],
)
def test_a_change_to_the_signature_is_called_that(after, words):
    found = change(CONVERT, after)
    assert ("the signature changes" in found.heading, words in found.signature[0]) == (True, True)


def test_a_nested_description_is_named_and_json_keeps_the_sources_dialect():
    def tool(key, **said):
        line = {"properties": {"description": {"type": "string", **said}, "parts": {"$ref": "#/$defs/Line"}}}
        return {
            "name": "a",
            key: {"properties": {"lines": {"items": {"$ref": "#/$defs/Line"}}}, "$defs": {"Line": line}},
        }

    found = change(tool("inputSchema"), tool("input_schema", description="New."))
    assert found.python.startswith('# The parameter lines[].description\nField(description="New.")')
    assert (found.signature, json.loads(found.json)) == ([], tool("inputSchema", description="New."))


def test_examples_and_the_system_prompt_are_not_left_behind():
    source = pair()
    variant = source.variant("good").replace(examples={"convert": [{"prompt": "Hi"}]}, system="Be brief.")
    text = changes_to_paste(source.offer("good"), source.with_variant("good", variant).offer("good")).text("python")
    assert ("do not call this tool" in text, "Be brief." in text) == (True, True)


def test_diff_lists_a_variants_changes():
    file = write(Path("e.json"), pair_data())
    tools = write(Path("t.json"), pair_data()["variants"]["bad"]["tools"])
    for sides in ([file, "--variant", "bad"], [tools, file]):
        shown = cli("diff", *sides, "--variant", "good", "--paste", "python").stdout
        assert shown.startswith("convert: only the words change.")
        assert shown.endswith('"""Converts a temperature."""\n')


def test_improve_lists_its_winner(server):
    def script(body):
        if body["model"] == "writer":
            return Say('{"description": "Precise."}')
        is_precise = "Precise." in tools_of(body)["convert"]["description"]
        return call("convert", value=degrees(body), unit="celsius") if is_precise else call("other")

    server.script = script
    options = ["--variant", "bad", *on(server), "--writer", "openai/writer", "--paste", "python"]
    shown = cli("improve", write(Path("e.json"), pair_data(24)), *options).stdout
    assert '"""Precise."""' in shown.partition("To paste:")[2]


def test_examples_and_orders_are_pasted_too():
    def tool(names, values, **more):
        properties = {"loud": {"type": "boolean"}, "unit": {"enum": values, **more}}
        whole = {"examples": [{"loud": False}]} if more else {}
        return {"name": "a", "input_schema": {"properties": {name: properties[name] for name in names}, **whole}}

    found = change(tool(["loud", "unit"], ["c", None]), tool(["unit", "loud"], [None, "c"], examples=[None]))
    config, field = (statement.value for statement in ast.parse(found.python).body)
    assert ast.literal_eval(config.keywords[0].value) == {"examples": [{"loud": False}]}
    assert (field.keywords[0].arg, ast.literal_eval(field.keywords[0].value)) == ("examples", [None])
    assert 'parameters in this order: ["unit", "loud"]' in found.python
    assert 'values in this order: [null, "c"]' in found.python


def test_another_order_of_tools_is_a_change():
    tools = read_tools([CONVERT, CONVERT | {"name": "other"}]).tools
    assert changes_to_paste(tools, tools[::-1]).text("json") == 'List the tools in this order: ["other", "convert"].'
