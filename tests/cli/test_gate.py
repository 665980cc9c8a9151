"""Baselines, JUnit, the failing cases of a gate, and the same from Python."""

import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import schemalab
from tests.support.model_server import Raw, call
from tests.support.samples import CONVERT, OTHER, better_when_described, cli, degrees, on, pair, pair_data, write


def experiment(variant, cases=4, more=(), name="tools"):
    data = pair_data(cases)
    return write(Path("e.json"), {"variants": {name: data["variants"][variant]}, "cases": [*more, *data["cases"]]})


def keep_baseline(server, *arguments, **options):
    Path("baseline.json").write_bytes(cli("run", experiment(*arguments, **options), *on(server), "--json").stdout_bytes)
    server.bodies.clear()


def against(server, file, *options):
    return cli("run", file, *on(server), "--baseline", "baseline.json", *options)


@pytest.mark.parametrize(("options", "code"), [([], 1), (["--max-broken", 1], 1), (["--max-broken", 2], 0)])
def test_what_broke_is_shown_with_both_calls(server, options, code):
    keep_baseline(server, "good")
    result = against(server, experiment("bad"), *options)
    shown = '"Convert 3 C"\n      baseline: convert({"value": 3, "unit": "celsius"})\n      now: other({})'
    assert (result.exit_code, shown in result.stdout, "0 fixed, 2 broken, p = 0.5" in result.stdout) == (
        code,
        True,
        True,
    )


def test_the_baseline_is_the_baseline_whatever_its_date(server):
    keep_baseline(server, "bad")
    data = json.loads(Path("baseline.json").read_text())
    write(Path("baseline.json"), data | {"manifest": data["manifest"] | {"time": "2999-01-01T00:00:00+00:00"}})
    result = against(server, experiment("good"))
    assert (result.exit_code, 'Fixed:\n  "Convert 2 C"' in result.stdout, "Broken" in result.stdout) == (0, True, False)


def test_new_and_gone_cases_and_another_model_are_named(server):
    keep_baseline(server, "good")
    file = experiment("bad", 3, [{"id": "new", "prompt": "Convert 9 C", "expect": []}])
    result = cli("run", file, "--model", "openai/other", *on(server)[2:], "--baseline", "baseline.json", "--json")
    found = json.loads(result.stdout)["baseline"]
    assert (found["broken"], found["new_cases"], found["gone_cases"]) == (1, ['new "Convert 9 C"'], ['"Convert 3 C"'])
    assert [case["name"] for case in found["comparisons"][0]["broken_cases"]] == ['"Convert 2 C"']
    Path("run.json").write_bytes(result.stdout_bytes)
    for text in (result.stderr, cli("report", "run.json", "--baseline", "baseline.json").stdout):
        assert [words for words in ("another model", "Convert 2 C", "now: other", "Gone") if words not in text] == []


def test_cases_with_one_prompt_are_told_apart_by_their_history(server):
    later = {
        "history": [{"user": "Convert 3 C"}, {"assistant": "Sure?"}],
        "prompt": "Convert 0 C",
        "expect": [{"tool": "convert"}],
    }
    keep_baseline(server, "good", 1, [later])
    result = against(server, experiment("bad", 1, [later]))
    assert (result.exit_code, 'Broken:\n  "Convert 0 C (after 2 turns)"' in result.stdout) == (1, True)
    assert "0 fixed, 1 broken" in result.stdout


def test_a_baseline_that_could_check_nothing_is_refused_before_any_call(server):
    keep_baseline(server, "good")
    Path("empty.json").touch()
    results = [
        against(server, experiment("good", 0, [{"prompt": "Convert 9 C", "expect": []}])),
        against(server, write(Path("pair.json"), pair_data())),
        *(cli("run", "pair.json", *on(server), "--baseline", name) for name in ("pair.json", "empty.json", "none")),
        cli("run", "pair.json", *on(server), "--max-broken", 1),
    ]
    assert ([result.exit_code for result in results], server.bodies) == ([2] * 6, [])


def test_a_case_that_expects_nothing_breaks_when_its_call_turns_wrong_anyway(server):
    free = [{"prompt": "Convert 9 C"}]
    keep_baseline(server, "good", 1, free)
    server.script = lambda body: call("made_up") if degrees(body) == 9 else better_when_described(body)
    result = against(server, experiment("bad", 1, free))
    assert (result.exit_code, 'Broken, with no expectation:\n  "Convert 9 C"' in result.stdout) == (1, True)
    keep_baseline(server, "bad", 1, free)
    assert against(server, "e.json").exit_code == 0


def test_no_output_overwrites_an_input(server):
    keep_baseline(server, "good")
    before = Path("baseline.json").read_bytes(), Path("e.json").read_bytes()
    results = [against(server, "e.json", "--junit", name) for name in ("./baseline.json", "e.json")]
    results.append(cli("report", "baseline.json", "-o", "baseline.json"))
    assert [(result.exit_code, "overwritten" in result.stderr) for result in results] == [(2, True)] * 3
    assert (Path("baseline.json").read_bytes(), Path("e.json").read_bytes()) == before


def test_a_failed_floor_lists_its_cases_and_so_does_the_report(server):
    result = cli("run", experiment("bad"), *on(server), "--fail-under", 0.9, "--json")
    Path("run.json").write_bytes(result.stdout_bytes)
    for text in (result.stderr, cli("report", "run.json").stdout):
        assert [f"Convert {n} C" in text for n in range(4)] == [False, False, True, True]


def test_junit_has_a_test_for_each_case_and_variant(server):
    server.script = lambda body: Raw(400, {}) if degrees(body) == 8 else better_when_described(body)
    data = pair_data(3)
    data["cases"] += [data["cases"][0], {"prompt": "Convert 1 <&\x1b\uffff"}, {"prompt": "Convert 8 C", "expect": []}]
    result = cli("run", write(Path("e.json"), data), *on(server), "--repeats", 2, "--junit", "reports/junit.xml")
    root = ElementTree.parse("reports/junit.xml").getroot()
    counts = [root.get(name) for name in ("tests", "failures", "errors", "skipped")]
    assert (result.exit_code, counts) == (2, ["12", "1", "2", "2"])
    assert len({(test.get("classname"), test.get("name")) for test in root.iter("testcase")}) == 12
    (failed,) = root.findall(".//testcase[failure]")
    assert (failed.get("classname"), failed.get("name"), failed[0].get("type")) == (
        "bad",
        '"Convert 2 C"',
        "wrong_tool",
    )


def test_ablate_takes_other_tools(server):
    write(Path("live.json"), [CONVERT | {"description": "Live."}])
    assert cli("ablate", experiment("bad"), "--tools", "tools=live.json", *on(server)).exit_code == 0
    assert "Live." in json.dumps(server.bodies)
    assert "Vague." not in json.dumps(server.bodies)


class TestApi:
    def run(self, server, *arguments, **options):
        return schemalab.run(*arguments, model="openai/scripted", base_url=f"{server.url}/v1", **options)

    def test_a_failed_check_names_the_cases(self, server):
        result = self.run(server, pair(4))
        assert (result.pass_rate, [each.case for each in result.failures], bool(result)) == (0.5, [2, 3], False)
        result.check(fail_under=0.5)
        with pytest.raises(AssertionError, match=r'bad fails 2 cases:\n  "Convert 2 C"\n +got: other'):
            result.check()

    def test_an_experiment_may_be_data_and_a_failure_holds_no_control_codes(self, server):
        server.script = lambda _: call("a\x1b[2J")
        with pytest.raises(schemalab.GateError) as caught:
            self.run(server, pair_data(1)).check()
        assert ("unknown_tool" in str(caught.value), "\x1b" in str(caught.value)) == (True, False)

    def test_tools_may_be_functions_data_or_a_file(self, server):
        def convert(value: float, unit: str):
            """Converts."""

        for tools in ([convert], convert, [CONVERT, OTHER], {"bad": CONVERT}, write(Path("t.json"), [CONVERT])):
            assert self.run(server, pair(4), tools=tools, variants="bad")
        with pytest.raises(schemalab.LabError, match="whose tools"):
            self.run(server, pair(4), tools=[convert])
        assert "undescribed-parameter" in {finding.rule for finding in schemalab.lint([convert])}

    def test_a_run_with_errors_neither_passes_nor_blames_the_tools(self, server):
        server.script = lambda body: Raw(400, {}) if degrees(body) else call("convert", value=0, unit="celsius")
        with pytest.raises(schemalab.LabError, match="incomplete"):
            self.run(server, pair(2)).check(fail_under=0)

    def test_importing_loads_nothing_and_lint_stays_a_function(self):
        code = """import sys, schemalab
assert not {"pydantic", "schemalab.api"} & set(sys.modules)
import schemalab.lint.rules
assert schemalab.lint([{"name": "a b"}]) and "streamlit" not in sys.modules"""
        subprocess.run([sys.executable, "-c", code], check=True)
