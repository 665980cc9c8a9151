"""From the models that were chosen to endpoints, with the keys and limits of this tab's user."""

from dataclasses import replace

import streamlit as st

from components.shared import session, visitors
from components.shared.tab import tab
from schemalab import hosting
from schemalab.editing.selection import Slot
from schemalab.errors import InputError, LabError
from schemalab.providers.builtin import weights
from schemalab.providers.endpoint import Endpoint, ModelChoice, resolve_endpoint
from schemalab.providers.engines import identified
from schemalab.providers.ollama import InstalledModel, Ollama
from schemalab.providers.profiles import BUILTIN, OLLAMA, PROFILES, Profile, profile_named


def choice(slot: Slot | None = None) -> ModelChoice:
    """The sidebar's, or a side's own. At first it is a free local one: Ollama's, else the built-in one."""
    selection = session.selection()
    if slot in selection.side_models:
        return selection.side_models[slot]
    return selection.model or next(iter(ollama_choices()), ModelChoice(provider=BUILTIN.name))


def chosen(slot: Slot | None = None) -> Endpoint:
    """Raises LabError, with what to do, while it cannot be used."""
    if slot not in session.selection().side_models and (problem := tab().model_problem):
        raise LabError(problem)
    return endpoint_of(choice(slot))


def chosen_or_stand_in(slot: Slot | None = None) -> Endpoint:
    """For what depends on the provider alone, such as lint and which settings apply."""
    try:
        return chosen(slot)
    except LabError:
        model = choice(slot)
        provider = profile_named(model.provider)
        return Endpoint(provider, model.name, model.base_url or provider.url)


def providers() -> list[Profile]:
    """To a visitor, a self-hosted server's usual address would be the operator's computer."""
    return [each for each in PROFILES.values() if not (each.is_self_hosted and visitors.is_hosted())]


def widget_key(model: ModelChoice) -> str:
    """That of the sidebar's list of this server's models."""
    return "ollama-model" if model.provider == OLLAMA.name else f"model-{model.provider}-{server_of(model).base_url}"


def show_in_sidebar(model: ModelChoice) -> None:
    for key in list(st.session_state):
        if str(key).startswith(widget_key(model)):
            st.session_state[key] = model.name


def for_run() -> list[ModelChoice]:
    """Those in the Compare page's form."""
    chosen_there = session.selection().run_form.models
    return [choice()] if chosen_there is None else chosen_there


def available() -> dict[str, ModelChoice]:
    """By label: every local model, every one that has been set up in the sidebar, and the vendors' usual ones."""
    builtin = [ModelChoice(provider=BUILTIN.name)] if weights.engine_is_installed() else []
    known = [model for model in session.selection().known_models if model.name]
    choices = {model.label: model for model in [*builtin, *ollama_choices(), *known]}
    usual = (ModelChoice(provider=each.name, name=name) for each in PROFILES.values() for name in each.usual_models)
    return choices | {model.label: model for model in usual if model.label not in choices}


def endpoint_of(model: ModelChoice) -> Endpoint:
    provider = profile_named(model.provider)
    if provider.engine == "builtin":
        endpoint = _builtin(model)
    else:
        server = with_typed_key(server_of(model))
        if server.lacks_key:
            elsewhere = "" if visitors.is_hosted() else f", or set {provider.key_variable} in the environment or .env"
            raise LabError(f"Enter an API key for {provider.title} in the sidebar{elsewhere}.")
        if not model.name:
            raise LabError("Choose or type a model id in the sidebar.")
        detected = session.remember(
            f"server-{provider.name}-{server.base_url}", server, lambda: identified(server).detected
        )
        endpoint = replace(server, name=model.name, detected=detected)
    if visitors.is_hosted():
        return replace(endpoint, output_cap=hosting.VISITOR_MAX_TOKENS, may_grow_context=False)
    return endpoint


def server_of(model: ModelChoice) -> Endpoint:
    provider = profile_named(model.provider)
    if not visitors.is_hosted():
        return resolve_endpoint(f"{provider.name}/any", model.base_url or None)
    if provider not in providers():
        raise LabError(f"This shared demo cannot reach {provider.title}. Choose another model in the sidebar.")
    # A visitor names no address, and never gets the operator's key.
    return (
        Endpoint(provider, "any", provider.url)
        if provider.engine == "remote"
        else resolve_endpoint(f"{provider.name}/any")
    )


def with_typed_key(server: Endpoint) -> Endpoint:
    typed = tab().typed_keys.get(server)
    return Endpoint(server.provider, server.name, server.base_url, typed) if typed else server


def ollama_server() -> Endpoint:
    return server_of(ModelChoice(provider=OLLAMA.name))


def installed_in_ollama() -> list[InstalledModel] | None:
    """None if it does not answer."""
    models = session.remember("ollama", None, lambda: Ollama(ollama_server()).installed())
    # Cloud models would spend the operator's account.
    return [model for model in models if not model.is_cloud] if models and visitors.is_hosted() else models


def look_again() -> None:
    session.forget("ollama")


def ollama_choices() -> list[ModelChoice]:
    """Those that are free and take tools."""
    try:
        usable = [model for model in installed_in_ollama() or () if model.takes_tools and not model.is_cloud]
    except LabError:
        return []
    return [ModelChoice(provider=OLLAMA.name, name=model.name) for model in usable]


def _builtin(model: ModelChoice) -> Endpoint:
    weights.require_engine()
    path = "" if visitors.is_hosted() else model.name
    if path and not weights.model_file(path).is_file():
        raise InputError("There is no such GGUF file. Check the path, or clear it to use the built-in model.")
    return Endpoint(BUILTIN, path)
