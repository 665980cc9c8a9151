import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from schemalab import limits
from schemalab.editing.opening import open_link
from schemalab.errors import InputError
from schemalab.formats.openapi import Api
from schemalab.formats.sources import read_source
from schemalab.text import parse_document
from tests.support.samples import PETS, cli, write


@pytest.fixture(scope="module")
def tools():
    return {tool.name: tool for tool in read_source(parse_document(PETS.read_text())).tools}


def toolset_of(paths, **schemas):
    api = Api({"openapi": "3.1.0", "paths": paths, "components": {"schemas": schemas}})
    return api.toolset(api.operations)


def posting(schema):
    return {"post": {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}}


def test_each_operation_is_a_tool(tools):
    assert list(tools) == ["listPets", "pets_create", "put_pets_name", "plant"]
    assert tools["listPets"].description.startswith("Lists pets.\n\nFor example:")
    limit = {"type": "integer", "exclusiveMinimum": 0, "examples": [5], "description": "How many."}
    assert tools["listPets"].schema == {"type": "object", "properties": {"limit": limit}, "required": []}
    assert list(tools["pets_create"].parameters) == ["name", "size", "owner", "nullable"]
    for tool in tools.values():
        Draft202012Validator.check_schema(tool.schema)
        assert "#/components" not in json.dumps(tool.schema)


@pytest.mark.parametrize(
    ("name", "arguments", "is_valid"),
    [
        ("pets_create", {"name": "Rex", "size": None, "owner": None}, True),
        ("pets_create", {"name": "Rex", "owner": {"name": "Ann"}}, True),
        ("pets_create", {"name": "Rex", "owner": {"name": 1}}, False),
        ("pets_create", {"name": "Rex", "size": "huge"}, False),
        ("pets_create", {"name": None}, False),
        ("pets_create", {}, False),
        ("put_pets_name", {"name": "Rex"}, True),
        ("put_pets_name", {"name": "Rex", "body": {}}, False),
        ("put_pets_name", {"body": {"name": "Max"}}, False),
        ("plant", {"branches": [{"branches": [{"branches": []}]}]}, True),
        ("plant", {"branches": [{"branches": [{"branches": 1}]}]}, False),
    ],
)
def test_a_tool_accepts_what_its_operation_does(tools, name, arguments, is_valid):
    assert Draft202012Validator(tools[name].schema).is_valid(arguments) == is_valid


def test_what_lies_outside_is_named_and_not_fetched(server):
    paths = {"/a": posting({"$ref": f"{server.url}/pet.json"}), "/b": posting({"$ref": "#/nope"}), "/c": {"get": {}}}
    toolset = toolset_of(paths)
    assert ([tool.name for tool in toolset.tools], len(toolset.notes), server.headers) == (["get_c"], 2, [])
    assert "POST /a" in toolset.notes[0]


def test_references_that_multiply_or_circle_stay_small():
    def link(number):
        return {"$ref": f"#/components/schemas/S{number % 60}"}

    for make in (lambda n: {"properties": {"a": link(n), "b": link(n)}}, lambda n: {"allOf": [link(n), link(n)]}, link):
        (tool,) = toolset_of({"/a": posting(link(0))}, **{f"S{n}": make(n + 1) for n in range(60)}).tools
        assert len(json.dumps(tool.schema)) < 500_000


def test_names_stay_apart_and_short():
    names = [tool.name for tool in toolset_of({f"/{n}": {"get": {"operationId": "x" * 80}} for n in range(3)}).tools]
    assert (len(set(names)), max(map(len, names))) == (3, 64)


@pytest.mark.parametrize(
    ("patterns", "names"),
    [(["pets"], ["listPets", "pets_create"]), (["pets.create", "put /pets/*"], ["pets_create", "put_pets_name"])],
)
def test_operations_are_chosen_by_name_tag_or_path(patterns, names):
    options = [word for pattern in patterns for word in ("--operation", pattern)]
    for command in (["convert", PETS, "--to", "mcp"], ["import", PETS]):
        assert [tool["name"] for tool in json.loads(cli(*command, *options).stdout)] == names
    (variant,) = open_link(cli("share", PETS, *options).stdout.strip()).experiment.variants.values()
    assert [tool.name for tool in variant.registered] == names


def test_a_choice_that_would_do_nothing_is_refused():
    assert "Did you mean 'garden'?" in cli("lint", PETS, "--operation", "gardn").stderr
    tools = write(Path("t.json"), [{"name": "a"}])
    for command in ("lint", "import", "share", "draft"):
        result = cli(command, tools, "--operation", "a")
        assert (result.exit_code, "chooses from an OpenAPI document" in result.stderr) == (2, True)


def test_a_finding_is_on_the_line_of_its_operation():
    findings = json.loads(cli("lint", PETS, "--json").stdout)["findings"]
    lines = {finding["line"] for finding in findings if finding["tool"] == "put_pets_name"}
    assert lines == {PETS.read_text().splitlines().index("    put:") + 1}


def test_too_many_operations_and_swagger_are_refused():
    with pytest.raises(InputError, match="Choose operations"):
        toolset_of({f"/{n}": {"get": {}} for n in range(limits.TOOLS_PER_VARIANT + 1)})
    with pytest.raises(InputError, match="Convert it"):
        read_source(parse_document('swagger: "2.0"\npaths: {}'))


def test_a_read_only_field_is_not_required_by_a_sibling_part():
    order = {"type": "object", "properties": {"id": {"readOnly": True}, "count": {}}}
    body = {"allOf": [{"$ref": "#/components/schemas/Order"}, {"required": ["id", "count"]}]}
    (tool,) = toolset_of({"/orders": posting(body)}, Order=order).tools
    assert (list(tool.parameters), tool.schema["required"]) == (["count"], ["count"])


def test_an_example_of_a_string_keeps_its_spelling():
    text = """openapi: 3.0.3
paths:
  /o:
    get:
      parameters:
        - {name: zip, in: query, schema: {type: string, example: 02134}}
        - {name: v, in: query, example: 3.10, schema: {type: string}}
"""
    (tool,) = read_source(parse_document(text)).tools
    assert [node["examples"] for node in tool.parameters.values()] == [["02134"], ["3.10"]]
