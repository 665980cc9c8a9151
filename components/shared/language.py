"""The language of the lessons: the browser's, until someone picks another."""

import streamlit as st

from components.shared import session, widgets
from schemalab.teaching.language import LANGUAGES, Language, language_of, translate


def current() -> Language:
    return session.selection().language or language_of(st.context.locale)


def say(words: str, **values: object) -> str:
    return translate(current(), words, **values)


def switch() -> None:
    st.segmented_control(
        "Language",
        list(LANGUAGES),
        format_func=LANGUAGES.__getitem__,
        required=True,
        label_visibility="collapsed",
        **widgets.selected("language", current()),
    )
