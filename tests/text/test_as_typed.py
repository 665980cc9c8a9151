"""Text as people type and paste it: read as meant, or refused with its line and cause."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from schemalab.errors import InputError
from schemalab.formats.experiment_file import experiment_file_text, load_experiment, tools_text
from schemalab.text import dump_yaml, parse_document
from schemalab.text.rewrite import rewrite

TOOL = {"name": "find", "description": "Finds a reader's book.", "input_schema": {"type": "object"}}
LITERAL = (
    "{\n  name: 'find', // why\n  description: 'Finds a reader\\'s ' + `book.`,\n  input_schema: {type: \"object\"},\n}"
)
BODY = json.dumps([TOOL], indent=1)


@pytest.mark.parametrize(
    ("source", "data"),
    [
        ("prompt: 😀 order #1234 please  # note", {"prompt": "😀 order #1234 please"}),
        ("prompt: Post to #general", {"prompt": "Post to #general"}),
        ("args:\n  color: #ff0000\n  city: Paris #the capital", {"args": {"color": "#ff0000", "city": "Paris"}}),
        ("prompt: Hi # easy\ntitle: Hi  #easy\nnotes: Hi #TODO", dict.fromkeys(("prompt", "title", "notes"), "Hi")),
        ("type: string #1\nexpect: #later\ndefault: #none so far", {"type": "string", "expect": None, "default": None}),
        (
            "a: {description: Up to 1,000, e.g.: 5, type: x}",
            {"a": {"description": "Up to 1,000, e.g.: 5", "type": "x"}},
        ),
        ("args: {city: “Paris, France”, n: 1, m: }", {"args": {"city": "Paris, France", "n": 1, "m": None}}),
        ("“a”: ‘it’s’\nb: “A” or “B”\nc: '“kept”'", {"a": "it’s", "b": "“A” or “B”", "c": "“kept”"}),
        ("type: string\nenum: [007, 100, 1.10]", {"type": "string", "enum": ["007", "100", "1.10"]}),
        (
            "id: 007\nminimum: 0.50\nargs: {zip: 02134, n: 03}",
            {"id": "007", "minimum": 0.5, "args": {"zip": "02134", "n": 3}},
        ),
        ("notes: |\n  ```json\n  {}\n  ```", {"notes": "```json\n{}\n```"}),
        ("{name: find, tags: [a]}", {"name": "find", "tags": ["a"]}),
    ],
)
def test_yaml_is_read_as_meant_and_survives_an_edit(source, data):
    document = parse_document(f"# top\n{source}")
    assert document.data == data
    edited = rewrite(document, data | {"z": "007"})
    assert edited.startswith("# top\n")
    assert parse_document(edited).data == data | {"z": "007"}


@pytest.mark.parametrize(
    "source",
    [
        "cases: [{expect: [3.10, 2.5, 7]}]\nmaximum: 3.10",
        '{"cases": [{"expect": [3.10, 2.5, 7]}], "maximum": 3.10}',
        "x = {'cases': [{'expect': [3.10, 2.5, 7]}], 'maximum': 3.10}",
        "{cases: [{expect: [3.10, 2.5, 7]}], maximum: 3.10}",
    ],
)
def test_only_expected_numerals_keep_their_spelling(source):
    assert parse_document(source).data == {"cases": [{"expect": ["3.10", 2.5, 7]}], "maximum": 3.1}


def test_saving_leaves_numerals_as_they_were_typed():
    source = "variants: {v: {tools: []}}\ncases:\n- prompt: p  # why\n  expect: {tool: t, args: {a: +4915, b: 02134}}\n"
    assert experiment_file_text(load_experiment(source).replace(title="T"), source, {}) == "title: T\n" + source


def test_a_draft_whose_file_is_now_refused_can_still_be_edited_and_saved():
    experiment = load_experiment("variants: {v: {tools: [{name: a}]}}")
    source = "title: Mine #draft\nvariants: {v: {tools: [{name: a}]}}"
    assert tools_text(experiment, "v", source) == "- {name: a}\n"
    assert load_experiment(experiment_file_text(experiment, source, {"v": source})).variants == experiment.variants


@pytest.mark.parametrize(
    ("source", "line"),
    [
        (f"const tools: Anthropic.Tool[] = [{LITERAL}];", 3),
        (f"import A from 'a';\nconst find = {LITERAL} as const;\nconst n = ['x'];\nexport const all = [find]", 4),
        (f"const base = [{LITERAL}]\nawait client.create({{model, tools: [...base], messages}});", 3),
        (f"[{LITERAL[:-1]} execute: async ({{a}}) => {{ return 1, 2 }} }}]", 3),
        (f"client.messages.create(model=MODEL,\n tools={[TOOL]})", 2),
        ("curl https://example.com \\\n -H 'a: b' -d '" + BODY.replace("'", "'\\''") + "'", 5),
        ('curl example.com --json "' + BODY.replace('"', '\\"') + '"', 4),
        (f"$ curl example.com --data-binary @- <<'END'\n{BODY}\nEND\n", 5),
        (f"Sure:\n```sh\npip install x\n```\nThen this:\n\n```json\n{BODY}\n```\nAnything else?", 11),
    ],
)
def test_tools_are_found_inside_other_things(source, line):
    document = parse_document(source)
    assert (document.data, document.line((0, "description"))) == ([TOOL], line)


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        ("a: 1\nprompt: Hello #easy", 2, "part of the text or a comment"),
        ("prompt: Where is order # 12", 1, "part of the text or a comment"),
        ("prompt: Explain the # key", 1, "part of the text or a comment"),
        ("prompt: Is my order # ready?", 1, "part of the text or a comment"),
        ("prompt: I am # 1 in line", 1, "part of the text or a comment"),
        ("a: {prompt: order #12}\nb: 1", 1, "starts a comment"),
        ("a: 1\nargs: {value: 3,5}", 2, "splits 3,5"),
        ("a: {type: string, required}", 1, "no value"),
        ("args: {a: x, b:3}", 1, "colon and a space"),
        ("enum: [“a, b”]", 1, "curly quotes"),
        ("[\n{“name”: “a”}]", 2, "curly quotes"),
        ("const t = {\n name: 'a',\n input_schema: z.object({})}", 3, "never run"),
        ("const t = {name: `a${b}`}", 1, "never run"),
        ("const t = [{name: 'a'}].map(f)", 1, "never run"),
        ("curl example.com \\\n -d @body.json", 2, "body.json"),
        ('Here:\n```json\n{"a": 1\n"b": 2}\n```', 4, "comma"),
    ],
)
def test_what_is_unclear_is_named(source, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        parse_document(source)
    assert caught.value.line == line


awkward = st.lists(st.sampled_from([*"#,:“”‘ \n.0{", "a", "the ", "```", "e.g."]), max_size=6).map("".join)


@given(awkward, awkward, st.floats(allow_nan=False, allow_infinity=False))
def test_what_is_written_is_never_taken_for_a_slip(text, key, number):
    data = {"cases": [{"description": text, key: 1}, {"expect": [{"args": {"a": text, "b": number}}]}]}
    assert parse_document(dump_yaml(data)).data == parse_document(json.dumps(data)).data == data


pieces = st.sampled_from([*"{}[](),:='\"`#“”\n +", "a", "tools", "...", " as ", "3.10", "```\n", "execute", " -d "])


@given(st.sampled_from(["const a = ", "curl ", "args: {a: b", "{a: "]), st.lists(pieces, max_size=12))
def test_any_text_gives_data_or_a_message(start, rest):
    try:
        json.dumps(parse_document(start + "".join(rest)).data)
    except InputError as error:
        assert error.message
