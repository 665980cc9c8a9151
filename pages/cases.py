"""The prompts, and what each should lead to."""

import streamlit as st

from components.cases import case_import, case_table, drafting
from components.shared import case_warnings, findings, jobs, session, show
from schemalab.editing.workspace import CASE_TABLE
from schemalab.formats.case_files import write_csv, write_jsonl
from schemalab.values import plural

workspace = session.workspace()

show.heading("Cases", "Each is a prompt and the call that it should lead to. Add one in the last row.")
case_table.draw()
cases = workspace.experiment.cases

with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
    show.caption(plural(len(cases), "case"))
    findings.undo_button("cases")
    if st.button("Import", icon=":material/upload:"):
        case_import.import_dialog()
    exports = {"CSV": (write_csv, "cases.csv"), "JSON Lines": (write_jsonl, "cases.jsonl")}
    for label, (write, file_name) in exports.items():
        unready = not cases or CASE_TABLE in workspace.unparsed
        st.download_button(
            label,
            write(cases),
            file_name,
            key=file_name,
            icon=":material/download:",
            disabled=unready,
            on_click="ignore",
        )

case_warnings.draw(list(workspace.experiment.variants), expanded=True)

with st.expander("Draft cases with a model", expanded=not cases or jobs.current("draft") is not None):
    drafting.draw()
