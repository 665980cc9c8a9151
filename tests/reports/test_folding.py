from schemalab.model.experiment import Experiment
from schemalab.reports.html.folding import folded


def tool(name="find", description="Finds it.", **properties):
    return {"name": name, "description": description, "input_schema": {"type": "object", "properties": properties}}


def sides(bad, good):
    """Each side's lines, with what differs in brackets."""
    variants = {name: each if isinstance(each, dict) else {"tools": each} for name, each in (("a", bad), ("b", good))}
    offers = list(map(Experiment.parse({"variants": variants}).offer, variants))
    return [
        [
            f"{line.key} {''.join(f'<{text}>' if marked else text for text, marked in line.parts)}".strip()
            for line in side.lines
        ]
        for side in map(folded, offers, reversed(offers))
    ]


def test_only_the_words_that_differ_are_marked_and_the_rest_is_folded():
    shared = tool("other", city={"type": "string"})
    bad, good = (tool(city={"type": "string"}, days={"type": kind}) for kind in ("string", "integer"))
    assert sides([shared, bad], [shared, good]) == [
        ["find", "properties.days {type: <string>}"],
        ["find", "properties.days {type: <integer>}"],
    ]


def test_a_renamed_tool_shows_its_name_alone():
    assert sides([tool("op")], [tool("find")]) == [["<op>"], ["<find>"]]


def test_a_rule_a_result_and_a_system_prompt_show_too():
    runtime = {"find": {"rules": [{"check": "a < b"}], "results": [{"error": "No."}]}}
    assert sides([tool()], {"tools": [tool()], "runtime": runtime, "system": "Be brief."}) == [
        [],
        ["system <Be brief.>", "find", "rule 1 <{check: a < b}>", "result 1 <{error: No.}>"],
    ]


def test_another_order_is_a_difference():
    one, two = tool(a={}, b={}), tool("other")
    assert sides([one, two], [two, one])[1] == ["order <other, find>"]
    assert sides([one], [tool(b={}, a={})])[1] == ["find", "properties.b {}", "properties.a {}"]


def test_many_hidden_tools_take_a_line_each():
    tools = [tool(f"tool_{number}", f"Number {number}.") for number in range(6)]
    bad, good = sides(tools, {"tools": tools, "expose": ["tool_0"]})
    assert (len(bad), bad[0], good) == (5, "<tool_1>  Number 1.", [])
