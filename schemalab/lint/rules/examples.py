"""Examples, defaults and runtime rules"""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from schemalab.lint.finding import SCHEMA, Hit
from schemalab.lint.fixes import removing
from schemalab.lint.subject import Group, Subject, label
from schemalab.lint.table import group_rule, tool_rule
from schemalab.model.tool import Tool
from schemalab.schema.keywords import ASSERTIONS, DEFINITIONS, has_type, is_number
from schemalab.schema.sandbox import UncheckableError
from schemalab.schema.validation import RuleResult, evaluate_rules, validate
from schemalab.schema.walk import facets, listed, properties_of, types_of
from schemalab.values import JsonObject, ValuePath, listing, quote

_TEACHES = "Models copy examples closely, so a wrong one teaches the mistake."
_SAMPLES = {"string": "a", "integer": 1, "number": 1, "boolean": True, "array": [], "object": {}}


@lru_cache(maxsize=2048)
def _cached_fault(schema: str, value: str) -> str | None:
    """Also remembers a check that ran out of time, which would otherwise be tried at each keystroke."""
    try:
        problems = validate(json.loads(schema), json.loads(value))
    except UncheckableError:
        return None  # the schema is at fault, which other rules report
    return problems[0].message if problems else None


def _fault(schema: Any, value: Any) -> str | None:
    return _cached_fault(json.dumps(schema), json.dumps(value))


def _plainly_fits(subject: Subject, node: JsonObject, value: Any) -> bool:
    """Spares the sandbox for nearly every default."""
    for facet in facets(subject.root, node):
        is_simple = facet.keys() & ASSERTIONS <= {
            "type",
            "enum",
            "minimum",
            "maximum",
            *(["items"] if value == [] else []),
        }
        bounds = [facet.get("minimum", value), value, facet.get("maximum", value)]
        is_within = not is_number(value) or (all(map(is_number, bounds)) and bounds == sorted(bounds))
        if is_simple and is_within and has_type(value, types_of(facet)) and value in (listed(facet, "enum") or [value]):
            return True
    return False


def _value_fault(subject: Subject, path: ValuePath, node: JsonObject, value: Any) -> str | None:
    if _plainly_fits(subject, node, value):
        return None
    context = {key: subject.root[key] for key in ("$schema", *DEFINITIONS) if key in subject.root}
    if len(path) == 1:
        return _fault(node, value)
    return _fault(context | {"properties": {label(path): node}}, {label(path): value})


@tool_rule("invalid-example", "warning", f"{_TEACHES} Claude is reported to refuse one in input_examples.")
def invalid_example(subject: Subject) -> Iterator[Hit]:
    """An entry of a tool's `input_examples`, or of `examples` in its schema, fails the schema."""
    for index, example in enumerate(subject.tool.input_examples):
        if fault := _fault(subject.tool.schema, example):
            where = ("input_examples", index)
            fix = removing("Remove the example", where, keeps_contract=True)
            yield Hit(where, f"Example {index + 1} fails the schema: {fault}", fix)
    for path, node in subject.value_nodes:
        for index, example in enumerate(listed(node, "examples")):
            if fault := _value_fault(subject, path, node, example):
                fix = removing("Remove the example", (*path, "examples", index), keeps_contract=True)
                yield Hit((*path, "examples", index), f"An example fails the schema: {fault}", fix)


@group_rule("invalid-variant-example", "warning", _TEACHES)
def invalid_variant_example(group: Group) -> Iterator[tuple[int, Hit]]:
    """The `args` of one of a variant's `examples` fail the tool's schema."""
    for index, tool in enumerate(group.tools):
        for number, example in enumerate(group.examples.get(tool.name, ())):
            if example.args is not None and (fault := _fault(tool.schema, example.args)):
                message = f"Example {number + 1} ({quote(example.prompt, 40)}) fails the schema: {fault}"
                yield index, Hit(("name",), message, origin=("examples", tool.name, number, "args"))


@tool_rule("invalid-default", "warning", "A model that sends the default, as many do, fails validation.")
def invalid_default(subject: Subject) -> Iterator[Hit]:
    """A `default` fails its own schema, as `null` does for a plain string."""
    for path, node in subject.value_nodes:
        if "default" not in node or path == (SCHEMA,):
            continue
        fix = removing("Remove the default", (*path, "default"), keeps_contract=True)
        if node["default"] is None and types_of(node) and "null" not in types_of(node):
            message = f"{label(path)} has the default null but does not accept null. Allow null, or drop the default."
            yield Hit((*path, "default"), message, fix)
        elif fault := _value_fault(subject, path, node, node["default"]):
            yield Hit((*path, "default"), f"The default fails the schema: {fault}", fix)


@lru_cache(maxsize=1024)
def _tried(rule: str, arguments: str) -> RuleResult:
    try:
        return evaluate_rules([rule], json.loads(arguments))[0]
    except UncheckableError as error:
        return RuleResult(state="faulty", detail=f"cannot be used: {error}")


def _sample_arguments(tool: Tool) -> JsonObject:
    samples = {}
    for name, node in properties_of(tool.schema, tool.schema).items():
        types = [kind for facet in facets(tool.schema, node) for kind in types_of(facet) if kind in _SAMPLES]
        samples[name] = _SAMPLES[types[0]] if types else True
    return samples


@group_rule("faulty-runtime-rule", "error", "The rule is never applied, so calls that break it pass.")
def faulty_runtime_rule(group: Group) -> Iterator[tuple[int, Hit]]:
    """A runtime rule is not valid CEL. It is a warning if it names something that is not a parameter of the tool,
    or gives neither true nor false."""
    for index, tool in enumerate(group.tools):
        for number, rule in enumerate(group.runtime[tool.name].rules if tool.name in group.runtime else ()):
            result = _tried(rule.check, json.dumps(_sample_arguments(tool)))
            start, origin = f"The rule {quote(rule.check)}", ("runtime", tool.name, "rules", number, "check")
            if result.state == "faulty":
                is_certain = result.code == "syntax"
                yield (
                    index,
                    Hit(("name",), f"{start} {result.detail}.", None, "error" if is_certain else "warning", origin),
                )
            elif result.code == "absent_arguments":
                names = listing(result.absent)
                message = f"{start} names {names}, which {tool.name} does not take, so it is always skipped."
                yield index, Hit(("name",), message, None, "warning", origin)
