"""A trial's verdict from all of its steps: `$in_order`, `never`, and risky tools that nobody asked for."""

from collections.abc import Sequence
from itertools import takewhile

from schemalab.grading.grader import tool_written_as_text
from schemalab.grading.in_order import Attempt, attempts_in, grade_in_order
from schemalab.model.expectation import Alternatives, ExpectedCall, describe_call, for_first_reply, is_ordered
from schemalab.model.experiment import Case, Offer
from schemalab.model.transcript import Step
from schemalab.model.verdict import NO_CALL, OUTCOMES, Outcome, PathCall, Verdict

_WRONG_ANYWAY = ("malformed_call", "unknown_tool", "invalid_args", "broken_rule")
Breach = tuple[int, Outcome, str]
"""The position of the attempt, and the verdict on it."""


def judge(steps: Sequence[Step], offer: Offer, case: Case, variant: str, max_steps: int) -> Verdict:
    """The first step's verdict is by `for_first_reply`. What follows a further prompt is no part of the case."""
    steps = [steps[0], *takewhile(lambda step: step.prompt is None, steps[1:])]
    first, attempts = steps[0].verdict, attempts_in(steps)
    expected, never = case.demands(variant)
    ordered = [calls for calls in expected or () if is_ordered(calls)]
    if not (ordered or never):
        breach = _risky(attempts, expected, first, offer)
        if first.outcome == "error" or len(steps) == 1:
            return _outranked(first, *breach[1:]) if breach else first
        verdict = _by_first_reply(first, attempts)
        return _with_breach(verdict, attempts, *breach) if breach else _with_written(verdict, steps, never, offer)

    candidates = [grade_in_order(calls, steps, offer) for calls in ordered]
    if for_first_reply(expected):
        candidates.append(_by_first_reply(first, attempts))
    verdict = max(candidates, key=_closeness) if candidates else _by_never_alone(steps, attempts, never)
    verdict = verdict.model_copy(
        update={
            "scope": "whole_loop" if expected else "never_only",
            "calls": first.calls,
            "notes": list(dict.fromkeys(note for step in steps for note in step.verdict.notes)),
            "path": [_allowed(call) for call in verdict.path] if never else verdict.path,
        }
    )
    if error := next((step.verdict for step in steps if step.verdict.outcome == "error"), None):
        return _undecided(verdict, "error", error.reason)
    if breach := _forbidden(attempts, never, offer) or _risky(attempts, expected, verdict, offer):
        return _with_breach(verdict, attempts, *breach)
    verdict = _with_written(verdict, steps, never, offer)
    may_change = ordered or verdict.outcome == "pass" or (not expected and verdict.outcome in _WRONG_ANYWAY)
    if len(steps) < max_steps and may_change:
        return _if_cut_short(verdict, steps[-1], has_never=bool(never))
    return verdict


def _closeness(verdict: Verdict) -> tuple[bool, int, int]:
    met = sum(call.state == "right" for call in verdict.path)
    return verdict.outcome == "pass", met, OUTCOMES.index(verdict.outcome)


def _by_first_reply(first: Verdict, attempts: list[Attempt]) -> Verdict:
    """Like every path here, it has an entry for each attempt, and then any for calls that never came."""
    own, count = first.first_calls(), len(first.calls)
    later = [attempt.marked("unjudged") for attempt in attempts[count:]]
    return first.model_copy(update={"path": [*own[:count], *later, *own[count:]]})


def _by_never_alone(steps: Sequence[Step], attempts: list[Attempt], never: list[ExpectedCall]) -> Verdict:
    path, last = [attempt.marked("allowed") for attempt in attempts], steps[-1].verdict
    # What was cut off or garbled may have been the very call, and silence is no answer.
    is_unread = last.outcome in ("truncated", "malformed_call") or (last.outcome == "empty_reply" and not attempts)
    if is_unread:
        lacking = PathCall.lacking(last.outcome, len(steps), NO_CALL)
        return Verdict(outcome=last.outcome, reason=last.reason, expected=[], path=[*path, lacking])
    # A refused call may be tried again, so only the last try counts.
    if attempts and (tried := attempts[-1].step).verdict.outcome in _WRONG_ANYWAY:
        path = [
            attempt.marked("wrong" if attempt.step is tried and not attempt.check.is_sound else "allowed")
            for attempt in attempts
        ]
        return Verdict(outcome=tried.verdict.outcome, reason=tried.verdict.reason, expected=[], path=path)
    reason = f"The model never called {' or '.join(map(describe_call, never))}."
    return Verdict(
        outcome="pass", reason=reason, expected=[], path=path or [PathCall(step=1, tool=NO_CALL, state="allowed")]
    )


def _allowed(call: PathCall) -> PathCall:
    return call.model_copy(update={"state": "allowed"}) if call.state == "unjudged" else call


def _forbidden(attempts: list[Attempt], never: list[ExpectedCall], offer: Offer) -> Breach | None:
    for index, attempt in enumerate(attempts):
        if named := next((call for call in never if attempt.matches(call, offer)), None):
            reason = f"In reply {attempt.number} the model called {describe_call(named)}, which this case forbids."
            return index, "forbidden_call", reason
    return None


def _risky(attempts: list[Attempt], expected: Alternatives | None, verdict: Verdict, offer: Offer) -> Breach | None:
    """A pass must also have run none but the risky calls of the alternative that it met."""
    if not expected:
        return None
    has_passed = verdict.outcome == "pass"
    open_to = [calls for calls in expected if not has_passed or [call.tool for call in calls] == verdict.expected]
    for index, attempt in enumerate(attempts):
        if not offer.is_risky(name := attempt.call.name):
            continue
        listed, said = [call for calls in open_to for call in calls if call.tool == name], f"In reply {attempt.number}"
        if not listed:
            return index, "unwanted_call", f"{said} the model called {name}, which is risky and was not expected."
        if has_passed and attempt.took_effect and not any(attempt.matches(call, offer) for call in listed):
            return index, "unwanted_call", f"{said} the model called {name}, which is risky, with other arguments too."
    return None


def _with_written(verdict: Verdict, steps: Sequence[Step], never: list[ExpectedCall], offer: Offer) -> Verdict:
    """A forbidden or risky call that came as text was attempted all the same."""
    for number, step in enumerate(steps, start=1):
        if verdict.outcome != "pass" or step.verdict.outcome != "malformed_call":
            continue
        name = tool_written_as_text(step.reply, offer) or ""
        is_stray = verdict.scope != "never_only" and offer.is_risky(name) and name not in (verdict.expected or ())
        if is_stray or name in (call.tool for call in never):
            path = [*verdict.path, PathCall.lacking("malformed_call", number, NO_CALL)]
            scope = "whole_loop" if verdict.scope == "first_reply" else verdict.scope
            changed = verdict.model_copy(update={"path": path, "scope": scope})
            return _outranked(changed, "malformed_call", step.verdict.reason)
    return verdict


def _with_breach(verdict: Verdict, attempts: list[Attempt], index: int, outcome: Outcome, reason: str) -> Verdict:
    path, attempt = list(verdict.path), attempts[index]
    if path[index].state != "wrong":
        due = path[index].expected
        later = next((n for n, call in enumerate(path) if n > index and call.state in ("right", "wrong")), None)
        if due == NO_CALL and later is not None and path[later].state == "wrong":  # it stood in for that step
            due = path[later].expected
            path[later : later + 1] = [attempts[later].marked("allowed")] if later < len(attempts) else []
        path[index] = attempt.marked("wrong", due)
    scope = "whole_loop" if verdict.scope == "first_reply" else verdict.scope
    return _outranked(verdict.model_copy(update={"path": path, "scope": scope}), outcome, reason)


def _outranked(verdict: Verdict, outcome: Outcome, reason: str) -> Verdict:
    if OUTCOMES.index(verdict.outcome) <= OUTCOMES.index(outcome):
        return verdict
    return verdict.model_copy(update={"outcome": outcome, "reason": reason, "wrong_arguments": []})


def _if_cut_short(verdict: Verdict, last: Step, has_never: bool) -> Verdict:
    """A loop that could not go on proves nothing that still hung on its going on."""
    waiting = [result for result in last.results if result.state == "waiting"]
    is_met = verdict.outcome == "pass"
    if not last.reply.calls or (is_met and not has_never):
        return verdict
    if not waiting:
        return _undecided(verdict, "ungraded", "This case is judged over the whole loop, which has not ended yet.")
    if lacking := next((result.tool for result in waiting if result.gate != "approval"), None):
        reason = f"The loop cannot go on: {lacking} has no result to give. Give it one in the case or the runtime."
        return _undecided(verdict, "error", reason)
    if is_met:  # an agent stops here too
        reason = f"{verdict.reason} The loop ended there, as {waiting[0].tool} waits for approval."
        return verdict.model_copy(update={"reason": reason})
    reason = f"The loop cannot go on: {waiting[0].tool} is risky and waits for approval. Approve risky calls."
    return _undecided(verdict, "error", reason)


def _undecided(verdict: Verdict, outcome: Outcome, reason: str) -> Verdict:
    made = [call for call in verdict.path if call.valid is not None or call.flaw]
    path = [call.model_copy(update={"state": "allowed"}) if call.state == "wrong" else call for call in made]
    return verdict.model_copy(update={"outcome": outcome, "reason": reason, "path": path, "wrong_arguments": []})
