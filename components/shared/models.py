"""Choosing a model, in the sidebar."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from components.shared import jobs, session, show, visitors
from schemalab import hosting
from schemalab.errors import InputError, LabError
from schemalab.providers.builtin import weights
from schemalab.providers.connection import Connection
from schemalab.providers.endpoint import Endpoint, checked_key, checked_url, resolve_endpoint
from schemalab.providers.engines import identified
from schemalab.providers.ollama import SUGGESTED_MODEL, InstalledModel, Ollama
from schemalab.providers.profiles import BUILTIN, OLLAMA, PROFILES, EngineKind, Profile
from schemalab.runner.progress import Progress


def picker() -> None:
    if "provider" not in st.session_state:
        first = _first_choice()
        st.session_state["provider"] = first.provider.name
        if first.provider is OLLAMA:
            st.session_state["ollama_model"] = first.name
    name = st.selectbox(
        "Model", list(PROFILES), format_func=lambda name: PROFILES[name].title, key="provider", persist_state="session"
    )
    provider = PROFILES[name]
    pickers: dict[EngineKind, Callable[[], Endpoint]] = {
        "builtin": _builtin,
        "ollama": _ollama,
        "remote": partial(_remote, provider),
    }
    try:
        endpoint = _as_allowed(pickers[provider.engine]())
        st.session_state.setdefault("chosen_endpoints", {})[endpoint.label] = endpoint
        st.session_state["endpoint"] = endpoint
        session.workspace().view["chosen_model"] = endpoint.label
    except LabError as problem:
        st.session_state["endpoint"] = str(problem)
        show.warning(str(problem))


def chosen() -> Endpoint:
    """Raises LabError, with what to do, while the sidebar names no usable model."""
    if "endpoint" not in st.session_state:  # the presentation has no sidebar
        st.session_state["endpoint"] = _as_allowed(_first_choice())
    endpoint: Endpoint | str = st.session_state["endpoint"]
    if isinstance(endpoint, str):
        raise LabError(endpoint)
    return endpoint


def chosen_or_stand_in() -> Endpoint:
    """For what depends on the provider alone, such as lint and which settings apply."""
    try:
        return chosen()
    except LabError:
        return Endpoint(provider := PROFILES[st.session_state["provider"]], base_url=provider.url)


def available() -> dict[str, Endpoint]:
    """Every local model, and every other that has been chosen in the sidebar."""
    local = [*([Endpoint(BUILTIN)] if weights.engine_is_installed() else []), *_local_tool_models()]
    picked: dict[str, Endpoint] = st.session_state.get("chosen_endpoints", {})
    return {endpoint.label: _as_allowed(endpoint) for endpoint in local} | picked


def _first_choice() -> Endpoint:
    """The model that this work was last on, if it is free and local; else Ollama's; else the built-in one."""
    free, last = [*_local_tool_models(), Endpoint(BUILTIN)], session.workspace().view.get("chosen_model")
    return next((endpoint for endpoint in free if endpoint.label == last), free[0])


def _as_allowed(endpoint: Endpoint) -> Endpoint:
    return replace(endpoint, output_cap=hosting.VISITOR_MAX_TOKENS) if visitors.is_hosted() else endpoint


def _builtin() -> Endpoint:
    weights.require_engine()
    show.caption(f"{weights.TITLE}: small, free, and run on this computer. Its engine holds arguments to the schema.")
    path = ""
    if not visitors.is_hosted():
        path = st.text_input(
            "Or a GGUF file of yours", key="gguf", placeholder="/path/to/model.gguf", persist_state="session"
        )
    endpoint = Endpoint(BUILTIN, path.strip().strip("\"'"))
    if notice := jobs.download_notice([endpoint]):
        show.info(notice)
    if endpoint.name and not weights.model_file(endpoint.name).is_file():
        raise InputError("There is no such GGUF file. Check the path, or clear it to use the built-in model.")
    return endpoint


def _ollama_endpoint(name: str = "any") -> Endpoint:
    return resolve_endpoint(f"ollama/{name}")


def _installed() -> list[InstalledModel] | None:
    if "ollama_models" not in st.session_state:
        models = Ollama(_ollama_endpoint()).installed()
        # Cloud models would spend the operator's account.
        st.session_state["ollama_models"] = (
            [m for m in models if not m.is_cloud] if models and visitors.is_hosted() else models
        )
    installed: list[InstalledModel] | None = st.session_state["ollama_models"]
    return installed


def _look_again() -> None:
    st.session_state.pop("ollama_models", None)


def _local_tool_models() -> list[Endpoint]:
    try:
        return [
            _ollama_endpoint(model.name) for model in _installed() or () if model.takes_tools and not model.is_cloud
        ]
    except LabError:
        return []


def _ollama() -> Endpoint:
    if (pull := jobs.current("pull")) and pull.result:
        jobs.forget("pull")
        _look_again()
        st.session_state["ollama_model"] = next(
            (
                m.name
                for m in _installed() or ()
                if m.name.removesuffix(":latest") == pull.result.removesuffix(":latest")
            ),
            None,
        )
    installed = _installed()
    if installed is None:
        st.button("Look again", icon=":material/refresh:", on_click=_look_again)
        if visitors.is_hosted():
            raise LabError("This demo has no Ollama. Choose another model.")
        address = _ollama_endpoint().base_url
        raise LabError(f"Ollama does not answer at {address}. Start it with `ollama serve`, or set OLLAMA_HOST.")
    models = {
        model.name: model for model in sorted(installed, key=lambda model: (not model.takes_tools, model.is_cloud))
    }
    has_local = bool(_local_tool_models())
    name = st.selectbox(
        "Installed",
        list(models),
        index=0 if has_local else None,
        format_func=lambda name: (
            name + ("" if models[name].takes_tools else " (no tools)") + (" (cloud)" if models[name].is_cloud else "")
        ),
        key="ollama_model",
        persist_state="session",
    )
    if not visitors.is_hosted():
        _pull_form(expanded=not has_local)
    if name not in models:
        raise LabError(f"Choose an Ollama model that takes tools, or pull one such as {SUGGESTED_MODEL}.")
    if not models[name].takes_tools:
        raise LabError(f"{name} does not take tools. Choose another, or pull {SUGGESTED_MODEL}.")
    return _ollama_endpoint(name)


def _pull_form(expanded: bool) -> None:
    with st.expander("Pull a model", expanded=expanded):
        name = st.text_input("Name", SUGGESTED_MODEL).strip()
        with st.container(horizontal=True):
            if st.button("Pull", icon=":material/download:", disabled=not name or jobs.is_running("pull")):
                ollama = Ollama(_ollama_endpoint(name))
                jobs.start("pull", lambda progress: _pull(ollama, name, progress))
            st.button("Look again", type="tertiary", on_click=_look_again)
        jobs.outcome("pull")


def _pull(ollama: Ollama, name: str, progress: Progress) -> str:
    for status, share in ollama.pull(name):
        progress.report(status.capitalize(), share)
    return name


def _remote(provider: Profile) -> Endpoint:
    if visitors.is_hosted():  # with no key: the operator's is never used for a visitor
        show.caption("On this shared demo, only the vendor's own server can be used.")
        return _pick_model(_with_key(Endpoint(provider, "any", provider.url)))
    server = resolve_endpoint(f"{provider.name}/any")
    url = st.text_input("Base URL", server.base_url, key=f"{provider.name}_url", persist_state="session")
    return _pick_model(_with_key(resolve_endpoint(f"{provider.name}/any", checked_url(url))))


def _with_key(server: Endpoint) -> Endpoint:
    typed = st.text_input(
        "API key",
        type="password",
        key=f"key-{server.provider.name}-{server.base_url}",  # a key does not follow a change of address
        placeholder="Found in the environment" if server.api_key else None,
        help="Kept in memory for this tab, and sent to this server only.",
        autocomplete="off",
        persist_state="session",
    )
    return Endpoint(server.provider, server.name, server.base_url, checked_key(typed)) if typed.strip() else server


def _pick_model(server: Endpoint) -> Endpoint:
    usual = server.provider.usual_models if server.is_vendor else ()
    listings: dict[Endpoint, list[str] | str] = st.session_state.setdefault("listings", {})
    has_access = not server.lacks_key
    if has_access and server not in listings:
        with st.spinner("Listing models"):
            try:
                listings[server] = Connection(server).list_models()
            except LabError as problem:
                listings[server] = str(problem)
    listed = listings.get(server, [])
    name = st.selectbox(
        "Model id",
        list(dict.fromkeys([*usual, *(listed if isinstance(listed, list) else ())])),
        index=0 if usual or not server.is_vendor else None,
        key=f"model-{server.provider.name}-{server.base_url}",
        accept_new_options=True,
        placeholder="Choose or type an id",
        persist_state="session",
    )
    if isinstance(listed, str):
        show.warning(listed)
        st.button("List again", type="tertiary", on_click=listings.clear)
    if not has_access:
        elsewhere = (
            "" if visitors.is_hosted() else f", or set {server.provider.key_variable} in the environment or .env"
        )
        raise LabError(f"Enter an API key in the sidebar{elsewhere}.")
    if not name:
        raise LabError("Choose or type a model id in the sidebar.")
    detected = session.remember("detected", server, lambda: identified(server).detected)
    return replace(server, name=name.strip(), detected=detected)
