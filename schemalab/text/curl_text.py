"""The body of a curl command. Nothing is run or expanded."""

import re

from schemalab.errors import InputError
from schemalab.text.javascript_text import unescaped

CURL_START = re.compile(r"(?:(?:export )?\w+=\S*\s+|#.*\n\s*)*+(?:\$ )?curl(?:\.exe)?\s")
_DATA_OPTION = re.compile(r"\s(?:-d|--data(?:-raw|-binary|-ascii)?|--json)(?:=|(?:\s|[\\^`]\n)+|(?=['\"@]))")
_PIECE = re.compile(r"""'([^']*+)'|\$'((?:[^'\\]|\\.)*+)'|"((?:[^"\\]|\\.)*+)"|\\(.)|([^\s'"\\$]++|\$)""", re.DOTALL)
_HERE_DOCUMENT = re.compile(r"""<<-?[ \t]*(['"]?)(\w+)\1.*\n""")


def curl_body(source: str) -> tuple[str, int]:
    """The body, and the number of lines before it."""
    option = _DATA_OPTION.search(source)
    if not option:
        raise InputError("This curl command sends no body, so it holds no tools. Paste one with -d or --json.")
    start = option.end()
    word = _word(source, start)
    if word.startswith(("@", "$")):
        here = _HERE_DOCUMENT.search(source)
        if not here:
            raise InputError(
                f"This curl command takes its body from {word[:60]}. Paste what that holds instead.",
                line=source.count("\n", 0, start) + 1,
            )
        start = here.end()
        word = re.split(rf"(?m)^[ \t]*{here[2]}[ \t]*$", source[start:], maxsplit=1)[0]
        word = word if here[1] else re.sub(r"\\([$`\\])", r"\1", word)
    return word, source.count("\n", 0, start)


def _word(source: str, position: int) -> str:
    pieces = []
    while piece := _PIECE.match(source, position):
        text, position = piece[piece.lastindex or 0], piece.end()
        if piece[2] is not None:
            text = unescaped(text)
        elif piece[3] is not None:
            text = re.sub(r'\\(?:\n|([$`"\\]))', r"\1", text)
        pieces.append(text)
    if source.startswith(("'", '"'), position):
        raise InputError(
            "A quote in this curl command is never closed. Inside '…', an apostrophe is written '\\''.",
            line=source.count("\n", 0, position) + 1,
        )
    return "".join(pieces)
