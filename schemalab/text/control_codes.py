"""Text from files and models must not steer the terminal that shows it."""

import re

_CONTROL_CODES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def inert(text: str) -> str:
    return _CONTROL_CODES.sub("\ufffd", text.replace("\r\n", "\n"))


def inert_json(text: str) -> str:
    """JSON of the same value. It escapes only the codes below the space by itself."""
    return _CONTROL_CODES.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
