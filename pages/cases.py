"""The prompts, and what each should lead to."""

import streamlit as st

from components.cases import case_import, case_table, drafting
from components.shared import case_warnings, jobs, session, show
from schemalab.editing.typed import CASE_TABLE
from schemalab.formats.case_files import write_csv, write_jsonl
from schemalab.values import plural

workspace = session.workspace()
cases = workspace.experiment.cases

case_table.draw()

with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
    show.caption(
        plural(len(cases), "case")
        if cases
        else "No cases yet. Type one above, import a file, or have a model draft some."
    )
    if st.button("Import", icon=":material/upload:"):
        case_import.import_dialog()
    exports = {"CSV": (write_csv, "cases.csv"), "JSON Lines": (write_jsonl, "cases.jsonl")}
    for label, (write, file_name) in exports.items():
        st.download_button(
            label,
            write(cases),
            file_name,
            key=file_name,
            icon=":material/download:",
            disabled=not cases or workspace.typed.problem(CASE_TABLE) is not None,
            on_click="ignore",
        )

case_warnings.draw(list(workspace.experiment.variants), expanded=True)

is_drafting = jobs.is_running("draft") or bool(workspace.selection.drafted_cases)
with st.expander("Draft cases with a model", expanded=not cases or is_drafting):
    drafting.draw()
