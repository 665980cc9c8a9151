"""The one boundary that every call passes. A call that fails a gate is never executed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from schemalab.grading.matching import mismatches
from schemalab.loop.executors import ToolError, execute
from schemalab.model.experiment import DeclaredResult, Loop, Offer
from schemalab.model.history import result_text
from schemalab.model.message import Gate, ToolResult, ToolUse
from schemalab.model.reply import Reply
from schemalab.model.verdict import CallCheck
from schemalab.values import listing, to_json

BARE_ERROR = "Error"


@dataclass(frozen=True)
class Decision:
    """What a person said about one call."""

    approved: bool | None = None
    typed_result: str | None = None
    typed_is_error: bool = False


def pass_boundary(
    reply: Reply,
    position: int,
    check: CallCheck,
    offer: Offer,
    loop: Loop,
    earlier: Sequence[ToolResult],
    decision: Decision,
) -> ToolResult:
    """Take the reply's call at `position` as far as it may go."""
    call = reply.calls[position]

    def result(gate: Gate, state: Any, content: str = "", source: str = "") -> ToolResult:
        return ToolResult(call_id=call.id, tool=call.name, gate=gate, state=state, content=content, source=source)

    def failure(gate: Gate, error: ToolError, source: str = "") -> ToolResult:
        structured = to_json({"error": error.error, "code": error.code, "retry_hint": error.retry_hint})
        return result(gate, "failed", structured if loop.retry_hints else BARE_ERROR, source)

    if refusal := _refusal(reply, check, offer, loop):
        return failure(*refusal)
    if decision.approved is False:
        return failure(
            "approval", ToolError("The user declined this call.", "declined", "Do not repeat it. Ask the user.")
        )
    if offer.is_risky(call.name) and not decision.approved:
        return result("approval", "waiting")
    source, output = _run(call, offer, earlier, decision)
    if output is None:
        return result("execution", "waiting")
    if output.error is not None:
        return failure("execution", ToolError(output.error, output.code, output.retry_hint), source)
    return result("execution", "done", result_text(output.result), source)


def _refusal(reply: Reply, check: CallCheck, offer: Offer, loop: Loop) -> tuple[Gate, ToolError] | None:
    if loop.one_call and len(reply.calls) > 1:
        error = f"The reply made {len(reply.calls)} calls, and none was run."
        return "one call", ToolError(error, "too_many_calls", "Make exactly one call.")
    if not check.offered:  # a hidden tool is not even admitted to exist
        hint = f"Call one of: {listing(offer.by_name, 30)}." if offer.tools else "Answer without a tool."
        return "exposed name", ToolError(f"There is no tool named {check.name}.", "unknown_tool", hint)
    if reply.stop_reason in ("max_tokens", "refusal", "schema_enforcement_failed", "model_context_window_exceeded"):
        error = f"The reply ended with {reply.stop_reason}, so its calls may be incomplete."
        return "JSON object", ToolError(error, "incomplete_call", "Make the call again, whole and shorter.")
    if check.malformed:
        return "JSON object", ToolError(
            check.malformed, "malformed_arguments", "Send the arguments as one JSON object."
        )
    if check.problems:
        error = " ".join(problem.message for problem in check.problems[:10])
        names = dict.fromkeys(str(problem.path[0]) for problem in check.problems if problem.path)
        hint = f"Correct {listing(names) or 'the arguments'} and call {check.name} again."
        return "schema", ToolError(error, "invalid_arguments", hint)
    if check.fault:
        return "runtime rules" if check.valid else "schema", ToolError(check.fault, "uncheckable", "Do not retry.")
    if check.broken_rules:
        hint = f"Change the arguments so that this holds, and call {check.name} again."
        return "runtime rules", ToolError("; ".join(check.broken_rules), "broken_rule", hint)
    return None


def _run(
    call: ToolUse, offer: Offer, earlier: Sequence[ToolResult], decision: Decision
) -> tuple[str, DeclaredResult | None]:
    if decision.typed_result is not None:
        typed = (
            DeclaredResult(error=decision.typed_result)
            if decision.typed_is_error
            else DeclaredResult(result=decision.typed_result)
        )
        return "typed by hand", typed
    runtime, arguments = offer.runtime_of(call.name), call.input or {}
    for number, declared in enumerate(runtime.results, start=1):
        if not any(mismatches(declared.when, arguments, offer.by_name[call.name].schema)):
            source = f"declared result {number}"
            uses = sum(result.tool == call.name and result.source == source for result in earlier)
            return source, declared.sequence[min(uses, len(declared.sequence) - 1)] if declared.sequence else declared
    if runtime.executor is None:
        return "", None
    try:
        output = DeclaredResult(result=execute(runtime, arguments))
    except ToolError as error:
        output = DeclaredResult(error=error.error, code=error.code, retry_hint=error.retry_hint)
    return f"executor {runtime.executor}", output
