"""Lessons, each an ordinary experiment with a recorded run."""

import streamlit as st

from components.lessons import reading

menu, page = st.columns([1, 3.6], gap="medium")
with menu:
    lesson = reading.menu()
with page, st.container(key="lesson", gap="xsmall"):
    reading.page(lesson)
