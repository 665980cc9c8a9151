import re

import pytest

from schemalab.editing.drafts import Draft
from schemalab.editing.source import Source
from schemalab.editing.workspace import Workspace
from schemalab.errors import LabError
from schemalab.formats.experiment_file import load_experiment

FILE = """\
# About this file
title: 溫度   # the title
variants:
  first:
    expose: [a]
    tools:
      # the main tool
      - name: a
        description: "Old."  # be brief
        x-own: {z: 1, a: 2}
      - {name: b}
    examples:
      a: [{prompt: Hello}]
  # the other one
  second:
    tools: []
cases:
  - {expect: [], prompt: Hi, tags: plain}  # no call
"""


def on_file(text, location=None):
    return Workspace(load_experiment(text), Source(text=text, location=location))


@pytest.fixture
def opened(tmp_path):
    (tmp_path / "e.yaml").write_text(FILE, encoding="utf-8")
    return on_file(FILE, str(tmp_path / "e.yaml"))


def test_an_unchanged_file_is_saved_as_it_was(opened):
    opened.text("first")
    assert opened.file_text() == FILE


def test_saving_keeps_the_files_comments_and_those_typed_since(opened, tmp_path):
    opened.type_text("first", opened.text("first").replace("Old.", "New.") + "# typed here\n")
    opened.update(opened.experiment.replace(cases=[*opened.experiment.cases, {"prompt": "More"}]))
    opened.save_file()
    saved = (tmp_path / "e.yaml").read_text(encoding="utf-8")
    comments = ["About this file", "the title", "the main tool", "be brief", "the other one", "no call", "typed here"]
    assert [saved.count(f"# {comment}") for comment in comments] == [1] * len(comments)
    assert "{expect: [], prompt: Hi, tags: plain}" in saved
    assert load_experiment(saved).to_data() == opened.experiment.to_data()


def test_comments_stay_in_place_through_a_rename_and_beside_odd_dates():
    text = FILE.replace("  first:", "  first:  # the first").replace("prompt: Hi", "prompt: 2026-02-30")
    workspace = on_file(text)
    workspace.rename_variant("first", "renamed")
    assert re.search(r"renamed: +# the first\n(.*\n)+ +# the other one\n +second:", workspace.file_text())


def test_comments_in_json_are_not_lost():
    text = '{"variants": {"v": {"tools": []}}  // mine\n}'
    workspace = on_file(text)
    workspace.type_text("v", "- name: t")
    assert (workspace.file_text().startswith("// mine"), load_experiment(workspace.file_text()).to_data()) == (
        True,
        workspace.experiment.to_data(),
    )


def test_a_file_that_changed_on_disk_is_not_overwritten(opened, tmp_path):
    (tmp_path / "e.yaml").write_text("theirs")
    with pytest.raises(LabError, match="changed on disk"):
        opened.save_file()
    assert (tmp_path / "e.yaml").read_text() == "theirs"


def test_text_that_does_not_parse_is_kept_and_blocks_a_run(opened, storage):
    opened.type_text("second", "- name: a\n  description: [oops\n")
    (draft := Draft(opened)).save(storage)
    resumed = Draft.resume(storage, draft.id).workspace
    assert (resumed.text("second"), resumed.error("second").line) == ("- name: a\n  description: [oops\n", 2)
    with pytest.raises(LabError, match="second"):
        resumed.typed.require_parsed()


def test_exposure_and_examples_survive_renaming_and_retyping_a_tool(opened):
    renamed = "- {name: ab, description: Old.}\n"
    for text in (renamed + "- {name: b}", "- {name: b}", "- {name: b}\n" + renamed):
        opened.type_text("first", text)
    variant = opened.experiment.variant("first")
    assert (variant.expose, list(variant.examples)) == (["ab"], ["ab"])


def test_undo_is_offered_only_until_something_else_is_typed(opened):
    opened.rename_variant("first", "renamed")
    opened.undo()
    assert list(opened.experiment.variants) == ["first", "second"]
    opened.switch_syntax("first")
    opened.type_text("second", "- name: c")
    assert not opened.undo_stack


def test_a_file_keeps_its_line_ends():
    def edited(text):
        workspace = on_file(text)
        workspace.type_text("first", workspace.text("first").replace("Old.", "New."))
        return workspace.file_text()

    assert edited(FILE.replace("\n", "\r\n")) == edited(FILE).replace("\n", "\r\n")
