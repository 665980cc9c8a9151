import base64
import json
import os
import shutil
import subprocess
import sys
import zlib
from html.parser import HTMLParser

import pytest

from schemalab.editing.opening import open_link, open_text
from schemalab.errors import InputError
from schemalab.formats.link import make_link
from schemalab.model.experiment import Experiment
from schemalab.model.message import UserMessage
from schemalab.providers.endpoint import Endpoint, resolve_endpoint
from schemalab.providers.profiles import PROFILES
from schemalab.reports.code import curl_code, python_code
from schemalab.reports.html_report import html_report
from schemalab.reports.markdown import markdown_summary
from schemalab.reports.run_json import run_json
from schemalab.storage import Storage, user_database
from schemalab.summary import summarize
from tests.support.hostile import hostile_data, hostile_script
from tests.support.model_server import Say, prompt_of
from tests.support.samples import WIRES, cli, on, pair, pair_data, run_on, write

AWKWARD = "It's \"hot\" \\ $HOME `id` $(id)\nEND_OF_REQUEST\n''' 中文"


def packed(content):
    return "http://x/?x=1." + base64.urlsafe_b64encode(zlib.compress(content)).decode().rstrip("=") + "z"


class TestLink:
    def test_it_carries_the_experiment_and_the_outcomes(self, server):
        run = run_on(server, pair(title="中文"))
        opened = open_link(make_link(run.experiment, run, "compare", "https://elsewhere.example/lab"))
        assert json.dumps(opened.experiment.to_data()) == json.dumps(run.experiment.to_data())
        assert (opened.page, opened.run.origin) == ("compare", "link")
        there, here = summarize(opened.run), summarize(run)
        assert (there.headline, there.arms[0].confusion, there.arms[0].right_tool) == (
            here.headline,
            here.arms[0].confusion,
            here.arms[0].right_tool,
        )

    def test_it_survives_being_wrapped_in_a_mail(self):
        link = make_link(pair())
        assert open_link(f" <{link[:70]}\n{link[70:]}>\n").experiment.title == "Pair"

    def test_every_cut_is_noticed(self):
        link = make_link(pair())
        for end in range(link.index("x=") + 3, len(link)):
            with pytest.raises(InputError, match="cut off or damaged"):
                open_link(link[:end])

    @pytest.mark.parametrize(
        ("link", "words"),
        [
            ("http://x/?x=2.abc", "Upgrade Schema Lab"),
            ("http://x/?example=../../etc/passwd", "no example"),
            ("http://x/", "not a Schema Lab link"),
            (packed(b" " * 30_000_000), "limit of 20 MB"),
            (packed(b"[" * 100_000), "damaged"),
            (packed(json.dumps({"experiment": pair_data(), "run": {"arms": 1}}).encode()), "damaged"),
            (packed(json.dumps({"experiment": pair_data(base_url="http://x")}).encode()), "Unknown key"),
        ],
        ids=range(7),
    )
    def test_a_bad_one_is_refused(self, link, words):
        with pytest.raises(InputError, match=words):
            open_link(link)

    def test_one_that_is_too_long_offers_the_file(self):
        with pytest.raises(InputError, match="Share the file instead"):
            make_link(pair(notes=os.urandom(9000).hex()))

    def test_the_command_line_makes_and_runs_one(self, server, tmp_path):
        link = cli("share", write(tmp_path / "e.json", pair_data())).stdout.strip()
        assert "good passes 10 of 10" in cli("run", link, *on(server)).stdout


class TestRunFile:
    def test_nothing_is_lost(self, server):
        run = run_on(server, pair(runtime={"convert": {"executor": "convert_temperature"}}, loop={"enabled": True}))
        opened = open_text(run_json(summarize(run)))
        assert opened.run.model_dump() == run.model_dump() | {"origin": "file"}

    def test_its_replies_never_enter_the_cache(self, server, tmp_path):
        file = write(tmp_path / "run.json", json.loads(run_json(summarize(run_on(server, pair())))))
        Storage(user_database()).history.add(open_text(file.read_text()).run, "")
        cli("run", file, *on(server))
        assert len(server.bodies) == 40

    @pytest.mark.parametrize(
        ("change", "words"),
        [
            (lambda data: data.update(version=2), "Upgrade"),
            (lambda data: data["trials"][0].update(case=99), "damaged"),
            (lambda data: data["trials"].append(data["trials"][0]), "damaged"),
            (lambda data: data["trials"][0].update(outcome="great"), "damaged"),
            (lambda data: data["manifest"].update(variants=["x"]), "damaged"),
        ],
    )
    def test_a_bad_one_is_refused(self, server, change, words):
        data = json.loads(run_json(summarize(run_on(server, pair(2)))))
        change(data)
        with pytest.raises(InputError, match=words):
            open_text(json.dumps(data))


def test_an_experiment_with_a_stray_name_is_not_taken_for_a_tool():
    with pytest.raises(InputError, match="Unknown key 'name'"):
        open_text(json.dumps(pair_data(name="weather")))


def test_results_from_a_link_stay_labelled_when_saved_as_a_file(server):
    run = run_on(server, pair(2))
    saved = json.loads(run_json(summarize(open_link(make_link(run.experiment, run)).run)))
    assert open_text(json.dumps(saved)).run.origin == "link"


class TestReport:
    def test_the_command_writes_one(self, server, tmp_path):
        (tmp_path / "run.json").write_text(
            cli("run", write(tmp_path / "e.json", pair_data()), *on(server), "--json").stdout
        )
        assert cli("report", tmp_path / "run.json", "-o", tmp_path / "out.html").exit_code == 0
        report = (tmp_path / "out.html").read_text(encoding="utf-8")
        assert all(words in report for words in ("8 fixed, 0 broken", "Most confused", "sl-added", "Convert 9 C"))
        assert not any(private in report for private in ("127.0.0.1", str(tmp_path)))
        assert "| Pass rate | 20% (2 of 10) | 100% (10 of 10) |" in cli("report", tmp_path / "run.json").stdout

    def test_text_stays_text(self, server):
        server.script = hostile_script
        summary = summarize(run_on(server, Experiment.parse(hostile_data("http://outside.invalid"))))
        tags = set()
        parser = HTMLParser()
        parser.handle_starttag = lambda tag, attributes: tags.update([tag, *dict(attributes)])
        parser.feed(html_report(summary))
        assert not tags & {"script", "img", "a", "link", "src", "href", "onerror"}
        markdown = markdown_summary(summary)
        assert "script" in markdown
        assert not any(active in markdown for active in ("<", "![", "://"))


class TestCode:
    def run(self, command, code, server, wire):
        server.script = lambda _: Say("It works.")
        address = server.url + ("/v1" if wire == "openai" else "")
        environment = os.environ | {f"{wire.upper()}_BASE_URL": address, f"{wire.upper()}_API_KEY": "from-env"}
        done = subprocess.run(command, input=code.encode(), env=environment, capture_output=True, check=True)
        assert b"It works." in done.stdout
        assert prompt_of(server.bodies[0]) == AWKWARD
        assert not any(private in code for private in ("sk-secret", "api.openai.com", "api.anthropic.com"))

    @pytest.mark.parametrize(
        ("wire", "provider"),
        [("openai", "openai"), ("anthropic", "anthropic"), ("anthropic", "ollama"), ("openai", "builtin")],
    )
    def test_the_python_runs(self, server, wire, provider):
        code = python_code(
            pair().offer("good"),
            Endpoint(PROFILES[provider], "m", "http://private.example", "sk-secret"),
            [UserMessage(text=AWKWARD)],
            wire,
        )
        self.run([sys.executable, "-"], code, server, wire)
        assert ("private.example" in code) is (provider == "ollama")

    def test_it_asks_the_ollama_that_is_in_use(self, scripted_ollama):
        offer, endpoint = pair().offer("good"), resolve_endpoint("ollama/scripted")
        for wire in WIRES:
            code = python_code(offer, endpoint, [UserMessage(text="Convert 5 C")], wire)
            subprocess.run([sys.executable, "-"], input=code.encode(), capture_output=True, check=True)
        assert len(scripted_ollama.bodies) == 2

    @pytest.mark.skipif(not (shutil.which("curl") and shutil.which("sh")), reason="curl is not on PATH")
    @pytest.mark.parametrize("wire", WIRES)
    def test_the_curl_runs(self, server, wire):
        self.run(
            ["sh"],
            curl_code(
                pair().offer("good"),
                Endpoint(PROFILES[wire], "m", "http://private.example", "sk-secret"),
                [UserMessage(text=AWKWARD)],
            ),
            server,
            wire,
        )
        assert server.headers[-1]["authorization"] == "Bearer from-env"
