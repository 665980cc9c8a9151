"""What users stored with a release opens whole in every later one."""

import sqlite3
from pathlib import Path

import pytest

from schemalab.editing.opening import open_link, open_source
from schemalab.editing.workspace import Workspace
from schemalab.storage import Storage
from schemalab.summary import summarize
from schemalab.text import parse_document

SAMPLES = Path(__file__).parent
WRITTEN = parse_document((SAMPLES / "experiment-1.yaml").read_text(encoding="utf-8")).data


@pytest.fixture
def database(tmp_path):
    connection = sqlite3.connect(tmp_path / "old.db")
    connection.executescript((SAMPLES / "database-1.sql").read_text(encoding="utf-8"))
    connection.close()
    return Storage(tmp_path / "old.db")


def check_run(run):
    assert run.experiment.to_data() == WRITTEN
    assert [trial.verdict.outcome for trial in run.trials] == ["wrong_tool", "pass"]
    assert [trial.transcript.step_count for trial in run.trials] == [2, 2]
    assert summarize(run).headline.startswith("good passes 1 of 1 and bad 0")


def test_experiment_version_1():
    assert open_source(str(SAMPLES / "experiment-1.yaml")).experiment.to_data() == WRITTEN


def test_run_file_version_1():
    run = open_source(str(SAMPLES / "run-1.json")).run
    check_run(run)
    assert run.trials[1].transcript.steps[0].results[0].content == '{"value": 41.0, "unit": "fahrenheit"}'


def test_link_version_1():
    opened = open_link((SAMPLES / "link-1.txt").read_text())
    check_run(opened.run)
    assert opened.page == "compare"


def test_database_version_1(database):
    draft = Workspace.resume(database, database.drafts.entries()[0].id)
    assert (draft.text("bad"), draft.error("bad").line, draft.view["prompt"]) == ("- name: [oops", 1, "Mine")
    check_run(database.history.load(draft.run_id))
    keys = database.database.rows("SELECT key FROM replies")
    assert sorted(database.replies.get(key).stop_reason for (key,) in keys) == ["end_turn"] * 2 + ["tool_use"] * 2
    assert database.history.tested_on(["case"]) == {"test"}
