"""Deleting that can be undone. A row is only marked, and goes for good a month later."""

import time

from schemalab.storage.database import Database

DAYS_KEPT = 30


def empty_old(database: Database) -> None:
    cutoff = time.time() - DAYS_KEPT * 24 * 3600
    for table in ("drafts", "runs"):
        database.rows(f"DELETE FROM {table} WHERE deleted < ?", [cutoff])
