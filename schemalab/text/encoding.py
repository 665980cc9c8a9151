"""Bytes to text. Outside Unicode no detector is reliable, so a guess is always announced."""

import codecs
import re
from dataclasses import dataclass

import chardet

from schemalab.errors import InputError
from schemalab.values import shorten

# What editors and spreadsheets really write. Among all code pages, a short file is often taken for a rare one.
CODE_PAGES = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "gb18030": "Simplified Chinese, GBK",
    "big5": "Traditional Chinese",
    "cp932": "Japanese, Shift JIS",
    "cp949": "Korean",
}
_CANDIDATES = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", *CODE_PAGES)
# These read the same in every code page, and would drown the few lines that tell one from another.
_PLAIN_LINES = re.compile(rb"^[\x01-\x09\x0b-\x7f]*+(?:\n(?!\0)|\Z)", re.MULTILINE)


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str

    @property
    def is_unicode(self) -> bool:
        return self.encoding.startswith("utf")

    @property
    def notice(self) -> str:
        """Says how the file was read, and shows a line by which to judge that."""
        sign = re.search(r"[^\x00-\x7f]", self.text)
        position = sign.start() if sign else 0
        start = max(self.text.rfind("\n", 0, position) + 1, position - 30)
        sample = shorten(re.split(r"[\r\n]", self.text[start : start + 200])[0], 90)
        name = f"{self.encoding} ({CODE_PAGES[self.encoding]})" if self.encoding in CODE_PAGES else self.encoding
        line = self.text.count("\n", 0, position) + 1
        return f"This file is not Unicode, and was read as {name}. Line {line} reads: {sample}"


def detected_encoding(data: bytes) -> str:
    found = chardet.detect(_PLAIN_LINES.sub(b"", data), max_bytes=len(data) + 1, include_encodings=_CANDIDATES)
    if not found["encoding"]:
        raise InputError("This is not a text file. Save it as text in UTF-8; only cases can come from an .xlsx file.")
    return codecs.lookup(found["encoding"]).name


def decoded(data: bytes, encoding: str | None = None) -> Decoded:
    """`encoding` replaces the guess for a file that is not Unicode."""
    name = detected_encoding(data)
    if encoding and not name.startswith("utf"):
        name = checked_encoding(encoding)
    try:
        return Decoded(data.decode(name), name)
    except UnicodeError as error:
        raise InputError(
            f"This cannot be read as {name}. Name its encoding, or save it as UTF-8 (for a spreadsheet, as CSV UTF-8).",
            line=data.count(b"\n", 0, getattr(error, "start", 0)) + 1,
        ) from None


def checked_encoding(name: str) -> str:
    try:
        "a".encode(name)
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        raise InputError(f"There is no encoding '{shorten(name, 30)}'. Try one of {', '.join(CODE_PAGES)}.") from None
