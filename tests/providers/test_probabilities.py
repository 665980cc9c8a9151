import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from schemalab.model.message import Text, ToolUse, UserMessage
from schemalab.model.reply import Reply
from schemalab.providers.endpoint import resolve_endpoint
from schemalab.providers.probabilities import with_choices
from schemalab.providers.request import Request
from schemalab.reports.html import render
from schemalab.runner.execution import execute
from schemalab.runner.plan import Plan
from schemalab.runner.progress import Progress
from tests.support.model_server import Raw, Say
from tests.support.samples import pair, run_on

GENRE = {"properties": {"genre": {"enum": ["Drama", "Documentary", "Animation", "Action"]}}}
TOOLS = [{"name": name, "input_schema": GENRE} for name in ("find_movies", "find_music", "play", "name")]
OPEN, NAME, ARGUMENTS = "<tool_call>", ['{"', "name", '":', ' "'], ['",', ' "arguments', '":', ' {"']


def token(odds):
    """Text is certain. In a mapping, the first was chosen."""
    odds = odds if isinstance(odds, dict) else {odds: 1}
    top = [
        {"token": "?", "bytes": list(text), "logprob": math.log(each)}
        if isinstance(text, bytes)
        else {"token": text, "logprob": math.log(each)}
        for text, each in odds.items()
    ]
    return top[0] | {"top_logprobs": top}


def read(tokens, *blocks, **settings):
    response = {"choices": [{"logprobs": {"content": list(map(token, tokens))}}]}
    reply = Reply(blocks=list(blocks), response=response)
    return with_choices(
        reply, Request(resolve_endpoint("builtin"), "", TOOLS, settings, [UserMessage(text="Find Oslo")])
    )


def use(name, **arguments):
    return ToolUse(id="1", name=name, input=arguments)


def odds(choice):
    return choice and (choice.probability, choice.others)


def argument(tokens, **arguments):
    reply = read([OPEN, *NAME, "play", *ARGUMENTS, *arguments, '":', *tokens], use("play", **arguments))
    return odds(next((each for each in reply.choices if each.argument), None))


def test_a_tool_is_weighed_at_every_token_where_another_could_follow():
    name = [{"find": 0.8, "play": 0.2}, {"_movies": 0.75, "_mus": 0.25}, {'",': 0.02, '"}': 0.98}]
    reply = read([OPEN, *NAME, *name], use("find_movies"))
    assert odds(reply.choice_of_tool(0)) == (0.6, [("play", 0.2), ("find_music", 0.2)])
    assert "logprobs" not in reply.response["choices"][0]


def test_not_calling_is_a_rival_unless_a_call_was_forced():
    tokens = [{OPEN: 0.6, "The": 0.4}, *NAME, {"play": 0.9, "find": 0.1}, '"']
    assert odds(read(tokens, use("play")).choice_of_tool(0)) == (0.54, [("(no call)", 0.4), ("find…", 0.06)])
    assert odds(read(tokens, use("play"), tool_choice="required").choice_of_tool(0)) == (0.9, [("find…", 0.1)])


def test_an_answer_in_words_says_how_near_a_call_was():
    assert odds(read([{"Hi": 0.5, OPEN: 0.3, "Hello": 0.2}], Text(text="Hi")).choices[0]) == (0.7, [("(a call)", 0.3)])
    assert read([{"Hi": 0.8, "Hello": 0.2}], Text(text="Hi")).choices == []


@pytest.mark.parametrize(
    ("tokens", "arguments", "expected"),
    [
        (
            [' "', {"Dr": 0.36, "Anim": 0.22, "A": 0.1, "Doc": 0.05}, {"ama": 0.1, "y": 0.9}, '"}'],
            {"genre": "Drama"},
            (0.36, [("Animation", 0.22), ("A…", 0.1)]),
        ),
        ([' "', {"Drama": 0.1, "drama": 0.6, "Dram": 0.3}, '"}'], {"genre": "Drama"}, (1, [])),
        ([' "', "UTC", {'",': 0.02, '"}': 0.98}], {"zone": "UTC"}, (1, [])),
        ([' "', {"UTC": 0.5, '"}': 0.3, "Europe": 0.2}, '"}'], {"zone": "UTC"}, (0.5, [('""', 0.3), ("Europe…", 0.2)])),
        ([" ", "3", {"}": 0.6, "0": 0.4}], {"count": 3}, (0.6, [("30…", 0.4)])),
        ([{" true": 0.55, " false": 0.45}, "}"], {"loud": True}, (0.55, [("false…", 0.45)])),
        ([' "', {b"\xe5\x8f": 0.5, "高": 0.5}, b"\xb0", '"}'], {"city": "台"}, (0.5, [("高…", 0.5)])),
        ([{" 3": 0.02, ' "': 0.98}, "}"], {"count": 3}, None),
        ([' "', {"a": 0.1, "one": 0.9}, " song to sing", '"}'], {"query": "a song to sing"}, None),
        ([' "', {"Oslo": 0.4, "Find": 0.6}, '"}'], {"query": "Oslo"}, None),
        ([' "', "UTC", {'"}': 0.02, '\\"}': 0.98}], {"zone": "UTC"}, (1, [])),
        ([' "', "other", '"}'], {"zone": "UTC"}, None),
    ],
)
def test_an_argument(tokens, arguments, expected):
    assert argument(tokens, **arguments) == expected


def test_other_notations_several_calls_and_a_name_that_is_also_mentioned():
    said = "I will play it."
    first = ["<function=", {"play": 0.7, "name": 0.3}, ">\n<parameter=genre>\n", {"Action": 0.4, "Dr": 0.6}, "\n</"]
    second = ["<function=", "play", ">\n<parameter=genre>\n", "Action", "\n</"]
    reply = read([said, *first, *second], Text(text=said), use("play", genre="Action"), use("play", genre="Action"))
    assert [odds(reply.choice_of_tool(call)) for call in (0, 1)] == [(0.7, [("name", 0.3)]), (1, [])]
    assert (odds(reply.guesses(0)["genre"]), reply.guesses(1)) == ((0.4, [("Drama", 0.6)]), {})


def test_a_key_of_the_template_is_not_taken_for_the_tool():
    assert read([OPEN, *NAME, {"name": 0.5, "play": 0.5}, '",'], use("name")).choices[0].probability == 0.5


def test_a_name_that_was_not_written_gives_nothing():
    assert read([OPEN, '",', "genre", '": "', "Drama", '"'], use("play", genre="Drama")).choices == []


@given(
    st.lists(
        st.dictionaries(
            st.sampled_from([OPEN, *NAME, "play", "pl", "genre", "Drama", "", '"}']),
            st.floats(0.001, 0.2),
            min_size=1,
            max_size=5,
        )
    )
)
def test_any_tokens_give_probabilities(tokens):
    for choice in read(tokens, use("play", genre="Drama")).choices:
        assert 0 <= choice.probability + sum(each for _, each in choice.others) <= 1.01


def test_an_alternative_stays_text():
    reply = read([OPEN, *NAME, {"play": 0.5, "x<img>": 0.5}, '"'], use("play"))
    assert "x&lt;img&gt;…" in render("reply.odds_view", reply.choices[0])


@pytest.mark.parametrize("wire", ["openai", "anthropic"])
def test_other_servers_are_not_asked(server, wire):
    run = run_on(server, pair(1), wire, progress=Progress(with_probabilities=True), variants=["good"])
    assert not (server.bodies[0].keys() & {"logprobs", "n_probs"} or run.trials[0].reply.choices)


def test_an_ollama_that_refuses_them_still_answers(scripted_ollama):
    refusal = Raw(400, {"error": {"message": "logprobs is not supported"}})
    scripted_ollama.script = lambda body: refusal if "logprobs" in body else Say("Hello.")
    plan = Plan(pair(1), [resolve_endpoint("ollama/scripted")], ["good"])
    reply = execute(plan, None, Progress(with_probabilities=True)).trials[0].reply
    assert (reply.text, reply.adjusted, len(scripted_ollama.bodies)) == ("Hello.", {}, 2)
