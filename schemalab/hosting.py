"""When the app may trust its user, and what a visitor may do when it does not."""

from collections.abc import Mapping
from urllib.parse import urlsplit

from schemalab.errors import InputError
from schemalab.providers.endpoint import is_loopback

VISITOR_CALLS = 200
VISITOR_MAX_TOKENS = 512
VISITOR_UPLOAD_MB = 2
VISITOR_JOBS = 3
VISITORS_KEPT = 200

_FORWARDING = ("forwarded", "x-forwarded", "x-original", "x-real-ip", "via", "cf-", "true-client-ip", "tailscale-")


def is_trusted(bound_address: str | None, headers: Mapping[str, str]) -> bool:
    """Only on loopback, reached as localhost, with no sign of a proxy in between."""
    lowered = {name.lower(): value for name, value in headers.items()}
    try:
        hosts = [urlsplit("//" + lowered.get("host", "")).hostname, urlsplit(lowered.get("origin", "")).hostname]
    except ValueError:
        return False
    return all(map(is_loopback, [bound_address, *hosts])) and not any(name.startswith(_FORWARDING) for name in lowered)


def check_visitor_trials(trials: int) -> None:
    if trials > VISITOR_CALLS:
        raise InputError(
            f"That is {trials:,} trials, and this shared demo allows {VISITOR_CALLS} a run. "
            "Choose fewer variants, models or repeats, or run Schema Lab on your own computer."
        )
