"""The script that the user's interpreter runs: child.py RESULT SECONDS FILE [NAME...]

What the file prints may be anything, so the answer goes to RESULT, and where it hangs to RESULT.stack.
"""

import faulthandler
import importlib.util
import json
import os
import re
import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any

_HERE = Path(__file__).resolve().parent
_PACKAGE = "_schemalab_probe"


def _load(name: str, file: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _import(file: Path) -> ModuleType:
    """As part of its package where it has one, so that relative imports work. It is never __main__."""
    module = file.parent if file.name == "__init__.py" else file.with_suffix("")
    root = module.parent
    if root == file.parent and re.search(rb"^from \.", file.read_bytes(), re.MULTILINE):
        root = root.parent  # its package may have no __init__.py
    while (root / "__init__.py").exists() and root != root.parent:
        root = root.parent
    sys.path[:0] = [str(root), str(Path.cwd())]
    sys.path.append(str(file.parent))
    parts = module.relative_to(root).parts
    if root != file.parent and parts[0] not in sys.modules:
        if not (root / parts[0] / "__init__.py").exists():  # any installed module of its name would come first
            sys.modules[parts[0]] = ModuleType(parts[0])
            sys.modules[parts[0]].__path__ = [str(root / parts[0])]
        return importlib.import_module(".".join(parts))
    return _load(f"_{file.stem}" if file.stem in sys.modules else file.stem, file)


def _own_error(error: BaseException) -> str:
    """The traceback without the frames of this probe and of the import machinery."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if Path(frame.filename).parent != _HERE and "importlib" not in frame.filename
    ]
    shown = frames if len(frames) <= 6 else frames[:3] + frames[-3:]
    return "".join([*traceback.format_list(shown), *traceback.format_exception_only(type(error), error)]).rstrip()


def _answer(file: Path, names: list[str]) -> str:
    _load(_PACKAGE, _HERE / "__init__.py")
    discovery: Any = importlib.import_module(f"{_PACKAGE}.discovery")
    try:
        return json.dumps(discovery.find_tools(_import(file), names).to_data())
    except discovery.ProbeError as error:
        return json.dumps({"refusal": str(error)})
    except BaseException as error:
        return json.dumps({"error": _own_error(error), "kind": type(error).__name__})


def main(result: str, seconds: str, file: str, *names: str) -> None:
    sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != _HERE]
    sys.argv = [file]
    with Path(f"{result}.stack").open("w") as stack:
        faulthandler.dump_traceback_later(float(seconds), file=stack, exit=True)
        Path(result).write_text(_answer(Path(file), list(names)), encoding="utf-8")
        os._exit(0)  # threads that the file started must not keep the process alive


if __name__ == "__main__":
    main(*sys.argv[1:])
