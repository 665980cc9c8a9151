"""A reply's verdict: the first outcome that applies, with its reason."""

from collections import Counter

from schemalab.grading.calls import check_call, why_not_offered
from schemalab.grading.matching import mismatches
from schemalab.grading.pairing import Pairing
from schemalab.grading.reasoning import parts_of
from schemalab.grading.text_calls import call_in_answer, call_in_reasoning
from schemalab.model.expectation import Alternatives, ExpectedCall
from schemalab.model.experiment import Offer
from schemalab.model.message import ToolUse
from schemalab.model.note import Note
from schemalab.model.reply import Reply
from schemalab.model.verdict import OUTCOMES, CallCheck, Outcome, Verdict
from schemalab.values import listing, plural


def grade(reply: Reply, offer: Offer, expected: Alternatives | None) -> Verdict:
    checks = [check_call(call, offer) for call in reply.calls]
    notes = list(dict.fromkeys(note for check in checks for note in check.notes))
    candidates = [
        _against(calls, reply.calls, checks, offer) for calls in (expected if expected is not None else [None])
    ]
    closest = max(candidates, key=lambda verdict: (OUTCOMES.index(verdict.outcome), -len(verdict.wrong_arguments)))
    early = _unusable(reply, checks, offer, call_required=expected is not None and all(expected))
    if not early and reply.refused_call and closest.outcome in ("pass", "ungraded"):
        early = "malformed_call", reply.refused_call
    elif reply.refused_call:
        notes.append(Note("call_refused", reply.refused_call))
    if early:
        closest = closest.model_copy(update={"outcome": early[0], "reason": early[1], "wrong_arguments": []})
    elif reply.stop_reason == "refusal":
        notes.append(Note("refusal", "The provider refused to answer."))
    return closest.model_copy(update={"calls": checks, "notes": notes})


def _unusable(reply: Reply, checks: list[CallCheck], offer: Offer, call_required: bool) -> tuple[Outcome, str] | None:
    """The outcomes that hold whichever calls were expected."""
    if reply.failure:
        return "error", reply.failure.message
    if reply.stop_reason == "model_context_window_exceeded":
        return (
            "error",
            "The context filled up before the reply was finished. Choose a larger one, or expose fewer tools.",
        )
    if reply.stop_reason == "max_tokens":
        limit = reply.output_limit or offer.settings.max_tokens
        unfinished = f"the arguments of {checks[-1].name} were" if checks else "it was"
        advice = "Raise the limit: missing arguments were cut off, not forgotten." if checks else "Raise the limit."
        return (
            "truncated",
            f"The reply hit max_tokens ({limit:,}) before {unfinished} finished. {advice}",
        )
    if fault := next((check.fault for check in checks if check.fault), None):
        return "error", fault
    if reply.stop_reason == "refusal" and call_required:
        return "refused", "The provider refused to answer, and a call was expected."
    if reply.stop_reason == "schema_enforcement_failed":
        return "malformed_call", "Strict mode could not hold the call to the schema, so none of it may be run."
    if malformed := reply.lost_call or next((check.malformed for check in checks if check.malformed), None):
        return "malformed_call", malformed
    if unusable_text := _unusable_text(reply, offer):
        return unusable_text
    if unknown := next((check for check in checks if not check.offered), None):
        return "unknown_tool", why_not_offered(unknown.name, offer)
    return None


def tool_written_as_text(reply: Reply, offer: Offer) -> str | None:
    """The tool of a call that the reply attempts where nothing would run it."""
    parts = parts_of(reply)
    in_answer = call_in_answer(parts.answer, reply, offer.by_name)
    return in_answer or call_in_reasoning(parts.reasoning, offer.by_name, parts.is_answered)


def _unusable_text(reply: Reply, offer: Offer) -> tuple[Outcome, str] | None:
    parts = parts_of(reply)
    if (name := call_in_answer(parts.answer, reply, offer.by_name)) is not None:
        return "malformed_call", (
            f"The model wrote a {name or 'tool'} call as plain text, so it is no real tool call and nothing would run. "
            "That points at the model or its chat template rather than the schema."
        )
    if reply.calls:
        return None
    if (name := call_in_reasoning(parts.reasoning, offer.by_name, parts.is_answered)) is not None:
        return "malformed_call", (
            f"The model wrote a {name or 'tool'} call inside its reasoning, where the server did not look for one, "
            "so nothing would run. That points at the server's parser or the chat template rather than the schema."
        )
    if parts.is_answered:
        return None
    if reply.stop_reason == "refusal":
        return "empty_reply", "The provider refused, and the reply has no text and no call."
    only = "only reasoning, with " if parts.reasoning.strip() else ""
    return "empty_reply", f"The reply has {only}no text and no call, so the user would get nothing."


def _against(wanted: list[ExpectedCall] | None, calls: list[ToolUse], checks: list[CallCheck], offer: Offer) -> Verdict:
    names = None if wanted is None else [call.tool for call in wanted]
    checks_values = any(call.args for call in wanted or ())

    def verdict(outcome: Outcome, reason: str, wrong: list[tuple[str, str]] | None = None) -> Verdict:
        return Verdict(
            outcome=outcome, reason=reason, expected=names, checks_values=checks_values, wrong_arguments=wrong or []
        )

    called = [call.name for call in calls]
    if names is not None and Counter(called) != Counter(names):
        outcome: Outcome = (
            "unwanted_call"
            if len(called) > len(names)
            else "missing_call"
            if len(called) < len(names)
            else "wrong_tool"
        )
        made = f"called {_calls_in_words(called)}" if called else "called no tool"
        return verdict(outcome, f"The model {made}, where {_calls_in_words(names) or 'no call'} was expected.")
    if problems := [(check.name, problem) for check in checks for problem in check.problems]:
        more = (
            f" There {'is' if len(problems) == 2 else 'are'} {plural(len(problems) - 1, 'more error')}."
            if len(problems) > 1
            else ""
        )
        return verdict("invalid_args", f"The call to {problems[0][0]} is invalid: {problems[0][1].message}{more}")
    if broken := [rule for check in checks for rule in check.broken_rules]:
        return verdict("broken_rule", f"The arguments are valid but break a runtime rule: {broken[0].rstrip('.')}.")
    if wanted is None:
        found = "The call is valid" if calls else "The model called no tool"
        return verdict("ungraded", f"{found}, but nothing says what was expected, so it may still be wrong.")
    if wrong := _wrong_values(wanted, calls, offer):
        clauses = "; ".join(clause for _, _, clause in wrong[:3])
        return verdict("wrong_args", f"Valid, but not right: {clauses}.", [(tool, name) for tool, name, _ in wrong])
    if not wanted:
        return verdict("pass", "The model called no tool, as expected.")
    values = "with the expected values" if checks_values else "as expected; the case does not check its values"
    return verdict("pass", f"The model called {_calls_in_words(called)} {values}.")


def _calls_in_words(names: list[str]) -> str:
    return listing(name if count == 1 else f"{name} {count} times" for name, count in Counter(names).items())


def _wrong_values(wanted: list[ExpectedCall], calls: list[ToolUse], offer: Offer) -> list[tuple[str, str, str]]:
    """Pair expected and actual calls as well as they can be paired; describe what is left over."""
    differences = {
        (row, column): list(
            mismatches(expected.args, call.input or {}, getattr(offer.by_name.get(call.name), "schema", None))
        )
        for row, expected in enumerate(wanted)
        for column, call in enumerate(calls)
        if call.name == expected.tool
    }
    pairing = Pairing(len(calls), lambda row, column: differences.get((row, column)) == [])
    partner = pairing.row_of
    wrong = []
    for row in [row for row in range(len(wanted)) if not pairing.place(row)]:
        free = [column for column in range(len(calls)) if (row, column) in differences and column not in partner]
        column = min(free, key=lambda column: len(differences[row, column]))
        partner[column] = row
        wrong += [(wanted[row].tool, name, clause) for name, clause in differences[row, column]]
    return wrong
