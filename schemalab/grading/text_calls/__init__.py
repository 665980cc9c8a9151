"""Spot a call that a model wrote as text or in its reasoning, where nothing would run it."""

from collections.abc import Iterator, Mapping
from itertools import chain

from schemalab.grading.text_calls.as_json import json_calls
from schemalab.grading.text_calls.as_markup import markup_calls
from schemalab.grading.text_calls.by_name import named_calls
from schemalab.grading.text_calls.purpose import Setting, is_disowned
from schemalab.grading.text_calls.written import Parameters, WrittenCall
from schemalab.model.reply import Reply
from schemalab.model.tool import Tool
from schemalab.schema.walk import properties_of


def call_in_answer(answer: str, reply: Reply, offered: Mapping[str, Tool]) -> str | None:
    """The tool that the reply's answer tries to call ("" when it cannot be told), or None when it tries none."""
    if not answer:
        return None
    tools, setting = _mentioned(answer, offered), Setting(answer, reply.prompt, offered, reply.follows_results)
    # Beside a real call, a model may well describe the call that it is making.
    written = markup_calls(answer, tools) if reply.calls else _written(answer, tools)
    return next((call.name for call in written if setting.is_attempt(call)), None)


def call_in_reasoning(reasoning: str, offered: Mapping[str, Tool], is_answered: bool) -> str | None:
    """Likewise. A model that thinks on after a call, or only sketches one, and then answers has weighed it."""
    reasoning = reasoning.rstrip()
    tools = _mentioned(reasoning, offered)
    if is_answered:
        written = list(markup_calls(reasoning, tools))[-1:] if reasoning.endswith((">", "}", "]", "```")) else []
    else:
        ends_in_prose = reasoning.endswith((".", "!", "?", "。"))
        written = list(markup_calls(reasoning, tools) if ends_in_prose else _written(reasoning, tools))
    return next((call.name for call in written if not is_disowned(reasoning, call)), None)


def _mentioned(text: str, offered: Mapping[str, Tool]) -> Parameters:
    return {name: properties_of(tool.schema, tool.schema) for name, tool in offered.items() if name and name in text}


def _written(text: str, tools: Parameters) -> Iterator[WrittenCall]:
    return chain(markup_calls(text, tools), json_calls(text, tools), named_calls(text, tools))
