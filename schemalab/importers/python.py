"""Tools from Python: a file, which is run in a child process, or objects that the caller already has."""

import contextlib
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections import deque
from pathlib import Path
from typing import Any

import docstring_parser

from schemalab.errors import InputError
from schemalab.importers.python_probe import child
from schemalab.importers.python_probe.discovery import find_tools
from schemalab.importers.python_probe.found import ProbeError
from schemalab.model.dialects import Toolset, read_whole_tools
from schemalab.paths import user_path
from schemalab.text.files import read_bytes
from schemalab.values import JsonObject, check_plain

TIMEOUT_SECONDS = 60.0
_SECONDS_TO_START = 5
_TARGET = re.compile(r"(?!\w+://)(.+\.py)(?::([^:/\\]*))?")
_PARAMETERS = re.compile(
    r"^(?:Args|Arguments|Parameters|Params):\n(?:\n*[ \t].*\n)+"  # Google
    r"|^Parameters\n-+\n(?:\n*(?:[ \t].*|[\w*]+(?: ?:.*)?(?=\n[ \t]))\n)+"  # NumPy
    r"|(?:^:(?:param|type) .*\n(?:[ \t].*\n)*)+",  # Sphinx
    re.MULTILINE,
)
_UNDER_MAIN = 'Put what starts the program under `if __name__ == "__main__":`.'


class MissingModuleError(InputError):
    """The file was most likely run in the wrong interpreter."""


def is_python_target(target: str) -> bool:
    return _TARGET.fullmatch(target) is not None


def tools_of_file(target: str, python: str | None = None, timeout: float = TIMEOUT_SECONDS) -> Toolset:
    """Runs FILE.py[:NAME[,NAME]] in `python`, by default this interpreter."""
    match = _TARGET.fullmatch(target)
    if not match:
        raise InputError(f"{target} is not a Python file. Give FILE.py or FILE.py:NAME.")
    file, names = match[1], (match[2] or "").replace(",", " ").split()
    read_bytes(file)  # for its message, when there is no such file
    interpreter = _interpreter(python)
    answer = _ask(interpreter, file, names, timeout)
    if "refusal" in answer:
        raise InputError(f"{file}: {answer['refusal']}")
    if "error" in answer:
        message = f"{file} failed to import:\n{answer['error']}"
        if answer["kind"] == "ModuleNotFoundError":
            raise MissingModuleError(
                f"{message}\nIt ran in {interpreter}. Choose the interpreter that has its packages."
            )
        raise InputError(f"{message}\n{_UNDER_MAIN}" if answer["kind"] == "SystemExit" else message)
    return _toolset(answer, file)


def tools_of_objects(objects: Any) -> Toolset:
    """Of a module, a server, an agent, a function, a Pydantic model, a framework's tool, or a list of them."""
    try:
        return _toolset(json.loads(json.dumps(find_tools(objects).to_data())), "what was given")
    except ProbeError as error:
        raise InputError(str(error)) from None


def _interpreter(python: str | None) -> str:
    if python is None:
        return sys.executable
    path = user_path(python)  # never resolved: a virtual environment's interpreter is a link out of it
    inside = [str(path / name) for name in ("bin/python", "Scripts/python.exe")] if path.is_dir() else []
    found = next(filter(None, map(shutil.which, [*inside, os.path.expanduser(python)])), None)  # noqa: PTH111
    if found is None:
        raise InputError(f"There is no interpreter at {python}. Give the path of one, such as .venv/bin/python.")
    return found


def _ask(interpreter: str, file: str, names: list[str], timeout: float) -> JsonObject:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        result, stack, path = Path(folder, "result"), Path(folder, "result.stack"), user_path(file).resolve()
        command = [interpreter, "-B", child.__file__, str(result), str(timeout), str(path), *names]
        code, last_words = _run(command, timeout + _SECONDS_TO_START)
        with contextlib.suppress(FileNotFoundError, ValueError):
            if result.exists():
                answer: JsonObject = json.loads(read_bytes(result))
                return answer
        frames = stack.read_text(errors="replace") if stack.exists() else ""
    if frames or code is None:
        line = re.search(rf'{re.escape(path.name)}", line (\d+)', frames)
        raise InputError(
            f"{file} was still running{f' at line {line[1]}' if line else ''} after {timeout:g} s, and was stopped. "
            + _UNDER_MAIN
        )
    raise InputError(
        f"{interpreter} ended with code {code} before {file} was read. "
        f"It must be Python 3.10 or later, and the file must not end the process.\n{last_words}".rstrip()
    )


def _run(command: list[str], seconds: float) -> tuple[int | None, str]:
    """The exit code, or None if it had to be stopped, and the end of its stderr. Whatever it started ends with it."""
    try:
        process = subprocess.Popen(
            command,
            0,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
    except OSError as error:
        raise InputError(f"Cannot start {command[0]}: {error.strerror}. Give the path of a Python.") from None
    tail: deque[bytes] = deque(maxlen=20)

    def drain() -> None:
        assert process.stderr
        with process.stderr as pipe:
            tail.extend(iter(lambda: pipe.read(4096), b""))

    reader = threading.Thread(target=drain, daemon=True)
    reader.start()
    try:
        code = process.wait(seconds)
    except subprocess.TimeoutExpired:
        code = None
    finally:
        with contextlib.suppress(OSError):
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()
    reader.join(1)
    return code, b"".join(tail.copy())[-1000:].decode(errors="replace")


def _toolset(answer: JsonObject, source: str) -> Toolset:
    definitions = [_described(**tool) for tool in answer["tools"]]
    if not definitions:
        raise InputError(
            f"No tool was found in {source}. Define a function with type hints, a Pydantic model or a framework's "
            f"tool at the top level, or name a list of tools as FILE.py:NAME. {' '.join(answer['notes'])}".rstrip()
        )
    try:
        check_plain(definitions)
    except ValueError as error:
        raise InputError(f"The tools in {source} cannot be written as JSON: {error}.") from None
    toolset = read_whole_tools(definitions)
    return Toolset(toolset.tools, answer["notes"] + toolset.notes)


def _described(definition: JsonObject, docstring: str | None) -> JsonObject:
    """A plain function's definition. What its docstring says of a parameter goes there, and the rest describes it."""
    if not docstring:
        return definition
    properties = definition["input_schema"]["properties"]

    def moved(section: re.Match[str]) -> str:
        listed = [each for each in docstring_parser.parse(f"Summary.\n\n{section[0]}").params if each.description]
        for parameter in listed:
            words = " ".join(str(parameter.description).split())
            properties.get(parameter.arg_name, {}).setdefault("description", words)
        return "" if listed else section[0]

    description = re.sub(r"\n{3,}", "\n\n", _PARAMETERS.sub(moved, f"{docstring}\n")).strip()
    return {"name": definition["name"], "description": description} | definition
