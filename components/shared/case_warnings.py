"""What is wrong with the cases, before anything is spent."""

import streamlit as st

from components.shared import session, show
from schemalab.lint.case_checks import check_cases
from schemalab.values import plural


def draw(variants: list[str], expanded: bool = False) -> None:
    workspace = session.workspace()
    messages = session.remember(
        "checks", (workspace.version, variants), lambda: check_cases(workspace.experiment, variants)
    )
    if messages:
        with st.expander(
            f":orange[:material/warning:] {plural(len(messages), 'thing')} to check in the cases", expanded
        ):
            show.bullets([*messages[:100], "None of these stops a run."])
