"""Navigation, and the frame around every page."""

from pathlib import Path

import streamlit as st

from components.frame import header, sidebar
from components.shared import dialogs, jobs, session, show, visitors

PAGES = {
    "playground": (
        "science",
        "See what a tool's schema makes a model do: change a description or a type, and press Send.",
    ),
    "tools": ("handyman", "Learn what is wrong with your tools before any model is called."),
    "cases": ("checklist", "Each case is a prompt and the call that it should lead to. Type one in the last row."),
    "compare": ("balance", "One good reply proves nothing. Run all the cases, and see whether a difference is real."),
    "improve": ("trending_up", "Find out why a variant fails, which parts matter, and what to write instead."),
    "examples": ("school", "Each lesson is an ordinary experiment, with a real run that says whether its rule holds."),
    "history": ("history", "Every run, ablation and search, from the app and from the command line."),
    "share": ("share", "Pass it on as a link, a file, a report or code. No account and no server are needed."),
    "present": ("slideshow", ""),
}
"""Each with its icon, and a line on what it is for."""


def main() -> None:
    st.set_page_config(page_title="Schema Lab", page_icon="🧪", layout="wide", initial_sidebar_state=260)
    pages = {
        name: st.Page(
            Path(__file__).parent / "pages" / f"{name}.py",
            title=name.capitalize(),
            icon=f":material/{icon}:",
            default=name == "playground",
            visibility="hidden" if name == "present" else "visible",
        )
        for name, (icon, _) in PAGES.items()
    }
    page = st.navigation(list(pages.values()), position="top")
    show.page_setup()
    with show.errors():
        session.begin(pages, page)
        jobs.collect()
        if page.url_path != "present":
            sidebar.draw()
        if page.url_path not in ("present", "examples"):  # each has a title of its own
            header.draw()
        session.save()  # whatever the page then does
        status = st.container(key="status", gap="xxsmall")
        with show.errors():
            page.run()
        session.save()
        with status:  # last, since the page may have started a job
            header.status(PAGES[page.url_path or "playground"][1])
        dialogs.draw_open()


# With st.App, a link to any page works on a server that has only just started.
app = st.App(main, middleware=[visitors.middleware], on_script_error=show.unexpected)
