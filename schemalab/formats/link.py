"""A link that carries an experiment, and optionally a run's outcomes, inside itself."""

import base64
import json
import re
import zlib
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from schemalab import limits
from schemalab.errors import InputError, newer_format
from schemalab.formats.run_file import checked_run
from schemalab.model.experiment import Experiment, experiment_data, experiment_from_data
from schemalab.model.history import Turn
from schemalab.model.record import Record
from schemalab.model.run import Run, Trial
from schemalab.model.verdict import PathCall
from schemalab.values import JsonObject, strict_json

FORMAT_VERSION = 1
MOST_CHARACTERS = 8_000
DEFAULT_APP = "http://localhost:8501"
PARAMETERS = ("x", "example")
PAGES = ("", "compare", "cases", "tools", "improve", "present")


class LinkView(Record, frozen=True):
    """What the Playground showed when the link was made."""

    prompt: str
    expected: str | None = None
    variants: list[str] = []
    history: list[Turn] = []


class OutcomesTooLongError(InputError):
    """The experiment alone would fit in a link."""


def make_link(
    experiment: Experiment, run: Run | None = None, page: str = "", app: str = DEFAULT_APP, view: LinkView | None = None
) -> str:
    link = _link(experiment, run, page, app, view)
    if len(link) <= MOST_CHARACTERS:
        return link
    problem = f"The link would be too long: {len(link):,} characters, and the limit is {MOST_CHARACTERS:,}."
    if run and len(_link(experiment, None, page, app, view)) <= MOST_CHARACTERS:
        raise OutcomesTooLongError(f"{problem} Share the file instead, or leave out the outcomes.")
    raise InputError(f"{problem} Share the file instead.")


def _link(experiment: Experiment, run: Run | None, page: str, app: str, view: LinkView | None) -> str:
    content = {"experiment": experiment_data(experiment), **({"run": _outcomes(run)} if run else {})}
    if view:
        content["view"] = view.model_dump(exclude_defaults=True, exclude={"history"})
        if view.history:  # a null result equals the default, and must stay
            content["view"]["history"] = [turn.to_data() for turn in view.history]
    packed = zlib.compress(json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode(), 9)
    # The closing letter keeps chat programs from taking a final "-" or "_" for punctuation.
    return f"{app.rstrip('/')}/{page}?x={FORMAT_VERSION}.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}z"


def example_link(name: str, page: str = "", app: str = DEFAULT_APP) -> str:
    return f"{app.rstrip('/')}/{page}?example={name}"


def is_link(text: str) -> bool:
    return re.match(r"[\s<\"']*(https?://|\S*\?(x|example)=)", text) is not None


def split_link(link: str) -> tuple[dict[str, str], str]:
    """Its parameters and its page. Only the text is read: the host that it names is never contacted."""
    try:
        parts = urlsplit("".join(link.split()).strip("<>\"'").rstrip(".,)"))
    except ValueError:
        raise _damaged() from None
    page = parts.path.rstrip("/").rpartition("/")[2]
    return dict(parse_qsl(parts.query)), page if page in PAGES else ""


def read_token(token: str) -> tuple[Experiment, Run | None]:
    """What stands behind `?x=`."""
    content = _unpack(token)
    experiment = experiment_from_data(content.get("experiment"))
    try:
        return experiment, _run(content["run"], experiment) if "run" in content else None
    except (LookupError, TypeError, ValueError):
        raise _damaged() from None


def read_view(token: str) -> LinkView | None:
    content = _unpack(token)
    try:
        return LinkView.model_validate(content["view"]) if "view" in content else None
    except ValueError:
        raise _damaged() from None


def _unpack(token: str) -> JsonObject:
    parts = re.fullmatch(r"([0-9]{1,6})\.(.*)", token.rstrip(".,)"))
    if parts and int(parts[1]) > FORMAT_VERSION:
        raise newer_format("link", parts[1], FORMAT_VERSION)
    if not parts or not parts[2].endswith("z"):
        raise _damaged()
    inflater = zlib.decompressobj()
    try:
        packed = base64.urlsafe_b64decode(parts[2][:-1] + "==")
        text = inflater.decompress(packed, limits.FILE_BYTES + 1)
        if len(text) > limits.FILE_BYTES:
            raise InputError(f"This link inflates past the limit of {limits.FILE_BYTES // 1_000_000} MB.")
        content = strict_json(text.decode()) if inflater.eof else None
    except (ValueError, zlib.error):
        raise _damaged() from None
    if not isinstance(content, dict):
        raise _damaged()
    return content


def _damaged() -> InputError:
    return InputError("This link is cut off or damaged. Copy all of it again, or ask for the experiment as a file.")


def _outcomes(run: Run) -> JsonObject:
    manifest = run.manifest.model_dump(exclude={"experiment": True, "arms": {"__all__": {"sent_tools", "identity"}}})
    for arm in manifest["arms"]:
        trials = run.by_arm[arm["variant"], arm["model"]]
        arm["constrained"] |= any(reply.constrained for trial in trials for reply in trial.replies)
        # Column by column, because like values compress far better side by side.
        arm["trials"] = list(zip(*map(_trial_cells, trials), strict=True))
        paths = [_path_cells(trial) for trial in trials]
        if any(paths):  # beside the trials, where a reader that knows no paths does not look
            arm["paths"] = paths
    return manifest


def _path_cells(trial: Trial) -> list[Any] | None:
    if not (trial.verdict.path or any(call.step > 1 for call in trial.path)):
        return None
    return [trial.verdict.scope, [list(call.model_dump().values()) for call in trial.path]]


def _trial_cells(trial: Trial) -> tuple[Any, ...]:
    verdict, loop = trial.verdict, trial.transcript
    calls = [[call.name, call.offered, bool(call.malformed), call.valid] for call in verdict.calls]
    figures = [loop.step_count, loop.end, loop.recovered] if loop else None
    return trial.case, trial.repeat, verdict.outcome, verdict.expected, verdict.checks_values, calls, figures


def _run(manifest: JsonObject, experiment: Experiment) -> Run:
    trials = [
        _trial(arm, cells, arm["paths"][position] if "paths" in arm else None, experiment)
        for arm in manifest["arms"]
        for position, cells in enumerate(zip(*arm["trials"], strict=True))
    ]
    whole = manifest | {"experiment": experiment_data(experiment)}
    return checked_run({"manifest": whole, "trials": trials, "origin": "link"})


def _trial(arm: JsonObject, cells: tuple[Any, ...], path: list[Any] | None, experiment: Experiment) -> JsonObject:
    scope, made = path or ("first_reply", [])
    case, repeat, outcome, expected, checks_values, calls, figures = cells
    checks = [
        {
            "name": name,
            "offered": offered,
            "malformed": "The arguments are malformed." if malformed else None,
            "valid": valid,
        }
        for name, offered, malformed, valid in calls
    ]
    reason = "A link carries outcomes only. Run it to see the reply."
    return {
        "variant": arm["variant"],
        "model": arm["model"],
        "case": case,
        "prompt": experiment.cases[case].prompt or experiment.cases[case].label,
        "repeat": repeat,
        "verdict": {
            "outcome": outcome,
            "reason": reason,
            "expected": expected,
            "checks_values": checks_values,
            "calls": checks,
            "scope": scope,
            "path": [dict(zip(PathCall.model_fields, call, strict=True)) for call in made],
        },
        "transcript": dict(zip(("step_count", "end", "recovered"), figures, strict=True), steps=[])
        if figures
        else None,
    }
