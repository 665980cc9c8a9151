"""Errors whose message is meant for the user: it names the cause and the fix."""

from collections.abc import Iterable
from difflib import get_close_matches

from schemalab import limits
from schemalab.values import ValuePath


class LabError(Exception):
    """Shown as it is, with no traceback."""


class InputError(LabError):
    """Something is wrong with a document. `path` or `line` says where."""

    def __init__(self, message: str, *, path: ValuePath = (), line: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.path = path
        self.line = line

    def __str__(self) -> str:
        return f"Line {self.line}: {self.message}" if self.line else self.message


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    by_lower = {name.lower(): name for name in known}
    matches = get_close_matches(word.lower()[:200], by_lower, n=1, cutoff=cutoff)
    return by_lower[matches[0]] if matches else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing when no name is near."""
    match = nearest(word, known)
    return f" Did you mean '{match}'?" if match else ""


def newer_format(what: str, found: object, supported: int) -> InputError:
    return InputError(
        f"This {what} has format version {found}, and this Schema Lab reads up to version {supported}. "
        "Upgrade Schema Lab to open it."
    )


def too_many_cases() -> InputError:
    return InputError(f"This holds more than the limit of {limits.CASES:,} cases. Split it up.")


class StoppedError(LabError):
    """The work was stopped, or used up its budget of calls."""
