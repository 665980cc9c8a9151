"""What is to be sent to a model, before an adapter gives it a wire format."""

from collections.abc import Sequence
from dataclasses import dataclass

from schemalab.model.experiment import Example, Offer
from schemalab.model.message import Message
from schemalab.providers.endpoint import Endpoint
from schemalab.providers.support import effective_settings
from schemalab.values import JsonObject, to_json


@dataclass(frozen=True)
class Request:
    endpoint: Endpoint
    system: str
    tools: list[JsonObject]
    """Each with name and input_schema, and where they apply description, strict and input_examples."""
    settings: JsonObject
    """Only those that the provider honours."""
    messages: Sequence[Message] = ()

    def asking(self, messages: Sequence[Message], repeat: int = 0) -> "Request":
        seeded = {"seed": self.settings["seed"] + repeat} if "seed" in self.settings else {}
        return Request(self.endpoint, self.system, self.tools, self.settings | seeded, messages)


def build_request(offer: Offer, endpoint: Endpoint) -> Request:
    """Everything but the messages, which `Request.asking` adds."""
    settings = effective_settings(offer.settings, endpoint)
    strict_for_all = settings.pop("strict", None)
    tools = []
    for tool in offer.tools:
        examples = [Example(args=args) for args in tool.input_examples if isinstance(args, dict)]
        examples += offer.examples.get(tool.name, [])
        in_field = [
            example.args for example in examples if example.args is not None and endpoint.provider == "anthropic"
        ]
        description = "\n\n".join(filter(None, [tool.description, examples_as_text(examples, bool(in_field))]))
        fields = {
            "name": tool.name,
            "description": description,
            "input_schema": tool.schema,
            "strict": strict_for_all is not None and (strict_for_all or tool.strict),
            "input_examples": in_field,
        }
        tools.append({key: value for key, value in fields.items() if value or key == "input_schema"})
    return Request(endpoint, offer.system, tools, settings)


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
