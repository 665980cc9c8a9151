"""Editing on the stage: a variant's tools or, where both have the same, whatever sets the two apart."""

from functools import partial

import streamlit as st

from components.lessons import stepping
from components.playground import side
from components.shared import editor, session, show, tool_texts, widgets
from components.shared.language import say
from schemalab.editing.selection import Slot
from schemalab.editing.typed import Editor

_EDITOR_HEIGHT = 200  # until page.css fits it to the window


def draw(slot: Slot, name: str, other: str) -> None:
    with st.container(gap="xsmall", key=f"side-{slot}"):
        show.text(name, "strong")
        match _what_differs(name, other):
            case "exposure":
                _exposure(name)
            case Editor() as field:
                tool_texts.draw(field, height="content", placeholder=say("None"), label_visibility="collapsed")
            case _:
                _tools(name, other)


def _what_differs(name: str, other: str) -> Editor | str:
    """A lesson keeps its editor while the presenter makes the two sides alike."""
    now, lesson = session.workspace().experiment, stepping.open_lesson()
    then = lesson.experiment if lesson else now
    is_as_taught = all(
        each in then.variants and now.variant(each).tools == then.variant(each).tools for each in (name, other)
    )
    experiment = then if is_as_taught else now
    if experiment.variant(name).tools != experiment.variant(other).tools:
        return "tools"
    own, theirs = experiment.offer(name), experiment.offer(other)
    if own.by_name.keys() != theirs.by_name.keys():
        return "exposure"
    for position, tool in enumerate(experiment.variant(name).registered):
        if own.examples.get(tool.name) != theirs.examples.get(tool.name):
            return Editor("examples", name, position)
        if own.runtime_of(tool.name) != theirs.runtime_of(tool.name):
            return Editor("rules", name, position)
    return "tools"


def _exposure(name: str) -> None:
    workspace = session.workspace()
    tools = [tool.name for tool in workspace.experiment.variant(name).registered]
    exposed, expose = list(workspace.experiment.offer(name).by_name), partial(workspace.expose, name)
    st.pills(
        say("Exposed tools"), tools, selection_mode="multi", **widgets.controlled(f"exposed-{name}", exposed, expose)
    )


def _tools(name: str, other: str) -> None:
    workspace = session.workspace()
    key = editor.take_edits(f"variant-{name}", partial(workspace.type_text, name))
    error, elsewhere = workspace.error(name), workspace.typed.problems_with_tools(name)
    marks = [(error.line or 1, "error", error.message)] if error else []
    editor.draw(key, workspace.text(name), marks, _EDITOR_HEIGHT, read_only=bool(elsewhere), font_size=16)
    if error:
        show.error(str(error))
    else:
        side.scroll_to_the_cases_tool(name, unlike=workspace.text(other))
