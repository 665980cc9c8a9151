"""From each version of the database to the next. A new database starts at version 1 and takes them all."""

import sqlite3
from contextlib import suppress

from schemalab.model.reply import Reply
from schemalab.providers.adapters import anthropic_messages


def _to_version_2(database: sqlite3.Connection) -> None:
    _keep_opaque_parts(database)


def _keep_opaque_parts(database: sqlite3.Connection) -> None:
    """Version 1 had the signatures of Claude's thinking in the raw response alone."""
    for key, text in database.execute("SELECT key, reply FROM replies WHERE reply LIKE '%thinking%'").fetchall():
        with suppress(LookupError, TypeError, AttributeError, ValueError):  # a reply in another wire format
            reply = Reply.model_validate_json(text)
            updated = reply.changed(blocks=anthropic_messages.read(reply.response).blocks)
            database.execute("UPDATE replies SET reply = ? WHERE key = ?", [updated.model_dump_json(), key])


MIGRATIONS = (_to_version_2,)
