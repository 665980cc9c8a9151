"""A file from the browser, as text."""

import streamlit as st

from components.shared import show, visitors
from schemalab import hosting, limits
from schemalab.text.encoding import CODE_PAGES, decoded, detected_encoding
from schemalab.text.files import check_size


def text_of(label: str, limit: int = limits.FILE_BYTES, confirm: bool = False) -> str | None:
    """Draw an uploader. Set `confirm` where the text is acted on at once, so that a guess can be checked first."""
    data = bytes_of(label, limit)
    return None if data is None else as_text(data, label, confirm)


def bytes_of(label: str, limit: int = limits.FILE_BYTES) -> bytes | None:
    if visitors.is_hosted():
        limit = hosting.VISITOR_UPLOAD_MB * 1_000_000
    file = st.file_uploader(label, max_upload_size=limit // 1_000_000)
    if file is None:
        return None
    check_size(file.size, limit)
    return file.getvalue()


def as_text(data: bytes, key: str, confirm: bool = False) -> str | None:
    """For a file that is not Unicode, this shows how it was read and offers other encodings."""
    guess = detected_encoding(data)
    if guess.startswith("utf"):
        return decoded(data).text
    key = f"encoding-{key}-{hash(data)}"  # another file starts again from its own guess
    names = list(dict.fromkeys([guess, *CODE_PAGES]))
    chosen = st.selectbox(
        "Encoding",
        names,
        format_func=lambda name: f"{CODE_PAGES[name]} ({name})" if name in CODE_PAGES else name,
        accept_new_options=True,
        key=key,
    )
    result = decoded(data, chosen)
    show.warning(result.notice)
    show.caption("If that line is garbled, choose another encoding or type its name.")
    return result.text if not confirm or st.button("It reads right", key=f"{key}-confirmed") else None
