"""Cases from a file."""

import streamlit as st

from components.frame import log_turns
from components.shared import dialogs, session, show, uploads
from schemalab import limits
from schemalab.formats.case_files import ImportedCases, read_cases, read_workbook_cases
from schemalab.formats.workbook import is_workbook
from schemalab.model.experiment import Case
from schemalab.text.files import check_size
from schemalab.values import plural


@dialogs.dialog("Import cases", "medium")
def import_dialog() -> None:
    show.caption(
        "CSV, .xlsx, a Markdown table or JSON Lines, with a prompt column and optionally tool, args and tags. "
        "Or a log of requests."
    )
    with show.errors():
        imported = _uploaded()
        if imported is None or not imported.cases:
            return
        show.bullets(imported.notes)
        with st.container(horizontal=True):
            if st.button(f"Add {plural(len(imported.cases), 'case')}", type="primary"):
                _add(imported.cases)
            if st.button("Replace the table"):
                _add(imported.cases, keep=False)


def _uploaded() -> ImportedCases | None:
    data = uploads.bytes_of("File of cases", limits.LOG_BYTES)
    if data is None:
        return None
    text = None if is_workbook(data) else uploads.as_text(data, "cases") or ""
    if review := text and log_turns.review_of(text):
        log_turns.draw(review)
        return ImportedCases(review.cases(), ["For its tools and system prompt too, use Bring your tools."])
    check_size(len(data))
    return read_workbook_cases(data) if text is None else read_cases(text)


def _add(cases: list[Case], keep: bool = True) -> None:
    before = len(session.workspace().experiment.cases)
    session.workspace().add_cases(cases, keep)
    count = plural(len(cases), "case")
    show.flash(f"Added {count}." if keep else f"Removed {plural(before, 'case')} and added {count}.", "good")
    dialogs.close()
