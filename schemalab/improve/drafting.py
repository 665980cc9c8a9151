"""A model drafts cases for tools that have none. They count only once the user accepts them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from schemalab.formats.case_rows import MODEL_LABELLED
from schemalab.grading.calls import check_call
from schemalab.improve.writer import ask, output_limit
from schemalab.lint.words import content_words
from schemalab.model.experiment import Case, Experiment
from schemalab.model.reply import Reply, Usage
from schemalab.model.tool import Tool
from schemalab.providers.endpoint import Endpoint
from schemalab.providers.prices import cost_of, format_cost
from schemalab.providers.tokens import estimate_tool_tokens
from schemalab.runner.progress import Progress
from schemalab.storage import Storage
from schemalab.values import JsonObject, listing, plural, shorten

_VOICES = ("a short question", "a polite request", "a terse command", "a casual remark that ends in a request")
_OFF_TOPIC = (
    "a greeting",
    "a question about history",
    "a request for a two-line poem",
    "a message that says thanks and goodbye",
    "a question about what a common word means",
    "a request for a joke",
)
_ONLY_THE_MESSAGE = "Write only the message itself, in one sentence, with no explanation."


@dataclass(frozen=True)
class Drafted:
    cases: list[Case]
    dropped: int
    """Drafts that were empty, repeated, or whose call failed the schema."""


@dataclass(frozen=True)
class _Brief:
    tag: str
    instruction: str
    tool: Tool | None = None


@dataclass(frozen=True)
class Drafting:
    experiment: Experiment
    variant: str
    writer: Endpoint
    tools: Sequence[str]
    per_tool: int = 3

    @property
    def most_calls(self) -> int:
        return sum(2 if brief.tool else 1 for brief in self._briefs())

    @property
    def outlook(self) -> str:
        tokens = max((estimate_tool_tokens(brief.tool.entry()) for brief in self._briefs() if brief.tool), default=0)
        each = cost_of(self.writer, Usage(input_tokens=tokens + 200, output_tokens=100))
        return f"At most {plural(self.most_calls, 'model call')}, {format_cost(each and each * self.most_calls)}."

    def run(self, storage: Storage | None, progress: Progress) -> Drafted:
        briefs = self._briefs()
        progress.total = self.most_calls
        # The seed moves with the number of cases, so that a second batch differs from the first.
        settings = {"max_tokens": output_limit(self.writer, 80), "temperature": 0.8, "seed": len(self.experiment.cases)}
        replies = ask(self.writer, [brief.instruction for brief in briefs], [], storage, progress, **settings)
        known = {case.loose_key for case in self.experiment.cases}
        cases = []
        for brief, reply in zip(briefs, replies, strict=True):
            prompt = _message_in(reply)
            if not prompt.strip() or (key := Case(prompt=prompt).loose_key) in known:
                continue
            known.add(key)
            expect = self._expectation(brief.tool, prompt, storage, progress) if brief.tool else []
            if expect is not None:
                cases.append(Case(prompt=prompt, tags=[brief.tag, MODEL_LABELLED], expect=expect))
        return Drafted(cases, len(briefs) - len(cases))

    def _briefs(self) -> list[_Brief]:
        offer = self.experiment.offer(self.variant)
        briefs = []
        for tool in (offer.by_name[name] for name in self.tools):
            details = listing(name.replace("_", " ") for name in _needed(tool))
            task = f"An assistant can do this for its user: {_gist(tool)}"
            values = f" Make up a specific {details} and put it in the message." if details else ""
            for number in range(self.per_tool):
                voice = _VOICES[number % len(_VOICES)]
                if number >= len(_VOICES):
                    voice += f" (idea {number + 1})"
                instruction = f"{task}\nYou are that user. Ask for it, as {voice}.{values} {_ONLY_THE_MESSAGE}"
                briefs.append(_Brief("normal", instruction, tool))
            if rival := _most_alike(tool, offer.tools):
                contrast = (
                    f"It can also do this similar thing: {_gist(rival)}\nYou are that user. Ask for the first thing"
                )
                instruction = (
                    f"{task}\n{contrast}, in words that sound a little like the second.{values} {_ONLY_THE_MESSAGE}"
                )
                briefs.append(_Brief("near-miss", instruction, tool))
        for kind in _OFF_TOPIC[: max(2, len(briefs) // 4)]:
            briefs.append(
                _Brief("no-call", f"Write {kind}, as a person would type it to an assistant. {_ONLY_THE_MESSAGE}")
            )
        return briefs

    def _expectation(
        self, tool: Tool, prompt: str, storage: Storage | None, progress: Progress
    ) -> list[JsonObject] | None:
        """Show the model this tool alone. Its call must be valid, and only values that the prompt states are kept."""
        limit = output_limit(self.writer, 200)
        (reply,) = ask(self.writer, [prompt], [tool.entry()], storage, progress, max_tokens=limit)
        if len(reply.calls) != 1 or reply.calls[0].name != tool.name or reply.stop_reason == "max_tokens":
            return None
        check = check_call(reply.calls[0], self.experiment.offer(self.variant))
        if not check.valid or check.broken_rules:
            return None
        given = reply.calls[0].input or {}
        if prompt.rstrip(".") in given.values():  # a bare value, such as a city's name, asks for nothing
            return None
        stated = {name: value for name, value in given.items() if name in tool.parameters and _is_stated(value, prompt)}
        return [{"tool": tool.name, **({"args": stated} if stated else {})}]


def _gist(tool: Tool) -> str:
    return f"{tool.name.replace('_', ' ')}. {shorten(' '.join(tool.description.split()), 300)}"


def _needed(tool: Tool) -> list[str]:
    required = tool.schema.get("required") if isinstance(tool.schema, dict) else None
    return [name for name in tool.parameters if not isinstance(required, list) or name in required][:5]


def _most_alike(tool: Tool, tools: list[Tool]) -> Tool | None:
    own = content_words(_gist(tool))
    shared = {other.name: len(own & content_words(_gist(other))) for other in tools if other is not tool}
    return max((other for other in tools if shared.get(other.name)), key=lambda other: shared[other.name], default=None)


def _message_in(reply: Reply) -> str:
    if reply.stop_reason == "max_tokens":
        return ""
    lines = [line.strip() for line in reply.text.splitlines() if line.strip() and not line.strip().endswith(":")]
    message = re.sub(r"^(user|message)\s*:\s*", "", lines[0], flags=re.IGNORECASE) if lines else ""
    return message[1:-1] if re.fullmatch(r'"[^"]*"|“.*”', message) else message


def _is_stated(value: Any, prompt: str) -> bool:
    """Long free text can be said in many ways, so it is left unchecked too."""
    if isinstance(value, bool) or not isinstance(value, str | int | float) or not 0 < len(str(value).split()) <= 3:
        return False
    text = str(value).removesuffix(".0") if isinstance(value, float) else str(value)
    return re.search(rf"(?<![A-Za-z0-9.-]){re.escape(text)}(?![0-9]|\.[0-9])", prompt, re.IGNORECASE) is not None
