import json
import time

from schemalab.editing import starting
from schemalab.editing.drafts import Draft
from schemalab.editing.opening import open_example, open_text
from schemalab.editing.source import Source
from schemalab.editing.workspace import Workspace
from schemalab.model.dialects import read_tools
from schemalab.storage import trash
from tests.support.samples import CONVERT, pair


def saved(storage, workspace):
    (draft := Draft.open(storage, workspace)).save(storage)
    return draft


def titles(storage, deleted=False):
    return [entry.title for entry in storage.drafts.entries(deleted)]


def test_whatever_is_opened_is_listed_once_under_a_useful_name(storage):
    for _ in range(3):
        saved(storage, Workspace(starting.around(read_tools([CONVERT]).tools)))
        example = open_example("names")
        saved(storage, Workspace(example.experiment, Source.of(example)))
    assert sorted(titles(storage)) == sorted(["convert", example.experiment.title])


def test_editing_and_reloading_adds_no_entry(storage):
    draft = saved(storage, Workspace(pair()))
    for number in range(3):
        draft = Draft.resume(storage, draft.id)
        draft.workspace.type_text("bad", f"- name: tool_{number}")
        assert draft.save(storage) is False
    assert titles(storage) == ["Pair"]


def test_a_link_to_ones_own_work_opens_that_work(storage):
    draft = saved(storage, Workspace(pair()))
    draft.workspace.type_text("bad", "- name: mine  # with a comment")
    draft.save(storage)
    assert Draft.open(storage, Workspace(draft.workspace.experiment)).id == draft.id


def test_two_tabs_do_not_overwrite_each_other(storage):
    first = saved(storage, Workspace(pair()))
    second = Draft.resume(storage, first.id)
    for draft, name in ((first, "one"), (second, "two")):
        draft.workspace.type_text("bad", f"- name: {name}")
        assert draft.save(storage) is (draft is second)
    assert [Draft.resume(storage, each.id).workspace.text("bad") for each in (first, second)] == [
        "- name: one",
        "- name: two",
    ]


def test_a_deleted_one_can_be_restored_for_a_month(storage, monkeypatch):
    saved(storage, Workspace(pair()))
    (entry,) = storage.drafts.entries()
    storage.drafts.set_deleted(entry, True)
    trash.empty_old(storage.database)
    assert (titles(storage), titles(storage, deleted=True)) == ([], ["Pair"])
    later = time.time() + (trash.DAYS_KEPT + 1) * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    trash.empty_old(storage.database)
    assert storage.drafts.load(entry.id) is None


def test_opening_a_request_keeps_its_system_prompt_and_says_what_it_leaves():
    opened = open_text(
        json.dumps({"system": "Be brief.", "tools": [CONVERT], "messages": [{"role": "user", "content": "Hi"}]})
    )
    assert (opened.experiment.system, "messages" in opened.notes[0]) == ("Be brief.", True)
