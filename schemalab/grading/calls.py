"""Check one call by itself: offered, well-formed, valid, and within the runtime rules."""

import json
from collections.abc import Iterator
from typing import Any

from schemalab.errors import did_you_mean, nearest
from schemalab.model.experiment import Offer
from schemalab.model.message import ToolUse
from schemalab.model.note import Note
from schemalab.model.verdict import CallCheck
from schemalab.schema.sandbox import UncheckableError
from schemalab.schema.validation import evaluate_rules, validate
from schemalab.schema.walk import facets, items_of, properties_of
from schemalab.values import JsonObject, ValuePath, format_path, listing, quote, strict_json


def check_call(call: ToolUse, offer: Offer) -> CallCheck:
    tool = offer.by_name.get(call.name)
    if tool is None or call.input is None:
        malformed = _why_malformed(call) if call.input is None else None
        return CallCheck(name=call.name, offered=tool is not None, malformed=malformed)
    notes = []
    if call.raw_input is not None:
        text = (
            "The arguments are an empty string rather than {}. That counts as no arguments here, "
            "but it will break a client that parses it as JSON."
        )
        notes.append(Note("empty_arguments", text))
    try:
        problems = validate(tool.schema, call.input)
    except UncheckableError as error:
        return CallCheck(name=call.name, offered=True, fault=f"The schema of {call.name} cannot be checked: {error}.")
    if problems:
        flagged = {problem.path for problem in problems}
        notes += [note for path, note in _undeclared(call.input, tool.schema, tool.schema, ()) if path not in flagged]
        return CallCheck(name=call.name, offered=True, valid=False, problems=problems, notes=notes)
    notes += [note for _, note in _undeclared(call.input, tool.schema, tool.schema, ())]
    return _with_rules(CallCheck(name=call.name, offered=True, valid=True, notes=notes), call.input, offer)


def why_not_offered(name: str, offer: Offer) -> str:
    if name in offer.hidden:
        return f"The model called {name}, which is registered but not exposed."
    names = list(offer.by_name)
    available = {0: "no tool was", 1: f"the only available tool is {listing(names)}"}.get(
        len(names), f"the available tools are {listing(names)}"
    )
    hint = did_you_mean(name, names) if len(names) > 8 else ""
    return f"The model called {name or 'a tool with no name'}, which was not offered; {available}.{hint}"


def _why_malformed(call: ToolUse) -> str:
    raw = call.raw_input or ""
    try:
        value = strict_json(raw)
    except json.JSONDecodeError as error:
        return f"The arguments of {call.name} are not valid JSON ({error.msg} at character {error.pos + 1})."
    except ValueError as error:
        return f"The arguments of {call.name} cannot be used: {error}."
    if isinstance(value, str) and value.lstrip().startswith("{"):
        return f"The arguments of {call.name} are a string holding JSON rather than an object: they were encoded twice."
    return f"The arguments of {call.name} are {quote(value, 40)}, which is not a JSON object."


def _with_rules(check: CallCheck, arguments: JsonObject, offer: Offer) -> CallCheck:
    rules = offer.runtime_of(check.name).rules
    if not rules:
        return check
    try:
        results = evaluate_rules([rule.check for rule in rules], arguments)
    except UncheckableError as error:
        return check.model_copy(update={"fault": f"A rule of {check.name} cannot be applied: {error}."})
    broken, notes, fault = [], list(check.notes), None
    for rule, result in zip(rules, results, strict=True):
        if result.state == "broken":
            message = rule.message or f"{rule.check} does not hold"
            broken.append(f"{message} ({result.detail})" if result.detail else message)
        elif result.state == "skipped":
            notes.append(Note("rule_skipped", f"The rule {quote(rule.check)} was skipped: {result.detail}."))
        elif result.state == "faulty":
            fault = f"The rule {quote(rule.check)} of {check.name} {result.detail}. Correct it in the experiment."
    return check.model_copy(update={"broken_rules": broken, "notes": notes, "fault": fault})


def _undeclared(value: Any, node: Any, root: Any, path: ValuePath) -> Iterator[tuple[ValuePath, Note]]:
    """Arguments that the schema lets through without ever having asked for them."""
    if isinstance(value, list) and (items := items_of(root, node)):
        for index, item in enumerate(value[:20]):
            yield from _undeclared(item, items, root, (*path, index))
    if not isinstance(value, dict):
        return
    declared = properties_of(root, node)
    invites_more = any(
        facet.get("additionalProperties") or facet.get("patternProperties") for facet in facets(root, node)
    )
    for name, inner in value.items():
        if name in declared:
            yield from _undeclared(inner, declared[name], root, (*path, name))
        elif not invites_more and (declared or not path):
            unused = declared.keys() - value.keys()
            meant = next(iter(unused)) if len(unused) == 1 else nearest(name, unused, cutoff=0.5)
            guess = f" ({meant} is probably meant)" if meant else ""
            note = f"{format_path((*path, name))} is not a declared parameter{guess} and may be silently ignored."
            yield (*path, name), Note("undeclared_argument", f"{note} Set additionalProperties: false to catch it.")
