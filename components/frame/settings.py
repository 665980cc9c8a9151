"""The experiment's settings. One that the chosen provider would ignore is disabled, with the reason."""

from collections.abc import Iterable
from typing import Any

import streamlit as st

from components.shared import models, session, show, visitors
from components.shared.widgets import bound
from schemalab import hosting
from schemalab.model.experiment import TOOL_CHOICES
from schemalab.providers.support import choice_refusal, unsupported_settings
from schemalab.values import listing


def request_settings() -> None:
    experiment, endpoint = session.workspace().experiment, models.chosen_or_stand_in()
    settings = experiment.settings
    unsupported = unsupported_settings(endpoint, settings)

    def options(name: str) -> dict[str, Any]:
        return {**bound("settings", name), "disabled": name in unsupported}

    def explain(name: str) -> None:
        if name in unsupported:
            show.caption(unsupported[name])

    def choose(label: str, name: str, every: Iterable[str]) -> None:
        current = getattr(settings, name)
        refusals = {choice: choice_refusal(endpoint, name, choice) for choice in (*every, current)}
        choices = [choice for choice, refusal in refusals.items() if not refusal or choice == current]
        st.selectbox(
            label,
            choices,
            choices.index(current),
            format_func=lambda choice: f"{choice} (not sent)" if refusals[choice] else choice,
            **options(name),
        )
        if refusal := next(filter(None, refusals.values()), None):
            show.caption(refusal)

    st.text_area("System prompt", experiment.system, **bound(None, "system"))
    st.number_input("Max tokens", 1, 1_000_000, settings.max_tokens, step=256, **options("max_tokens"))
    if visitors.is_hosted():
        show.caption(f"This shared demo sends at most {hosting.VISITOR_MAX_TOKENS}.")
    choose("Thinking", "thinking", ("default", "low", "off"))
    st.number_input("Temperature", 0.0, 2.0, float(settings.temperature), step=0.1, **options("temperature"))
    explain("temperature")
    st.number_input("Seed", 0, 2**31 - 1, settings.seed, **options("seed"))
    explain("seed")
    names = dict.fromkeys(tool.name for variant in experiment.variants.values() for tool in variant.registered)
    choose("tool_choice", "tool_choice", (*TOOL_CHOICES, *names))
    st.toggle("strict", settings.strict, **options("strict"))
    explain("strict")
    for name, variant in experiment.variants.items():
        if own := [*variant.settings.to_data(), *(["system prompt"] if variant.system is not None else [])]:
            show.caption(f"{name} has its own {listing(own)}.")


def loop_settings() -> None:
    loop = session.workspace().experiment.loop
    st.toggle("Run calls to the end", loop.enabled, help="On every Send, and in Compare.", **bound("loop", "enabled"))
    st.number_input("Most steps", 1, 25, loop.max_steps, **bound("loop", "max_steps"))
    hints_help = "Switch it off to send a bare error, and see what the hint is worth."
    st.toggle("Errors carry a retry hint", loop.retry_hints, help=hints_help, **bound("loop", "retry_hints"))
    one_call_help = "A reply with several calls is refused, and none of them runs."
    st.toggle("Exactly one call", loop.one_call, help=one_call_help, **bound("loop", "one_call"))
