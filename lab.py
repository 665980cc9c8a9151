"""Start Schema Lab from a clone, with nothing but Python 3.11 or later.

python lab.py          the app
python lab.py test     the tests
python lab.py ...      any other schemalab command, such as: python lab.py lint tools.json
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extra: str) -> None:
    """Make the virtual environment, unless it already holds what the project asks for."""
    wanted = hashlib.sha256(b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml")))
    stamp = ENVIRONMENT / f"installed{extra}-{wanted.hexdigest()[:16]}"
    if stamp.exists() and PYTHON.exists():
        return
    print("Installing into .venv. This happens once.", file=sys.stderr)
    steps = [
        [sys.executable, "-m", "venv", str(ENVIRONMENT)],
        # Compiling every module up front would double the wait, and most are never imported.
        [str(PYTHON), "-m", "pip", "install", "--quiet", "--no-compile", "--editable", f"{ROOT}{extra}"],
    ]
    for step in steps:
        if subprocess.call(step, stdout=sys.stderr):
            sys.exit("The installation failed; the cause is above. On Debian or Ubuntu, install python3-venv first.")
    stamp.touch()


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036  (this file is the first thing that an old Python meets)
        sys.exit("Schema Lab needs Python 3.11 or later.")
    testing = arguments[:1] == ["test"]
    install("[dev]" if testing else "")
    if testing:
        os.chdir(ROOT)
    command = [str(PYTHON), "-P", "-m", *(["pytest", *arguments[1:]] if testing else ["schemalab", *arguments])]
    if os.name == "nt":  # it has no exec
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main(sys.argv[1:])
