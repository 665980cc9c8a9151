"""Keeping a workspace in the database as it changes, and opening it again."""

import time
from dataclasses import dataclass, field, replace

from pydantic import TypeAdapter

from schemalab import examples
from schemalab.editing.draft_migration import selection_from_version_1, state_from_version_1
from schemalab.editing.mcp_sync import McpSource
from schemalab.editing.selection import Selection
from schemalab.editing.source import Source
from schemalab.editing.typed import TypedText
from schemalab.editing.workspace import Workspace
from schemalab.model.experiment import Experiment, experiment_data, experiment_from_data
from schemalab.model.record import new_id
from schemalab.runner.sides import Side
from schemalab.storage import Storage
from schemalab.storage.drafts import DraftEntry
from schemalab.values import JsonObject, fingerprint, listing, plural, shorten, to_json

_STATE_VERSION = 2
_SIDES = TypeAdapter(tuple[Side, ...])


@dataclass
class Draft:
    """A workspace and its row. Two tabs may hold one row; the second to change it gets a row of its own."""

    workspace: Workspace
    id: str = field(default_factory=new_id)
    digest: str | None = None
    """Of the content as this tab last read or wrote it."""
    _saved_revision: int | None = None
    _saved_selection: str = ""
    _saved_replies: tuple[Side, ...] = ()

    @classmethod
    def open(cls, storage: Storage, workspace: Workspace) -> "Draft":
        """The stored draft with this very content if there is one, so that nothing is listed twice."""
        twin = storage.drafts.find(_digest(_state(workspace)))
        if twin is None and workspace.source.text is None and workspace.source.location is None:
            twin = _holding(storage, workspace.experiment)  # it brings no text of its own, such as a link or a run
        return (cls.resume(storage, twin) if twin else None) or cls(workspace)

    @classmethod
    def resume(cls, storage: Storage, draft_id: str) -> "Draft | None":
        stored = storage.drafts.load(draft_id)
        if stored is None:
            return None
        state, selection = stored.state, stored.selection
        if "version" not in state:
            state, selection = state_from_version_1(state), selection or selection_from_version_1(state)
        workspace = Workspace(
            experiment_from_data(state["experiment"]),
            Source.model_validate(state["source"]),
            TypedText.model_validate(state["typed"]),
            {name: McpSource.model_validate(each) for name, each in state["servers"].items()},
            Selection.model_validate(selection),
            _SIDES.validate_python(stored.replies),
            state.get("pointing", {}),
        )
        if "version" not in stored.state:
            workspace.read_texts_again()
        saved_selection = workspace.selection.model_dump_json() if stored.selection else ""
        return cls(workspace, draft_id, stored.digest, 0, saved_selection, workspace.replies)

    def save(self, storage: Storage) -> bool:
        """Writes what changed. True if another tab had changed the row, so that this became a copy."""
        workspace, was = self.workspace, self.id
        if workspace.revision != self._saved_revision:
            self._save_content(storage)
        if (selection := workspace.selection.model_dump_json()) != self._saved_selection:
            storage.drafts.save_selection(self.id, selection)
            self._saved_selection = selection
        if workspace.replies is not self._saved_replies:
            storage.drafts.save_replies(self.id, _SIDES.dump_json(workspace.replies).decode())
            self._saved_replies = workspace.replies
        return self.id != was

    def _save_content(self, storage: Storage) -> None:
        workspace, state = self.workspace, _state(self.workspace)
        entry = DraftEntry(
            self.id,
            time.time(),
            workspace.experiment.name,
            _detail(workspace),
            workspace.source.location,
            _digest(state),
        )
        if not storage.drafts.save(entry, state, replacing=self.digest):
            self.id, self._saved_selection, self._saved_replies = new_id(), "", ()
            storage.drafts.save(replace(entry, id=self.id), state, replacing=None)
        self.digest, self._saved_revision = entry.digest, workspace.revision


def _holding(storage: Storage, experiment: Experiment) -> str | None:
    wanted = to_json(experiment_data(experiment))
    for entry in storage.drafts.entries():
        stored = storage.drafts.load(entry.id) if entry.title == experiment.name else None
        if stored and to_json(stored.state["experiment"]) == wanted:
            return entry.id
    return None


def _state(workspace: Workspace) -> JsonObject:
    return {
        "version": _STATE_VERSION,
        "experiment": experiment_data(workspace.experiment),
        "source": workspace.source.model_dump(),
        "typed": workspace.typed.model_dump(),
        "servers": {name: server.model_dump() for name, server in workspace.servers.items()},
        **({"pointing": workspace.pointing} if workspace.pointing else {}),
    }


def _digest(state: JsonObject) -> str:
    source = state["source"]
    files = [pointer["digest"] for pointer in source["pointers"]]
    return fingerprint(state | {"source": [source["location"], source["text"], source["example"], *files]})


def _detail(workspace: Workspace) -> str:
    """What tells it from others of the same name."""
    experiment, source = workspace.experiment, workspace.source
    tools = max(len(variant.registered) for variant in experiment.variants.values())
    parts = [shorten(listing(experiment.variants, 3), 50), plural(tools, "tool"), plural(len(experiment.cases), "case")]
    if source.file:
        parts.append(source.file.name)
    elif source.example:
        parts.append("example" if experiment == examples.example(source.example) else "edited example")
    return " · ".join(parts)
