"""docs/ci.md, followed as it is written."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import yaml

from tests.support.browser import ROOT
from tests.support.model_server import call, prompt_of, tools_of
from tests.support.requirements import need


def goes_by_the_description(body):
    prompt, refund = prompt_of(body), tools_of(body)["refund_order"]["description"]
    name = "refund_order" if "money" in prompt and "money" in refund else "track_order"
    return call(name, order_id=re.search(r"ORD-\d", prompt)[0])


def shell(script):
    variables = {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "GITHUB_STEP_SUMMARY": "s.md",
    }
    return subprocess.run(["bash", "-ec", script], env=os.environ | variables, capture_output=True, text=True)


def test_a_worse_docstring_fails_each_check_and_names_the_case(scripted_ollama):
    need(shutil.which("bash"), "bash is not on PATH")
    scripted_ollama.script = goes_by_the_description
    page = (ROOT / "docs/ci.md").read_text(encoding="utf-8").replace("granite4:350m", "scripted")
    blocks = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)
    shop, first, cases, experiment, baseline, check, test, shown, workflow = blocks
    files = {"shop.py": shop, "cases.csv": cases, "experiment.yaml": experiment, "test_tools.py": test}
    for name, text in files.items():
        Path(name).write_text(text)
    passing = shell(f"{first}{baseline}{check}pytest -q")
    assert passing.returncode == 0, passing.stdout + passing.stderr

    Path("shop.py").write_text(shop.replace("Gives the customer their money back for", "Processes"))
    steps = [step.get("run", "") for step in yaml.safe_load(workflow)["jobs"]["tools"]["steps"]]
    *gate, report = [step for step in steps if step.startswith("schemalab")]
    for script in ("pytest -q", "\n".join(gate)):
        failing = shell(script)
        assert failing.returncode == 1
        assert [line for line in shown.splitlines() if line.strip() not in failing.stdout + failing.stderr] == []
    assert shell(report).returncode == 0
    for name in ("s.md", "junit.xml"):
        assert "I want my money back for ORD-9" in Path(name).read_text(encoding="utf-8")
