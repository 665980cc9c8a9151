"""For a projector: the rule, a few cases and the score, in large type."""

import streamlit as st

from components.lessons import stage, stepping
from components.playground import sending
from components.shared import jobs, session, show
from schemalab.teaching.lessons import MODEL

selection = session.selection()
shown = selection.shown(list(session.workspace().experiment.variants))
if stepping.open_lesson() and selection.run_id is None:
    selection.run_model = MODEL  # the replies on show are those that the score counts

with st.container(key="notices"):
    with show.errors():
        sending.send_if_wanted(shown)
        if not st.session_state.get("stage-edits"):
            session.workspace().typed.require_parsed()
    jobs.show_error("send")

stage.top_bar()
with st.container(key="stage", gap=None), st.container(key=f"slide-{selection.slide}", gap="xsmall"):
    if selection.slide == "rule":
        stage.rule_slide(shown)
    elif selection.slide == "score":
        stage.score_slide()
    else:
        stage.case_slide(shown)
stage.bottom_bar(shown)
