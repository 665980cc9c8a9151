"""Fetch the publisher's weights and convert them, once."""

import os
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from schemalab.errors import LabError
from schemalab.paths import model_folder, user_path
from schemalab.providers.endpoint import Endpoint
from schemalab.providers.profiles import BUILTIN

TITLE = "Granite 4.0 350M"
REPOSITORY = "ibm-granite/granite-4.0-350m"
REVISION = "bd8a1497065c0d6ba1ef19af6b0d2b14bacf71c2"
SIZE_NOTICE = f"The first use downloads {TITLE} from Hugging Face (712 MB) and converts it (380 MB more on disk)."

_FILES = ("config.json", "chat_template.jinja", "tokenizer.json", "model.safetensors")
_DOWNLOAD_BYTES = 704_786_224

Report = Callable[[str, float], None]
"""Told what is happening and the share that is done. It may raise to stop the work."""


def engine_is_installed() -> bool:
    return find_spec("xllamacpp") is not None


def default_file() -> Path:
    return model_folder() / "granite-4.0-350m-Q8_0.gguf"


def is_default(endpoint: Endpoint) -> bool:
    return endpoint.provider is BUILTIN and not endpoint.name


def needs_download(endpoint: Endpoint) -> bool:
    return is_default(endpoint) and not default_file().exists()


def model_file(name: str) -> Path:
    return user_path(name).resolve() if name else default_file()


def identity(name: str) -> str:
    if not name:
        return f"{REVISION}-Q8_0"
    files = [file for file in (model_file(name), template_beside(model_file(name))) if file.is_file()]
    return "-".join(f"{file.stat().st_size}-{file.stat().st_mtime_ns}" for file in files)


def template_beside(file: Path) -> Path:
    return file.with_name("chat_template.jinja")


def require_engine() -> None:
    if not engine_is_installed():
        raise LabError("The built-in engine (xllamacpp) has no build for this computer. Use Ollama or Claude instead.")


def ensure_default_model(report: Report) -> None:
    """The finished file appears in one step, so an interrupted attempt leaves nothing broken."""
    require_engine()
    if default_file().exists():
        return
    from filelock import FileLock

    from schemalab.providers.builtin.convert import write_gguf

    partial = default_file().with_suffix(".partial")
    try:
        model_folder().mkdir(parents=True, exist_ok=True)
        report("Downloading the model", 0)
        with FileLock(default_file().with_suffix(".lock")):
            if not default_file().exists():
                try:
                    write_gguf(_download(report), partial, lambda share: report("Converting the model", share))
                    partial.replace(default_file())
                finally:
                    partial.unlink(missing_ok=True)
    except OSError as error:
        raise LabError(f"The model could not be saved ({error.strerror}). Free 1.1 GB of disk and try again.") from None


def _download(report: Report) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    import httpx2
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, *_: Any, initial: int = 0, **__: Any) -> None:
            super().__init__(disable=True)
            self.received = initial

        def update(self, n: float | None = 1) -> None:
            self.received += int(n or 0)
            report("Downloading the model", min(self.received / _DOWNLOAD_BYTES, 1))

    try:
        files = [hf_hub_download(REPOSITORY, name, revision=REVISION, token=False, tqdm_class=Bar) for name in _FILES]
    except (OSError, httpx2.HTTPError, RuntimeError) as error:
        words = str(error).partition("\n")[0][:200]
        raise LabError(
            f"The download from Hugging Face failed. Check the network and try again. It said: {words}"
        ) from None
    return Path(files[0]).parent
