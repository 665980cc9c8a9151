import pytest

from schemalab.schema.sandbox import UncheckableError
from schemalab.schema.validation import evaluate_rules, validate

FAN_OUT = {
    "$ref": "#/$defs/0",
    "$defs": {str(n): {"allOf": [{"$ref": f"#/$defs/{n + 1}"}] * 2} for n in range(40)} | {"40": {}},
}


@pytest.mark.parametrize(
    ("schema", "value"),
    [({"patternProperties": {"^(a+)+$": {}}}, {"a" * 60 + "!": 1}), (FAN_OUT, {})],
    ids=["pattern", "references"],
)
def test_a_runaway_check_is_stopped_and_the_next_one_works(schema, value):
    with pytest.raises(UncheckableError, match="limit of 2 s"):
        validate(schema, value)
    assert validate({"type": "string"}, 1)[0].keyword == "type"


def test_a_runaway_rule_is_stopped():
    with pytest.raises(UncheckableError, match="limit of 2 s"):
        evaluate_rules(["l.all(a, l.all(b, l.all(c, a + b + c >= 0)))"], {"l": list(range(300))})


def test_references_are_never_fetched_or_read(server, tmp_path):
    (tmp_path / "secret.json").write_text('{"const": "hunter2"}')
    for reference in (server.url + "/v1/models", (tmp_path / "secret.json").as_uri()):
        with pytest.raises(UncheckableError, match="nothing is ever fetched") as raised:
            validate({"$ref": reference}, 1)
        assert "hunter2" not in str(raised.value)
    assert server.headers == []


@pytest.mark.parametrize("schema", [{"$ref": "#"}, {"type": "STRING"}, {"$ref": "#/title", "title": "x"}])
def test_a_broken_schema_is_not_the_calls_fault(schema):
    with pytest.raises(UncheckableError):
        validate(schema, {})


@pytest.mark.parametrize(
    ("rule", "arguments", "state"),
    [
        ("start <= end", {"start": "2026-03-01", "end": "2026-03-02"}, "held"),
        ("start <= end", {"start": 2, "end": 1.5}, "broken"),
        ("price * 2 > 3", {"price": 1.75}, "held"),
        ("price / 2 > 1.2", {"price": 3.0}, "held"),
        ("items.all(item, item.n > 0)", {"items": [{"n": 1}, {"n": 0}]}, "broken"),
        ("size(name) < 4", {"name": "abc"}, "held"),
        ("start <= end", {"start": 1}, "skipped"),
        ("start <= end", {"start": 1, "end": None}, "skipped"),
        ("x in [1.0, 2.0]", {"x": 2}, "held"),
        ("o.a % 2 == 0", {"o": {"a": 2.0}}, "held"),
        ("o['k'] > 0", {"o": {}}, "skipped"),
        ("a.length > 0", {"a": "x"}, "faulty"),
        ("a.matches('(')", {"a": "x"}, "faulty"),
        ("start", {"start": 1}, "faulty"),
        ("1 +", {}, "faulty"),
    ],
)
def test_rules(rule, arguments, state):
    assert evaluate_rules([rule], arguments)[0].state == state


def test_a_rule_cannot_reach_python(tmp_path):
    rules = [f"open('{tmp_path}/made', 'w') == 1", "__import__('os').getpid() > 0", "x.__class__ == 1"]
    assert "held" not in [result.state for result in evaluate_rules(rules, {"x": "a"})]
    assert not (tmp_path / "made").exists()
