"""Everything that names a tool follows a rename, however it was made. A different tool inherits nothing."""

import pytest

from schemalab.editing.workspace import Workspace
from schemalab.lint import apply_fix, lint_variant
from schemalab.model.experiment import Experiment
from schemalab.text import dump_yaml
from tests.support.model_server import tools_of
from tests.support.samples import CONVERT, OTHER, cli, on, pair_data, write

READ = {"name": "read note", "description": "Reads a note.", "input_schema": {"type": "object", "properties": {}}}
DELETE = {"name": "delete_account", "description": "Deletes it.", "input_schema": {"type": "object"}}
RUNTIME = {"risk": "high", "rules": [{"check": "true"}]}


def workspace_with(variants):
    variant = {"tools": [READ, OTHER], "expose": ["read note"], "examples": {"read note": [{"prompt": "Read it"}]}}
    data = {
        "variants": dict.fromkeys(variants, variant),
        "runtime": {"read note": RUNTIME},
        "settings": {"tool_choice": "read note"},
        "cases": [{"prompt": "Read", "expect": {"$one_of": [[{"tool": "read note"}], []]}}],
    }
    return Workspace(Experiment.parse(data))


def by_typing(workspace):
    for name in ("read not", "read", "read_", "read_note"):
        workspace.type_text("a", dump_yaml([READ | {"name": name}, OTHER]))


def by_typing_through_a_syntax_error(workspace):
    workspace.type_text("a", "- name: [")
    workspace.type_text("a", dump_yaml([READ | {"name": "read_note"}, OTHER]))


def on_the_tools_page(workspace):
    workspace.type_tool("a", 0, dump_yaml(READ | {"name": "read_note"}))


def by_a_fix(workspace):
    finding = next(each for each in lint_variant(workspace.experiment, "a", "anthropic") if each.rule == "invalid-name")
    workspace.fix_tools("a", apply_fix(workspace.experiment.variant("a").tools, finding))


def mentions(experiment, variant):
    offer = experiment.offer(variant)
    return {
        "exposed": list(offer.by_name),
        "examples": list(offer.examples),
        "runtime": [name for name in offer.by_name if offer.runtime_of(name).to_data() == RUNTIME],
        "tool_choice": [offer.settings.tool_choice],
        "expected": [call.tool for call in experiment.cases[0].expected(variant)[0]],
    }


@pytest.mark.parametrize("variants", ["a", "ab"])
@pytest.mark.parametrize("rename", [by_typing, by_typing_through_a_syntax_error, on_the_tools_page, by_a_fix])
def test_everything_follows_in_that_variant_and_no_other(rename, variants):
    workspace = workspace_with(variants)
    rename(workspace)
    for variant, name in zip(variants, ["read_note", "read note"], strict=False):
        found = mentions(workspace.experiment, variant)
        assert found == {place: [name] for place in found}


def test_a_tool_that_takes_anothers_place_gets_none_of_its_things():
    workspace = workspace_with("a")
    workspace.set_tools("a", [DELETE, OTHER])
    found = mentions(workspace.experiment, "a")
    assert (found["exposed"], found["examples"], found["runtime"]) == (["delete_account"], [], [])
    assert found["expected"] == ["read note"]


def test_nor_does_one_that_is_pasted_over_it():
    workspace = workspace_with("a")
    workspace.type_text("a", dump_yaml([DELETE, OTHER]))
    assert workspace.experiment.variant("a").examples == {}


def test_other_tools_on_the_command_line_are_exposed(server, tmp_path):
    data = pair_data(1, variants={"v": {"tools": [DELETE], "expose": ["delete_account"]}})
    cli("run", write(tmp_path / "e.json", data), "--tools", f"v={write(tmp_path / 't.json', [CONVERT])}", *on(server))
    assert [list(tools_of(body)) for body in server.bodies] == [["convert"]]
