"""What each kind of server accepts and does. A new provider is one more profile in PROFILES."""

import re
from dataclasses import dataclass
from typing import Literal

Wire = Literal["openai", "anthropic"]
EngineKind = Literal["remote", "ollama", "builtin"]
Ruleset = Literal["anthropic", "openai", "ollama", "gemini", "mcp", "generic"]
"""Whose restrictions on tool definitions lint applies."""


@dataclass(frozen=True)
class Unsupported:
    """A setting that the server ignores or refuses. It is never sent."""

    setting: str
    reason: str
    models: str = ""
    """A pattern for the start of the names of the models that it concerns. Empty means all."""
    choices: tuple[Literal["required", "none", "named"], ...] = ()
    """For tool_choice, where only some of its values are unsupported."""

    def concerns(self, model: str) -> bool:
        return re.match(self.models, model) is not None


@dataclass(frozen=True)
class Profile:
    name: str
    """The prefix in PROVIDER/NAME."""
    title: str
    wire: Wire = "openai"
    engine: EngineKind = "remote"

    # Where it is
    url: str = ""
    url_variable: str = ""
    key_variable: str = ""
    base_url_is_root: bool = False
    """Whether its base URL is written without the final /v1."""
    covers_compatible_servers: bool = False
    """Its prefix also stands for its wire format, so another address may be another kind of server."""
    own_models: str = ""
    """A pattern for names that mean this vendor's model even at another address, such as a gateway's."""
    usual_models: tuple[str, ...] = ()

    # What it accepts
    ruleset: Ruleset = "generic"
    unsupported: tuple[Unsupported, ...] = ()
    max_tokens_field: str = "max_tokens"
    takes_input_examples: bool = False

    # What it does
    always_constrained: bool = False
    """It holds arguments to the schema, strict or not."""
    drops_keywords: bool = False
    """It passes on only the schema keywords that `ollama_schema` keeps."""
    caches_marked_tools: bool = False
    counts_tokens: bool = False
    is_local: bool = False
    """Its calls are free, and it answers one at a time."""
    cloud_models: str = ""
    """A pattern for the URL/NAME of models that a paid service answers, although the server is local."""
    price_list: str = ""
    """Its id in genai-prices. Without one, prices are looked up by address."""
    unparsed_call_errors: str = ""
    """A pattern for errors that, from this server alone, mean a call that it could not parse."""

    # What to advise
    when_down: str = "The server does not answer. Check that it is running, and its base URL."
    when_model_missing: str = "The server has no such model or path. Check the model's name and the base URL."
    how_to_raise_context: str = "Raise the server's context size or choose a model with a larger one"


BUILTIN = Profile(
    name="builtin",
    title="Built-in",
    engine="builtin",
    unsupported=(
        Unsupported("strict", "The built-in engine always holds arguments to the schema."),
        Unsupported("tool_choice", "The built-in engine honours only auto and required.", choices=("none", "named")),
    ),
    always_constrained=True,
    is_local=True,
    when_down="The built-in engine stopped, perhaps for lack of memory. Try again to restart it.",
    how_to_raise_context="Raise it by setting SCHEMALAB_CONTEXT (such as 32768) before you start Schema Lab",
)

OLLAMA = Profile(
    name="ollama",
    title="Ollama",
    engine="ollama",
    base_url_is_root=True,
    ruleset="ollama",
    unsupported=(
        Unsupported("tool_choice", "Ollama ignores tool_choice."),
        Unsupported("strict", "Ollama ignores strict: it never holds arguments to the schema."),
    ),
    drops_keywords=True,
    is_local=True,
    cloud_models=r"[:-]cloud$|^https://ollama\.com",
    unparsed_call_errors=(
        # From the start of the message: a proxy in front puts words of its own first, and its "<" is an error page.
        r"^(failed to parse JSON: )?(invalid character '(?!<' looking).{1,8}' |unexpected end of JSON input)"
        r"""|^(failed to parse XML: )?XML syntax error|^tool ['"].{1,200}['"] not found"""
    ),
    when_down="Ollama does not answer. Start it with `ollama serve`, or check its address (OLLAMA_HOST).",
    when_model_missing="Ollama has no model {model}. Get it with `ollama pull {model}`.",
    how_to_raise_context=(
        "Raise it by restarting Ollama with OLLAMA_CONTEXT_LENGTH=32768, or with num_ctx in a Modelfile"
    ),
)

ANTHROPIC = Profile(
    name="anthropic",
    title="Claude",
    wire="anthropic",
    url="https://api.anthropic.com",
    url_variable="ANTHROPIC_BASE_URL",
    key_variable="ANTHROPIC_API_KEY",
    base_url_is_root=True,
    covers_compatible_servers=True,
    own_models="claude|haiku|sonnet|opus|fable|mythos",
    usual_models=("claude-haiku-4-5-20251001", "claude-sonnet-5-5"),
    ruleset="anthropic",
    unsupported=(
        Unsupported("temperature", "Claude's API has no temperature."),
        Unsupported(
            "tool_choice",
            "This Claude model refuses a forced tool_choice.",
            models=r"claude-(sonnet-5-[56]|opus-5-[56]|fable-5-[12])\b",
            choices=("required", "named"),
        ),
    ),
    takes_input_examples=True,
    caches_marked_tools=True,
    counts_tokens=True,
    price_list="anthropic",
)

OPENAI = Profile(
    name="openai",
    title="OpenAI-compatible",
    url="https://api.openai.com/v1",
    url_variable="OPENAI_BASE_URL",
    key_variable="OPENAI_API_KEY",
    covers_compatible_servers=True,
    ruleset="openai",
    unsupported=(
        Unsupported("temperature", "OpenAI's reasoning models refuse a temperature.", r"o\d|gpt-[5-9](?!.*chat)"),
    ),
    max_tokens_field="max_completion_tokens",
)

COMPATIBLE = Profile(name="compatible", title="A compatible server")
"""A server of which nothing is known but its wire format. It has no prefix of its own."""

PROFILES = {profile.name: profile for profile in (BUILTIN, OLLAMA, ANTHROPIC, OPENAI)}


def profile_named(name: str) -> Profile:
    return PROFILES.get(name, COMPATIBLE)
