"""Cases drafted by a model."""

import pandas as pd
import streamlit as st

from components.cases import case_table
from components.shared import jobs, models, session, show, variants
from schemalab.formats.case_rows import case_to_row, cases_from_rows
from schemalab.improve.drafting import Drafted, Drafting
from schemalab.model.experiment import Case
from schemalab.values import plural

_TOOLS_AT_FIRST = 5


def _added(cases: list[Case]) -> None:
    show.flash(f"Added {plural(len(cases), 'case')}.", "good")
    st.rerun()


def draw() -> None:
    workspace, storage = session.workspace(), session.storage()
    show.caption(
        "The sidebar's model writes normal cases, near misses and “no call” cases. None counts until you accept it."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        variant = variants.choose("For the tools of", "draft_variant")
        offered = list(workspace.experiment.offer(variant).by_name)
        tools = st.multiselect("Tools", offered, offered[:_TOOLS_AT_FIRST])
        per_tool = st.number_input("For each", 1, 20, 3, width=110)
        wanted = st.button("Draft", icon=":material/edit_note:", disabled=jobs.is_running("draft") or not tools)
    with show.errors():
        workspace.require_parsed()
        job = Drafting(workspace.experiment, variant, models.chosen(), tools, per_tool)
        show.caption(f"{job.outlook} {jobs.download_notice([job.writer])}")
        if wanted:
            jobs.start("draft", lambda progress: job.run(storage, progress))
    if drafted := jobs.outcome("draft"):
        _review(drafted)


def _review(drafted: Drafted) -> None:
    dropped = (
        f" {drafted.dropped} more were dropped: empty, repeated, or with no valid call." if drafted.dropped else ""
    )
    show.text(
        f"{plural(len(drafted.cases), 'draft')}, model-labelled. Correct them and untick the wrong ones.{dropped}"
    )
    if not drafted.cases:
        return
    key, corrections = f"drafts-{id(drafted)}", st.session_state.setdefault("draft_rows", {})
    if key not in st.session_state:  # the table starts from the corrections made on an earlier visit
        start = (
            corrections[key][1]
            if key in corrections
            else [{"accept": True, **case_to_row(case)} for case in drafted.cases]
        )
    else:
        start = corrections[key][0]
    edited: pd.DataFrame = st.data_editor(
        pd.DataFrame(start),
        column_config={"accept": "Accept", **case_table.column_config(start), "id": None, "expect_for": None},
        hide_index=True,
        key=key,
    )
    corrections[key] = (start, edited.fillna("").to_dict("records"))
    ticked = edited[edited["accept"]].drop(columns="accept").fillna("").to_dict("records")
    with st.container(horizontal=True):
        accepted = st.button(f"Accept {plural(len(ticked), 'case')}", type="primary", disabled=not ticked)
        st.button("Discard", on_click=jobs.forget, args=["draft"])
    if accepted:
        with show.errors():
            cases = cases_from_rows(ticked, drafted.cases)
            session.workspace().add_cases(cases)
            jobs.forget("draft")
            _added(cases)
