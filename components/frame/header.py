"""The top of a page: the experiment's title, the ways to start, and what is going on."""

import streamlit as st

from components.frame import bring_tools, opening
from components.shared import jobs, session, show, undo, widgets
from components.shared.tab import tab
from schemalab.editing import starting
from schemalab.editing.opening import Opened

_STARTS = {"A bad and a good tool to fill in": starting.bad_and_good, "Blank": starting.blank}


def draw() -> None:
    experiment = session.workspace().experiment
    with st.container(key="header", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.text_input(
            "Title",
            experiment.title if "title" in experiment.model_fields_set else "",
            placeholder="Give this experiment a title",
            label_visibility="collapsed",
            **widgets.bound(None, "title"),
        )
        if experiment.notes or experiment.try_next:
            with st.popover("About", type="tertiary"):
                show.text(experiment.notes)
                show.bullets(experiment.try_next)
        undo.button()
        if start := st.menu_button("New", list(_STARTS), icon=":material/add:"):
            session.open_new(Opened(_STARTS[start]()))
            session.go_to("playground")
        if st.button("Open", icon=":material/folder_open:"):
            opening.dialog()
        bring_tools.button("header")


def status(hint: str) -> None:
    """One line, so that the page below stays where it is: a job's progress, what just happened, or the hint."""
    flashes, tab().flashes = tab().flashes, []
    is_busy = jobs.show_progress()
    for words, tone in dict.fromkeys(flashes):
        show.part("text.message", words, tone)
    if hint and not (is_busy or flashes):
        show.caption(hint)
