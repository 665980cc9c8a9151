import pytest

from schemalab.editing.expecting import for_every_variant, proposed_case
from schemalab.model.experiment import Case, Experiment
from schemalab.model.message import ToolUse
from schemalab.model.reply import Reply
from tests.support.samples import OTHER


def weather(name, parameter):
    return {"name": name, "input_schema": {"type": "object", "properties": {parameter: {"type": "string"}}}}


EXPERIMENT = Experiment.parse(
    {
        "variants": {
            "bad": {"tools": [weather("w", "q"), OTHER]},
            "good": {"tools": [weather("get_weather", "city"), OTHER]},
        }
    }
)
LIMA = {"tool": "get_weather", "args": {"city": "Lima"}}


def calling(name, **arguments):
    return Reply(stop_reason="tool_use", blocks=[ToolUse(id="1", name=name, input=arguments)])


@pytest.mark.parametrize(
    ("named", "reply", "expected"),
    [
        ("get_weather", calling("other"), [{"tool": "get_weather"}]),
        ("get_weather", calling("get_weather", city="Lima"), [LIMA]),
        (None, calling("get_weather", city="Lima"), [LIMA]),
        ("no call", calling("other"), []),
        (None, None, None),
    ],
)
def test_what_the_user_named_comes_before_what_the_model_did(named, reply, expected):
    assert proposed_case(EXPERIMENT, Case(prompt="Weather in Lima?"), named, reply).expect == expected


def test_a_variant_is_not_asked_for_another_variants_names():
    assert for_every_variant(EXPERIMENT, Case(prompt="p", expect=[LIMA])).expect_for == {"bad": [{"tool": "w"}]}


def test_a_misspelt_argument_is_not_dropped_from_sight():
    case = for_every_variant(EXPERIMENT, Case(prompt="p", expect=[{"tool": "other", "args": {"cty": 1}}]))
    assert (case.expect[0]["args"], case.expect_for) == ({"cty": 1}, {})
