"""Which settings a server honours. One that it ignores or refuses is never sent."""

from schemalab.model.experiment import TOOL_CHOICES, Offer, Settings
from schemalab.model.note import Note
from schemalab.providers.adapters import adapter_for
from schemalab.providers.endpoint import Endpoint
from schemalab.providers.profiles import Unsupported
from schemalab.values import JsonObject


def unsupported_settings(endpoint: Endpoint) -> dict[str, str]:
    """The reason for each setting that has no effect at all."""
    return {each.setting: each.reason for each in _unsupported(endpoint) if not each.choices}


def tool_choice_refusal(endpoint: Endpoint, choice: str) -> str | None:
    """Why this value of tool_choice cannot be used, if it cannot."""
    if choice == "auto":
        return None
    kind = choice if choice in TOOL_CHOICES else "named"
    refusals = (each for each in _unsupported(endpoint) if each.setting == "tool_choice")
    return next((each.reason for each in refusals if not each.choices or kind in each.choices), None)


def effective_settings(settings: Settings, endpoint: Endpoint) -> JsonObject:
    left_out = set(unsupported_settings(endpoint))
    if settings.tool_choice == "auto" or tool_choice_refusal(endpoint, settings.tool_choice):
        left_out.add("tool_choice")
    capped = {"max_tokens": min(settings.max_tokens, endpoint.output_cap or settings.max_tokens)}
    return settings.model_dump(exclude=left_out) | capped


def ignored_settings(offer: Offer, endpoint: Endpoint) -> list[Note]:
    """A note for each setting that was asked for and has no effect."""
    settings, reasons = offer.settings, unsupported_settings(endpoint)
    if refusal := tool_choice_refusal(endpoint, settings.tool_choice):
        reasons["tool_choice"] = refusal
    wants_strict = settings.strict or any(tool.strict for tool in offer.tools)
    asked = {
        "temperature": "temperature" in settings.model_fields_set,
        "seed": "seed" in settings.model_fields_set,
        "tool_choice": settings.tool_choice != "auto",
        "strict": wants_strict and not endpoint.profile.always_constrained,
    }
    return [
        Note("setting_ignored", f"The setting {name} had no effect. {reason}")
        for name, reason in reasons.items()
        if asked[name]
    ]


def _unsupported(endpoint: Endpoint) -> list[Unsupported]:
    every = (*endpoint.profile.unsupported, *adapter_for(endpoint).UNSUPPORTED)
    return [each for each in every if each.concerns(endpoint.name)]
