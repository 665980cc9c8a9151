"""Moves that hold a text to the form that it has in the cases."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from schemalab.grading.matching import ABSENT, matches
from schemalab.improve.evidence import Evidence, accepted_values
from schemalab.improve.moves.candidate import Candidate, Situation, editable, proposal, with_schema
from schemalab.improve.value_forms import learn_pattern, states_a_form
from schemalab.lint.words import content_words, word_set
from schemalab.model.expectation import as_matcher
from schemalab.model.tool import Tool
from schemalab.schema.in_words import with_sentences
from schemalab.schema.walk import description_of, listed
from schemalab.values import JsonObject, listing, to_json

_PATH_WORDS = word_set("path filepath file filename folder directory dir glob")
"""A path may have any number of parts, even one, however many those of the cases have."""


@dataclass(frozen=True)
class _Form:
    pattern: str
    sample: str


def patterns(evidence: Evidence, situation: Situation) -> Iterator[Candidate]:
    forms, in_words = _forms(evidence), situation.profile.drops_keywords
    remedies = list(_for_mistakes(evidence, forms, in_words))
    yield from remedies
    if not in_words:
        covered = {name for each in remedies for name in each.limits}
        yield from _as_precaution(evidence, {name: form for name, form in forms.items() if name not in covered})


def _for_mistakes(evidence: Evidence, forms: dict[str, _Form], in_words: bool) -> Iterator[Candidate]:
    """Parameters of one form go together: a model that gets `from` wrong gets `to` wrong, often in the same case."""
    tool = evidence.tool
    for pattern in dict.fromkeys(form.pattern for form in forms.values()):
        alike = {name: form for name, form in forms.items() if form.pattern == pattern}
        unfit = {
            each.label.case: (each.given, form.sample)
            for name, form in alike.items()
            for each in evidence.mistakes.get(name, ())
            if isinstance(each.given, str) and not re.fullmatch(pattern, each.given)
        }
        if unfit:
            given, sample = next(iter(unfit.values()))
            reason = f"It came as {to_json(given)}, where every case has the form of {to_json(sample)}."
            after = _held_to(tool, alike, in_words)
            change = proposal(tool, after, f"give {listing(alike)} a pattern", reason, contract="narrower")
            yield Candidate(change, "pattern", len(unfit) * (0.6 if in_words else 1), limits=frozenset(alike))


def _as_precaution(evidence: Evidence, forms: dict[str, _Form]) -> Iterator[Candidate]:
    """It rules out only what the description does already."""
    tool = evidence.tool
    if stated := {name: form for name, form in forms.items() if states_a_form(description_of(tool.parameters[name]))}:
        reason = "A precaution: only the description states the form, and a model strays from that now and then."
        title = f"enforce the stated form of {listing(stated)}"
        change = proposal(tool, _held_to(tool, stated), title, reason, contract="narrower")
        yield Candidate(
            change, "stated patterns", 0.25 * len(evidence.labels), is_precaution=True, limits=frozenset(stated)
        )


def _forms(evidence: Evidence) -> dict[str, _Form]:
    """By parameter, where the cases agree on one."""
    forms = {}
    for name, node in editable(evidence.tool).items():
        values = evidence.values_of(name)
        is_open = any((as_matcher(label.args.get(name)) or "_")[0] == "$contains" for label in evidence.labels)
        texts = [value for value in values if isinstance(value, str)]
        if _text_branch(node) is None or is_open or len(texts) < sum(value is not None for value in values):
            continue
        if _PATH_WORDS & content_words(f"{name} {description_of(node)}") and any("/" in text for text in texts):
            continue
        ways_out = _ways_out(evidence, name)
        if learned := learn_pattern(texts, description_of(node), ways_out):
            forms[name] = _Form(learned, next(value for value in texts if value not in ways_out))
    return forms


def _ways_out(evidence: Evidence, name: str) -> list[str]:
    """The default, and what a case takes in place of no value, such as "none"."""
    expected = [label.args.get(name, ABSENT) for label in evidence.labels]
    optional = [value for each in expected if matches(each, ABSENT) for value in accepted_values(each)]
    return [value for value in [evidence.tool.parameters[name].get("default"), *optional] if isinstance(value, str)]


def _held_to(tool: Tool, forms: dict[str, _Form], in_words: bool = False) -> Tool:
    def edit(schema: JsonObject) -> None:
        for name, form in forms.items():
            node = schema["properties"][name]
            (_text_branch(node) or node)["pattern"] = form.pattern
            if in_words:
                sentence = f"Always write it in the form of {to_json(form.sample)}."
                node["description"] = with_sentences(description_of(node), [sentence])

    return with_schema(tool, edit)


def _text_branch(node: JsonObject) -> JsonObject | None:
    """Where it says that it takes any text."""
    branches = [each for each in [node, *listed(node, "anyOf")] if isinstance(each, dict)]
    if any(branch.keys() & {"enum", "const", "pattern", "format"} for branch in branches):
        return None
    return next((each for each in branches if each.get("type") in ("string", ["string", "null"])), None)


MOVES = (patterns,)
