"""Every run, written trial by trial."""

from dataclasses import dataclass

from pydantic import ValidationError

from schemalab.errors import LabError
from schemalab.model.run import Manifest, Origin, Run, Trial
from schemalab.storage.database import Database
from schemalab.values import fingerprint


@dataclass(frozen=True)
class HistoryEntry:
    id: str
    time: str
    title: str
    models: str
    origin: Origin
    headline: str | None
    """None for a run that is still going, or that a crash cut short."""


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    def begin(self, run_id: str, manifest: Manifest, origin: Origin = "own") -> None:
        title = str(manifest.experiment.get("title", "Untitled experiment"))
        self._database.rows(
            "INSERT INTO runs (id, time, title, models, origin, manifest) VALUES (?, ?, ?, ?, ?, ?)",
            [run_id, manifest.time, title, ", ".join(manifest.models), origin, manifest.model_dump_json()],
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
            if not self.has(run_id):
                self.begin(run_id, run.manifest, run.origin)
                for trial in run.trials:
                    self.add_trial(run_id, trial)
                self.finish(run_id, headline, run.stopped)
        return run_id

    def has(self, run_id: str) -> bool:
        return bool(self._database.rows("SELECT 1 FROM runs WHERE id = ?", [run_id]))

    def entries(self) -> list[HistoryEntry]:
        rows = self._database.rows("SELECT id, time, title, models, origin, headline FROM runs ORDER BY rowid DESC")
        return [HistoryEntry(*row) for row in rows]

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

    def delete(self, run_id: str) -> None:
        self._database.rows("DELETE FROM runs WHERE id = ?", [run_id])

    def note_test(self, case_keys: list[str], test: str) -> None:
        """Remember the first test for which each of these cases was held out."""
        with self._database.transaction():
            for key in case_keys:
                self._database.rows("INSERT OR IGNORE INTO held_out VALUES (?, ?)", [key, test])

    def tested_on(self, case_keys: list[str]) -> set[str]:
        query = "SELECT test FROM held_out WHERE case_key = ?"
        return {test for key in case_keys for (test,) in self._database.rows(query, [key])}
