"""The `format` checks. jsonschema's own let through values that no server would take."""

import re
from collections.abc import Callable
from urllib.parse import quote

from jsonschema import Draft202012Validator, FormatChecker

_STOCK = Draft202012Validator.FORMAT_CHECKER
_ATOM = r"[\w!#$%&'*+/=?^`{|}~-]+"
_LOCAL_PART = re.compile(rf'{_ATOM}(?:\.{_ATOM})*|"(?:[ !#-\[\]-~]|\\[ -~])*"', re.ASCII)
# RFC 3339's grammar, except that a unit in between may be left out, as in PT1H30S, which validators commonly take.
_DURATION = re.compile(r"P(?:\d+W|(?=.)(?:\d+Y)?(?:\d+M)?(?:\d+D)?(?:T(?=.)(?:\d+H)?(?:\d+M)?(?:\d+S)?)?)", re.ASCII)
_UUID = re.compile(r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}")
_BEYOND_ASCII = re.compile(r"[^\x00-\x9f]")
_ASCII_FORMATS = ("date", "time", "date-time", "hostname", "ipv4", "ipv6", "uri", "uri-reference")


def _plain(name: str) -> Callable[[str], bool]:
    """The stock check, whose patterns would allow a final newline and digits of any script."""
    return lambda text: text.isascii() and text.isprintable() and _STOCK.conforms(text, name)


def _international(name: str) -> Callable[[str], bool]:
    return lambda text: _plain(name)(_BEYOND_ASCII.sub(lambda letter: quote(letter[0]), text))


def _is_email(text: str, host_format: str = "hostname") -> bool:
    """RFC 5321's mailbox."""
    local, _, domain = text.rpartition("@")
    if not _LOCAL_PART.fullmatch(_BEYOND_ASCII.sub("a", local) if host_format == "idn-hostname" else local):
        return False
    if literal := re.fullmatch(r"\[(IPv6:)?(.*)\]", domain):
        return CHECKER.conforms(literal[2], "ipv6" if literal[1] else "ipv4")
    return bool(domain) and not domain.endswith(".") and CHECKER.conforms(domain, host_format)


def _checker(checks: dict[str, Callable[[str], object]]) -> FormatChecker:
    def for_text(check: Callable[[str], object]) -> Callable[[object], bool]:
        return lambda value: not isinstance(value, str) or bool(check(value))

    checker = FormatChecker(())
    checker.checkers = _STOCK.checkers | {name: (for_text(check), ValueError) for name, check in checks.items()}
    return checker


CHECKER = _checker(
    {name: _plain(name) for name in _ASCII_FORMATS}
    | {
        "email": _is_email,
        "idn-email": lambda text: _is_email(text, "idn-hostname"),
        "duration": _DURATION.fullmatch,
        "uuid": _UUID.fullmatch,
        "iri": _international("uri"),
        "iri-reference": _international("uri-reference"),
    }
)
