"""Adding, copying, renaming and deleting variants."""

import streamlit as st

from components.shared import session, show
from schemalab.model.experiment import Variant
from schemalab.model.variants import add_variant, delete_variant, free_name

STARTER_TOOL = {
    "name": "get_weather",
    "description": "Returns the current weather in one city. Use it when the user asks about the weather there now.",
    "input_schema": {
        "type": "object",
        "properties": {"city": {"type": "string", "description": "The city's name."}},
        "required": ["city"],
        "additionalProperties": False,
    },
}


def add(wanted: str, variant: Variant, source: str | None = None, slot: str = "right") -> str:
    """Add a variant under a free name, and put it on show beside its source."""
    workspace = session.workspace()
    name = free_name(workspace.experiment, wanted)
    workspace.replace(add_variant(workspace.experiment, name, variant, source))
    workspace.view |= {"left": source, "right": name} if source else {slot: name}
    return name


def choose(label: str, key: str) -> str:
    """A variant picker that remembers its choice across pages."""
    workspace = session.workspace()
    names = list(workspace.experiment.variants)
    start = workspace.view.get(key)
    name = st.selectbox(
        label, names, names.index(start) if start in names else 0, key=session.widget_key(key), width=260
    )
    workspace.view[key] = name
    return name


def menu(name: str, slot: str) -> None:
    workspace = session.workspace()
    experiment = workspace.experiment
    actions = ["Copy", "Rename", "Add a new one", *(["Delete"] if len(experiment.variants) > 1 else [])]
    action = st.menu_button("Variant", actions, key=f"menu-{slot}")
    if action == "Rename":
        _rename(name)
    elif action:
        if action == "Copy":
            text = workspace.text(name)
            workspace.type_text(add(f"{name} copy", experiment.variant(name), name), text)
        elif action == "Add a new one":
            add("new", Variant(tools=[STARTER_TOOL]), slot=slot)
        else:
            workspace.replace(delete_variant(experiment, name))
            show.flash(f"Deleted {name}. Undo brings it back.")
        st.rerun()


@st.dialog("Rename the variant")
def _rename(name: str) -> None:
    with st.form("rename", border=False):
        new = st.text_input("Name", name).strip()
        if st.form_submit_button("Rename", type="primary"):
            with show.errors():
                if new != name:
                    session.workspace().rename(name, new)
                st.rerun()
