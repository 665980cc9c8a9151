"""The reply cache. Only the runner writes to it, so shared results never enter it."""

from pydantic import ValidationError

from schemalab.model.reply import Reply
from schemalab.storage.database import Database


class ReplyCache:
    def __init__(self, database: Database) -> None:
        self._database = database

    def has(self, key: str) -> bool:
        return bool(self._database.rows("SELECT 1 FROM replies WHERE key = ?", [key]))

    def get(self, key: str) -> Reply | None:
        rows = self._database.rows("SELECT reply FROM replies WHERE key = ?", [key])
        try:
            return Reply.model_validate_json(rows[0][0]) if rows else None
        except ValidationError:
            return None  # asking again fixes it

    def put(self, key: str, reply: Reply) -> None:
        self._database.rows("INSERT OR REPLACE INTO replies VALUES (?, ?)", [key, reply.model_dump_json()])
