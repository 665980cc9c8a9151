"""What changed from one set of tools to another, tool by tool, in a form to paste into the source."""

import copy
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from schemalab.model.experiment import Offer
from schemalab.model.tool import Tool
from schemalab.model.tool_diff import diff_tools
from schemalab.providers.building import with_examples
from schemalab.schema.diff import schema_differences
from schemalab.schema.walk import description_of, facets, items_of, listed, properties_of, walk
from schemalab.text.control_codes import inert_json
from schemalab.values import JsonObject, listing, to_json

Form = Literal["python", "json"]

_WORDS = ("description", "title", "examples", "$comment")
_MOST_PLACES = 10_000


@dataclass(frozen=True)
class ToolChange:
    tool: str
    signature: list[str]
    """What changes besides the words, a sentence each. The code behind the tool has to follow these."""
    python: str
    """The new docstring and `Field`s."""
    json: str
    """The whole tool, in the dialect of its source."""

    @property
    def heading(self) -> str:
        what = "the signature changes, not only the words" if self.signature else "only the words change"
        return f"{self.tool}: {what}."

    def code(self, form: Form) -> str:
        return self.python if form == "python" else self.json

    def to_data(self) -> JsonObject:
        return dict(vars(self))


@dataclass(frozen=True)
class Changes:
    tools: list[ToolChange]
    notes: list[str]
    """What differs outside the tools."""

    def text(self, form: Form) -> str:
        parts = [
            "\n".join([change.heading, *(f"  - {each}" for each in change.signature), "", change.code(form)]).strip()
            for change in self.tools
        ]
        return "\n\n".join([*parts, *self.notes]) or "No changes."


@dataclass(frozen=True)
class _Said:
    """What a place in a schema tells the model, apart from which values it accepts."""

    description: str = ""
    examples: list[Any] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    choices: list[Any] = field(default_factory=list)


def changes_to_paste(source: Offer | list[Tool], accepted: Offer | list[Tool]) -> Changes:
    """An offer counts as it is measured: its exposed tools, with its examples in their descriptions."""
    before, after = _as_measured(source), _as_measured(accepted)
    changes = (_change(old, new) for old, new in _paired(before, after))
    notes = (
        list(_beside_the_tools(source, accepted)) if isinstance(source, Offer) and isinstance(accepted, Offer) else []
    )
    if _is_reordered([tool.name for tool in before], names := [tool.name for tool in after]):
        notes.append(f"List the tools in this order: {inert_json(to_json(names))}.")
    return Changes([change for change in changes if change], notes)


def _as_measured(side: Offer | list[Tool]) -> list[Tool]:
    if isinstance(side, list):
        return side
    return [
        with_examples(tool, examples, False) if (examples := side.examples.get(tool.name)) else tool
        for tool in side.tools
    ]


def _beside_the_tools(source: Offer, accepted: Offer) -> Iterator[str]:
    if source.system != accepted.system:
        yield f"The system prompt changes too, to {to_json(accepted.system)}."
    for name, value in accepted.settings:
        if value != getattr(source.settings, name):
            yield f"The setting {name} changes too, to {to_json(value)}."


def _paired(old: list[Tool], new: list[Tool]) -> Iterator[tuple[Tool | None, Tool | None]]:
    """By name. A tool that came counts as one that went, renamed, if it kept its description or its parameters."""
    before, names = {tool.name: tool for tool in old}, {tool.name for tool in new}
    gone = {name: tool for name, tool in before.items() if name not in names}
    for tool in new:
        alike = [each.name for each in gone.values() if tool.name not in before and _is_alike(each, tool)]
        yield gone.pop(alike[0]) if len(alike) == 1 else before.get(tool.name), tool
    yield from ((tool, None) for tool in gone.values())


def _is_alike(one: Tool, other: Tool) -> bool:
    same_parameters = one.parameters and one.parameters.keys() == other.parameters.keys()
    return bool(same_parameters or (one.description and one.description == other.description))


def _change(old: Tool | None, new: Tool | None) -> ToolChange | None:
    if new is None:
        return ToolChange(old.name, ["Remove this tool."], "", "") if old else None
    if old and old.version == new.version and old.extras == new.extras:
        return None
    whole = replace(new, dialect=old.dialect) if old else new
    signature = list(_signature_changes(old, new)) if old else [f"This tool is new.{_takes(new)}"]
    python = "\n\n".join(_python(old, new))
    if not python and not signature:
        python = "# No docstring or Field changes. The JSON shows what does."
    return ToolChange(new.name, signature, inert_json(python), inert_json(to_json(whole.written(), indent=2)))


def _takes(tool: Tool) -> str:
    return f" It takes {listing(tool.parameters, 20)}." if tool.parameters else ""


def _signature_changes(old: Tool, new: Tool) -> Iterator[str]:
    if old.name != new.name:
        yield f"It was called {old.name}."
    before, after = (_without_words(replace(tool, name=new.name)) for tool in (old, new))
    if not schema_differences(before.schema, after.schema):  # it may only be written differently
        after = replace(after, schema=before.schema)
    for change in diff_tools([before], [after]):
        yield change.message + (" A call that worked may now fail." if change.breaking else "")


def _without_words(tool: Tool) -> Tool:
    schema = copy.deepcopy(tool.schema)
    for _, node in walk(schema):
        for keyword in _WORDS:
            node.pop(keyword, None)
    return replace(tool, description="", schema=schema, extras={"strict": True} if tool.strict else {})


def _python(old: Tool | None, new: Tool) -> Iterator[str]:
    if new.description != (old.description if old else ""):
        escaped = new.description.replace("\\", "\\\\").replace('"""', '\\"\\"\\"').replace("\r", "\\r")
        closing = '\n"""' if "\n" in escaped or escaped.endswith('"') else '"""'
        keep = "" if "Args:" in new.description else ". Keep its Args section, if it has one"
        yield f'# The docstring{keep}.\n"""{escaped}{closing}'
    before, after = _places(old.schema) if old else {}, _places(new.schema)
    for place, said in after.items():
        if lines := list(_python_for(place, before.get(place, _Said()), said)):
            yield "\n".join([f"# The parameter {' '.join(place.split())}" if place else "# Its arguments", *lines])


def _python_for(place: str, old: _Said, new: _Said) -> Iterator[str]:
    if place and new.description != old.description:
        yield f"Field(description={to_json(new.description)})" if new.description else "# Remove its description."
    if not new.examples and old.examples:
        yield "# Remove the examples."
    elif to_json(new.examples) != to_json(old.examples):
        on_the_model = f"model_config = ConfigDict(json_schema_extra={ {'examples': new.examples}!r})"
        yield f"Field(examples={new.examples!r})" if place else f"# On their Pydantic model:\n{on_the_model}"
    for what, was, now in (("parameters", old.names, new.names), ("values", old.choices, new.choices)):
        if _is_reordered(was, now):
            yield f"# Put the {what} in this order: {to_json(now)}"


def _is_reordered(old: list[Any], new: list[Any]) -> bool:
    """A model can answer differently for that alone."""
    return [each for each in old if each in new] != [each for each in new if each in old]


def _places(schema: Any) -> dict[str, _Said]:
    """By parameter, at any depth, as in `lines[].count`. The arguments as a whole come first, under no name."""
    found = {"": _said(schema, schema)}
    pending = deque((name, node, frozenset[int]()) for name, node in properties_of(schema, schema).items() if name)
    while pending and len(found) < _MOST_PLACES:
        place, node, inside = pending.popleft()
        if isinstance(node, dict) and id(node) not in inside:
            found[place] = _said(schema, node)
            below = {f"{place}.{name}": child for name, child in properties_of(schema, node).items()}
            below[f"{place}[]"] = items_of(schema, node)
            pending += ((name, child, inside | {id(node)}) for name, child in below.items())
    return found


def _said(schema: Any, node: Any) -> _Said:
    parts = list(facets(schema, node))
    return _Said(
        next(filter(None, map(description_of, parts)), ""),
        [example for part in parts for example in listed(part, "examples")],
        list(properties_of(schema, node)),
        [value for part in parts for value in listed(part, "enum")],
    )
