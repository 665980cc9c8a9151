"""The SQLite file: its format version, and errors that say what to do."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from schemalab.errors import LabError, newer_format
from schemalab.storage.migrations import MIGRATIONS

FORMAT_VERSION = 1 + len(MIGRATIONS)
_FIRST_TABLES = """
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS replies (key TEXT PRIMARY KEY, reply TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS runs (
    id TEXT PRIMARY KEY, time TEXT NOT NULL, title TEXT NOT NULL, models TEXT NOT NULL, origin TEXT NOT NULL,
    headline TEXT, stopped TEXT, manifest TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS trials (run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE, trial TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS trials_by_run ON trials (run);
CREATE TABLE IF NOT EXISTS drafts (
    id TEXT PRIMARY KEY, time REAL NOT NULL, title TEXT NOT NULL, edited INTEGER NOT NULL, file TEXT,
    state TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS held_out (case_key TEXT PRIMARY KEY, test TEXT NOT NULL);
PRAGMA user_version = 1;
COMMIT;
"""


class Database:
    """Every statement commits by itself, so that even kill -9 loses nothing that was written."""

    def __init__(self, file: Path | None) -> None:
        self.file = file
        self._lock = threading.RLock()
        with self._explaining_errors():
            if file:
                file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._connection = sqlite3.connect(
                file or ":memory:", timeout=30, isolation_level=None, check_same_thread=False
            )
            version, tables = self.rows("SELECT (SELECT * FROM pragma_user_version), count(*) FROM sqlite_master")[0]
            if version > FORMAT_VERSION:
                raise newer_format(f"database ({file})", version, FORMAT_VERSION)
            if version == 0 and tables:
                raise sqlite3.DatabaseError("it is another program's database")
            self._connection.executescript(
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA foreign_keys=ON;"
            )
            if version == 0:
                self._connection.executescript(_FIRST_TABLES)
            if version < FORMAT_VERSION:
                self._migrate()

    def _migrate(self) -> None:
        """All or nothing. The version is read again under the lock, since another process may have been first."""
        with self.transaction():
            ((version,),) = self.rows("PRAGMA user_version")
            for migration in MIGRATIONS[version - 1 :]:
                migration(self._connection)
            self.rows(f"PRAGMA user_version = {FORMAT_VERSION}")

    def rows(self, statement: str, values: Sequence[Any] = ()) -> list[Any]:
        with self._lock, self._explaining_errors():
            return self._connection.execute(statement, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._lock, self._explaining_errors(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield

    def damaged(self, cause: object) -> LabError:
        return LabError(
            f"The database {self.file} is damaged ({cause}). It was left as it is. "
            "Move it aside to start a new one, or set SCHEMALAB_HOME to another folder."
        )

    @contextmanager
    def _explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.OperationalError, OSError) as error:
            raise LabError(
                f"The database {self.file} cannot be used ({error}). "
                "Check the disk and its permissions, or set SCHEMALAB_HOME to another folder."
            ) from None
        except sqlite3.DatabaseError as error:
            raise self.damaged(error) from None
