"""Moves for when the wrong tool is chosen, or none."""

from collections.abc import Iterator
from dataclasses import replace

from schemalab.improve.changes import Change
from schemalab.improve.evidence import Evidence
from schemalab.improve.moves.candidate import Candidate, Situation, proposal
from schemalab.improve.moves.wording import telling_words
from schemalab.model.experiment import Example
from schemalab.model.tool import Tool
from schemalab.model.verdict import NO_CALL
from schemalab.providers.building import examples_as_text
from schemalab.schema.in_words import with_sentences
from schemalab.values import listing, plural

_MOST_EXAMPLES = 2


def when_to_use(evidence: Evidence, situation: Situation) -> Iterator[Candidate]:
    tool = evidence.tool
    for rival, cases in evidence.lost_to.items():
        if words := _words_for(evidence, situation):
            instead = "" if rival == NO_CALL else f", not {rival},"
            sentence = f"Use this tool{instead} for requests with words such as {listing(words, last_word='or')}."
            change = proposal(tool, _described(tool, sentence), "say when to use it", _lost(rival, cases))
            yield Candidate(change, "when to use", 0.8 * len(cases), frozenset([rival]))


def when_not_to_use(evidence: Evidence, situation: Situation) -> Iterator[Candidate]:
    tool = evidence.tool
    for rival in situation.evidence.values():
        if (cases := rival.lost_to.get(tool.name)) and (words := _words_for(rival, situation)):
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


def _words_for(evidence: Evidence, situation: Situation) -> list[str]:
    own = {label.prompt for label in evidence.labels}
    others = {label.prompt for other in situation.evidence.values() for label in other.labels} - own
    values = [
        value
        for name, node in evidence.tool.parameters.items()
        if isinstance(node, dict) and "enum" not in node
        for value in evidence.values_of(name)
    ]
    missed_first = sorted(evidence.labels, key=lambda label: label.case not in evidence.failing)
    return telling_words([label.prompt for label in missed_first], others, [*values, evidence.tool.description])


def _described(tool: Tool, sentence: str) -> Tool:
    return replace(tool, description=with_sentences(tool.description, [sentence]))


def _lost(rival: str, cases: list[int]) -> str:
    return f"{'No tool' if rival == NO_CALL else rival} was chosen instead in {plural(len(cases), 'case')}."


MOVES = (when_to_use, when_not_to_use, one_call, tool_order, no_description)
