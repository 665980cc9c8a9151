"""Work in progress, saved as it is typed."""

import json
import time
from dataclasses import dataclass

from schemalab.storage.database import Database
from schemalab.values import JsonObject

_UNEDITED_KEPT = 50


@dataclass(frozen=True)
class DraftEntry:
    id: str
    time: float
    title: str
    edited: bool
    file: str | None


class Drafts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, draft_id: str, title: str, edited: bool, file: str | None, state: JsonObject) -> None:
        row = [draft_id, time.time(), title, edited, file, json.dumps(state)]
        self._database.rows("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?, ?, ?)", row)
        if not edited:  # what was only opened can be opened again; what was edited is never dropped
            self._database.rows(
                "DELETE FROM drafts WHERE id IN "
                "(SELECT id FROM drafts WHERE NOT edited ORDER BY time DESC LIMIT -1 OFFSET ?)",
                [_UNEDITED_KEPT],
            )

    def load(self, draft_id: str) -> JsonObject | None:
        rows = self._database.rows("SELECT state FROM drafts WHERE id = ?", [draft_id])
        try:
            return dict(json.loads(rows[0][0])) if rows else None
        except ValueError:
            raise self._database.damaged("a draft cannot be read") from None

    def entries(self) -> list[DraftEntry]:
        rows = self._database.rows("SELECT id, time, title, edited, file FROM drafts ORDER BY time DESC")
        return [DraftEntry(*row) for row in rows]

    def delete(self, draft_id: str) -> None:
        self._database.rows("DELETE FROM drafts WHERE id = ?", [draft_id])
