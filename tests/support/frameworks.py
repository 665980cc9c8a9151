"""An environment with the real agent frameworks and without Schema Lab. Their pins need not agree with ours."""

import subprocess
import sys
from pathlib import Path

from filelock import FileLock

PACKAGES = ("fastmcp", "langchain-core", "pydantic-ai-slim[openai]", "openai-agents")
_FOLDER = Path(sys.prefix) / "frameworks"
_WARM_UP = "import agents, fastmcp.server, fastmcp.client, langchain_core.tools.convert, pydantic_ai.models.openai"


def interpreter(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def frameworks_python() -> Path | None:
    """Made on first use. None if that fails, as it does without a network."""
    python, stamp = interpreter(_FOLDER), _FOLDER / "installed"
    steps = [
        [sys.executable, "-m", "venv", "--clear", "--without-pip", _FOLDER],
        [sys.executable, "-m", "pip", "--python", python, "install", "--quiet", "--no-compile", *PACKAGES],
        [python, "-c", _WARM_UP],  # compiles only what is used
    ]
    with FileLock(f"{_FOLDER}.lock"):
        if not stamp.exists() or stamp.read_text() != str(PACKAGES):
            if any(subprocess.call(step) for step in steps):
                return None
            stamp.write_text(str(PACKAGES))
    return python


if __name__ == "__main__":
    sys.exit(frameworks_python() is None)
