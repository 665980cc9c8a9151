"""Cases from chats, workbooks and loosely typed cells."""

import io
import zipfile
from datetime import date

import pytest
from openpyxl import Workbook

from schemalab import limits
from schemalab.errors import InputError
from schemalab.formats.case_files import read_cases, read_workbook_cases
from schemalab.formats.case_rows import case_from_row, case_to_row
from schemalab.model.experiment import Case
from tests.support.lab import Lab
from tests.support.samples import pair

CASES = [{"prompt": "a | b, c", "expect": [{"tool": "get_x", "args": {"v": "3.10"}}]}, {"prompt": "Hi", "expect": []}]
CSV = 'prompt,tool,args\n"a | b, c",get_x,v=3.10\nHi,no call,\n'
HEADER = "| **Prompt** | Expected tool | Args |\n|:--|--:|---|\n"
FIRST, SECOND = '| "a \\| b, c" | get\\_x | `{"v": 3.10}` |\n', "| Hi | *none* | — |\n"


def data(imported):
    return [case.to_data() for case in imported.cases]


def workbook(rows, change=lambda sheet: None):
    book, output = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(output)
    return output.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        f"Here are your cases:\n\n```csv\n{CSV}```\n\nLet me know, thanks!",
        f"1. Save this:\n```\n{CSV}```\n2. Run:\n```sh\nls\n```".replace("\n", "\r\n"),
        f"Sure.\n\n{HEADER}{FIRST}{SECOND}\nIs that fine | or not?",
        f"## Calls\n{HEADER}{FIRST}\n## No call\n{HEADER}{SECOND}",
        'Here:\n```json\n{"prompt": "a | b, c", "tool": "get_x", "args": {"v": 3.10}}\n'
        '{"prompt": "Hi", "expect": []}\n```',
    ],
)
def test_a_chats_answer_gives_its_cases_alone(text):
    assert data(read_cases(text)) == CASES


@pytest.mark.parametrize("prompt", ["Fix:\n```py\nx\n```", "Sum:\n| prompt | n |\n|--|--|\n| 1 | 2 |"])
def test_markdown_inside_a_cell_is_text(prompt):
    assert [case.prompt for case in read_cases(f'prompt,tool\n"{prompt}",t\n').cases] == [prompt]


def test_a_plain_list_keeps_its_commas():
    assert data(read_cases("prompt\nHot, or not?\n\nHi")) == [{"prompt": "Hot, or not?"}, {"prompt": "Hi"}]


@pytest.mark.parametrize("remark", ["\nLet me know", "\nHope it helps, tell me more!"])
def test_a_remark_below_a_table_is_no_case(remark):
    with pytest.raises(InputError, match=r"Line 5: .*Delete"):
        read_cases(CSV + remark)


@pytest.mark.parametrize(
    ("cell", "args"),
    [
        ("{id: 007, x: None}", {"id": "007", "x": None}),
        ("phone=+4915100000000 version=3.10 n=3.1", {"phone": "+4915100000000", "version": "3.10", "n": 3.1}),
        ("sql=select * from t where id=5 and b=2", {"sql": "select * from t where id=5 and b=2"}),
        ("city=„Köln“, x=None", {"city": "Köln", "x": None}),
        ("q='a, b=c', url=https://x?a=1&b=2", {"q": "a, b=c", "url": "https://x?a=1&b=2"}),
        ("ids=[a, b], n={a: {b: 1}, c: 2}, t=[x] y", {"ids": ["a", "b"], "n": {"a": {"b": 1}, "c": 2}, "t": "[x] y"}),
        (r'path="C:\new\dir"', {"path": r"C:\new\dir"}),
    ],
)
def test_a_cell_is_read_as_meant_and_shown_so(cell, args):
    case = case_from_row({"prompt": "p", "tool": "t", "args": cell})
    assert case.expect[0]["args"] == args
    assert case_from_row(case_to_row(case)) == case


@pytest.mark.parametrize(
    "cell", ["{value: 3,5}", "city=New York n=3", "sql=update t set a=1, b=2", "t=Hi, note: x", "a=1&b=2"]
)
def test_a_cell_with_two_readings_is_refused(cell):
    with pytest.raises(InputError, match="could be"):
        case_from_row({"prompt": "p", "tool": "t", "args": cell})


def test_a_workbook_is_read_as_it_is_shown():
    def change(sheet):
        sheet.merge_cells("B4:B5")
        sheet["C4"].number_format = "000"
        sheet.parent.create_sheet("Notes").append(["Ask Ann"])

    rows = [["My cases"], [], ["Prompt", "Tool", "Id"], ["a", "t", 7], [date(2026, 3, 1)], [], [12, "no call"]]
    imported = read_workbook_cases(workbook(rows, change))
    assert data(imported) == [
        {"prompt": "a", "id": "007", "expect": [{"tool": "t"}]},
        {"prompt": "2026-03-01", "expect": [{"tool": "t"}]},
        {"prompt": "12", "expect": []},
    ]
    assert imported.notes == ["The sheet Notes has no prompt column, and was not used."]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (workbook([["prompt", "tool"], ["a", "=A1"]]), "B2 of Sheet is a formula"),
        (workbook([["prompt", "tool"], ["a", "#N/A"]]), "B2 of Sheet holds the error"),
        (workbook([["prompt", "tool"], ["a", "N/A"]]), "no call or no expectation"),
        (workbook([["prompt", "args"], [], ["a", "n=1"]]), "Row 3 of Sheet"),
        (workbook([["prompt"]])[:-40], "cannot be read"),
    ],
    ids=["formula", "error", "ambiguous", "row", "damaged"],
)
def test_a_fault_in_a_workbook_is_placed(content, words):
    with pytest.raises(InputError, match=words):
        read_workbook_cases(content)


def test_a_workbook_is_measured_before_it_is_unpacked():
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(limits.FILE_BYTES + 1))
    with pytest.raises(InputError, match="limit"):
        read_workbook_cases(output.getvalue())


def test_the_app_imports_a_workbook_and_reports_what_it_replaced():
    lab = Lab(pair(2)).go("cases").press("Import")
    lab.at.file_uploader[0].set_value(
        ("cases.xlsx", workbook([["prompt", "tool"], ["Hi", "no call"]]), "application/zip")
    )
    assert "Removed 2 cases and added 1 case." in lab.run().press("Replace the table").text
    assert lab.workspace.experiment.cases == [Case(prompt="Hi", expect=[])]
