import json

from schemalab.storage import Storage, user_database
from tests.support.lab import Lab
from tests.support.mcp_server import McpServer
from tests.support.model_server import call, tools_of
from tests.support.samples import CONVERT, PETS, pair
from tests.support.writers import obedient_writer


def test_pasted_python_is_imported_and_linted(lab):
    lab.press("Bring your tools").set(
        "text_area", "Tools", "tool = {'name': 'file op', 'parameters': {'type': 'object'}}"
    )
    lab.press("Start a new experiment").go("tools")
    assert "invalid-name" in lab.text
    assert len(Storage(user_database()).drafts.entries()) == 2


def test_a_tool_that_does_not_parse_is_neither_sent_nor_written_over(lab, scripted_ollama):
    lab.go("tools").at.session_state[f"editor-tool-bad-0-{lab.workspace.generation}"] = "name: [oops"
    lab.run().go("playground").press("Send").until("nothing has run")
    assert json.loads(lab.at.get("component_instance")[0].proto.json_args)["readOnly"] is True
    assert len(scripted_ollama.bodies) == 1
    assert lab.press("Discard that edit").workspace.is_parsed("bad")


def test_rules_apply_as_they_are_typed(lab):
    lab.go("tools").open("runtime-open").set("text_area", "Rules and results", "rules: [{check: value > 0}]")
    assert "Not applied" in lab.set("text_area", "Examples", "- {promt: x}").text
    assert lab.reloaded().go("tools").open("runtime-open").widget("text_area", "Examples").value == "- {promt: x}"
    runtime = lab.set("text_input", "Namespace", "units").workspace.experiment.offer("bad").runtime_of("convert")
    assert (runtime.rules[0].check, runtime.namespace, runtime.risk) == ("value > 0", "units", "high")


def test_hiding_tools_by_search(lab):
    lab.go("tools").set("text_input", "Search", "else").press("Hide these")
    assert lab.workspace.experiment.offer("bad").hidden == ["other"]


def test_a_refresh_keeps_edits_and_asks_where_both_changed(lab):
    served = [{"name": "convert", "description": "Theirs.", "inputSchema": CONVERT["input_schema"]}]
    with McpServer(served) as mcp:
        lab.press("Bring your tools").set("button_group", "From", "MCP server").set("text_input", "URL", mcp.url)
        lab.press("Fetch the tools").press("Start a new experiment")
        lab.go("playground").type("imported", lab.workspace.text("imported").replace("Theirs.", "Mine."))
        lab = lab.reloaded().go("tools")
        assert "is up to date" in lab.press("Refresh from the server").press("Refresh this variant from it").text
        served[0] = served[0] | {"description": "New.", "title": "Converter"}
        assert (
            "changed both here and on the server"
            in lab.press("Refresh from the server").press("Refresh this variant from it").text
        )
    (tool,) = lab.press("Accept the changes").workspace.experiment.variant("imported").registered
    assert (tool.description, tool.extras) == ("Mine.", {"title": "Converter"})


def test_a_breaking_refresh_waits(lab):
    served = [{"name": name, "inputSchema": {"type": "object"}} for name in "ab"]
    with McpServer(served) as mcp:
        lab.press("Bring your tools").set("button_group", "From", "MCP server").set("text_input", "URL", mcp.url)
        lab.press("Fetch the tools").press("Replace its tools").go("tools")
        served.pop()
        assert "1 breaking change" in lab.press("Refresh from the server").press("Refresh this variant from it").text
    assert len(lab.workspace.experiment.variant("bad").registered) == 2
    assert len(lab.press("Accept the changes").workspace.experiment.variant("bad").registered) == 1


def test_the_export_is_what_is_measured(scripted_ollama):
    gemini = {"name": "g", "parameters": {"type": "object"}, "response": {"type": "object"}}
    lab = Lab().menu("New", "Blank").press("Bring your tools")
    lab.set("text_area", "Tools", json.dumps({"functionDeclarations": [gemini, gemini | {"name": "hidden"}]}))
    lab.press("Use these tools").go("tools", "Registry").open("runtime-open").set(
        "text_area", "Examples", "- {prompt: Hello}"
    )
    lab.set("text_input", "Search", "hidden").press("Hide these").go("tools", "Export")
    (tool,) = json.loads(lab.at.code[0].value)
    assert (list(tool), "Hello" in tool["description"]) == (["name", "description", "input_schema"], True)
    assert "left out: hidden" in lab.text
    lab.go("tools").at.session_state[f"editor-tool-first-0-{lab.workspace.generation}"] = "name: [oops"
    assert ("Fix that first" in lab.run().go("tools", "Export").text, list(lab.at.code)) == (True, [])


def test_what_ollama_drops_can_be_restated_as_a_new_variant(scripted_ollama):
    bounded = {
        "name": "t",
        "input_schema": {"type": "object", "properties": {"n": {"type": "integer", "maximum": 5}}},
    }
    lab = Lab(pair(0, variants={"v": {"tools": [bounded]}})).go("tools", "What the model sees")
    lab.press("Restate them in a new variant")
    assert "5" in lab.workspace.experiment.variant("v restated").registered[0].parameters["n"]["description"]

    assert "never sees" not in lab.text


def test_operations_of_an_openapi_document_are_chosen(lab):
    lab.press("Bring your tools").set("text_area", "Tools", PETS.read_text())
    assert "Found 4 tools" in lab.text
    lab.set("multiselect", "Operations", ["Tag pets"]).press("Start a new experiment")
    assert list(lab.workspace.experiment.offer("imported").by_name) == ["listPets", "pets_create"]


def test_python_source_gets_the_command_to_run(lab):
    lab.press("Bring your tools").set("text_area", "Tools", "@tool\ndef ping(host: str):\n    'Pings.'")
    assert "schemalab import tools.py" in lab.text


def test_changes_are_offered_to_paste(lab):
    lab.go("tools", "Changes").set("button_group", "Show", "Paste into Python")
    assert "convert: only the words change." in lab.text
    assert lab.at.code[0].value.endswith('"""Vague."""')


def look_alikes(*names):
    schema = {"type": "object", "properties": {"order_id": {"type": "integer"}}, "required": ["order_id"]}
    texts = ("Get the status of an order.", "Get the status history of an order.")
    return [
        {"name": name, "description": text, "input_schema": schema} for name, text in zip(names, texts, strict=True)
    ]


def test_an_import_from_the_playground_lands_on_the_check_up(lab):
    lab.press("Bring your tools").set("text_area", "Tools", json.dumps(look_alikes("order.status", "order.history")))
    text = lab.press("Start a new experiment").text
    assert all(words in text for words in ("Likeliest to be confused", "Claude refuses order.status and", "tokens"))


def test_a_rule_is_fixed_everywhere_and_notes_wait(scripted_ollama):
    tools = [each | {"description": ""} for each in look_alikes("order.status", "order.history")]
    lab = Lab(pair(0, variants={"v": {"tools": tools}})).go("tools", "Findings")
    assert ("missing-description 2 tools" in lab.text, "invalid-name" in lab.text) == (True, False)
    lab.press(next(button.label for button in lab.at.button if button.label.endswith(" notes")))
    lab.at.button("fix-all-all-invalid-name-info").click()
    assert list(lab.run().press("Apply").workspace.experiment.offer("v").by_name) == ["order_status", "order_history"]
    assert "order.status" in lab.press("Undo").workspace.experiment.offer("v").by_name


def test_the_registry_puts_the_gravest_first_and_deletes(scripted_ollama):
    broken = {"name": "broken", "input_schema": {"type": "array"}}
    lab = Lab(pair(0, variants={"v": {"tools": [CONVERT, broken]}})).go("tools")
    (table,) = lab.at.dataframe
    assert (list(table.value["Tool"]), "Namespace" in table.proto.column_order) == (["broken", "convert"], False)
    assert list(lab.press("Delete").workspace.experiment.offer("v").by_name) == ["broken"]


def test_one_button_shows_the_matrix_and_adds_no_case(scripted_ollama):
    def script(body):
        return call("get_status", order_id=1) if tools_of(body) else obedient_writer(body)

    scripted_ollama.script = script
    lab = Lab(pair(0, variants={"v": {"tools": [*look_alikes("get_status", "get_status_history"), CONVERT]}}))
    lab.go("tools", "Check-up").press("Test the ticked pairs").until("Model-labelled")
    lab = lab.reloaded().go("tools")
    assert "get_status_history was expected and get_status chosen" in lab.text
    assert list(tools_of(scripted_ollama.bodies[-1])) == ["get_status", "get_status_history"]
    assert (lab.workspace.experiment.cases, bool(lab.workspace.selection.drafted_cases)) == ([], True)
    lab.go("playground").type("v", lab.workspace.text("v").replace("history of", "past of"))
    assert "changed since this test" in lab.go("tools").text
