"""Which settings each provider honours. One that it ignores or refuses is never sent."""

import re

from schemalab.model.experiment import Offer, Settings
from schemalab.providers.endpoint import Endpoint
from schemalab.values import JsonObject

OLLAMA_IGNORES = {
    "tool_choice": "Ollama ignores tool_choice.",
    "strict": "Ollama ignores strict: it never holds arguments to the schema.",
}
_CLAUDE_WITHOUT_FORCING = re.compile(r"claude-(sonnet-5-[56]|opus-5-[56]|fable-5-[12])\b")
_OPENAI_REASONING = re.compile(r"o\d|gpt-[5-9](?!.*chat)")


def unsupported_settings(endpoint: Endpoint) -> dict[str, str]:
    """The reason for each setting that has no effect at all."""
    if endpoint.provider == "ollama":
        return OLLAMA_IGNORES
    if endpoint.provider == "builtin":
        return {"strict": "The built-in engine always holds arguments to the schema."}
    if endpoint.provider == "anthropic":
        return {
            "temperature": "Claude's API has no temperature.",
            "seed": "Claude's API has no seed, so replies can differ from run to run.",
        }
    if endpoint.is_vendor and _OPENAI_REASONING.match(endpoint.name):
        return {"temperature": "OpenAI's reasoning models refuse a temperature."}
    return {}


def tool_choice_refusal(endpoint: Endpoint, choice: str) -> str | None:
    """Why this value of tool_choice cannot be used, if it cannot."""
    if choice == "auto":
        return None
    if endpoint.provider == "builtin" and choice != "required":
        return "The built-in engine honours only auto and required."
    if endpoint.provider == "anthropic" and choice != "none" and _CLAUDE_WITHOUT_FORCING.match(endpoint.name):
        return "This Claude model refuses a forced tool_choice."
    return unsupported_settings(endpoint).get("tool_choice")


def effective_settings(settings: Settings, endpoint: Endpoint) -> JsonObject:
    left_out = set(unsupported_settings(endpoint))
    if settings.tool_choice == "auto" or tool_choice_refusal(endpoint, settings.tool_choice):
        left_out.add("tool_choice")
    capped = {"max_tokens": min(settings.max_tokens, endpoint.output_cap or settings.max_tokens)}
    return settings.model_dump(exclude=left_out) | capped


def ignored_settings(offer: Offer, endpoint: Endpoint, behind_is_ollama: bool = False) -> list[str]:
    """A sentence for each setting that was asked for and has no effect."""
    settings = offer.settings
    reasons = unsupported_settings(endpoint) | (OLLAMA_IGNORES if behind_is_ollama else {})
    if refusal := tool_choice_refusal(endpoint, settings.tool_choice):
        reasons = reasons | {"tool_choice": refusal}
    asked = {
        "temperature": "temperature" in settings.model_fields_set,
        "seed": "seed" in settings.model_fields_set,
        "tool_choice": settings.tool_choice != "auto",
        "strict": endpoint.provider != "builtin" and (settings.strict or any(tool.strict for tool in offer.tools)),
    }
    return [f"The setting {name} had no effect. {reason}" for name, reason in reasons.items() if asked[name]]
