import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from schemalab.errors import InputError
from schemalab.model.dialects import read_tools
from schemalab.reports.tool_export import EXPORT_DIALECTS, export_tools
from schemalab.text import parse_document, read_text
from tests.support.samples import cli
from tests.support.tool_samples import broken_schemas, json_values, saved, text, tool

SCHEMA = {"type": "object", "properties": {"type": text()}, "required": ["type"]}
HEAD = {"name": "find_book", "description": "Finds a book."}
GEMINI = {"type": "OBJECT", "properties": {"type": text(type="STRING")}, "required": ["type"]}


def export(data, dialect):
    return export_tools(read_tools(data).tools, dialect)


@pytest.mark.parametrize(
    "data",
    [
        HEAD | {"input_schema": SCHEMA},
        {"model": "m", "messages": [], "tools": [{"type": "function", "function": HEAD | {"parameters": SCHEMA}}]},
        [{"type": "function", **HEAD, "parameters": SCHEMA}],
        {"jsonrpc": "2.0", "id": 1, "result": {"tools": [HEAD | {"inputSchema": SCHEMA}]}},
        {"tools": [{"functionDeclarations": [HEAD | {"parameters": GEMINI}]}]},
        {"tools": [{"function_declarations": [HEAD | {"parameters_json_schema": SCHEMA}]}]},
        {"toolConfig": {"tools": [{"toolSpec": HEAD | {"inputSchema": {"json": SCHEMA}}}]}},
    ],
)
def test_every_dialect_gives_the_same_tool(data):
    assert export(data, "anthropic").tools == [HEAD | {"input_schema": SCHEMA}]
    assert export(data, "mcp").tools == [HEAD | {"inputSchema": SCHEMA}]
    assert export(data, "openai").tools == [{"type": "function", "function": HEAD | {"parameters": SCHEMA}}]


def test_geminis_notation_is_converted_with_a_note():
    tags = {"type": "ARRAY", "nullable": True, "min_items": "1", "items": {"type": "STRING", "format": "enum"}}
    toolset = read_tools(HEAD | {"parameters": {"type": "OBJECT", "properties": {"tags": tags}}})
    assert toolset.tools[0].parameters["tags"] == {
        "type": ["array", "null"],
        "minItems": 1,
        "items": {"type": "string"},
    }
    assert "Gemini" in toolset.notes[0]


@pytest.mark.parametrize(
    ("data", "skipped"),
    [
        ([tool(), {"type": "web_search_20250305", "name": "web_search"}], "web_search"),
        ([tool(), {"cachePoint": {"type": "default"}}], "cachePoint"),
        ([{"functionDeclarations": [HEAD], "googleSearch": {}}], "googleSearch"),
        ([{"type": "function", "function": HEAD, "strict": True}], "strict"),
    ],
)
def test_what_is_skipped_is_named(data, skipped):
    toolset = read_tools(data)
    assert len(toolset.tools) == 1
    assert skipped in toolset.notes[0]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"description": "x", "input_schema": SCHEMA}, "no name"),
        (HEAD | {"input_shema": SCHEMA}, "Rename it to input_schema"),
        (HEAD | {"parameters": SCHEMA, "parametersJsonSchema": SCHEMA}, "Keep one"),
        ([HEAD] * 1001, "limit of 1,000 tools"),
    ],
)
def test_what_cannot_be_read_is_refused(data, message):
    with pytest.raises(InputError, match=message):
        read_tools(data)


def test_fields_stay_where_the_dialect_holds_them_and_are_named_where_not():
    mcp = [HEAD | {"inputSchema": SCHEMA, "annotations": {"readOnlyHint": True}, "fromTheFuture": 1}]
    assert (export(mcp, "mcp").tools, export(mcp, "mcp").notes) == (mcp, [])
    assert ["annotations" in note for note in export(mcp, "openai").notes] == [True, False]
    strict = [tool(strict=True, description="")]
    assert export(export(strict, "openai").tools, "anthropic").tools == strict


def test_what_cannot_be_sent_is_reported_and_not_rewritten(tmp_path):
    result = cli("convert", saved(tmp_path, tool(name="books.find")), "--to", "anthropic")
    assert (result.exit_code, json.loads(result.stdout)) == (0, [tool(name="books.find")])
    assert "books_find" in result.stderr
    assert export(tool(name="books.find"), "mcp").notes == []


@given(
    broken_schemas.filter(lambda schema: isinstance(schema, dict)),
    st.text(max_size=9),
    st.permutations([*EXPORT_DIALECTS]),
)
def test_there_and_back_loses_nothing(schema, description, dialects):
    tools = original = [tool(description=description, input_schema=schema)]
    for dialect in (*dialects, "anthropic"):
        tools = export(tools, dialect).tools
    assert json.dumps(tools) == json.dumps(original)


@given(st.dictionaries(st.sampled_from(["name", "type", "tools", "function", "parameters", "toolSpec"]), json_values))
def test_any_data_gives_tools_or_a_message(data):
    try:
        export(data, "mcp")
    except InputError as error:
        assert error.message


def test_real_catalogues_import_whole_and_come_back(corpus):
    counts = []
    for path in sorted((corpus / "catalogues").glob("*.json")):
        tools = read_tools(parse_document(read_text(path)).data).tools
        counts.append(len(tools))
        for dialect in EXPORT_DIALECTS:
            back = read_tools(export_tools(tools, dialect).tools).tools
            assert [(t.heading(), json.dumps(t.schema)) for t in back] == [
                (t.heading(), json.dumps(t.schema)) for t in tools
            ]
    assert counts == [4, 1, 4, 117, 35, 56, 19, 27]
