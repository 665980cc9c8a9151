"""Above a side's editor: its variant, its model, and what can be done with the variant."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from components.playground.sending import Shown
from components.shared import dialogs, models, session, show, widgets
from schemalab.editing.selection import Slot
from schemalab.editing.starting import STARTER_TOOL
from schemalab.formats.experiment_file import has_comments
from schemalab.model.experiment import Variant
from schemalab.model.variants import delete_variant
from schemalab.text import looks_like_json

_FOLLOWS_SIDEBAR = "Sidebar's model"


def draw(slot: Slot, shown: Shown) -> None:
    selection, names = session.selection(), list(session.workspace().experiment.variants)
    own_model, choices = selection.side_models.get(slot), models.available()
    if own_model:
        choices[own_model.label] = own_model

    def pick_variant(name: str) -> None:
        selection.sides = shown | {slot: name}
        st.rerun()

    def pick_model(label: str) -> None:
        others = {other: model for other, model in selection.side_models.items() if other != slot}
        selection.side_models = others | ({slot: choices[label]} if label in choices else {})
        selection.run_model = None
        st.rerun()

    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center", wrap=False):
        for what, options, value, pick in (
            ("variant", names, shown[slot], pick_variant),
            ("model", [_FOLLOWS_SIDEBAR, *choices], own_model.label if own_model else _FOLLOWS_SIDEBAR, pick_model),
        ):
            label = f"{slot.capitalize()} {what}"
            st.selectbox(
                label, options, label_visibility="collapsed", **widgets.controlled(f"{what}-{slot}", value, pick)
            )
        actions = _actions(slot, shown)
        if action := st.menu_button("Variant", list(actions), key=f"menu-{slot}"):
            show.flashing_errors(actions[action])()
            st.rerun()


def _actions(slot: Slot, shown: Shown) -> dict[str, Callable[[], object]]:
    workspace, name = session.workspace(), shown[slot]
    experiment = workspace.experiment
    actions: dict[str, Callable[[], object]] = {
        "Copy": partial(workspace.add_variant, f"{name} copy", experiment.variant(name), name),
        "Rename": partial(_rename, name),
        "Add a new one": partial(workspace.add_variant, "new", Variant(tools=[STARTER_TOOL])),
    }
    if len(experiment.variants) > 1:
        actions["Delete"] = partial(_delete, name)
    if experiment.variant(name).registered and not workspace.error(name):
        actions["To YAML" if looks_like_json(workspace.text(name)) else "To JSON"] = partial(_switch_syntax, name)
    return actions | {
        "Show only this side" if len(shown) == 2 else "Show two sides": partial(_toggle_sides, slot, shown)
    }


def _delete(name: str) -> None:
    session.workspace().replace(delete_variant(session.workspace().experiment, name))
    show.flash(f"Deleted {name}. Undo brings it back.")


def _toggle_sides(slot: Slot, shown: Shown) -> None:
    selection = session.selection()
    selection.one_side = len(shown) == 2
    if slot == "right":  # the one that stays becomes the left
        selection.sides = {"left": shown["right"], "right": shown["left"]}
        selection.side_models = {
            ("left" if each == "right" else "right"): model for each, model in selection.side_models.items()
        }


def _switch_syntax(name: str) -> None:
    if has_comments(session.workspace().text(name)):
        _drop_comments(name)
    session.workspace().switch_syntax(name)


@dialogs.dialog("Drop the comments?")
def _drop_comments(name: str) -> None:
    show.text("This text has comments, and converting it drops them.")
    with st.container(horizontal=True):
        if st.button("Convert and drop them"):
            session.workspace().switch_syntax(name)
            dialogs.close()
        if st.button("Keep it as it is", type="primary"):
            dialogs.close()


@dialogs.dialog("Rename the variant")
def _rename(name: str) -> None:
    with st.form("rename", border=False):
        new = st.text_input("New name", name).strip()
        if st.form_submit_button("Rename", type="primary"):
            if new != name:
                session.workspace().rename_variant(name, new)
            dialogs.close()
