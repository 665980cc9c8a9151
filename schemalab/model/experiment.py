"""The sections of an experiment file. All are immutable: `replace` makes a changed, checked copy."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, field_validator

from schemalab import limits
from schemalab.errors import InputError, did_you_mean, newer_format, too_many_cases
from schemalab.model.dialects import Toolset, read_tools
from schemalab.model.expectation import (
    Alternatives,
    ExpectedCall,
    check_matchers,
    describe_expectation,
    is_ordered,
    read_expectation,
    read_never,
)
from schemalab.model.history import Turn, messages_of
from schemalab.model.message import Message, UserMessage
from schemalab.model.section import Section
from schemalab.model.tool import Tool
from schemalab.values import JsonObject, fingerprint, listing, plural, shorten

FORMAT_VERSION = 1
TOOL_CHOICES = ("auto", "required", "none")

Words = Annotated[list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str | dict) else value


class Settings(Section):
    max_tokens: int = Field(default=4096, ge=1, le=1_000_000)
    temperature: float = Field(default=0, ge=0, le=2)
    seed: int = Field(default=0, ge=0, lt=2**31)
    tool_choice: str = "auto"
    """auto, required, none, or the name of the tool to force."""
    strict: bool = False
    thinking: Literal["default", "low", "off"] = "default"

    @field_validator("thinking", mode="before")
    @classmethod
    def _off_as_written(cls, level: Any) -> Any:
        """A YAML 1.1 writer turns `off` into false, and OpenAI calls it none."""
        return "off" if level is False or level == "none" else level

    @field_validator("tool_choice", mode="before")
    @classmethod
    def _any_spelling(cls, choice: Any) -> Any:
        if isinstance(choice, dict):
            named = choice["function"] if isinstance(choice.get("function"), dict) else choice
            choice = named.get("name") or choice.get("type") or choice
        return "required" if choice == "any" else choice


class Loop(Section):
    """How the agent loop behaves. `enabled` makes runs use it."""

    enabled: bool = False
    max_steps: int = Field(default=5, ge=1, le=25)
    retry_hints: bool = True
    one_call: bool = False


class Example(Section):
    prompt: str = ""
    args: JsonObject | None = None
    """None means "do not call"."""
    result: Any = None


class RuntimeRule(Section):
    check: str
    message: str = ""


class DeclaredResult(Section):
    """What a tool gives back: a result, or an error."""

    result: Any = None
    error: str | None = None
    code: str = "tool_error"
    retry_hint: str = ""


class ResultRule(DeclaredResult):
    """A declared result, or a sequence of them, for the calls that match."""

    when: JsonObject = {}
    sequence: list[DeclaredResult] = []

    def verify(self) -> None:
        check_matchers(self.when, ("when",))
        if len(self.model_fields_set & {"result", "error", "sequence"}) != 1:
            raise InputError("A declared result has exactly one of result, error and sequence.")


class ToolRuntime(Section):
    rules: list[RuntimeRule] = []
    risk: Literal["low", "high"] = "low"
    namespace: str = ""
    executor: Literal["convert_temperature", "describe_table", "read_file", "search_logs"] | None = None
    arguments: dict[str, str] = {}
    """From the executor's parameter to the tool's, where their names differ."""
    files: dict[str, str] = {}
    results: list[ResultRule] = []


def risk_of(tool: Tool, runtime: ToolRuntime) -> str:
    """What the runtime says or, where it is silent, what the tool's MCP server does."""
    return "high" if tool.is_destructive and "risk" not in runtime.model_fields_set else runtime.risk


class Variant(Section):
    tools: Any
    """Exactly as written, in any dialect."""
    expose: Words | None = None
    examples: dict[str, list[Example]] = {}
    system: str | None = None
    settings: Settings = Field(default_factory=Settings)
    runtime: dict[str, ToolRuntime] = {}
    renamed: dict[str, str] = {}
    """From a tool's name in the cases' history, `never` and results to its name here."""

    @cached_property
    def toolset(self) -> Toolset:
        try:
            return read_tools(self.tools)
        except InputError as error:
            raise InputError(error.message, path=("tools", *error.path)) from None

    @property
    def registered(self) -> list[Tool]:
        return self.toolset.tools

    def verify(self) -> None:
        names = {tool.name for tool in self.registered}
        for key, used in (("expose", self.expose or ()), ("examples", self.examples)):
            for name in used:
                if name not in names:
                    message = f"{key} names '{name}', which is not one of this variant's tools."
                    raise InputError(message + did_you_mean(name, names), path=(key, name))

    def with_tools(self, tools: Any, renames: Mapping[str, str] | None = None) -> "Variant":
        """The variant with other tools. What it said about those that are gone, and not renamed, is dropped."""
        names = dict.fromkeys(tool.name for tool in read_tools(tools).tools)
        now_called = {tool.name: tool.name for tool in self.registered if tool.name in names} | dict(renames or {})
        expose = None if self.expose is None else [now_called[name] for name in self.expose if name in now_called]
        if self.expose and not expose:  # all that it offered is gone, so what came instead is offered
            expose = [name for name in names if name not in now_called.values()]
        return self.replace(
            tools=[] if tools is None else tools,
            expose=expose,
            examples={now_called[name]: each for name, each in self.examples.items() if name in now_called} or None,
        )


class Case(Section):
    history: list[Turn] = []
    prompt: str = ""
    id: str | None = None
    tags: Words = []
    expect: Any = None
    expect_for: JsonObject = {}
    never: Annotated[list[Any], BeforeValidator(_listed)] = []
    results: dict[str, Annotated[list[ResultRule], BeforeValidator(_listed)]] = {}
    """By tool. They come ahead of the runtime's."""

    def verify(self) -> None:
        if not self.prompt.strip() and not (self.history and self.history[-1].calls):
            unless = ", unless its history ends with calls" if self.history else ""
            raise InputError(f"A case needs a prompt{unless}.", path=("prompt",))
        if self.expect is not None:
            read_expectation(self.expect, ("expect",))
        for variant, expect in self.expect_for.items():
            read_expectation(expect, ("expect_for", variant))
        read_never(self.never, ("never",))

    @property
    def messages(self) -> list[Message]:
        """What the model is sent."""
        return [*messages_of(self.history), *([UserMessage(text=self.prompt)] if self.prompt.strip() else [])]

    @cached_property
    def key(self) -> str:
        """Cases with one key ask the same thing, so they are repeats of one case."""
        prompt = self.prompt.strip()
        return fingerprint([*(turn.gist for turn in self.history), prompt] if self.history else prompt)

    @property
    def loose_key(self) -> str:
        """Also ignores letter case and spacing. Such near twins are never split between working and held out."""
        return fingerprint(" ".join(self.text.casefold().split()))

    @property
    def text(self) -> str:
        """All that the model is sent, a turn a line."""
        return "\n".join([*(turn.gist for turn in self.history), self.prompt])

    @property
    def label(self) -> str:
        """What stands for it in a list."""
        if self.prompt.strip():
            return f"{self.prompt} (after {plural(len(self.history), 'turn')})" if self.history else self.prompt
        said = next((turn.user for turn in reversed(self.history) if turn.user), "")
        return f"{said} (after {listing(dict.fromkeys(call.tool for call in self.history[-1].calls), 3)})".lstrip()

    @property
    def forbidden(self) -> list[ExpectedCall]:
        return read_never(self.never)

    @property
    def shared_names(self) -> set[str]:
        """The tools that it names for all variants alike. Only an expectation can be given for one variant."""
        called = {call.tool for turn in self.history for call in turn.calls}
        return called | {call.tool for call in self.forbidden} | self.results.keys()

    def expected(self, variant: str) -> Alternatives | None:
        expect = self.expect_for.get(variant, self.expect)
        return None if expect is None else read_expectation(expect)

    def demands(self, variant: str) -> tuple[Alternatives | None, list[ExpectedCall]]:
        """All that decides a verdict, given the replies."""
        return self.expected(variant), self.forbidden

    def describe(self, variant: str) -> str:
        return describe_expectation(*self.demands(variant))

    def is_graded(self, variant: str) -> bool:
        return bool(self.never) or self.expect_for.get(variant, self.expect) is not None

    def needs_loop(self, variant: str) -> bool:
        return bool(self.never) or any(map(is_ordered, self.expected(variant) or ()))


@dataclass(frozen=True)
class Offer:
    """A variant as a model meets it, with the experiment's defaults filled in."""

    name: str
    tools: list[Tool]
    hidden: list[str]
    system: str
    settings: Settings
    examples: dict[str, list[Example]]
    runtime: dict[str, ToolRuntime]

    @cached_property
    def by_name(self) -> dict[str, Tool]:
        return {tool.name: tool for tool in self.tools}

    def runtime_of(self, tool: str) -> ToolRuntime:
        return self.runtime.get(tool) or ToolRuntime()

    def is_risky(self, tool: str) -> bool:
        return tool in self.by_name and risk_of(self.by_name[tool], self.runtime_of(tool)) == "high"

    def has_result(self, tool: str) -> bool:
        runtime = self.runtime_of(tool)
        return bool(runtime.results or runtime.executor)

    def with_results(self, results: Mapping[str, list[ResultRule]]) -> "Offer":
        """With a case's own results ahead of the runtime's."""
        own = {
            tool: self.runtime_of(tool).replace(results=[*rules, *self.runtime_of(tool).results])
            for tool, rules in results.items()
        }
        return replace(self, runtime=self.runtime | own) if own else self


class Experiment(Section):
    version: Literal[1] = 1
    title: str = "Untitled experiment"
    notes: str = ""
    try_next: Words = []
    system: str = ""
    settings: Settings = Field(default_factory=Settings)
    loop: Loop = Field(default_factory=Loop)
    variants: dict[str, Variant]
    cases: list[Case] = []
    runtime: dict[str, ToolRuntime] = {}

    @field_validator("cases", mode="before")
    @classmethod
    def _within_the_limit(cls, cases: Any) -> Any:
        if isinstance(cases, list) and len(cases) > limits.CASES:
            raise too_many_cases()
        return cases

    def verify(self) -> None:
        if not self.variants:
            raise InputError("An experiment needs at least one variant.", path=("variants",))
        ids: set[str] = set()
        for index, case in enumerate(self.cases):
            if case.id in ids:
                raise InputError(f"Two cases have the id '{case.id}'. Change one.", path=("cases", index, "id"))
            if case.id:
                ids.add(case.id)
            for name in case.expect_for:
                if name not in self.variants:
                    message = f"expect_for names '{name}', which is not a variant.{did_you_mean(name, self.variants)}"
                    raise InputError(message, path=("cases", index, "expect_for", name))

    @property
    def tool_names(self) -> list[str]:
        return list(dict.fromkeys(tool.name for variant in self.variants.values() for tool in variant.registered))

    @property
    def name(self) -> str:
        """The title or, until there is one, the names of its tools."""
        tools, is_titled = self.tool_names, "title" in self.model_fields_set and self.title.strip()
        return self.title if is_titled or not tools else shorten(listing(tools, 2))

    def variant(self, name: str) -> Variant:
        if name not in self.variants:
            raise InputError(f"There is no variant '{name}'. Choose from {listing(self.variants)}.")
        return self.variants[name]

    def offer(self, name: str) -> Offer:
        variant = self.variant(name)
        exposed = {tool.name for tool in variant.registered} if variant.expose is None else set(variant.expose)
        return Offer(
            name=name,
            tools=[tool for tool in variant.registered if tool.name in exposed],
            hidden=[tool.name for tool in variant.registered if tool.name not in exposed],
            system=self.system if variant.system is None else variant.system,
            settings=self.settings.replace(**variant.settings.to_data()),
            examples=variant.examples,
            runtime=self.runtime | variant.runtime,
        )

    def find_case(self, key: str, hint: int | None = None) -> int | None:
        """The position of the case with this key. `hint` decides between several."""
        matching = [index for index, case in enumerate(self.cases) if case.key == key]
        return hint if hint in matching else next(iter(matching), None)

    def runs_loop(self, case: Case, variant: str) -> bool:
        return self.loop.enabled or case.needs_loop(variant)

    def with_variant(self, name: str, variant: Variant) -> "Experiment":
        return self.replace(variants=self.variants | {name: variant})


def experiment_from_data(data: Any) -> Experiment:
    if data is None:
        raise InputError("This file is empty. An experiment needs at least `variants`, each with `tools`.")
    version = data.get("version", FORMAT_VERSION) if isinstance(data, dict) else None
    if isinstance(version, int | float) and version > FORMAT_VERSION:
        raise newer_format("experiment", version, FORMAT_VERSION)
    if not isinstance(data, dict) or ("variants" not in data and data.keys() & {"tools", "name"}):
        raise InputError(
            "This is not an experiment: it has no `variants`. Tools go under variants: {NAME: {tools: …}}."
        )
    return Experiment.parse(data | {"version": FORMAT_VERSION} if version == str(FORMAT_VERSION) else data)


def experiment_data(experiment: Experiment) -> dict[str, Any]:
    return {"version": FORMAT_VERSION, **experiment.to_data()}
