"""What each kind of server accepts and does. A new provider is one more profile in PROFILES."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal

from schemalab.values import JsonObject

Wire = Literal["openai", "responses", "anthropic"]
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
    choices: tuple[Literal["required", "none", "named", "off", "low"], ...] = ()
    """For tool_choice and thinking, where only some of the values are unsupported."""
    while_thinking: bool = False
    """It works again when thinking is off."""

    def concerns(self, model: str) -> bool:
        return re.match(self.models, model) is not None


@dataclass(frozen=True)
class Thinking:
    """The fields that ask for a level of thinking."""

    level: Literal["off", "low"]
    fields: JsonObject = field(hash=False)
    wire: Wire = "openai"
    models: str = ""


THINKING = (
    Thinking("off", {"reasoning_effort": "none"}),
    Thinking("low", {"reasoning_effort": "low"}),
    Thinking("off", {"reasoning": {"effort": "none"}}, "responses"),
    Thinking("low", {"reasoning": {"effort": "low"}}, "responses"),
    Thinking("off", {"thinking": {"type": "disabled"}}, "anthropic"),
    Thinking("low", {"thinking": {"type": "adaptive"}, "output_config": {"effort": "low"}}, "anthropic"),
)
"""The usual way in each wire format."""
_OFF_IN_THE_TEMPLATE = Thinking("off", {"chat_template_kwargs": {"enable_thinking": False}})


@dataclass(frozen=True)
class Profile:
    name: str
    """The prefix in PROVIDER/NAME."""
    title: str
    wire: Wire = "openai"
    responses_models: str = ""
    """A pattern for the start of the names of models that are asked in the Responses format instead."""
    engine: EngineKind = "remote"

    # Where it is
    url: str = ""
    url_variable: str = ""
    key_variable: str = ""
    is_self_hosted: bool = False
    """Its usual address is on the user's own computer, and it may need no key."""
    base_url_is_root: bool = False
    """Whether its base URL is written without the final /v1."""
    covers_compatible_servers: bool = False
    """Its prefix also stands for its wire format, so another address may be another kind of server."""
    own_models: str = ""
    """A pattern for names that mean this vendor's model even at another address, such as a gateway's."""
    usual_models: tuple[str, ...] = ()
    listed_prefix: str = ""
    """What its list of models puts before each name."""

    # What it accepts
    ruleset: Ruleset = "generic"
    unsupported: tuple[Unsupported, ...] = ()
    max_tokens_field: str = "max_tokens"
    takes_input_examples: bool = False
    thinking: tuple[Thinking, ...] = ()
    """Where it differs from THINKING. The first that applies is used."""
    reasoning_field: str = ""
    """Where it takes its reasoning back. Without one, `reasoning_content` goes back to a server that sent it."""
    needs_reasoning: bool = False
    """It refuses an assistant turn without that field."""
    signing_models: str = ""
    """A pattern for the start of the names of models that refuse an earlier call without a thought signature."""

    # What it does
    always_constrained: bool = False
    """It holds arguments to the schema, strict or not."""
    honours_strict: bool = False
    """It is known to hold arguments to a strict schema. Other servers are sent `strict`, but not trusted to."""
    drops_keywords: bool = False
    """It passes on only the schema keywords that `ollama_schema` keeps."""
    caches_marked_tools: bool = False
    least_cached_tokens: tuple[tuple[str, int], ...] = ()
    """By a pattern for the model's name. Fewer are not cached."""
    counts_tokens: bool = False
    token_factor: float = 1
    """Its count of input tokens, against the estimate."""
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
        Unsupported("thinking", "The built-in model does not think.", models="$"),
        Unsupported("thinking", "The built-in engine can only switch thinking off.", choices=("low",)),
    ),
    thinking=(_OFF_IN_THE_TEMPLATE,),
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
    reasoning_field="reasoning",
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
        "Raise it with a copy of the model, which the app offers, or restart Ollama with OLLAMA_CONTEXT_LENGTH=32768"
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
        Unsupported(
            "thinking", "This Claude model always thinks.", r"claude-(sonnet-5-6|opus-5-[56]|fable|mythos)", ("off",)
        ),
    ),
    thinking=(
        Thinking("off", {"thinking": {"type": "between_tools"}}, "anthropic", "claude-sonnet-5-5"),
        Thinking("low", {"thinking": {"type": "enabled", "budget_tokens": 1024}}, "anthropic", r"claude-\w+-4-[0-5]"),
    ),
    takes_input_examples=True,
    honours_strict=True,
    least_cached_tokens=((r"claude-(haiku|opus)-4", 4096), (r"claude-\w+-5-\d", 512), ("", 1024)),
    token_factor=1.35,  # the median over 53 recorded requests
    caches_marked_tools=True,
    counts_tokens=True,
    price_list="anthropic",
)

OPENAI = Profile(
    name="openai",
    title="OpenAI or compatible",
    responses_models=r"(?!(ft:)?(chat)?gpt-[34])",
    url="https://api.openai.com/v1",
    url_variable="OPENAI_BASE_URL",
    key_variable="OPENAI_API_KEY",
    covers_compatible_servers=True,
    ruleset="openai",
    unsupported=(
        Unsupported("temperature", "OpenAI's reasoning models refuse a temperature.", r"o\d|gpt-[5-9](?!-chat)"),
        Unsupported("thinking", "This model does not think.", r"(chat)?gpt-[34]"),
        Unsupported("thinking", "This model always thinks.", r"o\d|gpt-5(?!\.)", ("off",)),
    ),
    max_tokens_field="max_completion_tokens",
    honours_strict=True,
)

RESPONSES = replace(OPENAI, name="responses", title="Responses API", wire="responses")

OPENROUTER = Profile(
    name="openrouter",
    title="OpenRouter",
    url="https://openrouter.ai/api/v1",
    url_variable="OPENROUTER_BASE_URL",
    key_variable="OPENROUTER_API_KEY",
    thinking=(Thinking("off", {"reasoning": {"effort": "none"}}), Thinking("low", {"reasoning": {"effort": "low"}})),
    price_list="openrouter",
)

GEMINI = Profile(
    name="gemini",
    title="Gemini",
    url="https://generativelanguage.googleapis.com/v1beta/openai",
    url_variable="GEMINI_BASE_URL",
    key_variable="GEMINI_API_KEY",
    listed_prefix="models/",
    unsupported=(Unsupported("seed", "Gemini refuses a seed."),),
    signing_models=r"(models/)?gemini-(?![12]\b)",
    price_list="google",
)

DEEPSEEK = Profile(
    name="deepseek",
    title="DeepSeek",
    url="https://api.deepseek.com",
    url_variable="DEEPSEEK_BASE_URL",
    key_variable="DEEPSEEK_API_KEY",
    unsupported=(
        Unsupported(
            "temperature",
            "DeepSeek ignores a temperature unless thinking is off.",
            "(?!deepseek-chat)",
            while_thinking=True,
        ),
    ),
    thinking=(Thinking("off", {"thinking": {"type": "disabled"}}),),
    reasoning_field="reasoning_content",
    needs_reasoning=True,
    price_list="deepseek",
)

GROQ = Profile(
    name="groq",
    title="Groq",
    url="https://api.groq.com/openai/v1",
    url_variable="GROQ_OPENAI_BASE_URL",  # Groq's own SDK reads GROQ_BASE_URL as the root
    key_variable="GROQ_API_KEY",
    price_list="groq",
)

LM_STUDIO = Profile(
    name="lmstudio",
    title="LM Studio",
    url="http://localhost:1234/v1",
    url_variable="LMSTUDIO_BASE_URL",
    key_variable="LMSTUDIO_API_KEY",
    is_self_hosted=True,
    unsupported=(Unsupported("tool_choice", "LM Studio refuses a tool_choice that names a tool.", choices=("named",)),),
    is_local=True,
    when_down="LM Studio does not answer. Start its server with `lms server start`, or check the base URL.",
    how_to_raise_context="Load the model in LM Studio with a larger context length",
)

VLLM = Profile(
    name="vllm",
    title="vLLM",
    url="http://localhost:8000/v1",
    url_variable="VLLM_BASE_URL",
    key_variable="VLLM_API_KEY",
    is_self_hosted=True,
    thinking=(_OFF_IN_THE_TEMPLATE,),
    reasoning_field="reasoning",
    when_down="vLLM does not answer. Start it with `vllm serve`, or check the base URL.",
    how_to_raise_context="Restart vLLM with a larger max_model_len",
)

COMPATIBLE = Profile(name="compatible", title="A compatible server")
"""A server of which nothing is known but its wire format. It has no prefix of its own."""

PROFILES = {
    profile.name: profile
    for profile in (BUILTIN, OLLAMA, ANTHROPIC, OPENAI, OPENROUTER, GEMINI, DEEPSEEK, GROQ, LM_STUDIO, VLLM, RESPONSES)
}


def profile_named(name: str) -> Profile:
    return PROFILES.get(name, COMPATIBLE)
