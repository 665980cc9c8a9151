"""Code that goes on to change a literal is refused, since the literal alone would be a different tool."""

import pytest

from schemalab.errors import InputError
from schemalab.text import parse_document

TOOL = '{"name": "a", "input_schema": {"type": "object"}}'


@pytest.mark.parametrize(
    "text",
    [
        f"tools = [{TOOL}]\ntools.append({TOOL})",
        f"tools = [{TOOL}]\ntools += [{TOOL}]\nclient.create(tools=tools)",
        f'tool = {TOOL}\ntool["input_schema"]["required"] = ["x"]\ntools = [tool]',
        f'tool = {TOOL}\ndel tool["input_schema"]',
        f"const tools = [{TOOL}];\ntools.push({TOOL});",
        f"const tool = {TOOL};\ntool.input_schema.required = ['x'];\nclient.create({{tools: [tool]}});",
        f"const tools = [{TOOL}];\ntools[1] = {TOOL};",
    ],
)
def test_the_line_is_named(text):
    with pytest.raises(InputError, match="This line changes") as caught:
        parse_document(text)
    assert caught.value.line == 2


@pytest.mark.parametrize(
    "text",
    [
        f"tools = [{TOOL}]\nmessages = []\nmessages.append(1)\nclient.create(tools=tools, messages=messages)",
        f"const tools = [{TOOL}];\nconst messages = [];\nmessages.push(1);\nclient.create({{tools, messages}});",
        f"const tools = [{TOOL}];\nif (tools[0].name === 'a') console.log(tools.length);",
    ],
)
def test_other_code_is_left_alone(text):
    assert [tool["name"] for tool in parse_document(text).data] == ["a"]
