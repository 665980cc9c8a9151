"""Moves for when the wrong tool is chosen, or none."""

from collections.abc import Iterator
from dataclasses import replace

from schemalab.improve.changes import Change
from schemalab.improve.evidence import Evidence
from schemalab.improve.moves.candidate import Candidate, Situation, proposal
from schemalab.improve.request_words import telling_words, usual_words
from schemalab.lint.words import split_name
from schemalab.model.experiment import Example
from schemalab.model.tool import Tool
from schemalab.model.verdict import NO_CALL
from schemalab.providers.building import examples_as_text
from schemalab.schema.in_words import with_sentences
from schemalab.values import listing, plural

_MOST_EXAMPLES = 2
_OPENING = "For requests that say"


def when_to_use(evidence: Evidence, situation: Situation) -> Iterator[Candidate]:
    """At the start of the description. At its end, the same words do little for a small model."""
    tool = evidence.tool
    if tool.description.startswith(_OPENING):
        return
    for rival, cases in evidence.lost_to.items():
        missed = [label.prompt for label in evidence.labels if label.case in cases]
        theirs = situation.evidence[rival].prompts if rival in situation.evidence else []
        if words := usual_words(evidence.prompts, missed, theirs, evidence.free_values):
            sentence = f"{_OPENING} {listing(words, last_word='or')}."
            after = replace(tool, description=f"{sentence} {tool.description}".strip())
            change = proposal(tool, after, "start its description with the words of its requests", _lost(rival, cases))
            yield Candidate(change, "when to use", len(cases), frozenset([rival]))


def when_not_to_use(evidence: Evidence, situation: Situation) -> Iterator[Candidate]:
    tool = evidence.tool
    its_own = [*split_name(tool.name), tool.description, *evidence.prompts]
    for rival in situation.evidence.values():
        cases = rival.lost_to.get(tool.name)
        if cases and (words := telling_words(rival.prompts, its_own, rival.free_values)):
            sentence = f"Not for requests about {listing(words, last_word='or')}: use {rival.tool.name} for those."
            reason = f"It was chosen instead of {rival.tool.name} in {plural(len(cases), 'case')}."
            change = proposal(tool, _described(tool, sentence), f"set it apart from {rival.tool.name}", reason)
            yield Candidate(change, "contrast", 0.55 * len(cases), frozenset([rival.tool.name]))
    unwanted = {case: trial.prompt for case, trial in evidence.attracted.items() if not trial.verdict.expected}
    reason = f"It was called in {plural(len(unwanted), 'case')} where no tool was wanted."
    after = _described(tool, "Call it only when the user asks for this. Otherwise answer without a tool.")
    yield Candidate(
        proposal(tool, after, "say when not to call it", reason), "restraint", 0.5 * len(unwanted), frozenset([NO_CALL])
    )
    quoted = dict([each for each in unwanted.items() if each[0] not in situation.conversations][:_MOST_EXAMPLES])
    text = examples_as_text([Example(prompt=prompt) for prompt in quoted.values()])
    change = proposal(
        tool,
        replace(tool, description=f"{tool.description}\n\n{text}".strip()),
        "add examples of when not to call",
        reason,
    )
    yield Candidate(
        change, "counter-examples", 0.5 * (len(unwanted) - len(quoted)), frozenset([NO_CALL]), frozenset(quoted)
    )


def one_call(evidence: Evidence, situation: Situation) -> Iterator[Candidate]:
    tool = evidence.tool
    count = sum(len(trial.verdict.calls) > len(trial.verdict.expected or ()) for trial in evidence.failing.values())
    after = _described(tool, "Make one call, and call no other tool with it.")
    change = proposal(tool, after, "ask for one call", f"Calls were added to it in {plural(count, 'case')}.")
    yield Candidate(change, "one call", 0.4 * count)


def tool_order(evidence: Evidence, situation: Situation) -> Iterator[Candidate]:
    names, name = list(situation.evidence), evidence.tool.name
    for rival, cases in evidence.lost_to.items():
        if rival != NO_CALL:
            first, second = sorted((name, rival), key=names.index)
            change = Change(tool=second, title=f"list it before {first}", reason=_lost(rival, cases), goes_before=first)
            yield Candidate(change, "tool order", 0.4 * len(cases), frozenset([first]))


def no_description(evidence: Evidence, situation: Situation) -> Iterator[Candidate]:
    tool, missed = evidence.tool, sum(map(len, evidence.lost_to.values()))
    change = proposal(
        tool, replace(tool, description=""), "remove its description", "A small model can be misled by what it reads."
    )
    yield Candidate(
        change,
        "no description",
        0.3 * (missed + len(evidence.attracted)) + 0.1 * len(evidence.failing),
        evidence.rivals,
    )


def _described(tool: Tool, sentence: str) -> Tool:
    return replace(tool, description=with_sentences(tool.description, [sentence]))


def _lost(rival: str, cases: list[int]) -> str:
    return f"{'No tool' if rival == NO_CALL else rival} was chosen instead in {plural(len(cases), 'case')}."


MOVES = (when_to_use, when_not_to_use, one_call, tool_order, no_description)
