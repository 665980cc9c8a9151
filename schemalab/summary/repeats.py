"""What happened when a model was asked the same thing more than once, and what that means for the figures."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from schemalab.model.note import Note
from schemalab.model.reply import Reply
from schemalab.model.run import ArmRecord, Run, Trial
from schemalab.values import listing, plural


@dataclass(frozen=True)
class Repeats:
    """Of one variant on one model."""

    temperature: float | None
    """None where the model takes none, and so samples as it likes."""
    repeated: set[str]
    """The keys of the cases that were answered more than once."""
    differing: set[str]

    @property
    def is_sampled(self) -> bool:
        return self.temperature != 0

    @property
    def could_differ(self) -> bool:
        return bool(self.repeated) and (self.is_sampled or bool(self.differing))


def repeats_of(run: Run, arm: ArmRecord) -> Repeats:
    by_key: dict[str, list[Trial]] = defaultdict(list)
    for trial in run.by_arm[arm.variant, arm.model]:
        if trial.verdict.outcome != "error":
            by_key[run.case_of(trial).key].append(trial)
    repeated = {key for key, trials in by_key.items() if len(trials) > 1}
    differing = {key for key in repeated if len(set(map(_gist, by_key[key]))) > 1}
    was_refused = any(
        trial.reply and "temperature" in trial.reply.adjusted for trial in run.by_arm[arm.variant, arm.model]
    )
    temperature = None if was_refused else arm.settings.get("temperature")
    return Repeats(temperature if isinstance(temperature, int | float) else None, repeated, differing)


def noise_notes(model: str, arms: list[Repeats]) -> Iterator[Note]:
    noise = "so its figures, fixed and broken too, include noise"
    if sampled := [arm.temperature for arm in arms if arm.is_sampled]:
        temperatures = listing(f"{each:g}" for each in dict.fromkeys(sampled) if each is not None)
        how = f"at temperature {temperatures}" if temperatures else "(it takes no temperature)"
        advice = "" if any(arm.repeated for arm in arms) else " Repeats show how much."
        yield Note("sampled", f"{model} was sampled {how}, {noise}.{advice}")
    at_zero = [arm for arm in arms if arm.repeated and not arm.is_sampled]
    if differing := {key for arm in at_zero for key in arm.differing}:
        cases = plural(len(differing), "case")
        yield Note("repeats_differed", f"Even at temperature 0, the repeats of {cases} differed on {model}, {noise}.")
    elif at_zero:
        yield Note("flakiness", f"At temperature 0 the repeats on {model} all agreed, so flakiness was not measured.")


def _gist(trial: Trial) -> str:
    """What the model did, without ids or times. Where replies were not shared, the outcome stands in."""
    if trial.reply is None:
        return trial.verdict.outcome
    # Later replies count only where the verdict rests on them.
    replies = [trial.reply] if trial.verdict.scope == "first_reply" else trial.replies
    return json.dumps(list(map(_doings, replies)), sort_keys=True)


def _doings(reply: Reply) -> list[object]:
    calls = [[call.name, call.input, call.raw_input] for call in reply.calls]
    return [reply.text, calls, reply.stop_reason == "max_tokens", bool(reply.lost_call)]
