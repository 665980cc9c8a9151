"""Which settings a server honours. One that it ignores or refuses is never sent."""

from schemalab.model.experiment import TOOL_CHOICES, Offer, Settings
from schemalab.model.note import Note
from schemalab.providers.adapters import adapter_for
from schemalab.providers.endpoint import Endpoint
from schemalab.providers.profiles import Unsupported
from schemalab.values import JsonObject

USUAL_CHOICES = {"tool_choice": "auto", "thinking": "default"}
"""These are what a server does unasked, so they are not sent."""


def unsupported_settings(endpoint: Endpoint, settings: Settings) -> dict[str, str]:
    """The reason for each setting that has no effect at all."""
    is_thinking = settings.thinking != "off"
    whole = (each for each in _unsupported(endpoint) if not each.choices)
    return {each.setting: each.reason for each in whole if is_thinking or not each.while_thinking}


def choice_refusal(endpoint: Endpoint, setting: str, choice: str) -> str | None:
    """Why this value of tool_choice or thinking cannot be used, if it cannot."""
    if choice == USUAL_CHOICES[setting]:
        return None
    kind = "named" if setting == "tool_choice" and choice not in TOOL_CHOICES else choice
    refusals = (each for each in _unsupported(endpoint) if each.setting == setting)
    return next((each.reason for each in refusals if not each.choices or kind in each.choices), None)


def effective_settings(settings: Settings, endpoint: Endpoint) -> JsonObject:
    usual = {name for name, choice in USUAL_CHOICES.items() if getattr(settings, name) == choice}
    capped = {"max_tokens": min(settings.max_tokens, endpoint.output_cap or settings.max_tokens)}
    return settings.model_dump(exclude={*usual, *_refusals(endpoint, settings)}) | capped


def _refusals(endpoint: Endpoint, settings: Settings) -> dict[str, str]:
    choices = {name: choice_refusal(endpoint, name, getattr(settings, name)) for name in USUAL_CHOICES}
    return unsupported_settings(endpoint, settings) | {name: reason for name, reason in choices.items() if reason}


def ignored_settings(offer: Offer, endpoint: Endpoint) -> list[Note]:
    """A note for each setting that was asked for and has no effect."""
    settings, reasons = offer.settings, _refusals(endpoint, offer.settings)
    wants_strict = settings.strict or any(tool.strict for tool in offer.tools)
    asked = {
        "temperature": "temperature" in settings.model_fields_set,
        "seed": "seed" in settings.model_fields_set,
        "tool_choice": settings.tool_choice != "auto",
        "thinking": settings.thinking != "default",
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
