"""One side of the Playground: a variant's editor, its findings and its reply."""

from functools import partial

import streamlit as st

from components.playground import conversation, prompt_bar, sending
from components.shared import editor, findings, model_view, raw, session, show, variants
from components.shared.prompt import current_case
from schemalab.formats.case_rows import case_from_reply
from schemalab.lint import Finding
from schemalab.model.expectation import describe_expectation
from schemalab.runner.sides import Side
from schemalab.text import looks_like_json

_EDITOR_HEIGHT = 285


def shown_variants() -> dict[str, str]:
    """By slot. A choice that no longer exists gives way to one that does."""
    workspace = session.workspace()
    view, names = workspace.view, list(workspace.experiment.variants)
    if view.get("left") not in names:
        view["left"] = next((name for name in names if name != view.get("right")), names[0])
    if view.get("right", "") is not None and (view.get("right") not in names or view["right"] == view["left"]):
        view["right"] = next((name for name in names if name != view["left"]), "")
    return {slot: view[slot] for slot in ("left", "right") if view[slot]}


@st.fragment
def draw(slot: str, name: str, other: str | None) -> None:
    """A fragment, so that typing redraws this side alone."""
    workspace = session.workspace()
    key = editor.take_edits(f"variant-{name}", partial(workspace.type_text, name))
    findings.withdraw_undo()
    error, is_locked = workspace.error(name), bool(workspace.unparsed_tools(name))
    found = [] if error else findings.of_variant(name)

    def line_of(finding: Finding) -> int:
        return workspace.document(name).line(finding.path)

    with st.container(gap="xsmall", key=f"side-{slot}"):
        with st.container(key=f"toolbar-{slot}"):
            if not session.is_first_paint():
                _toolbar(slot, name)
        marks = [(error.line or 1, "error", error.message)] if error else findings.marks(found, line_of)
        editor.draw(key, workspace.text(name), marks, _EDITOR_HEIGHT, read_only=is_locked)
        if session.is_first_paint():
            return
        if is_locked:
            show.error("An edit of one tool on the Tools page does not parse. Fix it there, or discard it.")
            if st.button("Discard that edit", key=f"discard-{slot}"):
                workspace.discard_unparsed_tools(name)
                st.rerun()
        elif error:
            show.error(str(error))
        else:
            findings.folded(name, found, line_of, slot)
        _reply(slot, name, other)
    session.save()


def _toolbar(slot: str, name: str) -> None:
    workspace = session.workspace()
    key = session.widget_key(f"pick-{slot}")

    def pick() -> None:
        opposite, picked = "right" if slot == "left" else "left", st.session_state[key]
        if workspace.view[opposite] == picked:
            workspace.view[opposite] = name
        workspace.view[slot] = picked

    st.session_state[key] = name
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        names = list(workspace.experiment.variants)
        st.selectbox(f"{slot.capitalize()} variant", names, key=key, on_change=pick, label_visibility="collapsed")
        if workspace.view[slot] != name:
            st.rerun()
        variants.menu(name, slot)
        is_json = looks_like_json(workspace.text(name))
        broken = workspace.error(name) is not None
        if st.button("To YAML" if is_json else "To JSON", key=f"syntax-{slot}", disabled=broken):
            workspace.switch_syntax(name)
            st.rerun()
        if st.button("Model's view", key=f"view-{slot}", disabled=broken, help="What the model really gets to see"):
            model_view.dialog(name)


def _reply(slot: str, name: str, other: str | None) -> None:
    case, offer = current_case(), session.workspace().experiment.offer(name)
    if offer.hidden:
        show.caption(
            f"{len(offer.tools):,} of {len(offer.tools) + len(offer.hidden):,} tools are exposed (Tools page)."
        )
    side = sending.card(name, other, case)
    if side:
        with st.container(horizontal=True, gap="xsmall"):
            conversation.step_buttons(side, slot)
            raw.button(side, slot)
            _save_as_case(side, slot)
        conversation.next_move(side, slot)
    if case and case.expected(name) is not None:
        show.caption(f"Expected: {describe_expectation(case.expected(name))}")


def _save_as_case(side: Side, slot: str) -> None:
    trial, workspace = side.trial, session.workspace()
    if trial.reply is None or trial.verdict.outcome in ("error", "truncated", "malformed_call", "unknown_tool"):
        return
    case = case_from_reply(trial.prompt, trial.reply)
    explanation = "Adds this prompt as a case that expects this reply."
    if not prompt_bar.is_saved(case) and st.button(
        "Save as a case", key=f"case-{slot}", icon=":material/add:", help=explanation
    ):
        with show.errors():
            workspace.add_cases([case])
            show.flash(f"Added case {len(workspace.experiment.cases)}. You can change it on the Cases page.", "good")
            st.rerun()
