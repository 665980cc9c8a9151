"""Exit codes, and what the commands write."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from schemalab import limits
from schemalab.editing.opening import open_link, open_source
from schemalab.formats import link
from schemalab.reports.code import curl_code, python_code
from schemalab.summary import summarize
from tests.support.model_server import Say, call
from tests.support.samples import better_when_described, cli, degrees, endpoint_on, on, pair, pair_data, write

CODES = "\x1b[2J\x07\x08\x7f\x9b31m"
CONTROL_CODE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def run_file(server, tmp_path, data):
    result = cli("run", write(tmp_path / "e.json", data), *on(server), "--json")
    (tmp_path / "run.json").write_bytes(result.stdout_bytes)
    return tmp_path / "run.json", result


@pytest.mark.parametrize("graded", [0, 1])
@pytest.mark.parametrize(
    ("said", "outcome"),
    [(call("nope"), "unknown_tool"), (call("convert"), "invalid_args"), (Say(tokens=(1, 1)), "empty_reply")],
)
def test_what_is_wrong_whatever_was_expected_fails_the_gate(server, tmp_path, graded, said, outcome):
    server.script = lambda body: said if degrees(body) else better_when_described(body)
    cases = pair_data(graded)["cases"] + [{"prompt": f"Convert {n} C"} for n in range(1, 10)]
    result = cli("run", write(tmp_path / "e.json", pair_data() | {"cases": cases}), *on(server), "--fail-under", "1")
    assert (result.exit_code, f"9 {outcome}" in result.stderr) == (1, True)


def test_a_valid_call_with_no_expectation_does_not_fail_the_gate(server, tmp_path):
    data = pair_data() | {"cases": [*pair_data(1)["cases"], {"prompt": "Convert 1 C"}]}
    assert cli("run", write(tmp_path / "e.json", data), *on(server), "--fail-under", "1").exit_code == 0


@pytest.mark.parametrize("option", ["--fail-under", "--temperature"])
def test_nan_is_bad_input(server, tmp_path, option):
    result = cli("run", write(tmp_path / "e.json", pair_data()), *on(server), option, "nan")
    assert (result.exit_code, option in result.stderr, server.bodies) == (2, True, [])


@pytest.mark.parametrize("name", ["out.md", "out.html"])
def test_no_control_code_reaches_a_report(server, tmp_path, name):
    server.script = lambda _: Say(CODES)
    file, _ = run_file(server, tmp_path, pair_data(1, title=CODES) | {"cases": [{"prompt": CODES, "expect": []}]})
    cli("report", file, "-o", tmp_path / name)
    assert not CONTROL_CODE.search((tmp_path / name).read_bytes().decode() + file.read_bytes().decode())


def test_exported_code_escapes_control_codes(server):
    experiment = pair().replace(cases=[{"prompt": CODES}])
    asked = (experiment.offer("good"), endpoint_on(server), experiment.cases[0].messages)
    assert not CONTROL_CODE.search(curl_code(*asked) + python_code(*asked, "openai"))
    assert json.loads(curl_code(*asked).split("END_OF_REQUEST")[1][1:])["messages"][0]["content"] == CODES


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no device that is always full")
@pytest.mark.parametrize("arguments", [["share", "e.json"], ["lint", "e.json", "--json"], ["run", "--help"]])
def test_a_full_disk_is_no_failed_gate(tmp_path, arguments):
    write(tmp_path / "e.json", pair_data())
    with Path("/dev/full").open("wb") as full:
        command = [sys.executable, "-m", "schemalab", *arguments]
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert (result.returncode, result.stderr.count("\n"), "No space left" in result.stderr) == (2, 1, True)


def test_a_run_file_of_any_size_can_be_reopened(server, tmp_path, monkeypatch):
    data = pair_data(20)
    data["cases"] = [case | {"prompt": case["prompt"] + " é" * 200} for case in data["cases"]]
    file, _ = run_file(server, tmp_path, data)
    claims, notes = summarize(open_source(str(file)).run).claims, set()
    for _ in range(3):
        monkeypatch.setattr(limits, "RUN_FILE_BYTES", file.stat().st_size - 500)
        file, result = run_file(server, tmp_path, data)
        reopened = summarize(open_source(str(file), limits.RUN_FILE_BYTES).run)
        (note,) = [note.text for note in reopened.caveats if note.code == "trimmed"]
        assert (reopened.claims, note in result.stderr) == (claims, True)
        assert cli("report", file, "-o", tmp_path / "out.html").exit_code == 0
        notes.add(note)
    assert len(notes) == 3


def test_share_advises_only_what_works(server, tmp_path, monkeypatch):
    file, _ = run_file(server, tmp_path, pair_data())
    bare = cli("share", file, "--no-outcomes").stdout.strip()
    assert open_link(bare).run is None
    monkeypatch.setattr(link, "MOST_CHARACTERS", len(bare) + 10)
    assert "--no-outcomes" in cli("share", file).stderr
    monkeypatch.setattr(link, "MOST_CHARACTERS", 100)
    assert "outcomes" not in cli("share", file).stderr
