import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from schemalab.errors import InputError
from schemalab.text import decode, dump_yaml, parse_document
from schemalab.text.rewrite import rewrite
from tests.support.tool_samples import json_values

DATA = {"name": "café", "open": False, "days": ["no", "2026-01-05"]}
documents = st.dictionaries(st.text(max_size=5), json_values, min_size=1, max_size=3)


@pytest.mark.parametrize(
    ("source", "syntax", "line"),
    [
        ('{"name": "café",\n"open": false,\n"days": ["no", "2026-01-05"]}', "json", 3),
        ('\ufeff// note\r\n{"name": "café", "open": false,\r\n"days": ["no", "2026-01-05",],}', "json", 3),
        ('```json\n{"name": "café", "open": false, "days": ["no", "2026-01-05"]}\n```', "json", 2),
        ("name: café\nopen: false\ndays:\n  - no\n  - 2026-01-05\n", "yaml", 5),
        ("tool = {  # note\n 'name': ('ca'\n 'fé'), 'open': False,\n 'days': ['no', '2026-01-05']}", "python", 4),
        ("    {'name': 'café', 'open': False,\n     'days': ('no', '2026-01-05')}", "python", 2),
    ],
)
def test_each_syntax_gives_the_same_data_with_lines(source, syntax, line):
    document = parse_document(source)
    assert (document.data, document.syntax, document.line(("days", 1))) == (DATA, syntax, line)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_as_editors_save_them(encoding):
    source = '{"description": "Réserve une table au café, près de la fenêtre."}'
    assert decode(source.encode(encoding)) == source


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        ('{"a": 1\n"b": 2}', 2, "comma"),
        ('{"a": 1,\n"a": 2}', 2, "twice"),
        ("a: 1\na: 2", 2, "twice"),
        ("a:\n\tb: 1", 2, "tabs"),
        ("a: !!python/name:os.getcwd x", 1, "not plain data"),
        ("tool = {\n'a': print('x')}", 2, "never run"),
        ("tool = {'a': [\n'b' 'c']}", 2, "no comma"),
        ('{"a": 1,\n"b": [NaN]}', 2, "NaN"),
        ("a:\xa0b\nc: d", 1, "no-break space"),
        ("a:\n\xa0\xa0b: 1", 2, "no-break space"),
        ('{\n\xa0"a": 1 2}', 2, "no-break space"),
        ("[" * 100 + "]" * 100, 1, "64 levels"),
    ],
)
def test_a_fault_names_its_line_and_cause(source, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        parse_document(source)
    assert caught.value.line == line


def test_an_alias_bomb_is_refused():
    levels = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]" for n in range(1, 10)]
    with pytest.raises(InputError, match="limit"):
        parse_document("\n".join(["a0: &a0 x", *levels]))


def test_rewriting_yaml_keeps_comments():
    document = parse_document("# top\nname: a  # why\nsize: 1\n")
    assert rewrite(document, {"name": "a", "size": 2}) == "# top\nname: a  # why\nsize: 2\n"


@given(documents)
def test_what_is_written_reads_back(data):
    for source in (json.dumps(data, indent=1), dump_yaml(data), f"tool = {data!r}"):
        assert json.dumps(parse_document(source).data) == json.dumps(data)


@given(documents, documents)
def test_a_rewritten_text_holds_the_new_data(old, new):
    assert parse_document(rewrite(parse_document(f"# note\n{dump_yaml(old)}"), old | new)).data == old | new


@given(st.text(alphabet="{}[]():,=\"'\\#&*!-?|>\n\t a1", max_size=20))
def test_any_text_gives_data_or_a_message(source):
    try:
        parse_document(source).line(("a",))
    except InputError as error:
        assert error.message
