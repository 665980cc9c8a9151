"""Small experiments, and ways to run them."""

import json
from pathlib import Path

from click.testing import CliRunner

from schemalab.cli import main
from schemalab.model.experiment import Experiment
from schemalab.providers.endpoint import resolve_endpoint
from schemalab.runner.execution import execute
from schemalab.runner.plan import Plan
from tests.support.model_server import Say, call, prompt_of, tools_of

BUG_REPORTS = Path(__file__).parent / "bug_reports"
PETS = Path(__file__).parent / "pets.yaml"
WIRES = ["openai", "anthropic"]

CONVERT = {
    "name": "convert",
    "description": "Converts a temperature.",
    "input_schema": {
        "type": "object",
        "properties": {"value": {"type": "number"}, "unit": {"type": "string", "enum": ["celsius", "fahrenheit"]}},
        "required": ["value", "unit"],
        "additionalProperties": False,
    },
}
OTHER = {"name": "other", "description": "Does something else.", "input_schema": {"type": "object", "properties": {}}}


def pair_data(cases=10, **fields):
    """`bad` has a vague description and `good` a precise one. Case n asks for n degrees."""
    return {
        "title": "Pair",
        "variants": {
            "bad": {"tools": [CONVERT | {"description": "Vague."}, OTHER]},
            "good": {"tools": [CONVERT, OTHER]},
        },
        "cases": [
            {
                "prompt": f"Convert {n} C",
                "tags": ["even" if n % 2 == 0 else "odd"],
                "expect": [{"tool": "convert", "args": {"value": n}}],
            }
            for n in range(cases)
        ],
        **fields,
    }


def pair(cases=10, **fields):
    return Experiment.parse(pair_data(cases, **fields))


def degrees(body):
    return int(prompt_of(body).split()[1])


def better_when_described(body):
    """With the vague description it gets only the first two cases right."""
    if body["messages"][-1]["role"] != "user" or not isinstance(body["messages"][-1]["content"], str):
        return Say("Done.")
    if tools_of(body)["convert"].get("description") == "Vague." and degrees(body) >= 2:
        return call("other")
    return call("convert", value=degrees(body), unit="celsius")


def endpoint_on(server, provider="openai", name="scripted"):
    return resolve_endpoint(f"{provider}/{name}", server.url + ("" if provider in ("ollama", "anthropic") else "/v1"))


def run_on(server, experiment, provider="openai", storage=None, progress=None, **options):
    return execute(Plan(experiment, [endpoint_on(server, provider)], **options), storage, progress)


def cli(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def on(server):
    return ["--model", "openai/scripted", "--base-url", server.url + "/v1"]


def write(path, data):
    path.write_text(json.dumps(data, ensure_ascii=False), encoding="utf-8")
    return path
