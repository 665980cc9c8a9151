"""What is to be sent to a model, before an adapter gives it a wire format."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from schemalab.model.message import Message
from schemalab.providers.endpoint import Endpoint
from schemalab.providers.profiles import THINKING, Wire
from schemalab.values import JsonObject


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

    def thinking_fields(self, wire: Wire) -> JsonObject:
        """What asks this model for the level of thinking that is set."""
        for each in (*self.endpoint.profile.thinking, *THINKING) if "thinking" in self.settings else ():
            if (each.level, each.wire) == (self.settings["thinking"], wire) and re.match(
                each.models, self.endpoint.name
            ):
                return each.fields
        return {}
