import copy
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from jsonschema import Draft202012Validator

import schemalab
from schemalab import examples
from schemalab.errors import InputError
from schemalab.lint import apply_fix, blockers, lint_document, lint_tools, lint_variant
from schemalab.model.dialects import read_tools
from schemalab.model.experiment import experiment_from_data
from schemalab.schema import sandbox
from schemalab.text import parse_document, read_text
from scripts import write_lint_docs
from tests.support.samples import BUG_REPORTS, cli
from tests.support.tool_samples import broken_schemas, saved, text, tool

EXAMPLES = sorted((Path(schemalab.__file__).parent / "examples").glob("*.yaml"))


def experiment(tools, **variant):
    return experiment_from_data({"variants": {"a": {"tools": tools, **variant}}})


@pytest.mark.parametrize(
    ("report", "rule", "chosen", "unchosen", "words"),
    [
        ("array-without-items", "array-without-items", "warning", "warning", "tags OpenAI items"),
        (
            "constraints-dropped",
            "ollama-drops",
            "warning",
            "info",
            "Ollama pattern minimum maximum default description",
        ),
        ("duplicate-names", "duplicate-name", "error", "error", "lookup Claude Rename"),
        ("name-with-spaces", "invalid-name", "error", "warning", "spaces Claude library_book_finder"),
        ("properties-is-a-list", "invalid-schema", "error", "error", "properties list Ollama {}"),
        ("required-names-missing-property", "required-undeclared", "warning", "warning", "room room_id Gemini"),
        ("strict-with-numeric-bounds", "claude-strict-keyword", "error", "warning", "guests minimum maximum strict"),
        ("top-level-oneof", "root-combinator", "warning", "warning", "Claude oneOf renew_loan description"),
    ],
)
def test_reported_faults(report, rule, chosen, unchosen, words):
    document = parse_document(read_text(BUG_REPORTS / f"{report}.json"))
    for provider, severity in ((document.data["provider"].replace("any", "") or None, chosen), (None, unchosen)):
        findings = [finding for finding in lint_document(document, provider) if finding.rule == rule]
        assert {finding.severity for finding in findings} == {severity}
        assert [word for word in words.split() if not any(word in finding.message for finding in findings)] == []
        fixed = read_tools(apply_fix(document.data, findings[0])).tools
        assert rule not in {finding.rule for finding in lint_tools(fixed, provider)}


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
@pytest.mark.parametrize("provider", [None, "anthropic", "openai", "ollama", "generic"])
def test_every_shipped_variant_can_be_sent(path, provider):
    findings = lint_document(parse_document(read_text(path)), provider)
    assert [finding for finding in findings if finding.severity == "error"] == []


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("temperature", "vague-description"),
        ("constrained", "missing-enum"),
        ("database", "does-everything"),
        ("required", "needlessly-required"),
    ],
)
def test_the_fault_that_a_lesson_is_about_is_flagged_on_its_bad_side_alone(name, rule):
    findings = lint_document(parse_document(examples.example_text(name)), None)
    assert {finding.variant for finding in findings if finding.rule == rule} == {"bad"}


def test_findings_in_an_experiment_have_their_own_lines():
    document = parse_document("""\
variants:
  a:
    tools:
      - name: find_book
        input_schema:
          properties:
            title: {type: str}
  b:
    tools: [{name: find_book, input_schema: {type: object, properties: {title: {type: string}}}}]
    examples:
      find_book:
        - prompt: Emma
          args: {title: 5}
    runtime:
      find_book:
        rules:
          - check: size(title) > 0
          - check: size(titel) > 0
runtime:
  find_book:
    rules: [{check: "title >"}]
""")
    rules = ("invalid-schema", "invalid-variant-example", "faulty-runtime-rule")
    findings = [finding for finding in lint_document(document) if finding.rule in rules]
    assert [(finding.line, finding.variant, finding.severity) for finding in findings] == [
        (7, "a", "error"),
        (13, "b", "warning"),
        (18, "b", "warning"),
        (21, "a", "error"),
    ]
    assert "titel" in findings[2].message
    fixed = apply_fix(document.data, findings[0])
    assert fixed["variants"]["a"]["tools"][0]["input_schema"]["properties"]["title"] == {"type": "string"}


def test_a_cached_finding_follows_its_tool_to_a_new_place():
    faulty = tool({"title": text(type="str")})
    (first,) = lint_variant(experiment([faulty]), "a")
    wrapped = {"type": "function", "function": {**faulty, "parameters": faulty["input_schema"]}}
    del wrapped["function"]["input_schema"]
    (moved,) = lint_variant(
        experiment([tool(name="list_shelves", description="依樓層列出書架，找位置時使用。"), wrapped]), "a"
    )
    assert first.path == (0, "input_schema", "properties", "title", "type")
    assert moved.path == (1, "function", "parameters", "properties", "title", "type")
    assert (moved.tool_index, moved.parameter) == (1, "title")


def test_only_errors_among_exposed_tools_block():
    tools = [tool({"title": text(maxLength=9)}), tool(name="find film")]
    assert [finding.rule for finding in blockers(experiment(tools).offer("a"), "anthropic")] == ["invalid-name"]
    assert blockers(experiment(tools).offer("a"), "ollama") == []
    assert blockers(experiment(tools, expose=["find_book"]).offer("a"), "anthropic") == []
    strict = experiment(tools, expose=["find_book"], settings={"strict": True}).offer("a")
    assert [finding.rule for finding in blockers(strict, "anthropic")] == ["claude-strict-keyword"]
    assert blockers(strict, "openai") == []


def test_an_ordinary_tool_needs_no_sandbox(monkeypatch):
    monkeypatch.setattr(sandbox, "ask", lambda job: pytest.fail(f"asked {job}"))
    limit = {"type": "integer", "minimum": 1, "default": 7}
    lint_variant(experiment([tool({"code": text(pattern="^q+$"), "limit": limit})]), "a")


@pytest.mark.parametrize(
    ("wrap", "key"),
    [
        (lambda schema: {"tools": [{"name": "find", "inputSchema": schema, "title": "Kept"}]}, "inputSchema"),
        (lambda schema: {"toolSpec": {"name": "find", "inputSchema": {"json": schema}, "title": "Kept"}}, "json"),
        (
            lambda schema: {"functionDeclarations": [{"name": "find", "parameters": schema, "title": "Kept"}]},
            "parametersJsonSchema",
        ),
    ],
)
def test_a_fix_keeps_the_dialect_and_leaves_the_original_alone(wrap, key):
    data = wrap({"type": "object", "properties": {"title": text()}})
    before = copy.deepcopy(data)
    finding = next(finding for finding in lint_tools(read_tools(data).tools) if finding.rule == "open-object")
    (fixed,) = read_tools(apply_fix(data, finding)).tools
    assert (fixed.schema["additionalProperties"], fixed.extras, fixed.schema_path[-1]) == (
        False,
        {"title": "Kept"},
        key,
    )
    assert data == before


def test_a_rename_is_announced_and_refused_when_stale_or_taken():
    (finding,) = lint_variant(experiment([tool(name="find book")]), "a")
    assert (finding.fix.renames, finding.fix.keeps_contract) == (("find book", "find_book"), False)
    with pytest.raises(InputError, match="have changed"):
        apply_fix([], finding)
    with pytest.raises(InputError, match="already a tool"):
        apply_fix([tool(name="find book"), tool()], finding)


@settings(max_examples=150)
@given(broken_schemas)
def test_any_schema_is_linted_and_one_without_errors_is_valid(schema):
    data = [tool({"a": schema}, strict=True), tool(name="other", input_schema=schema)]
    findings = lint_tools(read_tools(data).tools)
    for finding in findings:
        if finding.fix:
            apply_fix(data, finding)
    if not any(finding.rule == "invalid-schema" and finding.tool_index == 0 for finding in findings):
        Draft202012Validator.check_schema(data[0]["input_schema"], format_checker=None)


def test_the_command_gates_on_errors(tmp_path):
    path = saved(tmp_path, [tool(name="find book")])
    assert cli("lint", path).exit_code == 0
    assert f"{path}:3: warning [invalid-name] find book: " in cli("lint", path).stdout
    result = cli("lint", path, "--for", "anthropic", "--json")
    (finding,) = json.loads(result.stdout)["findings"]
    assert (result.exit_code, finding["severity"], finding["path"], finding["line"]) == (1, "error", "[0].name", 3)
    assert cli("lint", saved(tmp_path, [tool(root={"required": None})]), "--strict").exit_code == 1


@pytest.mark.parametrize("content", ["", "[{", "42", "variants: 3", '{"tools": [{"description": "x"}]}'])
def test_bad_input_exits_2(tmp_path, content):
    result = cli("lint", saved(tmp_path, content))
    assert (result.exit_code, result.stdout, result.stderr[:6]) == (2, "", "Error:")


def test_real_catalogues_have_no_error(corpus):
    assert {cli("lint", path).exit_code for path in (corpus / "catalogues").glob("*.json")} == {0}


def test_the_rules_page_is_current():
    assert write_lint_docs.PAGE.read_text(encoding="utf-8") == write_lint_docs.page(), "Run scripts/write_lint_docs.py"


@pytest.mark.parametrize("key", ["varients", "Variants", "variant"])
def test_lint_and_run_agree_on_what_is_an_experiment(tmp_path, key):
    path = saved(tmp_path, {key: {"a": {"tools": [tool()]}}})
    assert cli("lint", path).stderr == cli("run", path).stderr
    assert f"Unknown key '{key}'. The nearest known one is 'variants'" in cli("lint", path).stderr
