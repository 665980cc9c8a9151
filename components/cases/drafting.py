"""Cases drafted by a model."""

from collections.abc import Iterator
from functools import partial

import streamlit as st

from components.cases import case_table
from components.shared import jobs, models, session, show, variants, widgets
from components.shared.tab import Rows
from schemalab.editing.tasks import Update
from schemalab.editing.workspace import Workspace
from schemalab.formats.case_rows import case_to_row, cases_from_rows
from schemalab.improve.drafting import Drafted, Drafting
from schemalab.runner.progress import Progress
from schemalab.values import plural

_TOOLS_AT_FIRST = 5


def draw() -> None:
    if session.selection().drafted_cases:
        _review(session.selection().drafted_cases)
    else:
        _form()


def _form() -> None:
    workspace, storage = session.workspace(), session.storage()
    show.caption(
        "The sidebar's model writes normal cases, near misses and “no call” cases. None counts until you accept it."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        variant = variants.choose("For the tools of")
        offered = list(workspace.experiment.offer(variant).by_name)
        tools = st.multiselect("Tools", offered, offered[:_TOOLS_AT_FIRST])
        per_tool = st.number_input("For each", 1, 20, 3, width=110)
        wanted = st.button("Draft", icon=":material/edit_note:", disabled=jobs.is_running("draft") or not tools)
    if not offered:
        show.caption("There is no tool to draft cases for. Press Bring your tools first.")
        return

    def work(progress: Progress) -> Iterator[Update]:
        yield partial(_take_in, drafting.run(storage, progress))

    with show.errors():
        workspace.typed.require_parsed()
        drafting = Drafting(workspace.experiment, variant, models.chosen(), tools, per_tool)
        show.caption(f"{drafting.outlook} {jobs.download_notice([drafting.writer])}")
        if wanted:
            jobs.start("draft", work)
            st.rerun()
    jobs.show_error("draft")


def _take_in(drafted: Drafted, workspace: Workspace) -> None:
    workspace.selection.drafted_cases = [{"accept": True, **case_to_row(case)} for case in drafted.cases]
    dropped = (
        f" {drafted.dropped} more were dropped: empty, repeated, or with no valid call." if drafted.dropped else ""
    )
    show.flash(f"Drafted {plural(len(drafted.cases), 'case')}. They wait on the Cases page.{dropped}")


def _review(rows: Rows) -> None:
    def store(edited: Rows) -> None:
        session.selection().drafted_cases = edited

    show.text(f"{plural(len(rows), 'draft')}, model-labelled. Correct them and untick the wrong ones.")
    columns = {"accept": "Accept", **case_table.column_config(rows), "id": None, "expect_for": None, "never": None}
    widgets.table("drafts", rows, {"accept": False, **case_table.BLANK_ROW}, store, column_config=columns)
    ticked = [{column: row.get(column, "") for column in case_table.BLANK_ROW} for row in rows if row["accept"]]
    with st.container(horizontal=True):
        accepted = st.button(
            f"Accept {plural(len(ticked), 'case')}", key="accept-drafts", type="primary", disabled=not ticked
        )
        st.button("Discard", on_click=store, args=[[]])
    if accepted:
        with show.errors():
            cases = cases_from_rows(ticked, [])
            session.workspace().add_cases(cases)
            store([])
            show.flash(f"Added {plural(len(cases), 'case')}.", "good")
            st.rerun()
