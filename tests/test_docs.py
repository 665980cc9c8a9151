import re
import subprocess
import sys

import pytest

from schemalab.formats.experiment_file import load_experiment
from schemalab.model.experiment import ToolRuntime
from schemalab.text import parse_document
from tests.support.browser import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_documented_experiment_loads():
    whole, runtime = re.findall(
        r"```yaml\n(.*?)```", (ROOT / "docs/experiments.md").read_text(encoding="utf-8"), re.DOTALL
    )
    assert list(load_experiment(whole).variants) == ["bad", "good"]
    assert len(ToolRuntime.parse(parse_document(runtime).data).results) == 2


def test_the_documented_conversations_load():
    (cases,) = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/conversations.md").read_text(encoding="utf-8"), re.DOTALL)
    assert [case.needs_loop("a") for case in load_experiment(f"variants: {{a: {{tools: []}}}}\n{cases}").cases] == [
        False,
        True,
    ]
    assert len(load_experiment((ROOT / "docs/refunds.yaml").read_text(encoding="utf-8")).cases) == 8


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize(
    ("modules", "unwanted"),
    [
        ("schemalab.cli.run, schemalab.cli.improve, schemalab.editing.workspace", "streamlit"),
        ("app, components.playground.side", "openai anthropic mcp"),
    ],
)
def test_what_is_slow_or_out_of_place_is_not_imported(modules, unwanted):
    code = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True
    ).stdout.split()
    assert not set(unwanted.split()) & set(loaded)
