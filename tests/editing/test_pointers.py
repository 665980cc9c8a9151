"""`$file`: reading, sharing and saving."""

import json
import shutil
from pathlib import Path

import pytest

from schemalab.editing.drafts import Draft
from schemalab.editing.opening import open_link, open_source, open_text
from schemalab.editing.source import Source
from schemalab.editing.workspace import Workspace
from schemalab.errors import InputError, LabError
from schemalab.model.experiment import Case, Variant
from schemalab.model.variants import delete_variant
from tests.support.samples import CONVERT, OTHER, PETS, cli, on, write

FILE = """\
# Mine
variants:
  first:
    tools: {$file: data/tools.json}  # generated
  second:
    tools: []
cases: {$file: cases.csv}
"""
CASES = "prompt;tool;args\nConvert 1 C;convert;value=1\n"
MORE = Case(history=[{"user": "Hi"}, {"assistant": "Yes?"}], prompt="=Süß; 2", expect=[], never=["other"])


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (tmp_path / "project/data").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "project")
    write(Path("data/tools.json"), [CONVERT, OTHER])
    Path("cases.csv").write_text(CASES)
    Path("e.yaml").write_text(FILE)


def opened():
    location = str(Path("e.yaml").resolve())
    found = open_source(location)
    return Workspace(found.experiment, Source.of(found, location))


def reword(workspace, variant="first"):
    workspace.type_text(variant, workspace.text(variant).replace("description: ", "description: Now. ", 1))


def on_disk():
    return {str(file): file.read_bytes() for file in Path().rglob("*") if file.is_file()}


def save(workspace):
    saved = workspace.save_file()
    assert (opened().experiment, opened().source.digest) == (workspace.experiment, workspace.source.digest)
    return saved


def test_what_is_shared_holds_the_content(server, monkeypatch, tmp_path):
    workspace = opened()
    monkeypatch.chdir(tmp_path)
    run = cli("run", "project/e.yaml", "--variant", "first", *on(server), "--json").stdout
    link = cli("share", "project/e.yaml").stdout
    for shared in (open_text(workspace.file_text()), open_text(run), open_link(link)):
        assert shared.experiment.variant("first").tools == [CONVERT, OTHER]
        assert shared.experiment.cases[0].expect == [{"tool": "convert", "args": {"value": 1}}]
    assert ("tools.json" in run + workspace.file_text(), "# Mine" in workspace.file_text()) == (False, True)


def test_only_an_experiment_on_disk_may_point():
    for text in (FILE, "variants: {v: {tools: []}}\ncases: {$file: cases.csv}", "{$file: data/tools.json}"):
        with pytest.raises(InputError, match="opened from disk"):
            open_text(text)
    workspace = opened()
    workspace.type_text("second", "$file: data/tools.json")
    assert "opened from disk" in str(workspace.error("second"))


@pytest.mark.parametrize("name", ["../outside.json", "link.json", "up/outside.json", "ABSOLUTE"])
def test_nothing_outside_the_folder_is_read(tmp_path, name):
    outside = write(tmp_path / "outside.json", [OTHER])
    Path("link.json").symlink_to(outside)
    Path("up").symlink_to(tmp_path)
    Path("e.yaml").write_text(FILE.replace("data/tools.json", str(outside) if name == "ABSOLUTE" else name))
    with pytest.raises(InputError, match=r"Line 4: .* folder or below"):
        opened()


@pytest.mark.parametrize(
    ("pointer", "words"),
    [
        ("data/tool.json", "Did you mean 'tools.json'?"),
        ("data", "no file"),
        ("e.yaml", "is an experiment"),
        ("[a, b]", "one file"),
        ("data/tools.json, operation: a", "Did you mean 'operations'?"),
        ("data/tools.json, operations: a", "only from an OpenAPI"),
    ],
)
def test_a_bad_pointer_is_explained(pointer, words):
    Path("e.yaml").write_text(FILE.replace("data/tools.json", pointer))
    result = cli("lint", "e.yaml")
    assert (result.exit_code, words in result.stderr) == (2, True)


def test_lint_gives_the_line_in_the_file_that_is_pointed_at():
    Path("data/tools.json").write_text(f'[\n{json.dumps(CONVERT)},\n{{"name": "no good"}}]')
    assert f"{Path('data/tools.json')}:3: " in cli("lint", "e.yaml").stdout


def test_saving_writes_each_edit_to_its_own_file():
    workspace, before = opened(), on_disk()
    assert (save(workspace).files, on_disk()) == (["e.yaml"], before)
    reword(workspace)
    workspace.add_cases([MORE])
    assert save(workspace)[1:] == (["e.yaml", "cases.csv", "data/tools.json"], [])
    assert Path("e.yaml").read_text() == FILE
    assert Path("cases.csv").read_text(encoding="utf-8-sig").startswith("prompt;tool;args;")
    reword(workspace)
    save(workspace)


@pytest.mark.parametrize(
    ("name", "text", "is_kept"),
    [
        ("cases.yaml", "# Theirs\ncases:\n  - prompt: Hi\n    expect: [{tool: a, args: {zip: 02134}}]\n", True),
        ("cases.jsonl", '{"prompt": "Hi", "tool": "a"}\n', True),
        ("cases.csv", "prompt,tool,owner\nHi,a,Theirs\n", False),
        ("cases.csv", "Theirs\nprompt,tool\nHi,a\n", False),
        ("cases.md", "Theirs\n\n| prompt | tool |\n|---|---|\n| Hi | a |\n", False),
    ],
)
def test_a_file_of_cases_loses_nothing(name, text, is_kept):
    Path(name).write_text(text)
    Path("e.yaml").write_text(FILE.replace("cases.csv", name))
    workspace = opened()
    workspace.add_cases([MORE])
    assert (not save(workspace).notes, name in Path("e.yaml").read_text()) == (is_kept, is_kept)
    assert ("Theirs" in Path(name).read_text(encoding="utf-8")) == ("Theirs" in text)


@pytest.mark.parametrize("pointer", ["pets.yaml, operations: [listPets]", "literal.py"])
def test_tools_that_their_file_cannot_take_go_into_the_experiment(pointer):
    shutil.copy(PETS, "pets.yaml")
    Path("literal.py").write_text(f"import os\ntools = {[OTHER]}")
    Path("e.yaml").write_text(FILE.replace("data/tools.json", pointer))
    workspace, before = opened(), on_disk()
    assert len(workspace.experiment.variant("first").registered) == 1
    workspace.add_tools("first", Variant(tools=[CONVERT]).registered)
    assert "tools of first now stand in e.yaml" in save(workspace).notes[0]
    assert on_disk() | {"e.yaml": b""} == before | {"e.yaml": b""}


def test_an_edit_to_one_variant_does_not_reach_another_on_the_same_file():
    Path("e.yaml").write_text(FILE.replace("tools: []", "tools: {$file: ./data/tools.json}"))
    workspace = opened()
    reword(workspace)
    save(workspace)
    assert opened().experiment.variant("second").tools == [CONVERT, OTHER]


def test_a_pointer_follows_a_rename_also_through_a_reload_but_not_a_namesake(storage):
    draft = Draft(opened())
    draft.workspace.rename_variant("first", "wrong")
    draft.workspace.undo()
    draft.workspace.rename_variant("first", "new")
    draft.workspace.rename_variant("second", "first")
    reword(draft.workspace, "new")
    draft.save(storage)
    workspace = Draft.resume(storage, draft.id).workspace
    assert "data/tools.json" in save(workspace).files
    before = Path("data/tools.json").read_text()
    workspace.replace(delete_variant(workspace.experiment, "new"))
    workspace.add_variant("new", Variant(tools=[OTHER]))
    save(workspace)
    assert Path("data/tools.json").read_text() == before


def test_a_file_that_changed_on_disk_is_not_overwritten():
    workspace = opened()
    write(Path("data/tools.json"), [OTHER])
    assert opened().source.digest != workspace.source.digest
    workspace.add_cases([MORE])
    assert workspace.save_file().files == ["e.yaml", "cases.csv"]
    reword(workspace)
    workspace.add_cases([Case(prompt="Another")])
    before = on_disk()
    with pytest.raises(LabError, match=r"tools\.json has changed on disk"):
        workspace.save_file()
    assert on_disk() == before
