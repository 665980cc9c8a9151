import pytest

from schemalab.errors import InputError
from schemalab.formats.experiment_file import dump_experiment, load_experiment
from schemalab.model.experiment import Experiment
from schemalab.model.variants import add_variant, delete_variant, rename_variant
from tests.support.samples import CONVERT, pair, pair_data

START = "variants:\n  a:\n    tools: [{name: t, input_schema: {type: object}}]\n"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (START + "titel: x\n", 4, "nearest known one is 'title'"),
        (START + "cases:\n  - prompt: p\n    expected: []\n", 6, "nearest known one is 'expect'"),
        (START + "settings:\n  max_tokens: many\n", 5, "valid integer"),
        (START + "cases:\n  - prompt: p\n    expect: [{tool: t, arguments: {}}]\n", 6, "Did you mean 'args'"),
        (START + "cases:\n  - prompt: p\n    expect: [{tool: t, args: {a: {$oneof: [1]}}}]\n", 6, r"'\$one_of'"),
        (START + "cases:\n  - prompt: p\n    expect_for: {b: []}\n", 6, "not a variant"),
        (START + "cases:\n  - {prompt: p, id: 1}\n  - {prompt: q, id: 1}\n", 6, "Two cases"),
        (START + "cases:\n  - prompt: ' '\n", 5, "needs a prompt"),
        (START + "    expose: [u]\n", 4, "not one of this variant's tools"),
        (START + "runtime:\n  t: {executor: shell}\n", 5, "read_file"),
        (START + "cases:\n  - prompt: p\n    expect: [{tool: t, args: {$exact: {}}}]\n", 6, "cannot stand for all"),
        (START + "base_url: http://localhost\n", 4, "Unknown key"),
        ("variants:\n  a:\n    tools:\n      - description: x\n", 4, "no name"),
        ("version: 2\nanything: new\n", None, "Upgrade Schema Lab"),
        ("", None, "empty"),
    ],
)
def test_a_mistake_is_named_with_its_line(text, line, words):
    with pytest.raises(InputError, match=words) as raised:
        load_experiment(text)
    assert raised.value.line == line


def test_yaml_is_version_1_2_and_tools_keep_unknown_fields():
    text = "variants:\n  a:\n    tools: [{x-own: 1, name: t}]\n"
    text += "cases:\n  - {prompt: no, expect: [{tool: t, args: {d: 2026-01-05}}]}\n"
    again = load_experiment(dump_experiment(load_experiment(text)))
    assert (again.cases[0].prompt, again.cases[0].expect[0]["args"]) == ("no", {"d": "2026-01-05"})
    assert list(again.variant("a").tools[0]) == ["x-own", "name"]


def test_the_limit_on_cases():
    with pytest.raises(InputError, match="10,000 cases"):
        Experiment.parse(pair_data() | {"cases": [{"prompt": "p"}] * 10_001})


def test_a_variant_overrides_only_what_it_sets():
    experiment = pair(system="Shared.", settings={"max_tokens": 9, "seed": 1})
    offer = experiment.with_variant("bad", experiment.variant("bad").replace(settings={"seed": 2})).offer("bad")
    assert (offer.system, offer.settings.max_tokens, offer.settings.seed) == ("Shared.", 9, 2)


def test_key_order_counts_in_a_tools_version():
    reordered = CONVERT | {"input_schema": dict(reversed(CONVERT["input_schema"].items()))}
    one, other = Experiment.parse({"variants": {"v": {"tools": [CONVERT, reordered]}}}).variant("v").registered
    assert one.version != other.version


def test_expect_for_follows_a_copied_renamed_or_deleted_variant():
    experiment = pair(0).replace(cases=[{"prompt": "p", "expect_for": {"bad": []}}])
    experiment = add_variant(experiment, "copy", experiment.variant("bad"), source="bad")
    experiment = rename_variant(experiment, "bad", "worse")
    assert list(experiment.variants) == ["worse", "good", "copy"]
    assert experiment.cases[0].expect_for == {"worse": [], "copy": []}
    assert delete_variant(experiment, "worse").cases[0].expect_for == {"copy": []}
