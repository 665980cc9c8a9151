"""Where things are kept on the user's machine."""

import os
from pathlib import Path

import platformdirs


def user_path(path: str | Path) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111  (Path.expanduser raises for an unknown user)


def data_folder() -> Path:
    """History, drafts and the reply cache."""
    return user_path(os.environ.get("SCHEMALAB_HOME") or platformdirs.user_data_dir("schemalab", False))


def model_folder() -> Path:
    return user_path(os.environ.get("SCHEMALAB_MODELS") or platformdirs.user_cache_dir("schemalab", False))
