"""Edit two variants, send one prompt, and see what the model does with each."""

import streamlit as st

from components.playground import conversation, prompt_bar, sending, side
from components.shared import jobs, session, show

shown = session.selection().shown(list(session.workspace().experiment.variants))

with st.container(key="notices"):
    with show.errors():
        sending.send_if_wanted(shown)
    jobs.show_error("send")

prompt_bar.draw(list(shown.values()))
if len(set(shown.values())) == 1:
    side.draw(shown, shown)
else:
    for column, (slot, variant) in zip(st.columns(2), shown.items(), strict=True):
        with column:
            side.draw({slot: variant}, shown)
conversation.run_both_button(shown)
