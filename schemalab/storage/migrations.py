"""From each version of the database to the next. A new database starts at version 1 and takes them all."""

import json
import sqlite3
from contextlib import suppress

from schemalab.model.reply import Reply
from schemalab.providers.adapters import anthropic_messages
from schemalab.values import fingerprint

_NEW_IN_VERSION_2 = {
    "drafts": (
        "detail TEXT NOT NULL DEFAULT ''",
        "digest TEXT NOT NULL DEFAULT ''",
        "selection TEXT NOT NULL DEFAULT '{}'",
        "replies TEXT NOT NULL DEFAULT '[]'",
        "deleted REAL",
    ),
    "runs": ("kind TEXT NOT NULL DEFAULT 'run'", "endpoints TEXT NOT NULL DEFAULT '[]'", "deleted REAL"),
}


def _to_version_2(database: sqlite3.Connection) -> None:
    for table, columns in _NEW_IN_VERSION_2.items():
        for column in columns:
            database.execute(f"ALTER TABLE {table} ADD COLUMN {column}")
    database.execute("ALTER TABLE drafts DROP COLUMN edited")
    # Version 1 went on to name a winner.
    database.execute("UPDATE runs SET headline = 'Incomplete' WHERE headline LIKE 'Incomplete: %'")
    _keep_opaque_parts(database)
    _digest_drafts(database)


def _digest_drafts(database: sqlite3.Connection) -> None:
    """Version 1 made a new draft at each reload. Those that say the same get one digest, and so are listed once."""
    for draft_id, text in database.execute("SELECT id, state FROM drafts").fetchall():
        digest = draft_id
        with suppress(LookupError, TypeError, ValueError):  # a damaged one is reported when it is opened
            state = json.loads(text)
            typed = {name: each for name, each in state["texts"].items() if "#" in each or state["unparsed"]}
            digest = fingerprint([typed, *(state[key] for key in ("experiment", "unparsed", "source_text", "file"))])
        database.execute("UPDATE drafts SET digest = ? WHERE id = ?", [digest, draft_id])


def _keep_opaque_parts(database: sqlite3.Connection) -> None:
    """Version 1 had the signatures of Claude's thinking in the raw response alone."""
    for key, text in database.execute("SELECT key, reply FROM replies WHERE reply LIKE '%thinking%'").fetchall():
        with suppress(LookupError, TypeError, AttributeError, ValueError):  # a reply in another wire format
            reply = Reply.model_validate_json(text)
            updated = reply.changed(blocks=anthropic_messages.read(reply.response).blocks)
            database.execute("UPDATE replies SET reply = ? WHERE key = ?", [updated.model_dump_json(), key])


MIGRATIONS = (_to_version_2,)
