"""The user's experiments, saved as they are typed."""

import json
import time
from dataclasses import astuple, dataclass

from schemalab.storage.database import Database
from schemalab.values import JsonObject


@dataclass(frozen=True)
class DraftEntry:
    id: str
    time: float
    title: str
    detail: str
    location: str | None
    digest: str
    """Of its content. Drafts with the same one are listed, deleted and restored as one."""


@dataclass(frozen=True)
class StoredDraft:
    state: JsonObject
    selection: JsonObject
    replies: list[JsonObject]
    digest: str


class Drafts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, entry: DraftEntry, state: JsonObject, replacing: str | None) -> bool:
        """False, and nothing is written, if the row no longer has the digest `replacing`."""
        written = self._database.rows(
            "INSERT INTO drafts (id, time, title, detail, file, digest, state) VALUES (?, ?, ?, ?, ?, ?, ?) "
            "ON CONFLICT (id) DO UPDATE SET (time, title, detail, file, digest, state, deleted) = "
            "(excluded.time, excluded.title, excluded.detail, excluded.file, excluded.digest, excluded.state, NULL) "
            "WHERE digest IN (excluded.digest, ?) RETURNING id",
            [*astuple(entry), json.dumps(state), replacing],
        )
        return bool(written)

    def save_selection(self, draft_id: str, selection: str) -> None:
        self._database.rows(
            "UPDATE drafts SET selection = ?, time = ? WHERE id = ?", [selection, time.time(), draft_id]
        )

    def save_replies(self, draft_id: str, replies: str) -> None:
        self._database.rows("UPDATE drafts SET replies = ? WHERE id = ?", [replies, draft_id])

    def touch(self, draft_id: str) -> None:
        """Make it the latest, which is the one that the app reopens."""
        self._database.rows("UPDATE drafts SET time = ?, deleted = NULL WHERE id = ?", [time.time(), draft_id])

    def load(self, draft_id: str) -> StoredDraft | None:
        rows = self._database.rows("SELECT state, selection, replies, digest FROM drafts WHERE id = ?", [draft_id])
        if not rows:
            return None
        try:
            state, selection, replies = map(json.loads, rows[0][:3])
        except ValueError:
            raise self._database.damaged("a draft cannot be read") from None
        return StoredDraft(state, selection, replies, rows[0][3])

    def find(self, digest: str) -> str | None:
        return next((entry.id for entry in self.entries() if entry.digest == digest), None)

    def entries(self, deleted: bool = False) -> list[DraftEntry]:
        """The latest first."""
        rows = self._database.rows(
            "SELECT id, max(time), title, detail, file, digest FROM drafts "
            "WHERE (deleted IS NOT NULL) = ? GROUP BY digest ORDER BY 2 DESC",
            [deleted],
        )
        return [DraftEntry(*row) for row in rows]

    def set_deleted(self, entry: DraftEntry, deleted: bool) -> None:
        when = time.time() if deleted else None
        self._database.rows("UPDATE drafts SET deleted = ? WHERE digest = ?", [when, entry.digest])
