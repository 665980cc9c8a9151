"""A file from the browser, as text."""

import streamlit as st

from components.shared import visitors
from schemalab import hosting, limits
from schemalab.text import decode


def text_of(label: str, limit: int = limits.FILE_BYTES) -> str | None:
    if visitors.is_hosted():
        limit = hosting.VISITOR_UPLOAD_MB * 1_000_000
    file = st.file_uploader(label, max_upload_size=limit // 1_000_000)
    return None if file is None else decode(file.getvalue(), limit)
