"""New experiments: empty, to fill in, or around tools that were brought in."""

from schemalab.model.experiment import Experiment
from schemalab.model.tool import Tool
from schemalab.values import JsonObject

STARTER_TOOL: JsonObject = {
    "name": "my_tool",
    "description": "Say what it does, when to use it, when not to, and what it returns.",
    "input_schema": {
        "type": "object",
        "properties": {"my_parameter": {"type": "string", "description": "Say what goes here, and in what form."}},
        "required": ["my_parameter"],
        "additionalProperties": False,
    },
}
_VAGUE_TOOL = {
    "name": "my_tool",
    "description": "Does something.",
    "input_schema": {"type": "object", "properties": {"my_parameter": {"type": "string"}}},
}
IMPORTED = "imported"


def blank() -> Experiment:
    return Experiment.parse({"variants": {"first": {"tools": []}}})


def bad_and_good() -> Experiment:
    return Experiment.parse({"variants": {"bad": {"tools": [_VAGUE_TOOL]}, "good": {"tools": [STARTER_TOOL]}}})


def around(tools: list[Tool], title: str | None = None) -> Experiment:
    return Experiment.parse({"title": title, "variants": {IMPORTED: {"tools": [tool.written() for tool in tools]}}})
