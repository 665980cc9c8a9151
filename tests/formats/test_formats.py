"""What users stored with a release opens whole in every later one."""

import sqlite3
from pathlib import Path

import pytest

from schemalab.editing.drafts import Draft
from schemalab.editing.opening import open_link, open_source, open_text
from schemalab.editing.typed import CASE_TABLE, Editor
from schemalab.lint import blockers
from schemalab.storage import Storage
from schemalab.summary import summarize
from schemalab.text import parse_document

SAMPLES = Path(__file__).parent
WRITTEN = parse_document((SAMPLES / "experiment-1.yaml").read_text(encoding="utf-8")).data


def restored(folder, sample):
    connection = sqlite3.connect(folder / "old.db")
    connection.executescript((SAMPLES / sample).read_text(encoding="utf-8"))
    connection.close()
    return Storage(folder / "old.db")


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


def test_database_version_1(tmp_path):
    database = restored(tmp_path, "database-1.sql")
    draft = Draft.resume(database, database.drafts.entries()[0].id).workspace
    assert (draft.text("bad"), draft.error("bad").line, draft.selection.prompt) == ("- name: [oops", 1, "Mine")
    check_run(database.history.load(draft.selection.run_id))
    keys = database.database.rows("SELECT key FROM replies")
    assert sorted(database.replies.get(key).stop_reason for (key,) in keys) == ["end_turn"] * 2 + ["tool_use"] * 2
    assert database.history.tested_on(["case"]) == {"test"}


def test_database_version_2(tmp_path):
    database = restored(tmp_path, "database-2.sql")
    draft = Draft.resume(database, database.drafts.entries()[0].id).workspace
    assert (draft.text("bad"), draft.selection.asked().label) == ("- name: [oops", "Mine (after 2 turns)")
    assert [(side.model.label, side.trial.verdict.outcome) for side in draft.replies] == [
        ("ollama/granite4:350m", "pass")
    ]
    check_run(database.history.load(draft.selection.run_id))


def test_a_half_typed_draft_of_database_version_1(tmp_path):
    database = restored(tmp_path, "database-1-half-typed.sql")
    (entry,) = database.drafts.entries()  # a reload had stored it twice
    draft = Draft.resume(database, entry.id)
    draft.workspace.update(draft.workspace.experiment)
    assert draft.save(database) is False
    workspace = Draft.resume(database, entry.id).workspace
    selection, typed = workspace.selection, workspace.typed
    assert typed.problem(Editor("tool", "two: 2", 0)).content == "name: [oops"
    assert typed.problem(CASE_TABLE).content[0]["tool"] == "b"
    assert (selection.prompt, selection.expected, selection.model.label) == ("Typed", "b", "ollama/granite4:350m")
    assert (selection.shown(["one", "two: 2"]), selection.run_form.repeats) == ({"left": "two: 2"}, 3)
    assert (workspace.source.file.name, workspace.source.text[:6]) == ("mine.yaml", "# Mine")
    workspace.type_text("one", workspace.text("one") + "- {name: a, description: First.}")
    variant = workspace.experiment.variant("one")
    assert ("a is cut out" in workspace.text("one"), variant.expose, list(variant.examples)) == (
        True,
        ["b", "a"],
        ["a"],
    )


def test_claudes_stored_thinking_can_still_be_sent_back(tmp_path):
    database = restored(tmp_path, "database-1-half-typed.sql")
    ((key,),) = database.database.rows("SELECT key FROM replies")
    assert "signed" in database.replies.get(key).blocks[0].model_dump_json()


def test_a_tool_whose_parameters_0_1_0_overlooked_still_opens_but_is_not_sent():
    experiment = open_text("variants: {v: {tools: [{name: t, inputs: [city]}]}}").experiment
    assert [finding.rule for finding in blockers(experiment.offer("v"), "ollama")] == ["unread-parameters"]


def test_typed_text_that_0_1_0_misread_is_marked(tmp_path):
    database = restored(tmp_path, "database-1-half-typed.sql")
    database.database.rows("UPDATE drafts SET state = replace(state, 'Second.}  #', 'Second., value: 3,5}  #')")
    assert Draft.resume(database, database.drafts.entries()[0].id).workspace.error("one").line == 1


@pytest.mark.parametrize(("example", "recording"), [("temperature", "temperature"), ("fields", None)])
def test_a_copy_of_an_example_keeps_its_recording_only_if_that_is_still_about_it(tmp_path, example, recording):
    database = restored(tmp_path, "database-1.sql")
    database.database.rows(f"""UPDATE drafts SET state = replace(state, '"example": null', '"example": "{example}"')""")
    workspace = Draft.resume(database, database.drafts.entries()[0].id).workspace
    assert (workspace.source.example, workspace.text("bad")) == (recording, "- name: [oops")
