"""The experiment that someone is working on, with whatever they have typed that does not parse yet."""

import uuid
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from schemalab.errors import InputError, LabError
from schemalab.formats.experiment_file import experiment_file_text, has_comments, tools_text
from schemalab.model.dialects import read_tools
from schemalab.model.experiment import Case, Experiment, Variant, experiment_data, experiment_from_data
from schemalab.model.variants import rename_variant
from schemalab.storage import Storage
from schemalab.text import Document, dump_yaml, looks_like_json, parse_document, read_text, write_text
from schemalab.text.rewrite import rewrite
from schemalab.values import JsonObject, to_json

OPEN_VARIABLE = "SCHEMALAB_OPEN"
CASE_TABLE = "cases"
_UNDO_STEPS = 30
_SAVED_FIELDS = ("lineage", "texts", "unparsed", "parked", "view", "source_text", "file", "example", "run_id", "edited")


def _new_id() -> str:
    return uuid.uuid4().hex[:12]


@dataclass
class Workspace:
    experiment: Experiment
    source_text: str | None = None
    """The file as it was opened or last saved, for its comments."""
    file: str | None = None
    example: str | None = None
    run_id: str | None = None
    """The run in the history that is on show."""
    texts: dict[str, str] = field(default_factory=dict)
    """Each variant's tools as typed."""
    unparsed: dict[str, JsonObject] = field(default_factory=dict)
    """By what was being edited: the `content` that does not parse yet, and `where` to find it."""
    parked: dict[str, JsonObject] = field(default_factory=dict)
    """By variant: what it said about tools that have been typed away, in case they come back."""
    view: JsonObject = field(default_factory=dict)
    """The prompt and the chosen sides."""
    edited: bool = False
    id: str = field(default_factory=_new_id)
    lineage: str = field(default_factory=_new_id)
    """Shared by all drafts that descend from one opening."""
    version: int = 0
    """Counts every change."""
    generation: str = field(default_factory=_new_id)
    """Changes when content is replaced from outside its editor, which must then start again."""
    _is_own_draft: bool = True
    _documents: dict[str, Document] = field(default_factory=dict)
    _undo: list[tuple[Experiment, dict[str, str], dict[str, JsonObject]]] = field(default_factory=list)
    _undo_at: int = -1

    def text(self, variant: str) -> str:
        if variant not in self.texts:
            self.texts[variant] = tools_text(self.experiment, variant, self.source_text)
        return self.texts[variant]

    def document(self, variant: str) -> Document:
        """Raises InputError while the text does not parse."""
        text = self.text(variant)
        if variant not in self._documents or self._documents[variant].text != text:
            self._documents[variant] = parse_document(text)
        return self._documents[variant]

    def error(self, variant: str) -> InputError | None:
        problem = self.unparsed.get(f"variant:{variant}")
        return InputError(problem["message"], line=problem["line"]) if problem else None

    def unparsed_tools(self, variant: str) -> list[str]:
        """The keys of what was typed for single tools of a variant, and does not parse."""
        return [key for key in self.unparsed if key.rpartition(":")[0] == f"tool:{variant}"]

    def is_parsed(self, variant: str) -> bool:
        return not self.error(variant) and not self.unparsed_tools(variant)

    def discard_unparsed_tools(self, variant: str) -> None:
        self.replace(self.experiment)
        for key in self.unparsed_tools(variant):
            del self.unparsed[key]

    def type_text(self, variant: str, text: str) -> None:
        """The text is always kept. The experiment follows it whenever it parses."""
        if text == self.text(variant):
            return
        self.texts[variant] = text
        try:
            document = self.document(variant)
            with document.locating_errors():
                self.experiment = self.experiment.with_variant(variant, self.retooled(variant, document.data))
            self.settle(f"variant:{variant}")
        except InputError as error:
            self.keep_unparsed(f"variant:{variant}", f"The tools of {variant} (Playground)", error)

    def keep_unparsed(self, key: str, where: str, error: InputError, content: Any = None) -> None:
        self.unparsed[key] = {"where": where, "message": error.message, "line": error.line, "content": content}
        self._changed()

    def settle(self, key: str) -> None:
        self.unparsed.pop(key, None)
        self._changed()

    def require_parsed(self) -> None:
        """Using the last version that parsed would pass off old tools as the new ones."""
        for problem in self.unparsed.values():
            line = f", line {problem['line']}" if problem["line"] else ""
            raise LabError(f"{problem['where']}{line}: {problem['message']} Fix that first.")

    def retooled(self, name: str, tools: Any) -> Variant:
        """The variant with other tools. Exposure and examples follow a renamed tool, and wait for a removed one."""
        old = self.experiment.variant(name)
        before, after = [tool.name for tool in old.registered], [tool.name for tool in read_tools(tools).tools]
        changed = [pair for pair in zip(before, after, strict=False) if pair[0] != pair[1]]
        renamed = dict(changed) if len(before) == len(after) and len(changed) == 1 else {}
        parked = self.parked.get(name, {})
        examples = parked.get("examples", {}) | {
            renamed.get(tool, tool): each for tool, each in old.to_data().get("examples", {}).items()
        }
        exposed = [*parked.get("expose", []), *(renamed.get(tool, tool) for tool in old.expose or ())]
        self.parked[name] = {
            "examples": {tool: each for tool, each in examples.items() if tool not in after},
            "expose": [tool for tool in exposed if tool not in after],
        }
        return old.replace(
            tools=[] if tools is None else tools,
            examples={tool: each for tool, each in examples.items() if tool in after} or None,
            expose=None if old.expose is None else [tool for tool in dict.fromkeys(after) if tool in exposed],
        )

    def update(self, experiment: Experiment) -> None:
        """A change that its own widget already shows."""
        for name in [name for name in self.texts if name not in experiment.variants]:
            del self.texts[name]
            self.unparsed.pop(f"variant:{name}", None)
        for name, variant in experiment.variants.items():
            if (
                name in self.texts
                and name in self.experiment.variants
                and variant.tools is not self.experiment.variant(name).tools
            ):
                self._respell(name, variant.tools)
        self.experiment = experiment
        self._changed()

    def replace(self, experiment: Experiment, texts: dict[str, str] | None = None) -> None:
        """A change made for the user, such as a fix or an import. It can be undone."""
        if not self.can_undo:
            self._undo.clear()
        self._undo = [*self._undo[-_UNDO_STEPS:], (self.experiment, dict(self.texts), dict(self.unparsed))]
        self.update(experiment)
        self.texts |= texts or {}
        self.generation, self._undo_at = _new_id(), self.version

    @property
    def can_undo(self) -> bool:
        """Not once something else has been changed, which undoing would throw away."""
        return bool(self._undo) and self._undo_at == self.version

    def undo(self) -> None:
        self.experiment, self.texts, self.unparsed = self._undo.pop()
        self._changed()
        self.generation, self._undo_at = _new_id(), self.version

    def rename(self, old: str, new: str) -> None:
        text, problem = self.text(old), self.error(old)
        typed_tools = {key.rpartition(":")[2]: self.unparsed[key] for key in self.unparsed_tools(old)}
        self.replace(rename_variant(self.experiment, old, new), {new: text})
        self.unparsed |= {f"tool:{new}:{position}": typed for position, typed in typed_tools.items()}
        if problem:
            self.keep_unparsed(f"variant:{new}", f"The tools of {new} (Playground)", problem)
        self.view = {
            key: new if key in ("left", "right") and value == old else value for key, value in self.view.items()
        }

    def add_cases(self, cases: list[Case], keep: bool = True) -> None:
        if keep and CASE_TABLE in self.unparsed:  # the table, once fixed, would write over them
            raise LabError(f"Fix the table on the Cases page first. {self.unparsed[CASE_TABLE]['message']}")
        self.replace(self.experiment.replace(cases=[*self.experiment.cases, *cases] if keep else cases))
        self.unparsed.pop(CASE_TABLE, None)

    def switch_syntax(self, variant: str) -> None:
        document = self.document(variant)
        text = to_json(document.data, indent=2) + "\n" if document.syntax == "yaml" else dump_yaml(document.data)
        self.replace(self.experiment, {variant: text})

    def file_text(self) -> str:
        """The experiment as a file, with the comments of the file it came from and those typed since."""
        self.require_parsed()
        return experiment_file_text(self.experiment, self.source_text, self.texts)

    def save_file(self) -> None:
        assert self.file
        if Path(self.file).exists() and read_text(self.file) != self.source_text:
            raise LabError(
                f"{Path(self.file).name} has changed on disk since it was opened, so it was not overwritten. "
                "Download your version from the Share page."
            )
        text = self.file_text()
        write_text(self.file, text)
        self.source_text = text

    def save_draft(self, storage: Storage) -> None:
        """A resumed draft is never written to: another tab may have resumed it too."""
        if not self._is_own_draft:
            self.id, self._is_own_draft = _new_id(), True
        state = {name: getattr(self, name) for name in _SAVED_FIELDS} | {"experiment": experiment_data(self.experiment)}
        storage.drafts.save(self.id, self.experiment.title, self.edited, self.file, state)

    @classmethod
    def resume(cls, storage: Storage, draft_id: str) -> "Workspace | None":
        state = storage.drafts.load(draft_id)
        if state is None:
            return None
        fields = {name: state[name] for name in _SAVED_FIELDS}
        return cls(experiment_from_data(state["experiment"]), id=draft_id, _is_own_draft=False, **fields)

    def _changed(self) -> None:
        self.version += 1
        self.edited = True
        if typed_tools := [key for key in self.unparsed if key.startswith("tool:")]:
            # Text for a tool that is gone has no editor in which it could ever be fixed.
            variants = self.experiment.variants.items()
            editors = {f"tool:{name}:{n}" for name, variant in variants for n in range(len(variant.registered))}
            for key in set(typed_tools) - editors:
                del self.unparsed[key]

    def _respell(self, variant: str, tools: Any) -> None:
        text, parsed = self.texts[variant], self.unparsed.pop(f"variant:{variant}", None) is None
        if parsed and (has_comments(text) or looks_like_json(text)):
            self.texts[variant] = rewrite(self.document(variant), tools)
        else:
            del self.texts[variant]  # it is written again when it is next shown
