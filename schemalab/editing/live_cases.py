"""Cases from a live conversation: one step of it, or its whole path."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from schemalab.formats.case_rows import MODEL_LABELLED, case_from_reply, expected_call
from schemalab.model.experiment import Case
from schemalab.model.history import Turn, past_call, result_from
from schemalab.model.message import ToolResult, ToolUse
from schemalab.model.transcript import Step
from schemalab.values import JsonObject, strict_json, to_json

NEVER_MEANT = ("error", "truncated", "refused", "empty_reply", "malformed_call", "unknown_tool")
"""Outcomes of a reply that nobody would propose as the right one."""


def reply_numbers(steps: Sequence[Step]) -> range:
    """The replies that can be saved, from 1. Once its results are in, that includes the one that is yet to come."""
    results = steps[-1].results
    is_next_due = bool(results) and all(result.state != "waiting" for result in results)
    return range(1, len(steps) + is_next_due + 1)


def case_at(start: Case, steps: Sequence[Step], number: int) -> Case:
    """All that came before a reply, expecting what the model did there."""
    step = steps[number - 1] if number <= len(steps) else None
    history = [*start.history, *(turn for earlier in steps[: number - 1] for turn in _turns(earlier))]
    asked = Case.parse({"history": history or None, "prompt": step and step.prompt})
    return case_from_reply(asked, step.reply) if step and step.verdict.outcome not in NEVER_MEANT else asked


def whole_path(start: Case, steps: Sequence[Step]) -> Case:
    """From the last prompt on: the valid calls in order, and the results that they got."""
    first = max((index for index, step in enumerate(steps) if step.prompt), default=0)
    calls = [
        expected_call(call.name, call.input)
        for step in steps[first:]
        for call, check in zip(step.reply.calls, step.verdict.calls, strict=True)
        if check.is_sound
    ]
    answered = [pair for step in steps[first:] for pair in _answered(step) if pair[1].was_executed]
    return case_at(start, steps, first + 1).replace(
        tags=[MODEL_LABELLED], expect={"$in_order": calls} if calls else [], results=_declared(answered) or None
    )


def saved_over(old: Case, new: Case) -> Case:
    """What the new one says nothing about stays as it was."""
    results = old.results | new.results
    return old.replace(expect=new.expect, expect_for=new.expect_for or None, results=results or None)


def _answered(step: Step) -> list[tuple[ToolUse, ToolResult]]:
    return [pair for pair in zip(step.reply.calls, step.results, strict=False) if pair[1].state != "waiting"]


def _turns(step: Step) -> Iterator[Turn]:
    if step.prompt:
        yield Turn(user=step.prompt)
    if step.reply.text.strip():
        yield Turn(assistant=step.reply.text)
    if calls := [
        past_call(call.name or "unnamed", call.input, got.content, got.is_error) for call, got in _answered(step)
    ]:
        yield Turn(calls=calls)


def _declared(answered: list[tuple[ToolUse, ToolResult]]) -> dict[str, list[JsonObject]]:
    """A tool's last result stands for any other arguments too, so that a variant that strays is still answered."""
    by_tool: dict[str, dict[str, list[JsonObject]]] = defaultdict(lambda: defaultdict(list))
    for call, result in answered:
        by_tool[call.name][to_json(expected_call(call.name, call.input).get("args", {}))].append(_outcome(result))
    declared = {}
    for tool, by_arguments in by_tool.items():
        given = [
            (strict_json(args), each[0] if len(each) == 1 else {"sequence": each})
            for args, each in by_arguments.items()
        ]
        *special, (_, usual) = sorted(given, key=lambda pair: -len(pair[0]))  # the first rule that matches is used
        declared[tool] = [*({"when": when, **outcome} for when, outcome in special), usual]
    return declared


def _outcome(result: ToolResult) -> JsonObject:
    value = result_from(result.content)
    if not result.is_error:
        return {"result": value}
    return (
        {key: text for key, text in value.items() if text or key == "error"}
        if isinstance(value, dict)
        else {"error": value}
    )
