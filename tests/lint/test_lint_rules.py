"""Each rule on a tool that has its fault, and on innocent look-alikes."""

import pytest

from schemalab.lint import RULES, apply_fix, lint_tools
from schemalab.model.dialects import read_tools
from tests.support.tool_samples import closed, text, tool

NUMBER = {"type": "integer", "description": "How many books."}
BARE = {"query": {"type": "string"}}
DRAFT_4 = "http://json-schema.org/draft-04/schema#"


def lint(tools, provider=None, strict=False):
    return lint_tools(read_tools(tools).tools, provider, strict)


def nested(levels):
    return text() if not levels else closed({"inner": nested(levels - 1)}, description="A level.")


def strict(properties, **root):
    return tool(properties, root=root, strict=True)


def zod_tuple(items, **keywords):
    pair = text(type="array", items=items, **keywords)
    return tool({"pair": pair}, root={"$schema": "http://json-schema.org/draft-07/schema#"})


# rule, provider, severity, whether a fix is offered, tools
FAULTS = [
    ("unread-parameters", None, "error", False, {"name": "find_books", "inputs": ["ids"]}),
    ("invalid-schema", None, "error", True, tool({"title": text(type="str")})),
    ("invalid-schema", None, "error", True, tool({"title": text(type="date")})),
    ("invalid-schema", None, "error", True, tool({"title": text(required=True)})),
    ("invalid-schema", None, "error", True, tool({"title": text(enum="a, b")})),
    ("invalid-schema", None, "error", True, tool({"title": text(maxLength="5")})),
    ("invalid-schema", None, "error", True, tool({"title": text(description=None)})),
    ("invalid-schema", None, "error", True, tool({"title": "string"})),
    ("invalid-schema", None, "error", True, tool({"title": text(), "required": ["title"]}, root={"required": None})),
    ("invalid-schema", None, "error", True, tool(root={"required": "title"})),
    ("invalid-schema", None, "error", True, tool({"count": NUMBER | {"minimum": 0, "exclusiveMinimum": True}})),
    ("invalid-schema", None, "error", True, tool({"pair": {"type": "array", "items": [text(), NUMBER]}})),
    ("invalid-schema", None, "error", True, tool({"book": {"type": "object", "properties": []}})),
    ("invalid-schema", None, "error", True, tool(input_schema='{"type": "object"}')),
    ("invalid-schema", None, "error", False, tool({"title": {"anyOf": []}})),
    ("invalid-schema", None, "error", False, tool(root={"$schema": "http://["})),
    ("invalid-pattern", None, "error", False, tool({"title": text(pattern="([a-z")})),
    ("broken-reference", None, "error", False, tool({"title": {"$ref": "https://example.com/title.json"}})),
    ("broken-reference", None, "error", True, tool({"a": {"$ref": "#/definitions/T"}}, root={"$defs": {"T": text()}})),
    ("broken-reference", None, "error", False, tool({"title": {"$ref": "#/required"}})),
    ("broken-reference", None, "error", False, tool(root={"$ref": "#"})),
    ("invalid-name", "anthropic", "error", True, tool(name="books.find")),
    ("invalid-name", "anthropic", "error", True, tool(name="find_book\n")),
    ("invalid-name", "anthropic", "error", False, tool(name="找書")),
    ("invalid-name", "openai", "error", True, tool(name="find_" + "book" * 15)),
    ("invalid-name", "anthropic", "info", True, tool(name="find_" + "book" * 15)),
    ("invalid-name", None, "warning", True, tool(name="books.find")),
    ("invalid-name", "ollama", "info", True, tool(name="books.find")),
    ("duplicate-name", "generic", "error", True, [tool(), tool()]),
    ("root-not-object", None, "error", False, tool(input_schema={"type": "string"})),
    ("root-not-object", "anthropic", "error", True, tool(root={"type": None})),
    ("root-not-object", None, "warning", True, tool(input_schema={"isbn": text()})),
    ("root-combinator", "anthropic", "warning", True, tool(root={"anyOf": [{"required": ["title"]}]})),
    ("root-combinator", "anthropic", "warning", False, tool(root={"allOf": [{"minProperties": 1}]})),
    ("invalid-parameter-name", "anthropic", "warning", True, tool({"$title": text()})),
    ("array-without-items", "openai", "warning", True, tool({"tags": {"anyOf": [{"type": ["array", "null"]}]}})),
    ("strict-open-object", "anthropic", "error", True, strict({"title": text()}, additionalProperties=None)),
    ("strict-open-object", "openai", "warning", True, strict({"title": text()}, additionalProperties=None)),
    ("claude-strict-keyword", "anthropic", "error", True, strict({"title": text(maxLength=9)})),
    ("claude-strict-keyword", "anthropic", "error", True, strict({"title": text(pattern="^(?!x)")})),
    ("claude-strict-keyword", "anthropic", "error", True, strict({"all": {"items": text(), "minItems": 2}})),
    ("claude-strict-keyword", "anthropic", "warning", True, strict({"title": text(format="isbn")})),
    ("claude-strict-structure", "anthropic", "error", True, strict({"title": {"oneOf": [text(), NUMBER]}})),
    ("claude-strict-structure", "anthropic", "error", False, strict({"sequel": {"$ref": "#"}})),
    ("claude-strict-structure", "anthropic", "error", False, strict({"title": text(anyOf=[text()])})),
    ("claude-strict-structure", "anthropic", "error", False, strict({"title": {"enum": [[1]]}})),
    ("claude-strict-structure", "anthropic", "error", False, strict({"title": {"allOf": [text(), NUMBER]}})),
    ("claude-strict-size", "anthropic", "warning", False, [tool(name=f"find_{n}", strict=True) for n in range(21)]),
    ("openai-strict", "openai", "warning", True, strict({"title": text(enum=["a"])}, required=[])),
    ("openai-strict", "openai", "warning", True, strict({"link": text(format="uri")})),
    (
        "openai-strict",
        "openai",
        "warning",
        True,
        strict({"a": text(**{"$ref": "#/$defs/T"})}, **{"$defs": {"T": text()}}),
    ),
    ("openai-strict", "openai", "warning", True, strict({"a": text(), "b": {"$ref": "#/properties/a"}})),
    ("openai-strict", "openai", "warning", True, strict({"sequel": {"$ref": "#", "description": "The next."}})),
    ("openai-strict", "openai", "warning", True, strict({"title": {"oneOf": [text(), NUMBER]}})),
    ("openai-strict", "openai", "warning", True, strict({"all": text(type="array", items=text(), uniqueItems=True)})),
    ("openai-strict", "openai", "warning", False, strict({"all": text(type="array", items={})})),
    ("older-draft-keyword", "anthropic", "warning", True, zod_tuple([NUMBER, NUMBER], maxItems=2)),
    ("older-draft-keyword", None, "warning", True, zod_tuple([text(), NUMBER], additionalItems=False)),
    ("older-draft-keyword", None, "warning", False, zod_tuple([text(), {"$ref": "#/properties/pair/items/0"}])),
    (
        "older-draft-keyword",
        "anthropic",
        "warning",
        True,
        tool({"n": NUMBER | {"minimum": 0, "exclusiveMinimum": True}}, root={"$schema": DRAFT_4}),
    ),
    ("openai-pattern", None, "warning", True, tool({"to": text(format="email", pattern=r"^(?!\.).+@.+$")})),
    ("openai-pattern", "openai", "warning", True, tool({"title": text(pattern=r"^[\p{L} ]+$")})),
    ("openai-root", "openai", "warning", True, tool(input_schema={"type": "object"})),
    ("openai-root", None, "warning", False, tool(root={"not": {"required": ["isbn"]}})),
    ("gemini-keyword", "gemini", "warning", False, tool({"count": NUMBER | {"exclusiveMinimum": 0}})),
    ("gemini-keyword", None, "info", False, tool({"count": NUMBER | {"enum": [1, 2]}})),
    ("ollama-refuses", "ollama", "error", True, tool(root={"type": ["object", "null"]})),
    ("ollama-refuses", "ollama", "error", True, tool({"title": {"anyOf": [True]}})),
    ("ollama-refuses", "ollama", "error", False, tool({"title": text(Required=True)})),
    ("ollama-refuses", None, "warning", True, tool({"title": True})),
    ("ollama-drops", "ollama", "warning", True, tool({"title": {"$ref": "#/$defs/T"}}, root={"$defs": {"T": text()}})),
    ("misspelt-keyword", None, "warning", True, tool(root={"required": None, "requried": ["title"]})),
    ("misspelt-keyword", None, "warning", True, tool({"title": text(max_length=5)})),
    ("misspelt-keyword", None, "warning", True, tool({"title": {"tpye": "string"}})),
    ("misspelt-keyword", None, "warning", True, tool(root={"isbn": text()})),
    ("misspelt-keyword", None, "warning", True, {"name": "find_book", "descripton": "Finds a book."}),
    ("idle-keyword", None, "warning", True, tool({"title": text(nullable=True)})),
    ("idle-keyword", None, "warning", True, tool({"all": {"type": "array", "items": text(), "maxLength": 3}})),
    ("impossible-value", None, "warning", True, tool({"title": text(enum=[])})),
    ("impossible-value", None, "warning", True, tool({"all": {"type": "array", "items": text(), "enum": ["a"]}})),
    ("impossible-value", None, "warning", False, tool({"count": NUMBER | {"minimum": 5, "maximum": 1}})),
    ("required-undeclared", None, "error", True, tool(root={"required": ["titel"]})),
    ("required-undeclared", None, "warning", True, tool({"book": closed({"title": text()}, required=["isbn"])})),
    ("missing-description", None, "warning", False, tool(description="")),
    ("vague-description", None, "warning", False, tool(description="Handles data.")),
    ("vague-description", None, "warning", False, tool(description="處理資料。")),
    ("no-when-to-use", None, "warning", False, tool(BARE, description="Finds books.")),
    ("no-when-to-use", None, "info", False, tool(description="Finds books in the library and returns titles.")),
    ("no-result-described", None, "warning", False, tool(BARE, description="Finds books.")),
    ("undescribed-parameter", None, "warning", False, tool(BARE)),
    ("describes-implementation", None, "warning", False, tool(description="Calls the /v2/books REST endpoint.")),
    ("describes-implementation", None, "warning", False, tool(description="Finds books using SQLAlchemy.")),
    ("cryptic-name", None, "warning", False, tool(name="file_op")),
    ("cryptic-name", None, "warning", False, tool({"x": text()})),
    ("cryptic-name", None, "warning", False, tool({"arg1": text()})),
    ("name-not-verb-first", None, "warning", False, tool(name="weather")),
    ("name-not-verb-first", None, "warning", True, tool(name="weather_get")),
    ("typed-as-string", None, "warning", True, tool({"limit": text("The most to give.")})),
    ("typed-as-string", None, "warning", True, tool({"copies": text("Number of copies.")})),
    ("typed-as-string", None, "warning", True, tool({"is_new": text("Only new books.")})),
    ("typed-as-string", None, "warning", True, tool({"signed": text("'true' or 'false'.")})),
    ("typed-as-string", None, "warning", False, tool({"topics": text("Comma-separated topics.")})),
    ("date-without-format", None, "warning", True, tool({"due_date": text("When it is due.")})),
    ("date-without-format", None, "info", True, tool({"day": text("Day as YYYY-MM-DD.")})),
    ("missing-enum", None, "warning", True, tool({"cover": text("One of: hard, soft.")})),
    ("missing-enum", None, "warning", True, tool({"cover": text("The cover, 'hard' or 'soft'.")})),
    ("missing-enum", None, "warning", True, tool({"cover": text("The cover: hard, soft or none.")})),
    ("missing-enum", None, "warning", False, tool({"unit": text("The unit.")})),
    ("missing-type", None, "warning", False, tool({"title": {"description": "The title."}})),
    ("free-text-filters", None, "warning", False, tool({"filters": text("Filters to apply.")})),
    ("free-text-filters", None, "warning", False, tool({"book": text("The book as a JSON string.")})),
    ("free-form-object", None, "warning", False, tool({"book": {"type": "object"}})),
    ("free-form-object", None, "info", False, tool({"rows": text(type="array", items={"type": "object"})})),
    ("deep-nesting", None, "warning", False, tool({"book": nested(4)})),
    ("no-required", None, "warning", True, tool(root={"required": None})),
    ("required-with-default", None, "warning", True, tool({"title": text(default="Emma")})),
    ("needlessly-required", None, "warning", True, tool({"title": text(), "locale": text()})),
    ("open-object", None, "warning", True, tool(root={"additionalProperties": None, "required": []})),
    ("open-object", None, "info", True, tool(root={"additionalProperties": None})),
    ("does-everything", None, "warning", False, tool({"action": text(enum=["get", "delete"])})),
    ("overlapping-tools", None, "warning", False, [tool(), tool(name="search_catalogue")]),
    (
        "overlapping-tools",
        None,
        "warning",
        False,
        [
            tool(name="search_kb", description="Search the company knowledge base for articles."),
            tool(name="find_answers", description="Find help articles in the company knowledge base."),
        ],
    ),
    ("invalid-example", None, "warning", True, tool(input_examples=[{"title": 5}])),
    ("invalid-example", None, "warning", True, tool({"title": text(maxLength=2, examples=["Emma"])})),
    ("invalid-default", None, "warning", True, tool({"title": text(enum=["a"], default="b")})),
    ("invalid-default", None, "warning", True, tool({"title": text(default=None)})),
]


@pytest.mark.parametrize(("rule", "provider", "severity", "has_fix", "tools"), FAULTS, ids=[row[0] for row in FAULTS])
def test_a_fault_is_found_and_its_fix_removes_it(rule, provider, severity, has_fix, tools):
    findings = [finding for finding in lint(tools, provider) if finding.rule == rule]
    assert [(finding.severity, finding.fix is not None) for finding in findings] == [(severity, has_fix)]
    if has_fix:
        remaining = lint(apply_fix(tools, findings[0]), provider)
        assert [finding for finding in remaining if finding.rule == rule or finding.severity == "error"] == []


@pytest.mark.parametrize(
    ("name", "node"),
    [
        ("day", text("Date in YYYY-MM-DD format; the day may be left off.")),
        ("value", text('The option name (e.g. "P1"). For dates, YYYY-MM-DD. For numbers, the number.')),
        ("due_date", text("As YYYY-MM-DD. Pass 'asap' when it is urgent.")),
        ("due_date", text("As YYYY-MM-DD. Leave it empty to clear it.")),
        ("due_date", text("The day, as DD.MM.YYYY.")),
        ("due_date", text("The day, such as tomorrow.")),
        ("due_date", text("The day.", default="today")),
        ("month", text("The month as YYYY-MM.")),
        ("start_time", text("When it starts, e.g. 14:30.")),
        ("starts_at", text("ISO 8601, e.g. 2026-03-01T10:00:00.")),
        ("cover", text("One of: hard, soft. Any other value is searched for as it is.")),
        ("cover", text("One of: hard, soft. Use 'all' to see both.")),
        ("cover", text("One of: hard, soft. Defaults to both.")),
        ("cover", text("The cover: 'hard', 'soft', or a binder's name.")),
        ("limit", text("The most to give, or 'all'.")),
        ("hours", text("How long, e.g. 1.5")),
        ("width", text("How wide, e.g. 100px or 50")),
        ("signed", text("Yes or no.")),
        ("scores", text("The scores, as numbers.", type="array")),
        ("book", text("Other fields are passed on.", type="object", properties={"isbn": text()})),
    ],
)
def test_no_fix_forbids_what_the_description_allows(name, node):
    assert [
        finding.fix.title for finding in lint(tool({name: node}, root={"required": []}), "openai") if finding.fix
    ] == []


def test_every_rule_has_a_case():
    tested_on_experiments = {"invalid-variant-example", "faulty-runtime-rule"}
    assert {row[0] for row in FAULTS} | tested_on_experiments == set(RULES)


@pytest.mark.parametrize(
    "tools",
    [
        tool(),
        tool({}),
        tool(description="依書名查詢館藏並回傳書目。當使用者想找書時使用。"),
        tool(description="Busca libros por título en la biblioteca municipal."),
        tool(name="water_plants", description="Water the plants on the balcony. Use it when they are dry."),
        tool({"type": text(), "required": text(), "properties": text(), "not": text()}),
        tool({"x": NUMBER, "y": NUMBER, "id": text(), "url": text()}),
        tool({"phone_number": text("The phone number."), "zip_code": text("The postal code.")}),
        tool({"topic": text("A topic, such as 'birds', 'trees' or 'stars'.")}),
        tool({"book_id": text("As returned by 'list_books' or 'add_book'.")}),
        tool({"operation": text(enum=["add", "subtract", "multiply"])}),
        tool({"title": text(pattern=r"^[(?=]\(?!(?<word>a)$")}),
        tool({"title": text(pattern=r"^\p{L}+$", **{"x-order": 1})}),
        tool({"count": NUMBER | {"minimum": 0, "exclusiveMinimum": True}}, root={"$schema": DRAFT_4}),
        tool({"title": text(**{"$ref": "#title"})}, root={"$defs": {"T": {"$anchor": "title"}}}),
        tool({"sequel": {"$ref": "#", "description": "The next book."}}, root={"required": []}),
        tool(BARE, description="Finds books by their title.\n\nArgs:\n    query: Words from the title."),
        [tool(), tool(name="find_film", description="Finds films to borrow. For books, use find_book.")],
    ],
)
def test_good_work_gets_no_warning(tools):
    assert [finding.message for finding in lint(tools) if finding.severity != "info"] == []


def test_a_good_chinese_description_gets_no_finding_at_all():
    assert lint(tool({"title": text("書名")}, description="根据书名查询图书，返回书目。用户想找书时使用。")) == []


def test_what_claude_accepts_in_strict_mode_passes():
    properties = {
        "day": text(format="date"),
        "code": text(pattern=r"^[(?=]\\b{2}$"),
        "tags": text(type="array", items=text(), minItems=1),
        "either": {"anyOf": [text(), {"type": "null"}]},
    }
    assert lint(strict(properties), "anthropic") == []


@pytest.mark.parametrize("tools", [tool(root={"required": None}), tool({"title": {"description": "The title."}})])
def test_strict_makes_an_incomplete_contract_an_error(tools):
    assert [finding.severity for finding in lint(tools)] == ["warning"]
    assert [finding.severity for finding in lint(tools, strict=True)] == ["error"]
