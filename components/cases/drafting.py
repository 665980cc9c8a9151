"""Cases drafted by a model."""

from collections.abc import Iterator
from functools import partial

import streamlit as st

from components.cases import case_table
from components.shared import case_drafts, jobs, session, show, variants, widgets
from components.shared.tab import Rows
from schemalab.editing.tasks import Update
from schemalab.formats.case_rows import cases_from_rows
from schemalab.improve.drafting import first_tools
from schemalab.runner.progress import Progress
from schemalab.values import plural

_TOOLS_AT_FIRST = 5


def draw() -> None:
    if session.selection().drafted_cases:
        _review(session.selection().drafted_cases)
    else:
        _form()


def _form() -> None:
    workspace = session.workspace()
    show.caption(
        "A model writes requests for valid arguments, and some that need no call. None counts until you accept it."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        variant = variants.choose("For the tools of")
        offer = workspace.experiment.offer(variant)
        first = session.remember(
            "first-tools", [tool.version for tool in offer.tools], lambda: first_tools(offer, _TOOLS_AT_FIRST)
        )
        case_drafts.choose_writer()
        per_tool = st.number_input("For each tool", 1, 20, 3, width=130)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        tools = st.multiselect("Tools", list(offer.by_name), first)
        wanted = st.button("Draft", icon=":material/edit_note:", disabled=jobs.is_running("draft") or not tools)
    if not offer.tools:
        show.caption("There is no tool to draft cases for. Press Bring your tools first.")
        return

    def work(progress: Progress) -> Iterator[Update]:
        drafted = drafting.run(progress)
        yield partial(case_drafts.take_in, variant, drafted)
        waiting = f"Drafted {plural(len(drafted.drafts), 'case')}, waiting on the Cases page."
        yield lambda _: show.flash(" ".join([waiting if drafted.drafts else "No draft was usable.", *drafted.notes]))

    with show.errors():
        drafting = case_drafts.prepare(variant, tools, per_tool)
        show.caption(f"{drafting.outlook} {jobs.download_notice([drafting.writer])}")
        if wanted:
            jobs.start("draft", work)
            st.rerun()
    jobs.show_error("draft")


def _review(rows: Rows) -> None:
    def store(edited: Rows) -> None:
        session.selection().drafted_cases = edited

    show.text(f"{plural(len(rows), 'draft')}, model-labelled. Doubtful ones start unticked. Read and correct them.")
    doubt = st.column_config.TextColumn("Doubt", disabled=True) if any(row.get("doubt") for row in rows) else None
    columns = {
        "accept": "Accept",
        **case_table.column_config(rows),
        "id": None,
        "expect_for": None,
        "never": None,
        "doubt": doubt,
    }
    blank = {"accept": False, "prompt": "", "doubt": ""} | case_table.BLANK_ROW
    batch = "".join(session.selection().drafted_before[-1:])  # the table would hold on to an earlier batch's rows
    widgets.table(f"drafts-{batch}", [blank | row for row in rows], blank, store, column_config=columns)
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
