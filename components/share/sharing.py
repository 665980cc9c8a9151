"""The views of the Share page."""

import re
from dataclasses import replace
from typing import Any

import streamlit as st

from components.shared import models, results, session, show, variants, visitors, widgets
from components.shared.prompt import case_position, current_case, current_messages
from schemalab import examples
from schemalab.errors import InputError
from schemalab.formats.link import DEFAULT_APP, MOST_CHARACTERS, PAGES, LinkView, example_link, make_link
from schemalab.model.experiment import experiment_data
from schemalab.reports.code import curl_code, python_code
from schemalab.reports.html_report import html_report
from schemalab.reports.markdown import markdown_summary
from schemalab.reports.run_json import run_json
from schemalab.values import to_json


def link() -> None:
    workspace, summary = session.workspace(), session.shown_summary()
    workspace.typed.require_parsed()
    experiment, content = workspace.experiment, to_json(experiment_data(workspace.experiment))
    run = summary.run if summary else None
    with st.container(horizontal=True, vertical_alignment="bottom"):
        page = st.selectbox("Opens on", PAGES, format_func=lambda page: page.capitalize() or "Playground", width=200)
        with_outcomes = st.toggle("Include the outcomes of the last run", disabled=run is None)
    if run and with_outcomes and to_json(run.manifest.experiment) != content:
        show.warning("Outcomes belong to the experiment as it was run, so this link carries that, without later edits.")
        experiment = run.experiment
    app = (st.context.url or "").removesuffix("/").removesuffix("/share") or DEFAULT_APP
    try:
        address = make_link(experiment, run if with_outcomes else None, page, app, _view())
    except InputError as problem:
        show.warning(str(problem))
        _experiment_download()
        return
    st.code(address, language=None)
    show.caption(f"{len(address):,} of {MOST_CHARACTERS:,} characters. It holds no key, server address or path.")
    show.caption("It opens on any installation: where the host differs, paste it under Open there.")
    example = workspace.source.example
    if example and case_position() is not None and content == to_json(experiment_data(examples.example(example))):
        show.text("This is an unchanged example, so a short link does too:")
        st.code(example_link(example, page, app), language=None)


def _view() -> LinkView | None:
    workspace, case = session.workspace(), current_case()
    if case is None:
        return None
    shown = list(workspace.selection.shown(list(workspace.experiment.variants)).values())
    return LinkView(prompt=case.prompt, history=case.history, expected=workspace.selection.expected, variants=shown)


def files() -> None:
    workspace, summary = session.workspace(), session.shown_summary()
    experiment = workspace.experiment
    st.text_area("Notes", experiment.notes, **widgets.bound(None, "notes"))
    with st.container(horizontal=True):
        _experiment_download()
        if summary:
            _download("The last run", lambda: run_json(summary), f"{_stem()}-run.json")
    with st.expander("See the experiment file"):
        st.code(_file_text(), language=None, height=420)


def report() -> None:
    summary = session.shown_summary()
    if summary is None:
        session.next_step("There is no run to report on yet. Make one first.", "compare")
        return
    results.warn_if_stale(summary.run)
    show.caption(results.source_of(summary.run))
    show.text(summary.headline, "strong")
    _download("HTML report", lambda: html_report(summary), f"{_stem()}-report.html")
    show.caption("One file that opens offline. For a pull request, copy this Markdown:")
    st.code(markdown_summary(summary), "markdown", height=380)


def code() -> None:
    workspace = session.workspace()
    workspace.typed.require_parsed()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        offer = workspace.experiment.offer(variants.choose())
        form = st.segmented_control(
            "As", ["Python, openai", "Python, anthropic", "curl"], default="Python, openai", required=True
        )
    endpoint, messages = models.chosen_or_stand_in(), current_messages(offer.name)
    show.caption("The Playground's prompt, with the sidebar's model and settings. Keys come from the environment.")
    if visitors.is_hosted() and endpoint.profile.is_local:  # its address is the operator's
        endpoint = replace(endpoint, base_url="")
    if form == "curl":
        st.code(curl_code(offer, endpoint, messages), "bash", height=480)
    else:
        st.code(
            python_code(offer, endpoint, messages, "anthropic" if "anthropic" in form else "openai"),
            "python",
            height=480,
        )


def _file_text() -> str:
    """Writing out the thousands of cases that a `$file` may hold takes seconds."""
    workspace = session.workspace()
    return session.remember("file-text", workspace.version, workspace.file_text)


def _experiment_download() -> None:
    text = _file_text()
    _download("The experiment file", text, f"{_stem()}.{'json' if text.lstrip().startswith('{') else 'yaml'}")


def _download(label: str, data: Any, file_name: str) -> None:
    st.download_button(label, data, file_name, key=f"download-{label}", icon=":material/download:", on_click="ignore")


def _stem() -> str:
    return re.sub(r"\W+", "-", session.workspace().experiment.name.lower()).strip("-")[:60] or "experiment"
