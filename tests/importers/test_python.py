"""`schemalab import FILE.py`."""

import json
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import psutil
import pytest

from schemalab.errors import InputError
from schemalab.model.dialects import read_tools
from schemalab.text import parse_document
from tests.support.frameworks import frameworks_python, interpreter
from tests.support.model_server import Raw, tools_of
from tests.support.requirements import need
from tests.support.samples import cli

PLAIN = '''
from __future__ import annotations
import dataclasses, datetime, enum, functools
from os.path import join
from typing import TYPE_CHECKING, Annotated, Literal, NotRequired, TypedDict
if TYPE_CHECKING:
    from nowhere import Receipt

class Speed(enum.Enum):
    SLOW = "slow"
    FAST = "fast"

class Line(TypedDict):
    sku: str
    count: NotRequired[int]

@dataclasses.dataclass
class Address:
    city: str
    floor: int = 0

@functools.cache
def order(lines: list[Line], to: Address, day: datetime.date | None = None, speed: Speed = Speed.SLOW, *,
          size: Annotated[Literal[1, 2], "Of the box."] = 1) -> Receipt:
    """Places an order für 店.

    Not for returns.

    Args:
        lines: What to
            buy.
        to (Address): Where to.

    Returns:
        The receipt.
    """

class Lazy:
    def __getattribute__(self, name): raise RuntimeError("Not configured.")
settings = Lazy()

def _helper(x: int): ...
def main(): "Starts."
print("noise {")
'''
MODELS = '''
from typing import Annotated
from pydantic import BaseModel, Field

class Filter(BaseModel):
    tag: str

class Hit(BaseModel):
    url: str

class Tree(BaseModel):
    """Plants a tree."""
    children: list["Tree"] = []

def search(where: Filter, limit: Annotated[int, Field(ge=1, description="Most.")], page: int = Field(1)) -> list[Hit]:
    """Searches.

    :param where: Which pages.
    """
'''
FRAMEWORKS = '''
from typing import Annotated, Literal
import agents, fastmcp, langchain_core.tools, pydantic, pydantic_ai
from mcp.server.mcpserver import MCPServer
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

class Place(pydantic.BaseModel):
    city: str

server, sdk_server = fastmcp.FastMCP("shop"), MCPServer("shop")
billing = pydantic_ai.FunctionToolset()
model = OpenAIChatModel("gpt-4o", provider=OpenAIProvider(base_url=URL, api_key="none"))
agent = pydantic_ai.Agent(model, toolsets=[billing.prefixed("billing")])

@server.tool(name="forecast", annotations={"readOnlyHint": True})
async def weather(place: Place, context: fastmcp.Context, days: Annotated[int, pydantic.Field(le=7)] = 1) -> str:
    """Tells the weather."""

@sdk_server.tool()
def ping(host: str) -> str:
    """Pings."""

@langchain_core.tools.tool(parse_docstring=True)
def search(query: str, user: Annotated[str, langchain_core.tools.InjectedToolArg] = "") -> str:
    """Searches.

    Args:
        query: The words.
    """

@agent.tool
def track(context: pydantic_ai.RunContext[None], order: str, place: Place) -> str:
    """Tracks.

    Args:
        order: Its number.
    """

@billing.tool_plain
def refund(amount: float = 1) -> str:
    """Refunds."""

@agents.function_tool
def convert(value: float, unit: Literal["c", "f"] = "c") -> str:
    """Converts."""

desk = agents.Agent(name="Desk", tools=[convert], handoffs=[agents.Agent(name="Sales")])

def helper(x: int): ...
'''
PRODUCTION = """
import asyncio, json, agents, fastmcp, mcp, openai, shop
from langchain_core.utils.function_calling import convert_to_openai_tool

async def main():
    await shop.agent.run("Hello")
    model = agents.OpenAIChatCompletionsModel("m", openai.AsyncOpenAI(base_url=shop.URL, api_key="none"))
    await agents.Runner.run(shop.desk, "Hello", run_config=agents.RunConfig(model=model, tracing_disabled=True))
    async with fastmcp.Client(shop.server) as client, mcp.Client(shop.sdk_server) as other:
        listed = [*await client.list_tools(), *(await other.list_tools()).tools]
    print(json.dumps([convert_to_openai_tool(shop.search), *(t.model_dump(by_alias=True) for t in listed)]))

asyncio.run(main())
"""


def imported(source, name="", *options, file="shop.py"):
    Path(file).write_text(textwrap.dedent(source), encoding="utf-8")
    return cli("import", f"{file}:{name}" if name else file, *options)


def by_name(result):
    assert result.exit_code == 0, result.stderr
    return {tool.name: tool for tool in read_tools(json.loads(result.stdout)).tools}


def test_a_plain_function_gives_one_schema_with_or_without_packages(tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "bare"], check=True)
    assert subprocess.call([interpreter(tmp_path / "bare"), "-c", "import schemalab"], stderr=subprocess.DEVNULL)
    tools = by_name(imported(PLAIN, "", "--python", "bare"))
    assert tools == by_name(imported(PLAIN))
    assert list(tools) == ["order"]
    assert tools["order"].description == "Places an order für 店.\n\nNot for returns.\n\nReturns:\n    The receipt."
    line = {"type": "object", "properties": {"sku": {"type": "string"}, "count": {"type": "integer"}}}
    address = {"type": "object", "properties": {"city": {"type": "string"}, "floor": {"type": "integer", "default": 0}}}
    assert tools["order"].schema["required"] == ["lines", "to"]
    assert tools["order"].parameters == {
        "lines": {"type": "array", "items": line | {"required": ["sku"]}, "description": "What to buy."},
        "to": address | {"required": ["city"], "description": "Where to."},
        "day": {"anyOf": [{"type": "string", "format": "date"}, {"type": "null"}], "default": None},
        "speed": {"type": "string", "enum": ["slow", "fast"], "default": "slow"},
        "size": {"type": "integer", "enum": [1, 2], "description": "Of the box.", "default": 1},
    }
    assert not list(tmp_path.glob("__pycache__"))


@pytest.mark.parametrize(
    "section",
    [
        "Args:\n    city (str): A city,\n        in English.",
        "Parameters\n----------\ncity : str\n    A city, in English.",
        ":param city: A city,\n    in English.\n:type city: str",
    ],
)
def test_no_other_words_of_a_docstring_are_lost(section):
    rest = "Ask first.\n\nNote:\n    Never call it twice."
    docstring = textwrap.indent(f"Looks up.\n\n{section}\n\n{rest}", "    ")
    (tool,) = by_name(imported(f'def weather(city: str):\n    """\n{docstring}\n    """')).values()
    assert (tool.description, tool.parameters["city"]["description"]) == (f"Looks up.\n\n{rest}", "A city, in English.")


def test_models_are_tools_unless_a_function_takes_or_returns_them():
    tools = by_name(imported(MODELS))
    assert list(tools) == ["Tree", "search"]
    assert (tools["Tree"].description, list(tools["Tree"].parameters)) == ("Plants a tree.", ["children"])
    schema = tools["search"].schema
    assert (schema["required"], list(schema["$defs"])) == (["where", "limit"], ["Filter"])
    assert schema["properties"] == {
        "where": {"$ref": "#/$defs/Filter", "description": "Which pages."},
        "limit": {"description": "Most.", "minimum": 1, "type": "integer"},
        "page": {"default": 1, "type": "integer"},
    }
    assert list(by_name(imported(MODELS, "Hit,search"))) == ["Hit", "search"]


def test_the_frameworks_tools_are_those_that_they_send(server):
    python = frameworks_python()
    need(python, "the agent frameworks could not be installed; is there a network?")
    choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": "Hello."}}
    whole = {"id": "1", "object": "chat.completion", "created": 1, "model": "m", "choices": [choice]}
    server.script = lambda _: Raw(200, whole)  # pydantic-ai insists on every field
    result = imported(f"URL = '{server.url}/v1'\n{FRAMEWORKS}", "", "--python", python)
    assert "Skipped helper" in result.stderr
    assert server.bodies == []
    listed = subprocess.run([python, "-c", PRODUCTION], capture_output=True, text=True)
    assert listed.returncode == 0, listed.stderr
    sent = read_tools(
        [*json.loads(listed.stdout), *(tool for body in server.bodies for tool in tools_of(body).values())]
    )
    tools = by_name(result)
    assert set(tools) == {"forecast", "ping", "search", "track", "billing_refund", "convert", "transfer_to_sales"}
    assert {tool.name: tool.version for tool in sent.tools} == {name: tool.version for name, tool in tools.items()}
    assert tools["forecast"].extras["annotations"] == {"readOnlyHint": True}


def test_a_function_that_a_framework_has_registered_is_read_as_that_offers_it():
    source = """
        from mcp.server.mcpserver import MCPServer
        server = MCPServer("shop")
        @server.tool(name="forecast", description="As registered.")
        def weather(city: str): "As written."
        @server.tool()
        def other(): ...
    """
    (tool,) = by_name(imported(source, "weather")).values()
    assert (tool.name, tool.description) == ("forecast", "As registered.")


@pytest.mark.parametrize("marker", ["app/__init__.py", "unrelated.txt"])
def test_a_file_in_a_package_imports_its_neighbours(tmp_path, marker):
    (tmp_path / "app").mkdir()
    (tmp_path / marker).touch()
    (tmp_path / "app/kinds.py").write_text("Name = str")
    tools = by_name(imported("from .kinds import Name\ndef greet(name: Name): 'Greets.'", file="app/tools.py"))
    assert tools["greet"].parameters == {"name": {"type": "string"}}


@pytest.mark.parametrize(
    ("source", "name", "words"),
    [
        ("x = 1\nraise KeyError('API_KEY')", "", ["line 2", "KeyError: 'API_KEY'"]),
        ("import nowhere", "", ["No module named 'nowhere'", "--python"]),
        ("def broken(:", "", ["SyntaxError", "line 1"]),
        ("import sys; sys.exit(0)", "", ["SystemExit", "__main__"]),
        ("input()", "", ["EOFError"]),
        ("import os; os.write(2, b'last words'); os._exit(3)", "", ["code 3", "last words"]),
        ("x = 1", "", ["No tool was found"]),
        ("def greet(name: str): ...", "great", ["Did you mean 'greet'?"]),
        ("x = 1", "x", ["type int is no tool"]),
        ("import socket\ndef send(to: socket.socket): ...", "", ["to of send has no JSON Schema"]),
    ],
)
def test_a_file_that_fails_shows_its_own_error(source, name, words):
    result = imported(source, name)
    assert (result.exit_code, result.stdout, "probe" in result.stderr) == (2, "", False)
    assert [word for word in words if word not in result.stderr] == []


def test_a_file_that_hangs_is_stopped_with_what_it_started():
    source = """
        import pathlib, subprocess, sys
        pathlib.Path("pid").write_text(str(subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"]).pid))
        while True: print("noise" * 100, file=sys.stderr)
    """
    result = imported(source, "", "--timeout", 2)
    assert (result.exit_code, "at line 4 after 2 s" in result.stderr, "noise" in result.stderr) == (2, True, False)
    time.sleep(0.2)
    pid = int(Path("pid").read_text())
    assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


def test_a_thread_that_never_ends_does_not_hold_up_the_import():
    source = "import threading\nthreading.Thread(target=threading.Event().wait).start()\ndef ping(host: str): ..."
    assert list(by_name(imported(source))) == ["ping"]


def test_no_other_command_runs_python(tmp_path):
    Path("shop.py").write_text("open('ran', 'w')\ndef ping(host: str):\n    reply = {'name': host}\n")
    Path("e.yaml").write_text("variants: {v: {tools: {$file: shop.py}}}\ncases: [{prompt: Hi}]")
    Path("own.yaml").write_text("variants: {v: {tools: []}}\ncases: [{prompt: Hi}]")
    for arguments in (["lint", "shop.py"], ["run", "e.yaml"], ["run", "own.yaml", "--tools", "v=shop.py"]):
        result = cli(*arguments)
        assert (result.exit_code, "schemalab import" in result.stderr) == (2, True)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "source", [PLAIN, MODELS, "@tool\ndef f(x: int):\n    'Half", "    def f(x: int): pass", f"Here:\n```\n{MODELS}```"]
)
def test_pasted_source_gets_the_command(source):
    with pytest.raises(InputError, match="schemalab import"):
        parse_document(source)


def test_a_literal_beside_its_function_is_still_read():
    source = "import json\ndef ping(): ...\ntools = [{'name': 'ping', 'description': 'Pings.'}]"
    assert parse_document(source).data == [{"name": "ping", "description": "Pings."}]
