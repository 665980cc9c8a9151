"""The open experiment, and the ways to change it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from schemalab.editing.mcp_sync import McpSource
from schemalab.editing.selection import Selection, Slot
from schemalab.editing.source import Saved, Source
from schemalab.editing.tool_edits import edit_tools, without_tool
from schemalab.editing.typed import CASE_TABLE, Editor, TypedText
from schemalab.editing.undo import UndoStack
from schemalab.errors import InputError, LabError
from schemalab.formats.experiment_file import experiment_file_text, has_comments, tools_text
from schemalab.model.dialects import read_tools
from schemalab.model.experiment import Case, Experiment, Variant
from schemalab.model.record import new_id
from schemalab.model.tool import Tool
from schemalab.model.variants import add_variant, free_name, rename_variant
from schemalab.runner.sides import Side
from schemalab.text import Document, dump_yaml, looks_like_json, parse_document
from schemalab.text.rewrite import rewrite
from schemalab.values import JsonObject, listing, to_json, with_value

_MOST_REPLIES = 20


class _Snapshot(NamedTuple):
    experiment: Experiment
    typed: TypedText
    servers: dict[str, McpSource]
    sides: dict[Slot, str]
    pointing: dict[str, str | None]


@dataclass
class Workspace:
    experiment: Experiment
    source: Source = field(default_factory=Source)
    typed: TypedText = field(default_factory=TypedText)
    servers: dict[str, McpSource] = field(default_factory=dict)
    """By variant: the MCP server that its tools came from. An experiment file never holds an address."""
    selection: Selection = field(default_factory=Selection)
    replies: tuple[Side, ...] = ()
    """The Playground's live replies, the latest last."""
    pointing: dict[str, str | None] = field(default_factory=dict)
    """By its name in the source: what a variant with a `$file` has been renamed to, or None once it is deleted."""
    undo_stack: UndoStack[_Snapshot] = field(default_factory=UndoStack)
    revision: int = 0
    """Counts the changes to the experiment and the typed text."""
    generation: str = field(default_factory=new_id)
    """Changes when content is replaced from outside its editor, which must then be redrawn."""
    _documents: dict[str, Document] = field(default_factory=dict)

    @property
    def version(self) -> tuple[str, int]:
        return self.generation, self.revision

    def text(self, variant: str) -> str:
        return self.typed.texts[variant] if variant in self.typed.texts else self.document(variant).text

    def document(self, variant: str) -> Document:
        """Raises InputError while the text does not parse."""
        typed, known = self.typed.texts.get(variant), self._documents.get(variant)
        if known is None or typed not in (None, known.text):
            self._documents[variant] = parse_document(self._untyped_text(variant) if typed is None else typed)
        return self._documents[variant]

    def error(self, variant: str) -> InputError | None:
        problem = self.typed.problem(Editor("variant", variant))
        return problem.error if problem else None

    def is_parsed(self, variant: str) -> bool:
        return not self.typed.problems_of(variant)

    def type_text(self, variant: str, text: str) -> None:
        """The text is always kept. The experiment follows it whenever it parses."""
        if text != self.text(variant):
            self._read(variant, text)

    def read_texts_again(self) -> None:
        """For text that an earlier release stored, and may have read otherwise."""
        for variant, text in list(self.typed.texts.items()):
            if self.is_parsed(variant):
                self._read(variant, text)

    def _read(self, variant: str, text: str) -> None:
        self.typed.texts[variant] = text
        with self.typing(Editor("variant", variant)):
            document = self.document(variant)
            with document.locating_errors():
                self.experiment = self._edited(variant, document.data)

    def type_tool(self, variant: str, position: int, text: str) -> None:
        source = self.experiment.variant(variant)
        with self.typing(Editor("tool", variant, position), text):
            document = parse_document(text)
            with document.locating_errors():
                found = read_tools(document.data).tools
            if [tool.path for tool in found] != [()]:
                raise InputError("This editor holds exactly one tool, with its name at the top level.")
            self.update(
                self._edited(variant, with_value(source.tools, source.registered[position].path, document.data))
            )

    @contextmanager
    def typing(self, editor: Editor, content: Any = None) -> Iterator[None]:
        """Applies what was typed or, on an InputError, keeps it with the reason."""
        try:
            yield
            self.typed.clear_problem(editor)
        except InputError as error:
            self.typed.set_problem(editor, error, content)
        self.undo_stack.clear()
        self.revision += 1

    def update(self, experiment: Experiment) -> None:
        """A change that its own widget already shows."""
        self.undo_stack.clear()
        self._set(experiment)

    @contextmanager
    def undoable(self) -> Iterator[None]:
        """A change that is made for the user, such as a fix or an import. If it fails, nothing has changed."""
        typed, sides = self.typed.model_copy(deep=True), dict(self.selection.sides)
        before = _Snapshot(self.experiment, typed, self.servers, sides, self.pointing)
        try:
            yield
        except LabError:
            self._restore(before)
            raise
        self.undo_stack.push(before)
        self.generation = new_id()

    def replace(self, experiment: Experiment) -> None:
        with self.undoable():
            self._set(experiment)

    def undo(self) -> None:
        if self.undo_stack:
            self._restore(self.undo_stack.pop())
            self.generation = new_id()

    def fix_tools(self, variant: str, tools: Any) -> None:
        """The same tools, changed for the user."""
        with self.undoable():
            self._set(self._edited(variant, tools))

    def take_fixes(self, variant: str, fixed: Experiment, renames: dict[str, str]) -> None:
        """The experiment with many of a variant's tools changed for the user."""
        with self.undoable():
            self._follow_renames(variant, renames, fixed)
            self._set(fixed)

    def expose(self, variant: str, names: list[str]) -> None:
        """Exposing all is stored as no choice, so that a tool added later is exposed too."""
        source = self.experiment.variant(variant)
        changed = source.replace(expose=None if len(names) == len(source.registered) else names)
        self.update(self.experiment.with_variant(variant, changed))

    def delete_tool(self, variant: str, position: int) -> None:
        self.typed.require_parsed(variant)
        self.set_tools(variant, without_tool(self.experiment.variant(variant), position), self.servers.get(variant))

    def set_tools(self, variant: str, tools: list[JsonObject], server: McpSource | None = None) -> None:
        """Other tools. Nothing is taken for a rename."""
        with self.undoable():
            self._set(self.experiment.with_variant(variant, self.experiment.variant(variant).with_tools(tools)))
            self.typed.unparsed = [each for each in self.typed.unparsed if each.editor.variant != variant]
            others = {name: each for name, each in self.servers.items() if name != variant}
            self.servers = others | ({variant: server} if server else {})

    def add_tools(self, variant: str, tools: list[Tool], server: McpSource | None = None) -> None:
        self.typed.require_parsed(variant)
        own = self.experiment.variant(variant).registered
        if taken := sorted({tool.name for tool in own} & {tool.name for tool in tools}):
            raise InputError(
                f"{variant} already has {listing(taken, 4)}. Replace its tools, or add these as a new variant."
            )
        self.set_tools(variant, [tool.written() for tool in [*own, *tools]], server or self.servers.get(variant))

    def note_server(self, variant: str, server: McpSource | None) -> None:
        if server:
            self.servers = self.servers | {variant: server}
            self.revision += 1

    def add_variant(self, wanted: str, variant: Variant, source: str | None = None) -> str:
        """Under a free name, which it returns. It goes on show beside its source."""
        name = free_name(self.experiment, wanted)
        with self.undoable():
            self._set(add_variant(self.experiment, name, variant, source))
            if source is not None and variant is self.experiment.variant(source):
                self._copy_editing_state(source, name)
        left = source or self.selection.shown(list(self.experiment.variants))["left"]
        self.selection.show_new_variant(name, beside=left)
        return name

    def rename_variant(self, old: str, new: str) -> None:
        with self.undoable():
            renamed = rename_variant(self.experiment, old, new)
            self._copy_editing_state(old, new)
            self._move_pointer(old, new)
            self._set(renamed)
        self.selection.rename_variant(old, new)

    def set_cases(self, cases: list[Case]) -> None:
        with self.undoable():
            self._set(self.experiment.replace(cases=cases or None))
            self.typed.clear_problem(CASE_TABLE)

    def add_cases(self, cases: list[Case], keep: bool = True) -> None:
        if keep:
            self.require_parsed_cases()
        self.set_cases([*self.experiment.cases, *cases] if keep else cases)

    def save_case(self, case: Case, position: int | None) -> int:
        """In the place of another, or else at the end. Returns where."""
        self.require_parsed_cases()
        cases = self.experiment.cases
        place = len(cases) if position is None else position
        self.set_cases([*cases[:place], case, *cases[place + 1 :]])
        return place

    def require_parsed_cases(self) -> None:
        if problem := self.typed.problem(CASE_TABLE):  # the table, once fixed, would write over any change
            raise LabError(f"Fix the table on the Cases page first. {problem.message}")

    def discard_unparsed_tools(self, variant: str) -> None:
        with self.undoable():
            for problem in self.typed.problems_with_tools(variant):
                self.typed.clear_problem(problem.editor)
            self.revision += 1

    def keep_reply(self, side: Side) -> None:
        others = (other for other in self.replies[-_MOST_REPLIES:] if other.key != side.key)
        self.replies = (*others, side)

    def switch_syntax(self, variant: str) -> None:
        document = self.document(variant)
        with self.undoable():
            as_json = not looks_like_json(document.text)
            self.typed.texts[variant] = to_json(document.data, indent=2) + "\n" if as_json else dump_yaml(document.data)
            self.revision += 1

    def file_text(self) -> str:
        """The experiment as one file, with the comments of the file it came from and those typed since."""
        self.typed.require_parsed()
        return experiment_file_text(self.experiment, self.source.text, self.typed.texts, self.source.pointers)

    def save_file(self) -> Saved:
        self.typed.require_parsed()
        saved = self.source.saved(self.experiment, self.typed.texts, self.pointing)
        if self.pointing:  # undoing a rename would part a variant from the name that its pointer now has
            self.undo_stack.clear()
        self.source, self.pointing = saved.source, {}
        self.revision += 1
        return saved

    def _move_pointer(self, old: str, new: str | None) -> None:
        names = [pointer.variant for pointer in self.source.pointers if pointer.variant]
        self.pointing = self.pointing | {name: new for name in names if self.pointing.get(name, name) == old}

    def _untyped_text(self, variant: str) -> str:
        has_tools = self.experiment.variant(variant).tools
        return tools_text(self.experiment, variant, self.source.text) if has_tools else ""

    def _edited(self, variant: str, tools: Any) -> Experiment:
        edit = edit_tools(self.experiment, variant, tools, self.typed.removed_tools.get(variant, {}))
        self.typed.removed_tools[variant] = edit.removed
        self._follow_renames(variant, edit.renames, edit.experiment)
        return edit.experiment

    def _follow_renames(self, variant: str, renames: dict[str, str], after: Experiment) -> None:
        if renames and variant in self.servers:
            self.servers = self.servers | {variant: self.servers[variant].following(renames)}
        self.selection.follow_renames(variant, renames, self.experiment, after)

    def _copy_editing_state(self, source: str, name: str) -> None:
        self.typed.copy_variant(source, name)
        self.typed.texts[name] = self.text(source)
        if source in self.servers:
            self.servers = self.servers | {name: self.servers[source]}

    def _set(self, experiment: Experiment) -> None:
        for name, variant in self.experiment.variants.items():
            if name not in experiment.variants:
                self._move_pointer(name, None)
            elif experiment.variant(name).tools is not variant.tools:
                self._respell(name, experiment.variant(name).tools)
        self.experiment = experiment
        self.typed.keep_only(experiment)
        self.servers = {name: each for name, each in self.servers.items() if name in experiment.variants}
        self._documents = {name: each for name, each in self._documents.items() if name in experiment.variants}
        self.revision += 1

    def _respell(self, variant: str, tools: Any) -> None:
        """Write changed tools into their text, where that has comments or a syntax to keep."""
        text = self.typed.texts.get(variant) or (self.text(variant) if has_comments(self.source.text or "") else "")
        if self.error(variant) is None and (has_comments(text) or looks_like_json(text)):
            self.typed.texts[variant] = rewrite(self.document(variant), tools)
        else:
            self.typed.texts.pop(variant, None)
        self._documents.pop(variant, None)
        self.typed.clear_problem(Editor("variant", variant))

    def _restore(self, snapshot: _Snapshot) -> None:
        self.experiment, self.typed, self.servers, self.selection.sides, self.pointing = snapshot
        self._documents = {}
        self.revision += 1
