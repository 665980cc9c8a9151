"""The search, against models that each have one weakness which only one kind of move fixes."""

import json
from dataclasses import replace
from types import SimpleNamespace

import pytest
from jsonschema import Draft202012Validator

from schemalab.grading.matching import ABSENT
from schemalab.improve.changes import Change, apply_changes, by_tool, steps_between
from schemalab.improve.evaluator import Evaluator
from schemalab.improve.evidence import Evidence, Label, Mistake
from schemalab.improve.moves.candidate import Situation
from schemalab.improve.moves.forms import patterns
from schemalab.improve.moves.wording import example_calls, shorter
from schemalab.improve.search import CALLS_A_CASE, Search
from schemalab.model.experiment import Experiment, Variant
from schemalab.runner.progress import Progress
from tests.support.model_server import call, prompt_of, tools_of
from tests.support.samples import endpoint_on

SEAT = {"type": "string", "enum": ["aisle", "window", "any"], "default": "any", "description": "Where to sit."}
CITY = {"type": "string", "description": "The city where the hotel or inn is."}
WITH_A_GRAMMAR = Situation({}, SimpleNamespace(drops_keywords=False))


def tool(name, **properties):
    return {
        "name": name,
        "description": f"Books a {name}.",
        "input_schema": {"type": "object", "properties": properties},
    }


def travel(count=14, seat=SEAT, first=0):
    cases = [
        {"prompt": f"{name} {number}", "expect": [{"tool": name, "args": args}]}
        for number in range(first, first + count)
        for name, args in (
            ("flight", {"seat": "window"}),
            ("hotel", {"city": f"Town{number}, C{chr(65 + number % 26)}"}),
            ("train", {"seat": "window"}),
        )
    ]
    tools = [tool("flight", seat=seat), tool("hotel", city=CITY), tool("train", day={"type": "string"}, seat=seat)]
    return Experiment.parse({"variants": {"v": {"tools": tools}}, "cases": cases})


def traveller(body):
    """flight needs its seat required, and hotel a pattern. train needs its seat first, and not required."""
    name, number = prompt_of(body).split()
    schema = tools_of(body)[name]["parameters"]
    is_required = "seat" in schema.get("required", ())
    if name == "hotel":
        state = f", C{chr(65 + int(number) % 26)}" if "pattern" in schema["properties"]["city"] else ""
        return call(name, city=f"Town{number}{state}")
    is_right = is_required if name == "flight" else next(iter(schema["properties"])) == "seat" and not is_required
    return call(name, seat="window") if is_right else call(name)


def improved(server, experiment, storage=None, **options):
    server.script = traveller
    return Search(Evaluator(experiment, "v", endpoint_on(server)), **options).run(storage, Progress())


def test_each_tool_keeps_the_move_that_helps_it_within_the_calls_allowed(server):
    result = improved(server, travel())
    assert sorted((change.tool, change.contract) for change in result.changes) == [
        ("flight", "narrower"),
        ("hotel", "narrower"),
        ("train", "same"),
    ]
    assert (result.confirmed, result.held_out.passed_a, result.held_out.passed_b) == (True, 0, 21)
    assert result.to_data()["calls"] == len(server.bodies) <= CALLS_A_CASE * 42
    assert result.variant.registered[0].parameters["seat"]["enum"][0] == "any"
    assert all(change.fixed and change.reason for change in result.changes)


def test_a_hopeless_candidate_is_not_run_on_the_cases_that_pass(server):
    server.script = lambda body: call("flight", seat="window" if int(prompt_of(body).split()[1]) > 3 else "aisle")
    experiment = travel(30)
    search = Search(Evaluator(experiment.replace(cases=experiment.cases[::3]), "v", endpoint_on(server)))
    assert {each.status for each in search.run(None, Progress()).tried} == {"dropped early"}
    passing = [prompt_of(body) for body in server.bodies if int(prompt_of(body).split()[1]) > 3]
    assert len(passing) == len(set(passing))


def test_a_change_that_costs_another_tool_its_cases_is_dropped(server):
    def jealous(body):
        has_pattern = "pattern" in tools_of(body)["hotel"]["parameters"]["properties"]["city"]
        name = prompt_of(body).split()[0]
        return traveller(body) if name == "hotel" else call("hotel") if has_pattern else call(name, seat="window")

    server.script = jealous
    result = Search(Evaluator(travel(), "v", endpoint_on(server))).run(None, Progress())
    assert (result.changes, result.tried[0].status) == ([], "lost in combination")


@pytest.mark.parametrize(
    ("seat", "labels"),
    [
        pytest.param(SEAT, [{"$absent": True}], id="a case wants it left out"),
        pytest.param(SEAT, [{"$optional": None}], id="a case takes null, and the schema does not"),
        pytest.param(SEAT, [{"$optional": "roof"}], id="a case takes a value outside the enum"),
        pytest.param(SEAT | {"default": None}, [], id="the default is not valid"),
        pytest.param({"type": "string", "description": "Optional."}, [], id="there is no way out"),
    ],
)
def test_nothing_is_required_that_a_caller_cannot_give(server, seat, labels):
    experiment = travel(seat=seat)
    extra = [
        {"prompt": f"flight {n}", "expect": [{"tool": "flight", "args": {"seat": label}}]}
        for label in labels
        for n in range(90, 99)
    ]
    result = improved(server, experiment.replace(cases=[*experiment.cases, *extra]))
    assert not any("flight: require" in each.candidate.change.label for each in result.tried)


def test_no_candidate_lets_in_a_call_that_the_original_refuses(server):
    experiment = travel()
    result, original = improved(server, experiment), experiment.variant("v")
    calls = [{}, {"seat": "roof"}, {"seat": None}, {"city": 1}, {"city": "A, BC", "seat": 2}, {"day": []}]
    for each in result.tried:
        changed = {tool.name: tool for tool in apply_changes(original, [each.candidate.change]).registered}
        for old in original.registered:
            new, before = Draft202012Validator(changed[old.name].schema), Draft202012Validator(old.schema)
            assert all(before.is_valid(arguments) for arguments in calls if new.is_valid(arguments))


def test_used_cases_are_worked_on_and_fresh_ones_confirm(server, storage):
    first = travel()
    improved(server, first, storage)
    assert improved(server, first, storage, seed=1).exploratory
    more = first.replace(cases=[*first.cases, *travel(4, first=50).cases])
    assert Search(Evaluator(more, "v", endpoint_on(server))).split(storage).held_out == list(range(42, 54))
    result = improved(server, more, storage)
    assert (result.confirmed, result.exploratory, result.held_out.fixed) == (True, False, 12)


def test_any_choice_of_changes_to_one_description_applies():
    variant = Variant(tools=[tool("t", a={"type": "string", "description": "First. Second."}, b={"type": "string"})])

    def change(before, **schema):
        (after,) = Variant(tools=[{**before.entry(), "input_schema": before.schema | schema}]).registered
        return Change(tool="t", title="", reason="", steps=steps_between(before, after)), after

    def described(text):
        return {"properties": {"a": {"type": "string", "description": text}, "b": {"type": "string"}}}

    longer, now = change(variant.registered[0], **described("First. Second. Third."), required=["a"])
    shorter, now = change(now, **described("First. Third."), required=["a", "b"])
    for chosen, text, required in (
        ([longer], "First. Second. Third.", ["a"]),
        ([shorter], "First.", ["b"]),
        ([longer, shorter], "First. Third.", ["a", "b"]),
    ):
        (result,) = apply_changes(variant, chosen).registered
        assert (result.parameters["a"]["description"].strip(), result.schema["required"]) == (text, required)


def test_the_changes_to_one_tool_are_read_together_and_keep_their_places():
    changes = [Change(tool=name, title="", reason="") for name in ("train", "hotel", "train", "hotel")]
    assert [place for place, _ in by_tool(changes)] == [1, 3, 0, 2]


def test_a_new_start_of_a_description_does_not_bring_back_a_declined_end():
    variant = Variant(tools=[tool("t")])
    longer = replace(variant.registered[0], description="Books a t. Declined.")
    steps = steps_between(longer, replace(longer, description="First. Books a t. Declined."))
    (result,) = apply_changes(variant, [Change(tool="t", title="", reason="", steps=steps)]).registered
    assert result.description == "First. Books a t."


def test_a_pattern_is_put_in_words_where_the_engine_drops_it(scripted_ollama):
    scripted_ollama.script = traveller
    result = Search(Evaluator(travel(), "v", endpoint_on(scripted_ollama, "ollama"))).run(None, Progress())
    assert "in the form of" in json.dumps(result.variant.registered[1].schema)


def test_examples_show_the_way_out_of_inventing_a_value(server):
    def imitator(body):
        examples = tools_of(body)["flight"]["parameters"].get("examples", [])
        seat = examples[0]["seat"] if examples else "aisle"
        return call("flight", to=prompt_of(body), seat=seat)

    server.script = imitator
    cases = [
        {"prompt": f"Town{n}", "expect": [{"tool": "flight", "args": {"to": f"Town{n}", "seat": {"$optional": "any"}}}]}
        for n in range(24)
    ]
    tools = [tool("flight", to={"type": "string"}, seat=SEAT)]
    search = Search(
        Evaluator(Experiment.parse({"variants": {"v": {"tools": tools}}, "cases": cases}), "v", endpoint_on(server))
    )
    result = search.run(None, Progress())
    schema, (change,) = result.variant.registered[0].schema, result.changes
    shown = {example["to"] for example in schema["examples"]}
    assert (result.confirmed, result.held_out.fixed) == (True, 12)
    assert all(map(Draft202012Validator(schema).is_valid, schema["examples"]))
    assert shown <= {f"Town{n}" for n in search.split(None).working}
    assert len(change.fixed) == 12 - len(shown)


def search_on(server, tools, labels):
    cases = [{"prompt": prompt, "expect": [{"tool": prompt.split()[0], "args": args}]} for prompt, args in labels]
    experiment = Experiment.parse({"variants": {"v": {"tools": tools}}, "cases": cases})
    return Search(Evaluator(experiment, "v", endpoint_on(server)))


@pytest.mark.parametrize(
    ("default", "rule"),
    [(False, "false, unless the user asks for pool."), (True, "true, unless the user does not want pool.")],
)
def test_a_flag_is_required_and_says_when_it_is_set(server, default, rule):
    def skips_or_sets(body):
        schema, is_asked = tools_of(body)["hotel"]["parameters"], int(prompt_of(body).split()[1]) % 2 == 1
        if "hasPool" not in schema.get("required", ()):
            return call("hotel")
        is_told = schema["properties"]["hasPool"]["description"] == rule
        return call("hotel", hasPool=default if is_told and not is_asked else not default)

    server.script = skips_or_sets
    tools = [tool("hotel", hasPool={"type": "boolean", "default": default, "description": "Whether it has one."})]
    labels = [(f"hotel {n}", {"hasPool": not default if n % 2 else {"$optional": default}}) for n in range(40)]
    result = search_on(server, tools, labels).run(None, Progress())
    (change,) = result.changes
    assert (result.confirmed, result.held_out.passed_b, change.contract) == (True, 20, "narrower")


@pytest.mark.parametrize(
    ("description", "sloppy", "patterned"),
    [
        ("In the format 'YYYY-MM-DD'.", ["hotel"], ["hotel", "train"]),
        ("In the format 'YYYY-MM-DD'.", ["hotel", "train"], ["hotel"]),
        ("In the format 'YYYY-MM-DD'.", [], []),
        ("The day.", ["hotel"], ["hotel"]),
    ],
    ids=["it does no harm", "it does harm", "nothing else gains", "no form is stated"],
)
def test_a_stated_form_is_enforced_as_a_precaution(server, description, sloppy, patterned):
    def dater(body):
        """A pattern puts a sloppy hotel right, and throws a sloppy train off."""
        name, day = prompt_of(body).split()
        has_pattern = "pattern" in tools_of(body)[name]["parameters"]["properties"]["day"]
        is_wrong = name in sloppy and has_pattern is (name == "train")
        return call(name, day="soon" if is_wrong else f"2026-01-{day}")

    server.script = dater
    tools = [tool(name, day={"type": "string", "description": description}) for name in ("hotel", "train")]
    labels = [(f"{name} {n}", {"day": f"2026-01-{n}"}) for name in ("hotel", "train") for n in range(10, 24)]
    result = search_on(server, tools, labels).run(None, Progress())
    assert [each.name for each in result.variant.registered if "pattern" in each.parameters["day"]] == patterned


def test_a_pattern_lets_through_what_cases_take_for_no_value(server):
    server.script = lambda body: call("train", day="soon")
    tools = [tool("train", day={"type": "string", "default": "2026-02-01", "description": "As 'YYYY-MM-DD'."})]
    labels = [(f"train {n}", {"day": f"2026-01-{n}" if n % 3 else {"$optional": "none"}}) for n in range(10, 31)]
    search = search_on(server, tools, labels)
    (tried,) = (each for each in search.run(None, Progress()).tried if each.candidate.move == "pattern")
    (changed,) = apply_changes(search.evaluator.variant, [tried.candidate.change]).registered
    assert changed.parameters["day"]["pattern"] == "^([0-9]{4}-[0-9]{2}-[0-9]{2}|none)$"


def test_a_later_round_repairs_what_a_change_did_to_another_tool(server):
    def distracted(body):
        """flight starts to leave out its seat once hotel has a pattern."""
        has_pattern = "pattern" in tools_of(body)["hotel"]["parameters"]["properties"]["city"]
        name, number = prompt_of(body).split()
        is_affected = name == "hotel" or (name == "flight" and has_pattern and int(number) % 2)
        return traveller(body) if is_affected else call(name, seat="window")

    server.script = distracted
    result = Search(Evaluator(travel(24), "v", endpoint_on(server))).run(None, Progress())
    assert [change.tool for change in result.changes] == ["hotel", "flight"]
    assert (result.held_out.passed_b, result.held_out.broken) == (36, 0)


def test_requiring_is_first_tried_with_the_order_of_arguments_kept(server):
    server.script = lambda body: call("flight")
    tools = [tool("flight", meal=SEAT, seat=SEAT, bag=SEAT)]
    result = search_on(server, tools, [(f"flight {n}", {"seat": "window"}) for n in range(24)]).run(None, Progress())
    titles = [each.candidate.change.title for each in result.tried if each.candidate.move == "require"]
    assert titles[0] == "require meal and seat"
    assert len(titles) == len(set(titles))


def test_a_tool_keeps_the_best_of_a_round_and_not_the_first_that_helps(server):
    def picks_anything(body):
        """It gives only what is required, and then chooses a seat in most cases."""
        required, number = tools_of(body)["flight"]["parameters"].get("required", ()), int(prompt_of(body).split()[1])
        arguments = {"to": "Oslo", "seat": "aisle" if number % 3 else "any"}
        return call("flight", **{name: arguments[name] for name in required})

    server.script = picks_anything
    tools = [tool("flight", seat=SEAT, to={"type": "string", "default": "anywhere"})]
    labels = [(f"flight {n}", {"to": "Oslo", "seat": {"$optional": "any"}}) for n in range(30)]
    result = search_on(server, tools, labels).run(None, Progress())
    assert (result.tried[0].candidate.change.title, result.tried[0].status) == ("require seat and to", "outdone")
    assert ([change.title for change in result.changes], result.held_out.passed_b) == (["require to"], 15)


def test_a_change_that_was_outdone_is_tried_again_on_top_of_the_best(server):
    def needs_both(body):
        schema, number = tools_of(body)["flight"]["parameters"], int(prompt_of(body).split()[1])
        is_right = "seat" in schema.get("required", ()) if number % 3 else next(iter(schema["properties"])) == "seat"
        return call("flight", seat="window") if is_right else call("flight")

    server.script = needs_both
    tools = [tool("flight", day={"type": "string", "description": "Optional."}, seat=SEAT)]
    labels = [(f"flight {n}", {"seat": "window"}) for n in range(30)]
    assert search_on(server, tools, labels).run(None, Progress()).held_out.passed_b == 15


def test_what_was_required_is_still_asked_for_first(server):
    server.script = lambda body: call("flight", to="Oslo")
    flight = tool("flight", seat=SEAT, to={"type": "string"})
    flight["input_schema"]["required"] = ["to"]
    search = search_on(server, [flight], [(f"flight {n}", {"to": "Oslo", "seat": "window"}) for n in range(24)])
    first = search.run(None, Progress()).tried[0].candidate.change
    (changed,) = apply_changes(search.evaluator.variant, [first]).registered
    assert (first.title, list(changed.parameters)) == ("require seat", ["to", "seat"])


def test_no_more_is_tried_on_a_tool_once_a_change_fixes_all_its_cases(server):
    experiment = travel(20)
    result = improved(server, experiment.replace(cases=experiment.cases[::3]))
    assert [each.candidate.change.title for each in result.tried] == ["require seat"]


def test_a_description_that_names_the_way_out_is_never_cut():
    seat = SEAT | {"description": "Where to sit. Use 'any' if not stated."}
    variant = Variant(tools=[tool("flight", seat=seat, to={"type": "string", "description": "A city. No airport."})])
    wrong = [Mistake(Label(0, "", {}, True), "x")]
    found = shorter(Evidence(variant.registered[0], mistakes={"seat": wrong, "to": wrong}), None)
    cut = [apply_changes(variant, [each.change]).registered[0].parameters for each in found]
    assert [(each["to"].get("description"), each["seat"]) for each in cut] == [("A city.", seat), (None, seat)]


def test_a_later_round_that_ends_in_a_draw_is_dropped(server):
    def unsteady(body):
        """Once hotel has a pattern, flight needs its seat required, which costs train as many cases."""
        tools, name = tools_of(body), prompt_of(body).split()[0]
        has_pattern = "pattern" in tools["hotel"]["parameters"]["properties"]["city"]
        is_required = "seat" in tools["flight"]["parameters"].get("required", ())
        if name == "hotel":
            return traveller(body)
        is_right = not is_required if name == "train" else is_required or not has_pattern
        return call(name, seat="window") if is_right else call(name)

    server.script = unsteady
    experiment = travel(12)
    experiment = experiment.replace(cases=[*experiment.cases, *travel(12, first=12).cases[1::3]])
    result = Search(Evaluator(experiment, "v", endpoint_on(server))).run(None, Progress())
    assert [change.tool for change in result.changes] == ["hotel"]
    assert "flight" in [each.candidate.change.tool for each in result.tried if each.status == "lost in combination"]


@pytest.mark.parametrize(("helped", "status"), [(1, "lost in combination"), (2, "kept")])
def test_among_many_cases_a_gain_of_one_is_taken_for_chance(server, helped, status):
    search = search_on(server, [tool("flight", seat=SEAT)], [(f"flight {n}", {"seat": "window"}) for n in range(120)])
    forgetful = {f"flight {n}" for n in search.split(None).working[:helped]}

    def forgets(body):
        is_required = "required" in tools_of(body)["flight"]["parameters"]
        return call("flight") if prompt_of(body) in forgetful and not is_required else call("flight", seat="window")

    server.script = forgets
    assert search.run(None, Progress()).tried[0].status == status


def test_parameters_of_one_form_get_their_pattern_together(server):
    def leaves_out_states(body):
        nodes, number = tools_of(body)["train"]["parameters"]["properties"], prompt_of(body).split()[1]
        return call("train", **{name: f"Town{number}" + ", CA" * ("pattern" in node) for name, node in nodes.items()})

    server.script = leaves_out_states
    labels = [(f"train {n}", dict.fromkeys(["start", "end"], f"Town{n}, CA")) for n in range(14)]
    result = search_on(server, [tool("train", start=CITY, end=CITY)], labels).run(None, Progress())
    assert [each.candidate.change.title for each in result.tried] == ["give start and end a pattern"]
    assert result.held_out.passed_b == 7


def test_a_change_that_fixes_only_what_a_better_one_does_is_not_kept_beside_it(server):
    def hotelier(body):
        """A pattern gets it the state every time, and examples half of the time. It never gets 0 to 5 right."""
        schema, number = tools_of(body)["hotel"]["parameters"], int(prompt_of(body).split()[1])
        has_state = "pattern" in schema["properties"]["city"] or ("examples" in schema and number % 2)
        return call("hotel", city=f"Town{max(number, 6)}" + ", CA" * has_state)

    server.script = hotelier
    labels = [(f"hotel {n}", {"city": f"Town{n}, CA"}) for n in range(40)]
    result = search_on(server, [tool("hotel", city=CITY)], labels).run(None, Progress())
    assert [change.title for change in result.changes] == ["give city a pattern"]
    assert ("example arguments", "outdone") in [(each.candidate.move, each.status) for each in result.tried]


@pytest.mark.parametrize("stated", [{"description": "In ISO 8601."}, {"format": "date-time"}])
def test_no_pattern_narrows_a_time_that_follows_a_standard(server, stated):
    server.script = lambda body: call("train", at="soon")
    labels = [(f"train {n}", {"at": f"2026-01-{n}T10:00:00Z"}) for n in range(10, 24)]
    tried = search_on(server, [tool("train", at={"type": "string"} | stated)], labels).run(None, Progress()).tried
    assert tried
    assert "pattern" not in [each.candidate.move for each in tried]


def test_a_default_that_no_description_tells_of_is_named_as_the_way_out(server):
    def invents(body):
        schema, number = tools_of(body)["flight"]["parameters"], int(prompt_of(body).split()[1])
        is_told = schema["properties"]["seat"].get("description") == '"any", unless the user states the seat.'
        return call("flight", seat="any" if is_told and "required" in schema and number % 2 else "window")

    server.script = invents
    meal = {"type": "string", "default": "none", "description": "Use 'none' if not stated."}
    labels = [(f"flight {n}", {"seat": {"$optional": "any"} if n % 2 else "window"}) for n in range(40)]
    result = search_on(server, [tool("flight", seat=SEAT, meal=meal)], labels).run(None, Progress())
    assert (result.held_out.passed_b, result.variant.registered[0].parameters["meal"]) == (20, meal)


def test_a_parameter_that_gets_invented_is_also_tried_last(server):
    def fills_up_to_the_day(body):
        names = list(tools_of(body)["train"]["parameters"]["properties"])
        return call("train", **dict.fromkeys(names[: names.index("day") + 1], "x"))

    server.script = fills_up_to_the_day
    tools = [tool("train", coach={"type": "string"}, day={"type": "string"})]
    labels = [(f"train {n}", {"day": "x", "coach": {"$absent": True}}) for n in range(20)]
    result = search_on(server, tools, labels).run(None, Progress())
    assert [change.title for change in result.changes] == ["put the parameters that get invented last"]


def test_a_description_starts_with_the_words_of_the_requests_that_it_loses(server):
    def reads_only_the_start(body):
        opening, prompt = tools_of(body)["train"]["description"].partition(".")[0], prompt_of(body)
        return call("train" if "rail" in prompt and "rail" in opening else "flight")

    server.script = reads_only_the_start
    labels = [(f"{start} {n}", {}) for start in ("train ticket by rail", "flight ticket") for n in range(14)]
    result = search_on(server, [tool("flight"), tool("train")], labels).run(None, Progress())
    assert result.variant.registered[1].description == "For requests that say rail or train. Books a train."
    assert result.held_out.passed_b == 14


@pytest.mark.parametrize("unstated", [{"seat": {"$optional": "any"}}, {}])
def test_examples_show_each_kind_of_mistake_and_the_default_of_what_is_required(unstated):
    flight = tool("flight", to={"type": "string"}, seat=SEAT)
    flight["input_schema"]["required"] = ["seat"]
    labels = [
        Label(0, "Oslo", {"to": "Oslo"} | unstated, True),
        Label(1, "Rome", {"to": "Rome"} | unstated, True),
        Label(2, "To Lima, by the aisle", {"to": "Lima", "seat": "aisle"}, True),
    ]
    mistakes = {"to": [Mistake(labels[2], ABSENT)], "seat": [Mistake(label, "window") for label in labels[:2]]}
    variant = Variant(tools=[flight])
    evidence = Evidence(variant.registered[0], labels, dict.fromkeys(range(3)), mistakes)
    (found,) = example_calls(evidence, WITH_A_GRAMMAR)
    assert apply_changes(variant, [found.change]).registered[0].description.splitlines()[-2:] == [
        '- For "Oslo", call with {"seat": "any", "to": "Oslo"}.',
        '- For "To Lima, by the aisle", call with {"seat": "aisle", "to": "Lima"}.',
    ]


@pytest.mark.parametrize(
    ("name", "description", "count"), [("filePath", "", 0), ("at", "The folder.", 0), ("repo", "", 1)]
)
def test_a_path_gets_no_pattern(server, name, description, count):
    server.script = lambda body: call("train", **{name: "x"})
    tools = [tool("train", **{name: {"type": "string", "description": description}})]
    search = search_on(server, tools, [(f"train {n}", {name: f"src/part{n}"}) for n in range(14)])
    assert [each.candidate.move for each in search.run(None, Progress()).tried].count("pattern") == count


def test_a_precaution_does_not_compete_with_the_pattern_for_another_parameter():
    forms = {"city": "In the format 'City, State'.", "day": "In the format 'YYYY-MM-DD'."}
    hotel = tool("hotel", **{name: {"type": "string", "description": text} for name, text in forms.items()})
    labels = [Label(n, "", {"city": f"Town{n}, CA", "day": f"2026-01-{n}"}, True) for n in range(10, 14)]
    evidence = Evidence(Variant(tools=[hotel]).registered[0], labels, mistakes={"city": [Mistake(labels[0], "Town")]})
    remedy, precaution = patterns(evidence, WITH_A_GRAMMAR)
    assert (remedy.change.title, precaution.change.title) == ("give city a pattern", "enforce the stated form of day")
    assert not precaution.competes_with(remedy)


def test_examples_do_not_fall_behind_for_the_cases_that_they_quote(server):
    def imitator(body):
        """Examples put every case right, and requiring all but two."""
        schema, prompt = tools_of(body)["flight"]["parameters"], prompt_of(body)
        is_right = "examples" in schema or ("required" in schema and prompt not in stubborn)
        return call("flight", to=prompt.split()[1]) if is_right else call("flight")

    server.script = imitator
    search = search_on(
        server, [tool("flight", to={"type": "string"})], [(f"flight {n}", {"to": str(n)}) for n in range(24)]
    )
    stubborn = {f"flight {n}" for n in search.split(None).working[-2:]}
    (change,) = search.run(None, Progress()).changes
    assert "show example arguments" in change.title


def test_parameters_that_were_sorted_go_back_in_the_order_of_the_required_list(server):
    def needs_its_order(body):
        names = list(tools_of(body)["train"]["parameters"]["properties"])
        return call("train", **dict.fromkeys(names, "x" if names == ["start", "end", "day", "note"] else "y"))

    server.script = needs_its_order
    train = tool("train", **{name: {"type": "string"} for name in ("day", "end", "note", "start")})
    train["input_schema"]["required"] = ["start", "end", "day"]
    result = search_on(server, [train], [(f"train {n}", {"day": "x"}) for n in range(20)]).run(None, Progress())
    assert (len(result.changes), result.held_out.passed_b) == (1, 10)


def test_an_order_that_a_later_round_replaces_is_not_listed_in_the_winner(server):
    def prefers_two_orders(body):
        names, number = "".join(tools_of(body)["train"]["parameters"]["properties"]), int(prompt_of(body).split()[1])
        return call("train", a="x" if number % 4 < {"dbca": 2, "bdca": 4}.get(names, 0) else "y")

    server.script = prefers_two_orders
    train = tool("train", a={"type": "string"}, c={"type": "string"}, b={"enum": [1, 2]}, d={"type": "string"})
    result = search_on(server, [train], [(f"train {n}", {"a": "x"}) for n in range(40)]).run(None, Progress())
    assert [change.title for change in result.changes] == ["put the parameters with a fixed set of values first"]
    assert ("put the parameters in reverse", "outdone") in [
        (each.candidate.change.title, each.status) for each in result.tried
    ]
    assert result.held_out.passed_b == 20
