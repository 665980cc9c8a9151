"""Navigation and the shared sidebar."""

from pathlib import Path

import streamlit as st

from components.shared import jobs, session, show, sidebar, visitors
from schemalab.errors import LabError

PAGES = {
    "playground": ":material/science:",
    "tools": ":material/handyman:",
    "cases": ":material/checklist:",
    "compare": ":material/balance:",
    "improve": ":material/trending_up:",
    "examples": ":material/school:",
    "history": ":material/history:",
    "share": ":material/share:",
    "present": ":material/slideshow:",
}


def main() -> None:
    st.set_page_config(page_title="Schema Lab", page_icon="🧪", layout="wide", initial_sidebar_state=280)
    pages = {
        name: st.Page(
            Path(__file__).parent / "pages" / f"{name}.py",
            title=name.capitalize(),
            icon=icon,
            default=name == "playground",
            visibility="hidden" if name == "present" else "visible",
        )
        for name, icon in PAGES.items()
    }
    page = st.navigation(list(pages.values()), position="top")
    show.page_setup()
    try:
        session.begin(pages, page)
        jobs.collect_comparison()
        if page.url_path != "present":
            sidebar.draw()
        show.flashes(keep=session.is_first_paint())
        session.save()  # a page may stop early
        page.run()
        session.save()
    except LabError as error:
        show.error(str(error))


# With st.App, a link to any page works on a server that has only just started.
app = st.App(main, middleware=[visitors.middleware], on_script_error=show.unexpected)
