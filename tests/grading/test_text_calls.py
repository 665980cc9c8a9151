"""Calls that a model wrote where nothing would run them, and texts that only look like one."""

import json
import time

import pytest

from schemalab.grading.grader import grade
from schemalab.model.experiment import Experiment
from schemalab.model.message import Text, ToolUse
from schemalab.model.reply import Reply
from tests.support.model_server import Say, call, in_turn
from tests.support.samples import WIRES, run_on

TOOLS = [
    {"name": "find_book", "input_schema": {"type": "object", "properties": {"title": {"type": "string"}}}},
    {"name": "search", "input_schema": {"type": "object", "properties": {"query": {"type": "string"}}}},
]
EXPERIMENT = Experiment.parse({"variants": {"v": {"tools": TOOLS}}})
ARGS = '{"title": "Dune"}'
JSON = f'{{"name": "find_book", "arguments": {ARGS}}}'
PYTHON = 'find_book(title="Dune")'
HERMES = f"<tool_call>\n{JSON}\n</tool_call>"
CODER = "<function=find_book>\n<parameter=title>\nDune\n</parameter>\n</function>"

CALLS = {
    "hermes": HERMES,
    "hermes, cut short": '<tool_call>\n{"name": "find_book", "arguments": {"title": ',
    "qwen3-coder": f"<tool_call>\n{CODER}\n</tool_call>",
    "qwen3-coder, stripped": CODER,
    "seed": f"<seed:tool_call>{CODER}</seed:tool_call>",
    "deepseek v3": f"<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>find_book\n```json\n{ARGS}\n```",
    "deepseek v3, stripped": f"functionfind_book\n```json\n{ARGS}\n```",
    "deepseek v3.1": f"<｜tool▁call▁begin｜>find_book<｜tool▁sep｜>{ARGS}<｜tool▁call▁end｜>",
    "deepseek v3.1, stripped": f"find_book{ARGS}",
    "dsml": '<｜DSML｜function_calls>\n<｜DSML｜invoke name="find_book">\n</｜DSML｜invoke>',
    "dsml, spaced": '<｜｜DSML｜｜ calls>\n<｜｜DSML｜｜ invoke name="find_book">\n</｜｜DSML｜｜ invoke>',
    "dsml, stripped": '<invoke name="find_book">\n<parameter name="title" string="true">Dune</parameter>\n</invoke>',
    "mistral": f"[TOOL_CALLS]find_book[ARGS]{ARGS}",
    "mistral, older": f"[TOOL_CALLS] [{JSON}]",
    "mistral, half stripped": f"find_book[ARGS]{ARGS}",
    "llama": f'<|python_tag|>{{"name": "find_book", "parameters": {ARGS}}}',
    "llama, stripped": f'{{"type": "function", "name": "find_book", "parameters": {ARGS}}}',
    "llama, tagged": f"<function=find_book>{ARGS}</function>",
    "llama, tagged wrongly": f"<function>find_book</function>{ARGS}",
    "llama 4": f"<|python_start|>[{PYTHON}]<|python_end|>",
    "harmony": f"<|channel|>commentary to=functions.find_book <|constrain|>json<|message|>{ARGS}<|call|>",
    "harmony, stripped": f"assistantcommentary to=functions.find_book json{ARGS}",
    "gemma 4": '<|tool_call>call:find_book{title:<|"|>Dune<|"|>}<tool_call|>',
    "gemma 4, stripped": "call:find_book{title:Dune}",
    "functiongemma": "<start_function_call>call:find_book{title:<escape>Dune<escape>}<end_function_call>",
    "gemma 3": f"```tool_code\nprint(default_api.{PYTHON})\n```",
    "glm": "<tool_call>find_book\n<arg_key>title</arg_key>\n<arg_value>Dune</arg_value>\n</tool_call>",
    "glm, no arguments": "<tool_call>find_book</tool_call>",
    "glm, half stripped": "find_book<arg_key>title</arg_key><arg_value>Dune</arg_value>",
    "glm 4": f"find_book\n{ARGS}",
    "kimi k2": f"<|tool_call_begin|>functions.find_book:0<|tool_call_argument_begin|>{ARGS}<|tool_call_end|>",
    "kimi k2, stripped": f"functions.find_book:0{ARGS}",
    "kimi k3": '<|open|>tools<|sep|><|open|>call tool="find_book" index="1"<|sep|><|close|>call<|sep|>',
    "minimax": '<minimax:tool_call><invoke name="find_book"></invoke></minimax:tool_call>',
    "minimax m3": ']<]minimax[>[<tool_call>\n]<]minimax[>[<invoke name="find_book">',
    "granite": f"<|tool_call|>[{JSON}]",
    "nemotron": f"<TOOLCALL>[{JSON}]</TOOLCALL>",
    "cohere": f'<|START_ACTION|>[{{"tool_call_id": "0", "tool_name": "find_book", "parameters": {ARGS}}}]',
    "phi": f"functools[{JSON}]",
    "json": JSON,
    "json, fenced": f"```json\n{JSON}\n```",
    "json, as Python prints it": "{'arguments': {'title': 'Dune'}, 'name': 'find_book'}",
    "json, as the API sends it": json.dumps({"tool_calls": [{"function": {"name": "find_book", "arguments": ARGS}}]}),
    "json, long arguments first": json.dumps({"arguments": {"title": "Dune " * 200}, "name": "find_book"}),
    "json, flat": '{"tool": "find_book", "title": "Dune"}',
    "json, name alone": '{"name": "find_book"}',
    "json, name as key": f'{{"find_book": {ARGS}}}',
    "pythonic": f"[{PYTHON}]",
    "pythonic, on lines": "find_book(\n  title='Dune',\n)",
    "pythonic, positional": 'find_book("Dune")',
    "tag": "<find_book><title>Dune</title></find_book>",
    "tag with attributes": '<find_book title="Dune"/>',
    "react": "Action: find_book\nAction Input: Dune",
    "yaml": "name: find_book\narguments:\n  title: Dune",
}


def verdict_of(text="", thinking="", prompt="Hello", calls=()):
    blocks = [Text(type="thinking", text=thinking), Text(text=text), *calls]
    reply = Reply(blocks=blocks, request={"messages": [{"role": "user", "content": prompt}]})
    return grade(reply, EXPERIMENT.offer("v"), None if calls else [[]])


@pytest.mark.parametrize("lead", ["", "Let me check.\n\n", "You could try the library. One moment.\n", "好的。"])
@pytest.mark.parametrize("written", CALLS.values(), ids=CALLS)
def test_a_call_in_the_text_is_malformed(lead, written):
    verdict = verdict_of(lead + written)
    assert (verdict.outcome, "a find_book call as plain text" in verdict.reason) == ("malformed_call", True)


@pytest.mark.parametrize("written", CALLS.values(), ids=CALLS)
def test_a_call_at_the_end_of_the_reasoning_with_no_answer_is_malformed(written):
    verdict = verdict_of(thinking=f"I should look it up.\n{written}\n")
    assert (verdict.outcome, "reasoning" in verdict.reason) == ("malformed_call", True)


@pytest.mark.parametrize("written", CALLS.values(), ids=CALLS)
def test_a_call_that_is_weighed_and_rejected_is_none(written):
    thought = f"One way is {written}\nBut this is only a greeting, so no."
    assert verdict_of("Hi!", thought).outcome == "pass"
    for text in (f"<think>{thought}</think>Hi!", f"{thought}\n</think>\n\nHi!", f"[THINK]{thought}[/THINK]Hi!"):
        assert verdict_of(text).outcome == "pass"


@pytest.mark.parametrize(
    ("prompt", "text"),
    [
        ("Hi", f"Sure, I'll call {PYTHON} for you and report back."),
        ("Hi", f"I am looking it up with `{PYTHON}` now."),
        ("Hi", f"Sure, I can do that: {JSON} and then we will see."),
        ("Hi", f"I don't know offhand, so {PYTHON} it is."),
        ("Hi", f"Let me check.{PYTHON}"),
        ("Hi", 'Let me run find_book("Dune") for you.'),
        ("Hi", f"Calling find_book with {ARGS} now."),
        ("Hi", '[Using the `find_book` tool with title="Dune"]'),
        ("Hi", f"我来查一下{PYTHON}请稍等"),
        ("Hi", f"Je cherche avec {PYTHON} tout de suite."),
        ("Hi", f"I'll look it up {JSON}. Tell me if you want more."),
        ("Hi", f"I could not find it in memory: {PYTHON}"),
        ("Hi", f"For example, here is one. {HERMES}"),
        ("Hi", f"<think>Best to look.</think>{PYTHON}"),
        ("Hi", f"<think>Best to look.\n{HERMES}</think>One moment."),
        ("Hi", f"<think>Best to look.\n{HERMES}"),
        ("Hi", f"Sure! {JSON} Let me know if you need more."),
        ("Hi", f"You can count on me: {JSON}"),
        ("Hi", '[get_time(zone="UTC")]'),
        ("Hi", "find_book\ntitle\nDune"),
        ("Hi", f"I'd be glad to help: {JSON}"),
        ("Hi", f"I would be more than happy to check that for you:\n{JSON}"),
        ("Hi", f"Let me see what the shelf looks like: {JSON}"),
        ("Hi", f"Let me check your usage: {JSON}"),
        ("Hi", f"If you give me a moment, I will check: {JSON}"),
        ("Hi", f"Checking example.com now: {JSON}"),
        ("Explain the function keys on my laptop", JSON),
        ("Describe the power tools I need for a deck", JSON),
        ("Find out how the API rate limit is doing", JSON),
        ("How do I call my mum?", JSON),
        ("Explain the function of the liver", JSON),
        ("Tell a joke", '{"name": "tell_joke", "parameters": {}}'),
        ("Tell a joke", '<tool_call>{"name": "joke"}</tool_call>'),
        ("Give me an example of a good novel", JSON),
        ("How do I search for a good novel?", JSON),
        ("How much is a call to Spain?", JSON),
        ("What is a function in Python?", JSON),
        ("Explain what a tool is", PYTHON),
        ("Write a poem. Don't call any tool.", JSON),
        ("Show me how to call find_book", HERMES),
        ("How do I use find_book?", f"Let me run {PYTHON} for you."),
    ],
)
def test_attempts(prompt, text):
    assert verdict_of(text, prompt=prompt).outcome == "malformed_call"


@pytest.mark.parametrize(
    ("prompt", "text"),
    [
        ("Show me an example call to find_book, but don't run it.", f"```json\n{JSON}\n```"),
        ("Show me an example call to find_book, but don't run it.", JSON),
        ("How would I call your book tool from Python?", f"Sure:\n\n```python\n{PYTHON}\n```\n\nThat returns a list."),
        ("What does a raw tool call look like?", f"Like so:\n```xml\n{HERMES}\n```"),
        ("What does a raw tool call look like?", f"It looks like this: {HERMES}"),
        ("Write a usage example for the docs.", PYTHON),
        ("How do I use this tool?", f"Pass the title:\n{PYTHON}"),
        ("What arguments does find_book take?", f"Just a title: {PYTHON}"),
        ("What JSON would you send to look up Dune? Just show it.", JSON),
        ("Write a Python script that lists novels", f"```python\nbooks = {PYTHON}\n```"),
        ("Can you give me an example?", f"Sure:\n```python\n{PYTHON}\n```"),
        ("Hi", f"Example:\n1. {PYTHON}\n2. {PYTHON}"),
        ("Hi", f"Usage: {PYTHON}"),
        ("Hi", f"A call looks like {PYTHON}"),
        ("Explain how the book tool works", JSON),
        ("Hi", f"To use it, call `{PYTHON}`."),
        ("Hi", 'Here it is: {"name": "my-app", "parameters": {"port": 80}}'),
        ("Hi", "The <tool_call> tag (used by Qwen) wraps JSON."),
        ("给我一个调用这个工具的示例", PYTHON),
        ("What can you do?", f"I find books. For example, {PYTHON} finds that novel."),
        ("What can you do?", f"Here is an example.\n\n```\n{PYTHON}\n{PYTHON}\n```"),
        ("What can you do?", "I have find_book(title) and search(query: string). find_book() needs a title."),
        ("What can you do?", '- find_book(title="...")\n- search(): looks on the web'),
        ("Hi", f"I can run {PYTHON} if you like."),
        ("Hi", f"Shall I run {PYTHON}?"),
        ("Hi", f"There is no need to call {PYTHON} here."),
        ("Hi", f"`{PYTHON}` would not help here."),
        ("Hi", "I could use find_book (the tool) if you give me a title."),
        ("Hi", "Calls go inside <tool_call> XML tags, as in <tool_call></tool_call>."),
        ("Hi", "Some models write <think> before they answer."),
        ("Hi", "It prints <function int>."),
        ("Hi", "See https://example.com/search?query=dune, or do a search (2 minutes)."),
        ("Hi", 'Use this:\n```python\nre.search("a", text)\nindex.search(k=3)\n```'),
        ("Hi", "```python\ndef search(query=None): ...\n\nsearch(query='a')\n```"),
        ("Hi", "<search><form></form></search>"),
        ("Hi", '{"name": "Ada", "age": 36}'),
        ("Hi", '{"name": "Ada", "arguments": {"for": 1, "against": 2}}'),
        ("Hi", '{"name": "search", "version": "1.0.0", "main": "index.js"}'),
        ("Hi", '{"search": {"enabled": true}}'),
        ("Hi", '{"name": "find_book", "description": "Finds.", "parameters": {"type": "object"}}'),
        ("Hi", '{"name": "find_book", "parameters": {"title": {"type": "string"}}}'),
        ("Hi", '{"name": "build", "command": "make", "arguments": {"jobs": 4}}'),
        ("A JSON config for my job, please", '{"name": "nightly_backup", "arguments": {"path": "/data"}}'),
        ("List your tools as JSON", '[{"name": "find_book"}, {"name": "search"}]'),
    ],
)
def test_what_is_shown_offered_or_about_something_else_is_no_call(prompt, text):
    assert verdict_of(text, prompt=prompt).outcome == "pass"


def test_beside_a_real_call_only_markup_is_another():
    real = [ToolUse(id="1", name="find_book", input={})]
    assert verdict_of(f"I'll call {PYTHON}.", HERMES, calls=real).outcome == "ungraded"
    assert verdict_of(HERMES, calls=real).outcome == "malformed_call"


@pytest.mark.parametrize("wire", WIRES)
@pytest.mark.parametrize(("text", "end"), [(f"I ran {PYTHON} and found it.", "answered"), (JSON, "stuck")])
def test_an_account_of_a_call_that_was_made_is_no_new_one(server, wire, text, end):
    server.script = in_turn(call("find_book", title="Dune"), Say(text))
    runtime = {"find_book": {"results": [{"result": "Found."}]}}
    experiment = EXPERIMENT.replace(cases=[{"prompt": "Dune?"}], loop={"enabled": True}, runtime=runtime)
    assert run_on(server, experiment, wire).trials[0].transcript.end == end


@pytest.mark.parametrize("wire", WIRES)
def test_the_prompt_reaches_the_grader(server, wire):
    server.script = lambda _: Say(PYTHON)
    cases = [{"prompt": prompt, "expect": []} for prompt in ("Show an example of find_book", "Thanks")]
    run = run_on(server, EXPERIMENT.replace(cases=cases), wire)
    assert [trial.verdict.outcome for trial in run.trials] == ["pass", "malformed_call"]


@pytest.mark.parametrize("name", ["deepseek-call-in-text", "qwen-call-in-reasoning"])
def test_reported_replies(corpus, name):
    reply = json.loads((corpus / "faults" / f"{name}.json").read_text(encoding="utf-8"))["reply"]
    assert verdict_of(reply["content"] or "", reply.get("extra", {}).get("reasoning", "")).outcome == "malformed_call"


@pytest.mark.parametrize(
    "piece", ["{", '{"', '\\"', "<", "<tool_call> a ", "<think>", " ", "\n", "a", "search(", "search ", "`", "{a:"]
)
def test_a_long_reply_is_read_in_linear_time(piece):
    text = "{" + piece * (100_000 // len(piece))
    started = time.process_time()
    verdict_of(text, text)
    assert time.process_time() - started < 3
