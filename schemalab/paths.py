"""Where things are kept on the user's machine."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """History, drafts and the reply cache."""
    return Path(os.environ.get("SCHEMALAB_HOME") or platformdirs.user_data_dir("schemalab", False)).expanduser()


def model_folder() -> Path:
    return Path(os.environ.get("SCHEMALAB_MODELS") or platformdirs.user_cache_dir("schemalab", False)).expanduser()
