"""Moves that change the words about a tool's arguments."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from schemalab.grading.matching import ABSENT
from schemalab.improve.diagnosis import copied_value
from schemalab.improve.evidence import Evidence, Label, accepted_values
from schemalab.improve.moves.candidate import (
    Candidate,
    Situation,
    editable,
    failures_about,
    in_writing_order,
    proposal,
    with_parameters,
    with_schema,
)
from schemalab.improve.request_words import telling_words
from schemalab.lint.allowances import quoted_values
from schemalab.lint.case_checks import plainest_arguments
from schemalab.model.experiment import Example
from schemalab.model.tool import Tool
from schemalab.providers.building import examples_as_text
from schemalab.schema.in_words import with_sentences
from schemalab.schema.walk import description_of, has_fixed_values, walk
from schemalab.values import JsonObject, listing, plural, to_json

_MOST_EXAMPLES = 2
# From the words that introduce an example to the end of its sentence.
_EXAMPLE_CLAUSE = r"[,;]?\s*\(?(?:such as|for example|e\.g\.|like|例如)(?:[^.。]|\.(?=\S))*?{value}(?:[^.。]|\.(?=\w))*"
_FIRST_SENTENCE = re.compile(r"(?s).*?(?:(?<!e\.g)(?<!i\.e)\.(?=\s+[A-Z])|。|$)")


def saying(tool: Tool, sentences: dict[str, str]) -> Tool:
    """Each parameter's description gets its sentence."""
    nodes = editable(tool)
    return with_parameters(
        tool,
        {
            name: {"description": with_sentences(description_of(nodes[name]), [text])}
            for name, text in sentences.items()
        },
    )


def example_calls(evidence: Evidence, situation: Situation) -> Iterator[Candidate]:
    """In the description, so that the tool carries the whole change."""
    tool = evidence.tool
    examples: dict[int, Example] = {}
    for label in _most_instructive(evidence):
        is_usable = label.opens and to_json(label.prompt) not in tool.description
        if is_usable and len(examples) < _MOST_EXAMPLES and (args := plainest_arguments(label.args, tool)) is not None:
            examples[label.case] = Example(prompt=label.prompt, args=in_writing_order(args, tool))
    if examples:
        after = replace(tool, description=f"{tool.description}\n\n{examples_as_text(list(examples.values()))}".strip())
        change = proposal(
            tool, after, "add examples of right calls", f"It failed {plural(len(evidence.failing), 'case')}."
        )
        weight = 0.6 if situation.profile.drops_keywords else 0.4  # where structure is dropped, words are all there is
        yield Candidate(
            change, "example calls", weight * (len(evidence.failing) - len(examples)), quotes=frozenset(examples)
        )


def _most_instructive(evidence: Evidence) -> list[Label]:
    """The failing ones. First comes the plainest case of each kind of mistake, the commonest kind first."""
    kinds: dict[tuple[str, bool, bool], list[Label]] = defaultdict(list)
    for name, mistakes in evidence.mistakes.items():
        for each in mistakes:
            kinds[name, each.given is ABSENT, evidence.was_invented(name, each)].append(each.label)
    faults = Counter(label.case for labels in kinds.values() for label in labels)
    plainest = [
        min(labels, key=lambda label: (faults[label.case], len(label.prompt)))
        for labels in sorted(kinds.values(), key=len, reverse=True)
    ]
    failing = [label for label in evidence.labels if label.case in evidence.failing]
    return [*plainest, *sorted(failing, key=lambda label: len(label.prompt))]


def example_values(evidence: Evidence, situation: Situation) -> Iterator[Candidate]:
    tool = evidence.tool
    for name, node in editable(tool).items():
        wrong = [each for each in evidence.mistakes.get(name, ()) if not evidence.was_invented(name, each)]
        pairs = [
            (each, value)
            for each in wrong
            if each.given is not ABSENT and to_json(each.given) not in description_of(node)
            for value in list(accepted_values(each.label.args.get(name, ABSENT)))[:1]
        ]
        if not pairs or has_fixed_values(node):
            continue
        shown = list({to_json(each.given): (each, value) for each, value in pairs}.values())[:_MOST_EXAMPLES]
        sentence = "Write " + "; ".join(f"{to_json(value)}, not {to_json(each.given)}" for each, value in shown) + "."
        reason = f"It was given in another form in {plural(len(pairs), 'case')}."
        change = proposal(tool, saying(tool, {name: sentence}), f"show values of {name}", reason)
        quotes = frozenset(each.label.case for each, _ in shown)
        yield Candidate(change, "example values", 0.55 * (len(pairs) - len(shown)), quotes=quotes)


def cues(evidence: Evidence, situation: Situation) -> Iterator[Candidate]:
    """For a fixed set of values: the words that go with each in the prompts."""
    tool = evidence.tool
    for name, node in editable(tool).items():
        if not evidence.mistakes.get(name) or not has_fixed_values(node):
            continue
        wanted = [
            (label, to_json(next(accepted_values(label.args.get(name, ABSENT)), None))) for label in evidence.labels
        ]
        missed = {each.label.case for each in evidence.mistakes[name] if not evidence.was_invented(name, each)}
        sentences = []
        for value in dict.fromkeys(value for label, value in wanted if label.case in missed):
            own, others = (
                [label.prompt for label, each in wanted if (each == value) is is_own] for is_own in (True, False)
            )
            if words := telling_words(own, others, evidence.free_values):
                sentences.append(f"Use {value} when the request has words such as {listing(words, last_word='or')}.")
        if sentences:
            reason = f"Another value was chosen in {plural(len(missed), 'case')}."
            change = proposal(tool, saying(tool, {name: " ".join(sentences)}), f"say when each {name} applies", reason)
            yield Candidate(change, "cues", 0.6 * len(missed))


def no_guessing(evidence: Evidence, situation: Situation) -> Iterator[Candidate]:
    tool, nodes = evidence.tool, editable(evidence.tool)
    sentences = {}
    for name in nodes.keys() & evidence.mistakes.keys():
        if any(evidence.was_invented(name, each) for each in evidence.mistakes[name]):
            way_out = f"Use {to_json(nodes[name]['default'])}" if "default" in nodes[name] else "Leave it out"
            sentences[name] = f"{way_out} unless the user states it. Never guess."
        elif any(each.given is ABSENT for each in evidence.mistakes[name]):
            sentences[name] = "Always give it when the user mentions it."
    sentences = {name: sentences[name] for name in nodes if name in sentences}
    count = failures_about(evidence, sentences)
    reason = f"Values were invented or left out in {plural(count, 'case')}."
    yield Candidate(
        proposal(tool, saying(tool, sentences), f"say when to give {listing(sentences)}", reason),
        "no guessing",
        0.45 * count,
    )


def without_copied_values(evidence: Evidence, situation: Situation) -> Iterator[Candidate]:
    tool = evidence.tool
    copies = [
        found[1]
        for name, mistakes in evidence.mistakes.items()
        for each in mistakes
        if (found := copied_value(tool, name, each.given, each.label.prompt))
    ]

    def cleaned(text: str) -> str:
        for value in dict.fromkeys(copies):
            text = re.sub(_EXAMPLE_CLAUSE.format(value=re.escape(value)), "", text, flags=re.IGNORECASE)
        return text

    def edit(schema: JsonObject) -> None:
        for _, node in walk(schema):
            if description_of(node):
                node["description"] = cleaned(node["description"])

    after = replace(with_schema(tool, edit), description=cleaned(tool.description))
    reason = f"The model copied {listing(dict.fromkeys(copies), 3)} from a description."
    yield Candidate(proposal(tool, after, "remove example values", reason), "copied values", 0.8 * len(copies))


def shorter(evidence: Evidence, situation: Situation) -> Iterator[Candidate]:
    tool, nodes = evidence.tool, editable(evidence.tool)
    count, reason = failures_about(evidence, evidence.mistakes), "A small model can be misled by what it reads."
    # One that names the default tells the model its way out of inventing a value, so it stays whole.
    firsts = {
        name: _FIRST_SENTENCE.findall(text)[0]
        for name, node in nodes.items()
        if (text := description_of(node)) and not names_its_default(node)
    }
    after = with_parameters(tool, {name: {"description": first} for name, first in firsts.items()})
    yield Candidate(proposal(tool, after, "cut parameter descriptions to one sentence", reason), "shorter", 0.3 * count)
    for name in (name for name in firsts if name in evidence.mistakes):
        after = with_schema(tool, lambda schema, name=name: schema["properties"][name].pop("description"))  # type: ignore[misc]
        change = proposal(tool, after, f"remove the description of {name}", reason)
        yield Candidate(change, "no parameter description", 0.25 * failures_about(evidence, [name]))


def names_its_default(node: JsonObject) -> bool:
    return node.get("default") in quoted_values(description_of(node))


MOVES = (example_calls, example_values, cues, no_guessing, without_copied_values, shorter)
