"""What to know first about a variant's tools, before any model is called."""

import streamlit as st

from components.shared import findings, models, session, show
from components.tools import pair_check, registry
from schemalab.lint.checkup import Checkup, check_up


def draw(variant: str) -> None:
    workspace = session.workspace()
    offer, found = workspace.experiment.offer(variant), findings.of_variant(variant)
    if not offer.tools:
        show.text("No tool is exposed. Tick some in the Registry.", "empty")
        return
    inputs = (workspace.version, variant, models.chosen_or_stand_in().profile.ruleset)
    checkup = session.remember("checkup", inputs, lambda: check_up(offer, found))
    pair_check.result(offer)
    show.text(checkup.cost_sentence)
    left, right = st.columns([3, 2], gap="medium")
    with left, st.container(gap="xsmall"):
        pair_check.form(offer, checkup.pairs)
    with right, st.container(gap="xsmall"):
        show.text("What providers would refuse", "strong")
        show.bullets(checkup.refusal_sentences)
        _to_fix(variant, checkup)
        if found:
            st.button(
                f"{findings.counts(found)}, by rule",
                icon=":material/rule:",
                on_click=session.show_tools_tab,
                args=["Findings"],
            )


def all_findings(variant: str) -> None:
    if found := findings.of_variant(variant):
        findings.listing(variant, found, lambda _: 0, "all", scrolls=False)
    else:
        show.text("Lint finds nothing wrong with these tools.", "empty")


def _to_fix(variant: str, checkup: Checkup) -> None:
    show.text("Fix these first", "strong")
    if not checkup.to_fix:
        show.caption("No tool has an error or a warning, or reads like another.")
    for number, tool in enumerate(checkup.to_fix):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            show.part("text.entry", tool.name, tool.why(2))
            st.button(
                "Edit",
                key=f"edit-first-{number}",
                type="tertiary",
                on_click=registry.open_named,
                args=[variant, tool.name],
            )
