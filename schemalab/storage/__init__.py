"""What is kept between runs, in one SQLite file in the user's data folder."""

from pathlib import Path

from schemalab.paths import data_folder
from schemalab.storage import trash
from schemalab.storage.database import Database
from schemalab.storage.drafts import Drafts
from schemalab.storage.history import History
from schemalab.storage.replies import ReplyCache


class Storage:
    def __init__(self, file: Path | None) -> None:
        """With no file, everything stays in memory."""
        self.database = Database(file)
        trash.empty_old(self.database)
        self.replies = ReplyCache(self.database)
        self.history = History(self.database)
        self.drafts = Drafts(self.database)


def user_database() -> Path:
    return data_folder() / "schemalab.db"
