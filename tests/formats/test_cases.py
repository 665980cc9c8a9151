import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from schemalab import examples
from schemalab.errors import InputError
from schemalab.formats.case_files import read_cases, write_csv, write_jsonl
from schemalab.formats.case_rows import case_from_row
from schemalab.formats.experiment_file import load_experiment
from schemalab.lint.case_checks import check_cases
from schemalab.model.experiment import Case
from schemalab.text import decode
from tests.support.samples import pair

CLEAN = 'prompt,tool,args,tags\n"Hot, at 20°C?",convert,"{""value"": 20}","a, b"\nHello,no call,,\n'
CASES = [
    {"prompt": "Hot, at 20°C?", "tags": ["a", "b"], "expect": [{"tool": "convert", "args": {"value": 20}}]},
    {"prompt": "Hello", "expect": []},
]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        f"```csv\n{CLEAN}```\n".encode(),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace("\n", "\r").encode(),
        ("My cases,,,\n,,,\n" + CLEAN + ",,,\n\n").encode(),
        b"sep=;\nPROMPT ;Expected tool;Expected Arguments;Tags\n"
        + "Hot, at 20°C?;convert;value=20;a, b\nHello;No Call;;\n".encode(),
        "tags\tprompt\ttool\targs\t\na;b\tHot, at 20°C?\tconvert\t{“value”: 20}\t\n\tHello\tnone\n".encode(),
        '{"prompt": "Hot, at 20°C?", "tool": "convert", "args": {"value": 20}, "tags": ["a", "b"]}'.encode()
        + b'\n\n{"Prompt": "Hello", "expect": []}',
    ],
)
def test_files_as_people_save_them_give_the_same_cases(content):
    assert [case.to_data() for case in read_cases(decode(content)).cases] == CASES


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Hello,convert\n", "No header row"),
        ("prompt,tool\nHot, or not,convert\n", "Line 2: This row has more cells"),
        ('prompt,tool\n"Hot,convert\nHello,x\n', "Line 2: A quote"),
        ("prompt,tool,args\nHot,,value=1\n", "no expected tool"),
        ("prompt;tool;args\nHot;t;value=1,5\n", "decimal or thousands"),
        ("prompt,tool,args\nHot,t,{oops\n", "Line 2: The arguments cell"),
        ("prompt,expected_tol\nHot,t\n", "Did you mean 'tool'"),
        ('{"prompt": "a", "tool": ["x", "y"]}', "not a name"),
        ("prompt,tool,expected\nHot,t,u\n", "Keep one"),
        ("prompt,tool\n,t\n", "needs a prompt"),
        ('{"prompt": "a"}\n{"prompt": }\n', "Line 2"),
    ],
)
def test_what_is_unclear_is_named(text, words):
    with pytest.raises(InputError, match=words):
        read_cases(text)


def test_arguments_as_people_type_them():
    case = case_from_row(
        {"prompt": "p", "tool": "t", "args": 'city: Lima, Peru; zip=01234, n=-2.5, on=TRUE, ids=[1, 2], s="7"'}
    )
    assert case.expect[0]["args"] == {
        "city": "Lima, Peru",
        "zip": "01234",
        "n": -2.5,
        "on": True,
        "ids": [1, 2],
        "s": "7",
    }


@pytest.mark.parametrize(
    ("typed", "args"),
    [
        ("城市=台北，單位=攝氏", {"城市": "台北", "單位": "攝氏"}),
        ("value=.5 unit=deg C", {"value": ".5", "unit": "deg C"}),
        ("value = +5, at = 10:30, 11:00", {"value": "+5", "at": "10:30, 11:00"}),
    ],
)
def test_other_ways_to_type_them(typed, args):
    assert case_from_row({"prompt": "p", "tool": "t", "args": typed}).expect[0]["args"] == args


texts = st.text("ab =+-@'\",;\t\n中", min_size=1).filter(str.strip)


@given(
    st.lists(
        st.builds(lambda prompt, tag: Case(prompt=prompt, tags=[tag], expect=[]), texts, texts), min_size=1, max_size=3
    )
)
def test_export_never_makes_a_formula_and_comes_back_whole(cases):
    exported = write_csv(cases)
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in csv.reader(io.StringIO(exported)) for cell in row)
    assert read_cases(exported).cases == read_cases(write_jsonl(cases)).cases == cases


@pytest.mark.parametrize("name", examples.NAMES)
def test_every_example_goes_through_both_formats(name):
    cases = examples.example(name).cases
    assert read_cases(write_csv(cases)).cases == read_cases(write_jsonl(cases)).cases == cases


def test_checks_point_out_what_cannot_pass():
    cases = [
        {"prompt": "a", "expect": [{"tool": "Convert"}]},
        {"prompt": "b", "expect": [{"tool": "convert", "args": {"unit": "kelvin"}}]},
        {"prompt": "c", "expect": [{"tool": "convert", "args": {"value": {"$absent": True}}}]},
        {"prompt": "c", "expect": [{"tool": "convert", "args": {"unit": {"$one_of": ["c", "CELSIUS"]}}}]},
    ]
    messages = check_cases(pair(runtime={"convrt": {}}).replace(cases=cases), ["good"])
    starts = [
        "Case 1 expects the tool Convert",
        "Case 2 expects convert with unit",
        "Case 3 expects convert with value",
    ]
    starts += [
        "No case covers other",
        'There is no "no call" case',
        "The runtime of convrt",
        "Cases 3 and 4 have the same prompt",
    ]
    assert [message[: len(start)] for message, start in zip(messages, starts, strict=True)] == starts


def test_the_two_bad_labels_of_a_public_benchmark_are_found(corpus):
    messages = check_cases(load_experiment((corpus / "bfcl" / "leisure.json").read_text(encoding="utf-8")))
    forbidden = [message.partition(" expect")[0] for message in messages if "forbids" in message]
    assert sum(word.isdecimal() for start in forbidden for word in start.split()) == 2
