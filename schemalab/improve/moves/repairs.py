"""Moves that come from elsewhere: the linter, what is known of the engine, and a writer."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from schemalab.errors import InputError
from schemalab.improve.evidence import Evidence
from schemalab.improve.moves.candidate import Candidate, Situation, editable, failures_about, proposal, with_parameters
from schemalab.lint import apply_fix, lint_tools
from schemalab.model.dialects import read_tools
from schemalab.model.tool import Tool
from schemalab.providers.ollama_schema import restate_for_ollama
from schemalab.providers.profiles import Ruleset

_MOST_FIXES = 50


def lint_fixes(evidence: Evidence, situation: Situation) -> Iterator[Candidate]:
    tool, may_break = evidence.tool, situation.may_break_contract
    change = proposal(
        tool,
        _fixed(tool, situation.profile.ruleset, may_break),
        "apply the linter's fixes" if may_break else "apply the linter's safe fixes",
        "Lint finds faults in it.",
        contract="other" if may_break else "same",
    )
    yield Candidate(change, "lint", (0.7 if may_break else 0.35) * len(evidence.failing))


def _fixed(tool: Tool, ruleset: Ruleset, may_break: bool) -> Tool:
    tried, (tool,) = set(), read_tools(tool.entry()).tools
    for _ in range(_MOST_FIXES):  # one at a time, since a fix can move or settle the next
        usable = (
            f
            for f in lint_tools([tool], ruleset)
            if f.fix and not f.fix.renames and (may_break or f.fix.keeps_contract)
        )
        finding = next((f for f in usable if (f.rule, f.path) not in tried), None)
        if finding is None:
            break
        tried.add((finding.rule, finding.path))
        with suppress(InputError):
            (tool,) = read_tools(apply_fix(tool.entry(), finding)).tools
    return tool


def restate(evidence: Evidence, situation: Situation) -> Iterator[Candidate]:
    if situation.profile.drops_keywords:
        tool, reason = evidence.tool, f"{situation.profile.title} does not pass all of its schema on to the model."
        change = proposal(
            tool, replace(tool, schema=restate_for_ollama(tool.schema)), "restate what is dropped", reason
        )
        yield Candidate(change, "restate", 0.5 * failures_about(evidence, evidence.mistakes))


def rewrite(evidence: Evidence, situation: Situation) -> Iterator[Candidate]:
    """Only descriptions are taken, so names and accepted arguments cannot change."""
    tool = evidence.tool
    if written := (situation.rewrites or {}).get(tool.name):
        texts = {name: {"description": text} for name, text in written["parameters"].items() if name in editable(tool)}
        after = replace(with_parameters(tool, texts), description=written["description"])
        change = proposal(tool, after, "use the writer's descriptions", "They were written from its failing cases.")
        yield Candidate(change, "writer", 1.1 * (len(evidence.failing) + len(evidence.attracted)), evidence.rivals)


MOVES = (lint_fixes, restate, rewrite)
