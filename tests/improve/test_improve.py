import json
import random
from collections import Counter

import pytest

from schemalab import examples
from schemalab.errors import InputError
from schemalab.improve.ablation import AblationPlan
from schemalab.improve.diagnosis import diagnose
from schemalab.improve.evaluator import Evaluator
from schemalab.improve.parts import part_label
from schemalab.improve.search import Search
from schemalab.lint import blockers
from schemalab.model.experiment import Experiment
from schemalab.model.message import Text, ToolUse
from schemalab.model.reply import Reply
from schemalab.model.tool_diff import diff_tools
from schemalab.providers.connection import Connection
from schemalab.providers.endpoint import Endpoint
from schemalab.providers.profiles import BUILTIN, OPENAI
from schemalab.runner.progress import Progress
from tests.support.model_server import Say, call, prompt_of, tools_of
from tests.support.samples import (
    CONVERT,
    OTHER,
    cli,
    degrees,
    endpoint_on,
    on,
    pair,
    pair_data,
    run_on,
    write,
)

DESCRIBED = CONVERT | {
    "input_schema": CONVERT["input_schema"]
    | {
        "properties": CONVERT["input_schema"]["properties"]
        | {"value": {"type": "number", "description": "Degrees, such as -3.5.", "maximum": 99}}
    }
}


def single(cases=16):
    return pair(cases, variants={"v": {"tools": [DESCRIBED, OTHER]}})


def statuses(ablation):
    return {effect.label: effect.status for effect in ablation.effects if effect.status != "unclear"}


def needs_the_enum(body):
    has_enum = "enum" in tools_of(body)["convert"]["parameters"]["properties"]["unit"]
    return call("convert", value=degrees(body), unit="celsius" if has_enum else "C")


class TestAblation:
    def test_it_finds_the_planted_part_and_no_other(self, server):
        """Without the enum, "C" would be valid. It fails only because the original schema is the judge."""
        server.script = needs_the_enum
        ablation = AblationPlan(Evaluator(single(), "v", endpoint_on(server))).run(None, Progress())
        assert statuses(ablation) == {"convert: unit.enum": "helps"}
        assert (ablation.effects[0].difference, ablation.effects[0].comparison.fixed) == (1, 16)

    def test_a_part_that_hurts(self, server):
        server.script = lambda body: call(
            "convert", value=-3.5 if "-3.5" in json.dumps(body) else degrees(body), unit="celsius"
        )
        assert statuses(AblationPlan(Evaluator(single(), "v", endpoint_on(server))).run(None, Progress())) == {
            "convert: value.description": "hurts"
        }

    def test_what_ollama_drops_is_unseen_and_costs_no_call(self, scripted_ollama):
        plan = AblationPlan(Evaluator(single(), "v", endpoint_on(scripted_ollama, "ollama")), kinds=["limit"])
        assert statuses(plan.run(None, Progress())) == {
            "convert: value.maximum": "unseen",
            "convert: additionalProperties": "unseen",
        }
        assert scripted_ollama.bodies == []

    def test_the_reverse_shows_which_edit_earns_the_gain(self, server):
        experiment = pair(16).with_variant("good", single().variant("v"))
        ablation = AblationPlan(Evaluator(experiment, "bad", endpoint_on(server)), toward="good").run(None, Progress())
        assert (statuses(ablation), len(ablation.effects)) == ({"convert: description": "helps"}, 3)

    def test_a_rename_cannot_win_by_shedding_a_rule(self, server):
        server.script = lambda body: call(next(iter(tools_of(body))), value=degrees(body), unit="celsius")
        variants = {"bad": {"tools": [CONVERT]}, "good": {"tools": [CONVERT | {"name": "renamed"}]}}
        experiment = pair(variants=variants, runtime={"convert": {"rules": [{"check": "value < 0"}]}})
        (effect,) = (
            AblationPlan(Evaluator(experiment, "bad", endpoint_on(server)), "good").run(None, Progress()).effects
        )
        assert (effect.label, effect.difference) == ("convert: name", 0)

    def test_too_many_parts_are_refused(self, server):
        experiment = pair(variants={"v": {"tools": [CONVERT | {"name": f"t{n}"} for n in range(100)]}})
        with pytest.raises(InputError, match="limit of 200 parts"):
            AblationPlan(Evaluator(experiment, "v", endpoint_on(server))).run(None, Progress())

    @pytest.mark.parametrize("name", examples.NAMES)
    def test_every_edit_between_shipped_variants_can_be_sent(self, name):
        experiment = examples.example(name)
        for toward in list(experiment.variants)[1:] if name != "errors" else ():
            plan = AblationPlan(Evaluator(experiment, "bad", Endpoint(BUILTIN)), toward).run_plan
            assert len(plan.variant_names) > 1
            assert [
                error for each in plan.variant_names for error in blockers(plan.experiment.offer(each), "generic")
            ] == []

    def test_it_is_refused_before_spending_when_over_budget(self, server):
        with pytest.raises(InputError, match="budget is 10"):
            AblationPlan(Evaluator(single(), "v", endpoint_on(server))).run(None, Progress(budget=10))
        assert server.bodies == []

    def test_the_command(self, server, tmp_path):
        server.script = needs_the_enum
        arguments = [
            "ablate",
            write(tmp_path / "e.json", single().to_data()),
            "--variant",
            "v",
            *on(server),
            "--tool",
            "convert",
        ]
        first = json.loads(cli(*arguments, "--json").stdout)["ablations"][0]
        assert [first[key] for key in ("tool", "path", "difference", "status")] == [
            "convert",
            "input_schema.properties.unit.enum",
            1,
            "helps",
        ]
        assert cli(*arguments).stdout.startswith("Helps: convert: unit.enum.")


def writer_or_model(body):
    if body["model"] == "writer":
        return Say(
            'Here:\n```json\n{"description": "Precise.", "parameters": {"value": "Degrees.", "invented": "x"}}\n```'
        )
    if "Precise." in json.dumps(body):
        return call("convert", value=degrees(body), unit="celsius")
    return call("other")


class TestImprove:
    def search(self, server, cases=24, writer=True, **options):
        return Search(
            Evaluator(pair(cases), "bad", endpoint_on(server)),
            endpoint_on(server, name="writer") if writer else None,
            **options,
        )

    def test_a_real_gain_is_confirmed_and_keeps_the_contract(self, server, storage):
        server.script = writer_or_model
        result = self.search(server).run(storage, Progress())
        assert (result.confirmed, result.exploratory, result.held_out.fixed) == (True, False, 12)
        changes = diff_tools(pair().variant("bad").registered, result.variant.registered)
        assert changes
        assert not any(change.breaking for change in changes)

    def test_no_held_out_prompt_reaches_the_writer_or_the_choice(self, server):
        server.script = writer_or_model
        search = self.search(server)
        search.run(None, Progress())
        held_out = [f"Convert {index} C" for index in search.split(None).held_out]
        touching = [n for n, body in enumerate(server.bodies) if any(prompt in json.dumps(body) for prompt in held_out)]
        assert any("Convert" in prompt_of(body) for body in server.bodies if body["model"] == "writer")
        assert touching == list(range(len(server.bodies)))[-2 * len(held_out) :]
        assert {server.bodies[n]["model"] for n in touching} == {"scripted"}

    def test_repeated_and_quoted_prompts_are_never_held_out_from_their_twin(self, server):
        experiment = pair(24, system='Answer questions like "Convert 3 C".')
        experiment = experiment.replace(cases=[*experiment.cases, *experiment.cases])
        for seed in range(10):
            split = Search(Evaluator(experiment, "bad", endpoint_on(server)), seed=seed).split(None)
            working, held_out = ({experiment.cases[n].prompt for n in part} for part in (split.working, split.held_out))
            assert not held_out & (working | {"Convert 3 C"})

    def test_it_is_useful_with_no_writer(self, server):
        server.script = lambda body: call(
            "convert", value=-3.5 if "-3.5" in json.dumps(body) else degrees(body), unit="celsius"
        )
        result = Search(Evaluator(single(24), "v", endpoint_on(server))).run(None, Progress())
        assert result.confirmed
        assert "-3.5" not in json.dumps(result.variant.tools)

    def test_a_second_attempt_is_exploratory(self, server, storage):
        server.script = writer_or_model
        self.search(server).run(storage, Progress())
        again = self.search(server, seed=1)
        assert "An earlier attempt used these cases" in again.outlook(storage)
        result = again.run(storage, Progress())
        assert (result.exploratory, result.confirmed, "exploratory" in result.sentence) == (True, False, True)

    def test_the_budget_saves_room_for_the_final_test(self, server):
        server.script = writer_or_model
        assert self.search(server).run(None, Progress(budget=62)).confirmed
        assert len(server.bodies) <= 62

    def test_too_few_cases_are_refused_before_spending(self, server, tmp_path):
        result = cli("improve", write(tmp_path / "e.json", pair_data(8)), "--variant", "bad", *on(server))
        assert (result.exit_code, "Too few cases" in result.stderr, server.bodies) == (2, True, [])

    def test_no_confirmed_improvement_is_a_proper_result(self, server, tmp_path):
        server.script = lambda _: Say("Hi.")
        result = cli("improve", write(tmp_path / "e.json", pair_data(20)), "--variant", "bad", *on(server), "--json")
        data = json.loads(result.stdout)
        assert (result.exit_code, data["confirmed"], data["before"], data["after"], data["p_value"]) == (
            0,
            False,
            0,
            0,
            1,
        )


def test_a_model_that_answers_at_random_is_found_out_at_most_one_time_in_twenty(monkeypatch):
    """It skips HTTP to afford 100 seeds. Everything else, from the runner to the claim, is the real thing."""
    chance = random.Random(0)

    def at_random(self, request, cancel=None):
        right = ToolUse(
            id="1", name="convert", input={"value": int(request.messages[0].text.split()[1]), "unit": "celsius"}
        )
        return Reply(stop_reason="end_turn", blocks=[right if chance.random() < 0.5 else Text(text="No.")])

    monkeypatch.setattr(Connection, "send", at_random)
    evaluator = Evaluator(single(40), "v", Endpoint(OPENAI, "m", "https://api.openai.com/v1"), concurrency=1)
    claims = Counter()
    for seed in range(100):
        claims["ablate"] += bool(statuses(AblationPlan(evaluator, tools=["convert"]).run(None, Progress())))
        improvement = Search(evaluator, seed=seed).run(None, Progress())
        claims["improve"] += improvement.confirmed
        claims["winners"] += bool(improvement.changes)
    assert claims["winners"] > 20
    assert max(claims["ablate"], claims["improve"]) <= 5


def test_diagnosis_groups_failures_and_points_at_the_line(scripted_ollama):
    replies = [call("other")] * 3 + [
        call("convert", value=-3.5, unit="celsius"),
        call("convert", value=500, unit="celsius"),
    ]
    replies += [call("convert", value=5), call("convert", value=6, unit="celsius")]
    scripted_ollama.script = lambda body: replies[degrees(body)]
    data = single(7).to_data()
    data["cases"][6]["expect"] = []
    found = diagnose(run_on(scripted_ollama, Experiment.parse(data), "ollama"), "v", "ollama/scripted")
    value = (0, "input_schema", "properties", "value")
    assert [(each.cause.title, each.cause.path, each.cases) for each in found] == [
        ("other is chosen where convert is expected", (1, "description"), [0, 1, 2]),
        ("convert: -3.5 was copied from a description into value", (*value, "description"), [3]),
        ("convert: value fails maximum, a limit that Ollama never passed on", (*value, "maximum"), [4]),
        ("convert: unit keeps being left out", (0, "input_schema", "properties", "unit"), [5]),
        ("convert attracts unwanted calls", (0, "description"), [6]),
    ]
    assert "ollama-drops" in [finding.rule for finding in found[2].findings]


@pytest.mark.parametrize(
    ("path", "label"),
    [
        ("description", "t: description"),
        ("input_schema properties custom_properties maxItems", "t: custom_properties.maxItems"),
        ("input_schema properties properties description", "t: properties.description"),
        ("input_schema properties description", "t: description (parameter)"),
    ],
)
def test_a_parameters_name_is_never_taken_for_a_keyword(path, label):
    assert part_label("t", tuple(path.split())) == label
