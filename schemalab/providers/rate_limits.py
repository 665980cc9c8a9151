"""What a refusal says about waiting: how long, and whether it would help at all."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

LONGEST_WAIT = 300.0
_SECONDS = r"\d{1,12}(?:\.\d+)?"
_WAIT_IN_WORDS = re.compile(
    rf"(?:retryDelay\W+|(?:try again|retry) (?:in|after) )(?:(\d{{1,4}})h)?(?:(\d{{1,4}})m(?!s))?({_SECONDS}) ?(m?)s",
    re.I,
)
_NO_CREDIT = re.compile(r"credit balance is|billing_hard_limit|API usage limits", re.I)
# Trusted only in a 403 or 429, since a 400 may quote a tool about money.
_NO_MONEY = re.compile(r"insufficient[_ ](quota|balance|credits)|spend(ing)?[_ ]limit", re.I)
_DAILY = re.compile(r"per[ _-]?day|daily (limit|quota)", re.I)


def retry_after(headers: Mapping[str, str], content: Any) -> float | None:
    """In seconds. Gemini names it only in the body."""
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if re.fullmatch(_SECONDS, headers.get(name, "")):
            return float(headers[name]) * unit
    with suppress(ValueError, OverflowError):
        return max(parsedate_to_datetime(headers.get("retry-after", "")).timestamp() - time.time(), 0)
    if found := _WAIT_IN_WORDS.search(str(content)):
        hours, minutes, seconds, milli = found.groups()
        return 3600 * int(hours or 0) + 60 * int(minutes or 0) + float(seconds) / (1000 if milli else 1)
    return None


def exhausted_quota(status: int, content: Any, wait: float | None) -> str | None:
    """What to tell the user, if waiting will not help."""
    text = str(content)
    # Gemini also says "exceeded your current quota" of a limit per minute, but then names a wait or the minute.
    is_vague = "exceeded your current quota" in text and wait is None and "minute" not in text.lower()
    if status == 402 or _NO_CREDIT.search(text) or (status in (403, 429) and _NO_MONEY.search(text)) or is_vague:
        return "The account's quota is used up. Add credit or raise its spending limit, or use a local model."
    if status == 429 and _DAILY.search(text):
        return "The account's quota for today is used up. Come back when it is renewed, or use another model."
    if status == 429 and wait and wait > LONGEST_WAIT:
        return f"The account's quota is used up for the next {wait / 60:,.0f} minutes. Come back then."
    return None
