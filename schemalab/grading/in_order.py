"""`$in_order`: which calls of a loop meet its steps, and what went wrong at the first that none meets."""

from collections.abc import Sequence
from dataclasses import dataclass

from schemalab.grading.grader import grade
from schemalab.grading.matching import mismatches
from schemalab.model.expectation import ExpectedCall, describe_call
from schemalab.model.experiment import Offer
from schemalab.model.message import ToolUse
from schemalab.model.transcript import Step
from schemalab.model.verdict import NO_CALL, OUTCOMES, CallCheck, CallState, Outcome, PathCall, Verdict


@dataclass(frozen=True)
class Attempt:
    """One call, whether or not it was approved or run."""

    number: int
    """Of its reply, from 1."""
    step: Step
    position: int

    @property
    def call(self) -> ToolUse:
        return self.step.reply.calls[self.position]

    @property
    def check(self) -> CallCheck:
        return self.step.verdict.calls[self.position]

    @property
    def took_effect(self) -> bool:
        """Or would have, once approved."""
        failed = any(
            each.is_error and each.gate != "approval" for each in self.step.results[self.position : self.position + 1]
        )
        return self.check.is_sound and not failed

    def matches(self, wanted: ExpectedCall, offer: Offer) -> bool:
        if self.call.name != wanted.tool or (wanted.args and self.call.input is None):
            return False
        schema = getattr(offer.by_name.get(wanted.tool), "schema", None)
        return not any(mismatches(wanted.args, self.call.input or {}, schema))

    def marked(self, state: CallState, expected: str = NO_CALL) -> PathCall:
        entry = PathCall.of(self.check, self.number, state, expected)
        return entry.model_copy(update={"valid": None}) if self.step.verdict.outcome == "truncated" else entry

    def graded_as(self, wanted: ExpectedCall, offer: Offer) -> Verdict:
        """As if it were its reply's only call."""
        verdict = grade(self.step.reply.changed(blocks=[self.call], lost_call=None), offer, [[wanted]])
        if verdict.outcome == "pass" and any(result.gate == "one call" for result in self.step.results):
            reason = f"The call to {wanted.tool} came with others where one is allowed, so it was refused."
            return verdict.model_copy(update={"outcome": "unwanted_call", "reason": reason})
        return verdict


def attempts_in(steps: Sequence[Step]) -> list[Attempt]:
    return [
        Attempt(number, step, position)
        for number, step in enumerate(steps, start=1)
        for position in range(len(step.reply.calls))
    ]


def grade_in_order(wanted: list[ExpectedCall], steps: Sequence[Step], offer: Offer) -> Verdict:
    """Its path has an entry for each attempt and, last, one for a call that never came."""
    attempts = attempts_in(steps)
    path = [attempt.marked("unjudged") for attempt in attempts]
    whole = Verdict(
        outcome="pass",
        reason=f"The model called {', then '.join(call.tool for call in wanted)}, as expected.",
        expected=[call.tool for call in wanted],
        checks_values=any(call.args for call in wanted),
    )
    start = 0
    for due in wanted:
        tries = {
            index: attempt.graded_as(due, offer)
            for index, attempt in enumerate(attempts)
            if index >= start and attempt.call.name == due.tool
        }
        met = next((index for index, verdict in tries.items() if verdict.outcome == "pass"), None)
        for index in tries:
            if met is None or index < met:
                path[index] = attempts[index].marked("allowed")
        if met is None:
            index_at_fault, fault = _fault(due, tries, attempts, start, steps, offer)
            if index_at_fault is None:
                path.append(PathCall.lacking(fault.outcome, len(steps), due.tool))
            else:
                path[index_at_fault] = attempts[index_at_fault].marked("wrong", due.tool)
            reason = f"Step {due.step} of {len(wanted)}, {describe_call(due)}, was not reached. {fault.reason}"
            changes = {"outcome": fault.outcome, "reason": reason, "wrong_arguments": fault.wrong_arguments}
            return whole.model_copy(update=changes | {"path": path})
        path[met], start = attempts[met].marked("right", due.tool), met + 1
    return whole.model_copy(update={"path": path})


def _fault(
    due: ExpectedCall,
    tries: dict[int, Verdict],
    attempts: list[Attempt],
    start: int,
    steps: Sequence[Step],
    offer: Offer,
) -> tuple[int | None, Verdict]:
    """The closest try at the step, else the call that came instead, else how the last reply ended."""

    def verdict(outcome: Outcome, reason: str) -> Verdict:
        return Verdict(outcome=outcome, reason=reason)

    if tries:
        return max(tries.items(), key=lambda tried: (OUTCOMES.index(tried[1].outcome), tried[0]))
    last = steps[-1].reply
    ending = None if last.calls else grade(last, offer, [[due]])
    if ending and ending.outcome in ("truncated", "malformed_call"):
        return None, ending
    # A call beside the last step that was met, or one more like those before it, stands in for nothing.
    before, reply_met = {attempt.call.name for attempt in attempts[:start]}, attempts[start - 1].number if start else 0
    for index, attempt in enumerate(attempts):
        if attempt.number > reply_met and attempt.call.name not in before:
            if not attempt.check.offered:
                return index, attempt.graded_as(due, offer)
            return index, verdict("wrong_tool", f"The model called {attempt.call.name} instead.")
    if ending and ending.outcome != "missing_call":
        return None, ending
    if due.tool in before and not any(attempt.call.name == due.tool for attempt in attempts[start - 1 : start]):
        return None, verdict("missing_call", f"The model called {due.tool} earlier, but not at this point.")
    how = "The model answered without that call." if ending else "The loop reached its cap on steps first."
    return None, verdict("missing_call", how)
