"""From a variant to a request for one model."""

from dataclasses import replace

from schemalab.model.experiment import Example, Offer
from schemalab.model.tool import Tool
from schemalab.providers.endpoint import Endpoint
from schemalab.providers.request import Request
from schemalab.providers.support import effective_settings
from schemalab.values import to_json


def build_request(offer: Offer, endpoint: Endpoint) -> Request:
    """Everything but the messages, which `Request.asking` adds."""
    settings = effective_settings(offer.settings, endpoint)
    strict_for_all = settings.pop("strict", None)
    tools = []
    for written in offer.tools:
        tool = with_examples(written, offer.examples.get(written.name, []), endpoint.profile.takes_input_examples)
        fields = {
            "name": tool.name,
            "description": tool.description,
            "input_schema": tool.schema,
            "strict": strict_for_all is not None and (strict_for_all or tool.strict),
            "input_examples": tool.input_examples,
        }
        tools.append({key: value for key, value in fields.items() if value or key == "input_schema"})
    return Request(endpoint, offer.system, tools, settings)


def with_examples(tool: Tool, more: list[Example], has_field: bool) -> Tool:
    """Its own examples and `more` go into `input_examples` where there is that field, and else into the description."""
    examples = [*(Example(args=args) for args in tool.input_examples if isinstance(args, dict)), *more]
    if not examples:
        return tool
    in_field = [example.args for example in examples if example.args is not None and has_field]
    description = "\n\n".join(filter(None, [tool.description, examples_as_text(examples, bool(in_field))]))
    extras = {key: value for key, value in tool.extras.items() if key != "input_examples"}
    return replace(tool, description=description, extras=extras | ({"input_examples": in_field} if in_field else {}))


def examples_as_text(examples: list[Example], arguments_in_field: bool = False) -> str:
    """Whatever `input_examples` cannot hold: prompts, results, and when not to call."""
    lines, number = [], 0
    for example in examples:
        if example.args is None:
            lines.append(f"- For {to_json(example.prompt)}, do not call this tool.")
            continue
        number += 1
        if arguments_in_field and not example.prompt and example.result is None:
            continue
        arguments = f"input example {number}" if arguments_in_field else to_json(example.args)
        start = f"For {to_json(example.prompt)}, call" if example.prompt else "Call"
        result = "" if example.result is None else f" It returns {to_json(example.result)}."
        lines.append(f"- {start} with {arguments}.{result}")
    return "\n".join(["Examples:", *lines]) if lines else ""
