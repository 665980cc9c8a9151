import json

import pytest

from benchmarks.lint_scaling import make_tools
from schemalab.editing.fixing import fix_rule
from schemalab.editing.opening import open_source
from schemalab.editing.workspace import Workspace
from schemalab.lint import lint_variant
from schemalab.lint.checkup import by_rule, check_up
from schemalab.lint.pairs import likeliest_pairs
from schemalab.model.dialects import read_tools
from schemalab.model.experiment import Experiment
from schemalab.text import parse_document
from tests.support.samples import cli, pair_data, write


def tool(name, description="", **properties):
    return {"name": name, "description": description, "input_schema": {"type": "object", "properties": properties}}


def around(tools, **fields):
    return Experiment.parse({"variants": {"v": {"tools": tools}}, **fields})


def ranked(tools):
    return [{pair.a, pair.b} for pair in likeliest_pairs(read_tools(tools).tools)]


def fixed(experiment, rule, ruleset=None):
    group = next(group for group in by_rule(lint_variant(experiment, "v", ruleset)) if group.rule == rule)
    return fix_rule(experiment, "v", ruleset, group)


ENGLISH = [
    "Get the current weather in a city.",
    "Create a new order.",
    "Delete an order.",
    "Delete a calendar event.",
    "Fetch a city's weather right now.",
    "Translate text into another language.",
]
CHINESE = [
    "查询指定城市的当前天气。",
    "创建一个新订单。",
    "删除一个订单。",
    "删除一个日历事件。",
    "获取某个城市现在的天气情况。",
    "把文本翻译成另一种语言。",
]
TRADITIONAL = [
    "查詢指定城市目前的天氣。",
    "建立一筆新訂單。",
    "刪除一筆訂單。",
    "刪除一個行事曆活動。",
    "取得某個城市現在的天氣狀況。",
    "把文字翻譯成另一種語言。",
]


@pytest.mark.parametrize("descriptions", [ENGLISH, CHINESE, TRADITIONAL])
def test_saying_the_same_thing_ranks_above_sharing_words(descriptions):
    assert ranked([tool(name, text) for name, text in zip("pqrtuv", descriptions, strict=True)])[0] == {"p", "u"}


def test_one_description_under_two_names_leads():
    tools = [tool("get_order", "Get an order."), tool("get_orders", "Get some orders of a customer.")]
    assert ranked([*tools, tool("alpha", ENGLISH[0]), tool("omega", ENGLISH[0])])[0] == {"alpha", "omega"}


def test_unlike_tools_make_no_pair():
    assert ranked([tool("get_weather", ENGLISH[0]), tool("create_order", ENGLISH[1]), tool("x"), tool("_")]) == []


def test_a_twin_is_found_among_a_thousand_that_share_its_words():
    tools = make_tools(999)
    twin = tools[3] | {"name": "_".join(reversed(tools[3]["name"].split("_")))}
    assert ranked([*tools, twin])[0] == {tools[3]["name"], twin["name"]}


def test_a_real_catalogues_twins_lead(corpus):
    tools = open_source(str(corpus / "catalogues/mcp-github.json")).experiment.offer("imported").tools
    assert ("add_sub_issue", "sub_issue_write") in [(pair.a, pair.b) for pair in likeliest_pairs(tools)[:3]]


def test_lint_gives_ten_pairs_likeliest_first(tmp_path):
    file = write(tmp_path / "tools.json", make_tools(40))
    pairs = json.loads(cli("lint", file, "--json").stdout)["pairs"]
    assert (len(pairs), list(pairs[0])) == (10, ["a", "b", "score"])
    assert pairs == sorted(pairs, key=lambda pair: -pair["score"])
    summary = cli("lint", file, "--summary").stdout
    assert f"{pairs[0]['a']} and {pairs[0]['b']}" in summary
    assert len(summary.splitlines()) < 40


def test_hidden_tools_make_no_pair(tmp_path):
    twins = [tool("get_weather", ENGLISH[0]), tool("fetch_weather", ENGLISH[4])]
    variants = {"both": {"tools": twins}, "one": {"tools": twins, "expose": ["get_weather"]}}
    result = cli("lint", write(tmp_path / "e.json", pair_data(0, variants=variants)), "--json")
    assert [pair["variant"] for pair in json.loads(result.stdout)["pairs"]] == ["both"]


def test_each_provider_is_blamed_only_for_its_own_refusals():
    experiment = around([tool("tag_items", "Tags.", tags={"type": "array"}), tool("bank.pay", "Pays.")])
    checkup = check_up(experiment.offer("v"), lint_variant(experiment, "v", "anthropic"))
    assert checkup.refusal_sentences == [
        "Claude refuses bank.pay (invalid-name).",
        "OpenAI refuses bank.pay (invalid-name).",
        "OpenAI is reported to refuse tag_items (array-without-items).",
        "Nothing is known that Gemini or Ollama would refuse.",
    ]
    assert checkup.to_fix[0].name == "bank.pay"


def test_fixing_every_name_takes_cases_along_and_takes_no_name_twice():
    tools = [tool(name, "Same.") for name in ("a.get", "b.get", "b/get", "c.get", "c_get")]
    result = fixed(around(tools, cases=[{"prompt": "Hi", "expect": [{"tool": "b.get"}]}]), "invalid-name", "anthropic")
    assert list(result.experiment.offer("v").by_name) == ["a_get", "b_get", "b/get", "c.get", "c_get"]
    assert result.experiment.cases[0].expect == [{"tool": "b_get"}]
    assert [finding.tool for finding in result.left] == ["b/get", "c.get"]


def test_fixes_in_one_tool_do_not_undo_each_other():
    entry = tool("t", **{"a b": {"type": "string"}, "c d": {"type": "integer", "examples": ["x", "x", 1]}})
    entry["input_schema"]["required"] = ["a b", "c d"]
    renamed = fixed(around([entry]), "invalid-parameter-name").experiment
    (result,) = fixed(renamed, "invalid-example").experiment.offer("v").tools
    assert (result.schema["required"], result.parameters["c_d"]["examples"]) == (["a_b", "c_d"], [1])


def test_tools_that_share_a_schema_by_alias_are_each_fixed():
    text = "- {name: a, input_schema: &s {type: object, properties: {a b: {}}}}\n- {name: b, input_schema: *s}"
    result = fixed(around(parse_document(text).data), "invalid-parameter-name")
    assert [list(each.parameters) for each in result.experiment.offer("v").tools] == [["a_b"], ["a_b"]]


@pytest.mark.parametrize(
    "wrap",
    [
        lambda tools: tools,
        lambda tools: {"model": "m", "tools": [{"type": "function", "function": each} for each in tools]},
        lambda tools: {"tools": [{"functionDeclarations": tools}]},
    ],
)
def test_deleting_a_tool_leaves_the_rest_as_written(wrap):
    one, two = ({"name": name, "parameters": {"type": "object"}} for name in "ab")
    workspace = Workspace(around(wrap([one, two])))
    workspace.delete_tool("v", 0)
    assert workspace.experiment.variant("v").tools == wrap([two])
    workspace.delete_tool("v", 0)
    assert workspace.experiment.variant("v").registered == []
