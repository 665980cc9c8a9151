"""A variant in the Playground: its editor and findings, and the reply of each side that shows it."""

from functools import partial

import streamlit as st

from components.playground import conversation, reply, save_case, toolbar
from components.playground.sending import Shown
from components.shared import editor, findings, model_view, raw, session, show, undo
from components.shared.prompt import current_case
from schemalab.editing.selection import Slot
from schemalab.lint import Finding
from schemalab.values import plural

_EDITOR_HEIGHT = 240  # until page.css fits it to the window


@st.fragment
def draw(own: Shown, shown: Shown) -> None:
    """A fragment, so that typing redraws this variant alone."""
    workspace, (slot, name) = session.workspace(), next(iter(own.items()))
    key = editor.take_edits(f"variant-{name}", partial(workspace.type_text, name))
    undo.withdraw()
    error, elsewhere = workspace.error(name), workspace.typed.problems_with_tools(name)
    found = [] if error else findings.of_variant(name, slot)

    def line_of(finding: Finding) -> int:
        return workspace.document(name).line(finding.path)

    with st.container(gap="xsmall", key=f"side-{slot}"):
        for column, each in zip(st.columns(len(own)), own, strict=True):
            with column:
                toolbar.draw(each, shown)
        marks = [(error.line or 1, "error", error.message)] if error else findings.marks(found, line_of)
        editor.draw(key, workspace.text(name), marks, _EDITOR_HEIGHT, read_only=bool(elsewhere))
        if elsewhere:
            show.error(f"{elsewhere[0].editor}: {elsewhere[0].message} Fix it there, or discard it.")
            if st.button("Discard that edit", key=f"discard-{slot}"):
                workspace.discard_unparsed_tools(name)
                st.rerun()
        elif error:
            show.error(str(error))
        elif workspace.experiment.variant(name).registered:
            scroll_to_the_cases_tool(name)
            if _below_the_editor(slot, name, found):
                findings.listing(name, found, line_of, slot)
        for column, each in zip(st.columns(len(own), gap="small"), own, strict=True):
            with column, st.container(gap="xsmall"):
                _reply(each, shown)
    session.save_from_a_fragment()


def scroll_to_the_cases_tool(name: str, unlike: str = "") -> None:
    """Or further, to just above the first line that the text `unlike` does not have."""
    workspace, case = session.workspace(), current_case()
    wanted = [call.tool for calls in (case and case.expected(name)) or () for call in calls]
    tool = next((tool for tool in workspace.experiment.variant(name).registered if tool.name in wanted[:1]), None)
    if tool or unlike:
        start, shared = workspace.document(name).line(tool.path) if tool else 1, set(unlike.splitlines())
        lines = enumerate(workspace.text(name).splitlines()[start - 1 :], start)
        differing = next((number for number, line in lines if line not in shared), start)
        show.part("text.scroll_mark", max(differing - 2, start), f"{case and case.key} {tool and tool.name}")


def _below_the_editor(slot: Slot, name: str, found: list[Finding]) -> bool:
    """Whether the findings are open."""
    with st.container(horizontal=True, vertical_alignment="center", key=f"below-{slot}", wrap=False):
        is_open = findings.toggle(found, slot)
        show.caption(_beside_the_tools(name))
        if st.button("Model's view", key=f"view-{slot}", type="tertiary", help="What the model really gets to see"):
            model_view.dialog(name, slot)
    return is_open


def _beside_the_tools(name: str) -> str:
    """What else this variant has, which its editor does not show."""
    experiment = session.workspace().experiment
    variant, offer = experiment.variant(name), experiment.offer(name)
    examples = sum(map(len, variant.examples.values()))
    parts = {
        f"{len(offer.tools):,} of {len(variant.registered):,} tools exposed": offer.hidden,
        plural(examples, "example"): examples,
        "own rules or results": variant.runtime,
        "own system prompt": variant.system is not None,
        "own settings": variant.settings.to_data(),
    }
    return ", ".join(words for words, applies in parts.items() if applies).capitalize()


def _reply(slot: Slot, shown: Shown) -> None:
    side, case = reply.card(slot, shown, "Type a prompt above and press Send"), current_case()
    with st.container(horizontal=True, vertical_alignment="center"):
        if side:
            conversation.step_buttons(side, slot)
            raw.button(side, slot)
        if case:
            save_case.button(slot, shown)
        if side:
            save_case.conversation_buttons(side, slot, shown)
    if side:
        conversation.next_move(side, slot)
    if case and case.is_graded(shown[slot]):
        show.caption(f"Expected: {case.describe(shown[slot])}")
