import re

import pytest

from schemalab.editing.workspace import Workspace
from schemalab.errors import LabError
from schemalab.formats.experiment_file import load_experiment
from schemalab.hosting import is_trusted
from tests.support.samples import pair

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


@pytest.fixture
def opened(tmp_path):
    (tmp_path / "e.yaml").write_text(FILE, encoding="utf-8")
    return Workspace(load_experiment(FILE), FILE, str(tmp_path / "e.yaml"))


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
    workspace = Workspace(load_experiment(text), text)
    workspace.rename("first", "renamed")
    assert re.search(r"renamed: +# the first\n(.*\n)+ +# the other one\n +second:", workspace.file_text())


def test_comments_in_json_are_not_lost():
    text = '{"variants": {"v": {"tools": []}}  // mine\n}'
    workspace = Workspace(load_experiment(text), text)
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
    opened.save_draft(storage)
    resumed = Workspace.resume(storage, opened.id)
    assert (resumed.text("second"), resumed.error("second").line) == ("- name: a\n  description: [oops\n", 2)
    with pytest.raises(LabError, match="second"):
        resumed.require_parsed()


def test_exposure_and_examples_survive_renaming_and_retyping_a_tool(opened):
    for text in ("- {name: ab}\n- {name: b}", "- {name: b}", "- {name: b}\n- {name: ab}"):
        opened.type_text("first", text)
    variant = opened.experiment.variant("first")
    assert (variant.expose, list(variant.examples)) == (["ab"], ["ab"])


def test_undo_is_offered_only_until_something_else_is_typed(opened):
    opened.rename("first", "renamed")
    opened.undo()
    assert list(opened.experiment.variants) == ["first", "second"]
    opened.switch_syntax("first")
    opened.type_text("second", "- name: c")
    assert not opened.can_undo


def test_two_tabs_do_not_overwrite_each_other(storage):
    first = Workspace(pair())
    first.save_draft(storage)
    second = Workspace.resume(storage, first.id)
    for workspace, name in ((first, "one"), (second, "two")):
        workspace.type_text("bad", f"- name: {name}")
        workspace.save_draft(storage)
    assert [Workspace.resume(storage, each.id).text("bad") for each in (first, second)] == [
        "- name: one",
        "- name: two",
    ]


LOCAL = {"Host": "localhost:8501", "Origin": "http://localhost:8501"}


@pytest.mark.parametrize(
    ("address", "headers", "trusted"),
    [
        ("127.0.0.1", LOCAL, True),
        ("::1", {"Host": "[::1]:8501", "Origin": "http://[::1]:8501"}, True),
        ("0.0.0.0", LOCAL, False),
        (None, LOCAL, False),
        ("127.0.0.1", {}, False),
        ("127.0.0.1", LOCAL | {"Host": "localhost.example.com"}, False),
        ("127.0.0.1", LOCAL | {"Origin": "https://demo.example"}, False),
        ("127.0.0.1", LOCAL | {"X-Forwarded-For": "127.0.0.1"}, False),
        ("127.0.0.1", LOCAL | {"Forwarded": "for=x"}, False),
    ],
)
def test_who_is_trusted(address, headers, trusted):
    assert is_trusted(address, headers) is trusted


def test_a_file_keeps_its_line_ends():
    def edited(text):
        workspace = Workspace(load_experiment(text), text)
        workspace.type_text("first", workspace.text("first").replace("Old.", "New."))
        return workspace.file_text()

    assert edited(FILE.replace("\n", "\r\n")) == edited(FILE).replace("\n", "\r\n")
