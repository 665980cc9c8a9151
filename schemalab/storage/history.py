"""Every run, written trial by trial, and the report of every ablation and search."""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout
from pydantic import ValidationError

from schemalab.errors import LabError
from schemalab.model.experiment import experiment_from_data
from schemalab.model.run import Manifest, Origin, Run, Trial
from schemalab.providers.endpoint import ModelChoice
from schemalab.storage.database import Database
from schemalab.values import fingerprint

Kind = Literal["run", "ablation", "search"]


@dataclass(frozen=True)
class HistoryEntry:
    id: str
    time: str
    title: str
    models: str
    origin: Origin
    headline: str | None
    """None for a run that is still going, or that a crash cut short."""
    kind: Kind


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    @contextmanager
    def recording(self, manifest: Manifest, models: Sequence[ModelChoice]) -> Iterator[None]:
        """Holds a lock for as long as the run is being made. A crash releases it, which tells the two apart."""
        file = self._lock_file(manifest.id)
        with FileLock(file) if file else nullcontext():
            self._begin(manifest.id, manifest, "own", models)
            yield
        if file:
            with suppress(OSError):
                file.unlink()

    def is_being_made(self, run_id: str) -> bool:
        """By this process or another."""
        file = self._lock_file(run_id)
        if file is None or not file.exists():
            return False
        try:
            with FileLock(file, timeout=0):
                return False
        except Timeout:
            return True

    def models_of(self, run_id: str) -> list[ModelChoice]:
        """With their addresses, which a manifest never holds. Empty for a run that was made elsewhere."""
        rows = self._database.rows("SELECT endpoints FROM runs WHERE id = ?", [run_id])
        return [ModelChoice.model_validate(each) for (text,) in rows for each in json.loads(text)]

    def _lock_file(self, run_id: str) -> Path | None:
        file = self._database.file
        return file.parent / "running" / f"{run_id}.lock" if file else None

    def _begin(self, run_id: str, manifest: Manifest, origin: Origin, models: Sequence[ModelChoice] = ()) -> None:
        title = experiment_from_data(manifest.experiment | {"cases": []}).name
        endpoints = json.dumps([model.model_dump() for model in models])
        self._database.rows(
            "INSERT INTO runs (id, time, title, models, origin, endpoints, manifest) VALUES (?, ?, ?, ?, ?, ?, ?)",
            [run_id, manifest.time, title, ", ".join(manifest.models), origin, endpoints, manifest.model_dump_json()],
        )

    def add_trial(self, run_id: str, trial: Trial) -> None:
        # A run may be deleted from another tab while it is going.
        self._database.rows("INSERT INTO trials SELECT id, ? FROM runs WHERE id = ?", [trial.model_dump_json(), run_id])

    def finish(self, run_id: str, headline: str, stopped: str | None) -> None:
        self._database.rows("UPDATE runs SET headline = ?, stopped = ? WHERE id = ?", [headline, stopped, run_id])

    def add(self, run: Run, headline: str) -> str:
        """Keep a run that was made elsewhere. Its id here comes from its content, so it can pose as no other."""
        run_id = f"{run.origin}-{fingerprint(run.model_dump_json())[:12]}"
        with self._database.transaction():
            self.set_deleted(run_id, False)
            if not self.has(run_id):
                self._begin(run_id, run.manifest, run.origin)
                for trial in run.trials:
                    self.add_trial(run_id, trial)
                self.finish(run_id, headline, run.stopped)
        return run_id

    def has(self, run_id: str) -> bool:
        return bool(self._database.rows("SELECT 1 FROM runs WHERE id = ? AND deleted IS NULL", [run_id]))

    def trial_count(self, run_id: str) -> int:
        return int(self._database.rows("SELECT count(*) FROM trials WHERE run = ?", [run_id])[0][0])

    def entries(self, deleted: bool = False) -> list[HistoryEntry]:
        rows = self._database.rows(
            "SELECT id, time, title, models, origin, headline, kind FROM runs "
            "WHERE (deleted IS NOT NULL) = ? ORDER BY rowid DESC",
            [deleted],
        )
        return [HistoryEntry(*row) for row in rows]

    def add_report(self, entry: HistoryEntry, report: str) -> None:
        self._database.rows(
            "INSERT INTO runs (id, time, title, models, origin, headline, kind, manifest) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            [*astuple(entry), report],
        )

    def report(self, report_id: str) -> str | None:
        rows = self._database.rows("SELECT manifest FROM runs WHERE id = ? AND deleted IS NULL", [report_id])
        return str(rows[0][0]) if rows else None

    def load(self, run_id: str) -> Run:
        rows = self._database.rows("SELECT manifest, stopped, origin FROM runs WHERE id = ?", [run_id])
        if not rows:
            raise LabError("That run is no longer in the history.")
        stored = self._database.rows("SELECT trial FROM trials WHERE run = ? ORDER BY rowid", [run_id])
        try:
            manifest = Manifest.model_validate_json(rows[0][0])
            trials = [Trial.model_validate_json(text) for (text,) in stored]
        except ValidationError:
            raise self._database.damaged("a run cannot be read") from None
        return Run(manifest=manifest, trials=manifest.in_order(trials), stopped=rows[0][1], origin=rows[0][2])

    def set_deleted(self, run_id: str, deleted: bool) -> None:
        self._database.rows("UPDATE runs SET deleted = ? WHERE id = ?", [time.time() if deleted else None, run_id])

    def note_test(self, case_keys: list[str], test: str) -> None:
        """Remember the first search that used each of these cases."""
        with self._database.transaction():
            for key in case_keys:
                self._database.rows("INSERT OR IGNORE INTO held_out VALUES (?, ?)", [key, test])

    def tested_on(self, case_keys: list[str]) -> set[str]:
        query = "SELECT test FROM held_out WHERE case_key = ?"
        return {test for key in case_keys for (test,) in self._database.rows(query, [key])}
