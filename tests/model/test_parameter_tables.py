import pytest

from schemalab.errors import InputError
from schemalab.lint import apply_fix, lint_tools
from schemalab.model.dialects import read_tools, read_whole_tools

SCHEMA = {"type": "object", "properties": {"ids": {"type": "array", "items": {"type": "integer"}}}, "required": ["ids"]}
IDS = {"type": "List[int]", "required": True}


@pytest.mark.parametrize(
    "fields", [{"parameterDefinitions": {"ids": IDS}}, {"arguments": [{"name": "ids", **IDS}]}, {"takes": {"ids": IDS}}]
)
def test_listed_parameters_become_a_schema_that_can_be_fixed(fields):
    data = {"name": "find_books", **fields}
    toolset = read_tools(data)
    assert (toolset.tools[0].schema, toolset.tools[0].extras) == (SCHEMA, {})
    assert next(iter(fields)) in toolset.notes[0]
    finding = next(finding for finding in lint_tools(toolset.tools) if finding.rule == "open-object")
    assert read_tools(apply_fix(data, finding)).tools[0].schema == SCHEMA | {"additionalProperties": False}


@pytest.mark.parametrize("fields", [{"inputs": ["ids"]}, {"spec": {"parameters": SCHEMA}}, {"schema": '{"type": 1}'}])
def test_parameters_in_another_form_are_refused(fields):
    with pytest.raises(InputError, match=next(iter(fields))):
        read_whole_tools({"name": "find_books", **fields})


def test_only_a_field_that_may_list_parameters_is_pointed_out():
    (note,) = read_tools({"name": "a", "config": {"retries": 3}, "needs": {"id": {"description": "The id."}}}).notes
    assert "needs was not read" in note
