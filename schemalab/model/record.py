"""The base of everything that a run stores."""

import uuid
from datetime import UTC, datetime

from pydantic import BaseModel


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class Record(BaseModel, frozen=True, defer_build=True, allow_inf_nan=False):
    """Immutable, and checked when it is read back from a file."""


def new_id() -> str:
    return uuid.uuid4().hex[:12]
