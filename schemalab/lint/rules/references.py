"""References"""

from collections.abc import Collection, Iterator
from graphlib import CycleError, TopologicalSorter
from urllib.parse import urldefrag, urljoin

from schemalab.errors import nearest
from schemalab.lint.finding import Hit
from schemalab.lint.fixes import setting
from schemalab.lint.subject import Subject, label
from schemalab.lint.table import tool_rule
from schemalab.schema.keywords import DEFINITIONS
from schemalab.schema.walk import COMBINATORS, children, lookup, named
from schemalab.values import JsonObject, ValuePath, quote


@tool_rule(
    "broken-reference", "error", "The model is shown nothing for this value, and no call can be checked against it."
)
def broken_reference(subject: Subject) -> Iterator[Hit]:
    """A `$ref` points outside the schema, at nothing, or in a circle that never reaches a value."""
    references = [(path, node["$ref"]) for path, node in subject.nodes if isinstance(node.get("$ref"), str)]
    resources = _resources(subject) if references else {}
    for path, reference in references:
        address, _, fragment = reference.partition("#")
        bases = [resources.get(_absolute(subject.root, address))] if address else list(resources.values())
        if any(base is not None and _holds(subject, base, fragment) for base in bases):
            continue
        where, start = (*path, "$ref"), f"The $ref {quote(reference)} of {label(path)}"
        definitions = {name: f"#/{key}/{name}" for key in DEFINITIONS for name in named(subject.root, key)}
        meant = definitions.get(nearest(reference.rpartition("/")[2], definitions, cutoff=0.8) or "")
        fix = setting(f"Point it at {meant}", where, meant) if meant and meant != reference else None
        if address and bases == [None]:
            yield Hit(where, f"{start} is outside the schema, and nothing is ever fetched. Put it in $defs.", fix)
        else:
            yield Hit(where, f"{start} points at no schema. Define it in $defs, or correct the name.", fix)
    if circle := find_circle(subject, (*COMBINATORS, "not", "if")):
        yield Hit((*circle, "$ref"), f"The $ref of {label(circle)} leads back to itself without end. Remove it.")


def find_circle(subject: Subject, through: Collection[str]) -> ValuePath | None:
    """The path of a `$ref` that leads back to itself, by way of references and these keywords."""
    referring = {id(node): path for path, node in subject.nodes if "$ref" in node}
    if not referring:
        return None
    graph = {
        id(node): [
            id(referent)
            for referent in [lookup(subject.root, node.get("$ref"))]
            + [child for step, child in children(node) if step[0] in through]
            if isinstance(referent, dict)
        ]
        for _, node in subject.nodes
    }
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return next(referring[member] for member in error.args[1] if member in referring)
    return None


def _resources(subject: Subject) -> dict[str, JsonObject]:
    """The schema, and each part of it that has an address of its own."""
    found = {_absolute(subject.root, ""): subject.root}
    for _, node in subject.nodes:
        if isinstance(node.get("$id"), str):
            found.setdefault(_absolute(subject.root, node["$id"]), node)
    return found


def _absolute(root: JsonObject, address: str) -> str:
    try:
        return urldefrag(urljoin(str(root.get("$id", "")), address)).url
    except ValueError:
        return address


def _holds(subject: Subject, base: JsonObject, fragment: str) -> bool:
    if not fragment or fragment.startswith("/"):
        return isinstance(lookup(base, f"#{fragment}"), dict | bool)
    return any(
        fragment in (node.get("$anchor"), node.get("$dynamicAnchor"))
        or f"#{fragment}" in (node.get("$id"), node.get("id"))
        for _, node in subject.nodes
    )
