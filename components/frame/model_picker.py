"""Choosing a model, in the sidebar."""

from collections.abc import Callable, Iterator
from typing import Any

import streamlit as st

from components.shared import jobs, models, session, show, visitors
from components.shared.tab import tab
from schemalab.editing.tasks import Update
from schemalab.editing.workspace import Workspace
from schemalab.errors import LabError
from schemalab.providers.builtin import weights
from schemalab.providers.connection import Connection
from schemalab.providers.endpoint import Endpoint, ModelChoice, checked_key, checked_url
from schemalab.providers.ollama import SUGGESTED_MODEL, Ollama
from schemalab.providers.profiles import BUILTIN, PROFILES, EngineKind, profile_named
from schemalab.runner.progress import Progress


def draw() -> None:
    current, names = models.choice(), [provider.name for provider in models.providers()]
    name = st.selectbox(
        "Model",
        names,
        format_func=lambda name: PROFILES[name].title,
        **_starting_at("provider", current.provider if current.provider in names else BUILTIN.name),
    )
    known = [*reversed(session.selection().known_models), current]
    last = next((model for model in known if model.provider == name), ModelChoice(provider=name))
    session.selection().choose_model(last)
    pickers: dict[EngineKind, Callable[[ModelChoice], None]] = {
        "builtin": _builtin,
        "ollama": _ollama,
        "remote": _remote,
    }
    tab().model_problem = None
    try:
        pickers[PROFILES[name].engine](last)
        models.chosen()
    except LabError as problem:
        tab().model_problem = str(problem)
        show.warning(str(problem))


def _starting_at(key: str, value: object) -> dict[str, Any]:
    """The widgets last as long as the tab. A new tab fills them from the stored choice."""
    if key not in st.session_state:
        st.session_state[key] = value
    return {"key": key, "persist_state": "session"}


def _choose(last: ModelChoice, **changes: str) -> ModelChoice:
    changed = last.model_copy(update=changes)
    session.selection().choose_model(changed)
    return changed


def _builtin(last: ModelChoice) -> None:
    weights.require_engine()
    show.caption(f"{weights.TITLE}: small, free, and run on this computer. Its engine holds arguments to the schema.")
    if not visitors.is_hosted():
        path = st.text_input(
            "Or a GGUF file of yours", placeholder="/path/to/model.gguf", **_starting_at("gguf", last.name)
        )
        last = _choose(last, name=(path or "").strip().strip("\"'"))
    if notice := jobs.download_notice([Endpoint(BUILTIN, last.name)]):
        show.info(notice)


def _ollama(last: ModelChoice) -> None:
    installed = models.installed_in_ollama()
    if installed is None:
        st.button("Look again", icon=":material/refresh:", on_click=models.look_again)
        if visitors.is_hosted():
            raise LabError("This demo has no Ollama. Choose another model.")
        address = models.ollama_server().base_url
        raise LabError(f"Ollama does not answer at {address}. Start it with `ollama serve`, or set OLLAMA_HOST.")
    ranked = sorted(installed, key=lambda model: (not model.takes_tools, model.is_cloud))
    remarks = {model.name: " (cloud)" if model.is_cloud else "" for model in ranked}
    remarks |= {model.name: " (no tools)" for model in ranked if not model.takes_tools}
    free = models.ollama_choices()
    start = last.name or (free[0].name if free else None)
    if start:
        remarks.setdefault(start, " (not installed)")
    name = st.selectbox(
        "Installed",
        list(remarks),
        0 if start else None,
        lambda name: name + remarks[name],
        **_starting_at("ollama-model", start),
    )
    _choose(last, name=name or "")
    if not visitors.is_hosted():
        _pull_form(expanded=not free)
    if not any(model.name == name and model.takes_tools for model in installed):
        raise LabError(f"Choose an installed Ollama model that takes tools, or pull one such as {SUGGESTED_MODEL}.")


def _pull_form(expanded: bool) -> None:
    with st.expander("Pull a model", expanded=expanded):
        name = st.text_input("Name", SUGGESTED_MODEL).strip()
        with st.container(horizontal=True):
            if st.button("Pull", icon=":material/download:", disabled=not name or jobs.is_running("pull")):
                ollama = Ollama(models.ollama_server())
                jobs.start("pull", lambda progress: _pull(ollama, name, progress))
            st.button("Look again", type="tertiary", on_click=models.look_again)
        jobs.show_error("pull")


def _pull(ollama: Ollama, name: str, progress: Progress) -> Iterator[Update]:
    for status, share in ollama.pull(name):
        progress.report(status.capitalize(), share)

    def choose_it(workspace: Workspace) -> None:
        models.look_again()
        for model in models.installed_in_ollama() or ():
            if model.name.removesuffix(":latest") == name.removesuffix(":latest"):
                st.session_state["ollama-model"] = model.name

    yield choose_it


def _remote(last: ModelChoice) -> None:
    provider = profile_named(last.provider)
    server = models.server_of(last)
    if visitors.is_hosted():
        show.caption("On this shared demo, only the vendor's own server can be used.")
    else:
        url = st.text_input("Base URL", **_starting_at(f"url-{provider.name}", server.base_url)) or ""
        server = models.server_of(ModelChoice(provider=provider.name, base_url=url.strip() and checked_url(url)))
        if (address := ModelChoice.of(server).base_url) != last.base_url:
            last = _choose(last, base_url=address, name="")
    typed = st.text_input(
        "API key",
        type="password",
        key=f"key-{provider.name}-{server.base_url}",
        placeholder="Found in the environment" if server.api_key else None,
        help="Kept in memory for this tab, and sent to this server only.",
        autocomplete="off",
        persist_state="session",
    )
    tab().typed_keys[server] = checked_key(typed)
    _model_id(last, models.with_typed_key(server))


def _model_id(last: ModelChoice, server: Endpoint) -> None:
    place = f"{server.provider.name}-{server.base_url}"
    listed = [] if server.lacks_key else session.remember(f"models-{place}", server, lambda: _list_models(server))
    usual = server.provider.usual_models if server.is_vendor else ()
    names = [*usual, *(listed if isinstance(listed, list) else ())]
    # A vendor lists hundreds, and the first may be the dearest.
    is_own_server = server.provider.is_self_hosted or not server.is_vendor
    start = last.name or (names[0] if usual or (names and is_own_server) else None)
    name = st.selectbox(
        "Model id",
        list(dict.fromkeys([*names, *filter(None, [start])])),
        0 if start else None,
        accept_new_options=True,
        placeholder="Choose or type an id",
        **_starting_at(f"{models.widget_key(last)}-{bool(names)}", start),
    )
    _choose(last, name=(name or "").strip())
    if isinstance(listed, str):
        show.warning(listed)
        st.button("List again", type="tertiary", on_click=session.forget, args=[f"models-{place}"])


def _list_models(server: Endpoint) -> list[str] | str:
    """Or why they could not be listed."""
    with st.spinner("Listing models"):
        try:
            return Connection(server).list_models()
        except LabError as problem:
            return str(problem)
