"""One click from a prompt that does not fit to a copy of the Ollama model in which it does."""

import streamlit as st

from components.shared import models, session, show, visitors
from schemalab.providers.endpoint import ModelChoice
from schemalab.providers.engines.base import Shortfall
from schemalab.providers.ollama import Ollama


def offer(shortfall: Shortfall, key: str) -> None:
    if visitors.is_hosted():  # the server is the operator's
        show.warning(f"{shortfall} Expose fewer tools.")
    elif shortfall.enough is None:
        show.warning(f"{shortfall} {shortfall.advice}")
    else:
        with st.container(horizontal=True, vertical_alignment="center"):
            show.warning(str(shortfall))
            st.button(
                f"Use a copy with {shortfall.enough:,} tokens",
                key=f"larger-{key}",
                help="Ollama makes a second name for the same weights. It takes no disk space, but more memory.",
                on_click=show.flashing_errors(_use_a_copy),
                args=(shortfall, shortfall.enough),
            )


def _use_a_copy(shortfall: Shortfall, context: int) -> None:
    selection, old = session.selection(), ModelChoice.of(shortfall.endpoint)
    new = old.model_copy(update={"name": Ollama(shortfall.endpoint).copy_with_context(context)})
    for_run = selection.run_form.models
    models.look_again()
    if models.choice() == old:
        selection.choose_model(new)
        models.show_in_sidebar(new)
    selection.run_form.models = for_run and [new if model == old else model for model in for_run]
    selection.side_models.update({slot: new for slot, model in selection.side_models.items() if model == old})
    show.flash(f"Made {new.label}, with a context of {context:,} tokens, and chose it.", "good")
