import os
from pathlib import Path

import pytest
from hypothesis import settings

from schemalab.providers import connection, pace
from schemalab.providers.builtin import weights
from schemalab.providers.endpoint import resolve_endpoint
from schemalab.providers.ollama import Ollama
from schemalab.providers.profiles import PROFILES
from schemalab.storage import Storage
from tests.support import browser as browsing
from tests.support.model_server import ModelServer
from tests.support.requirements import need
from tests.support.samples import better_when_described

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

REAL_OLLAMA = resolve_endpoint("ollama/granite4:350m")
SETTINGS_OF_THE_USER = {"SCHEMALAB_HOSTED", "SCHEMALAB_OPEN", "SCHEMALAB_CONTEXT"} | {
    name for each in PROFILES.values() for name in (each.key_variable, each.url_variable)
}


@pytest.fixture(autouse=True)
def isolated(monkeypatch, tmp_path):
    """No test sees the user's history, keys, .env or Ollama."""
    for name in list(os.environ):
        if name.startswith(("OPENAI_", "ANTHROPIC_")) or name in SETTINGS_OF_THE_USER:
            monkeypatch.delenv(name)
    monkeypatch.setenv("SCHEMALAB_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("OLLAMA_HOST", f"127.0.0.1:{browsing.free_port()}")
    monkeypatch.setattr(connection, "RETRY_DELAYS", (0.001,) * len(connection.RETRY_DELAYS))
    monkeypatch.setattr(pace, "BACKOFF", (0.001,) * len(pace.BACKOFF))
    monkeypatch.setattr(pace, "PATIENCE", 0.5)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def server():
    with ModelServer(better_when_described) as scripted:
        yield scripted


@pytest.fixture
def scripted_ollama(monkeypatch):
    with ModelServer(better_when_described, ollama=True) as scripted:
        monkeypatch.setenv("OLLAMA_HOST", scripted.url)
        yield scripted


@pytest.fixture
def storage():
    return Storage(None)


@pytest.fixture(scope="session")
def corpus():
    folder = Path(os.environ.get("SCHEMALAB_CORPUS", ""))
    need(any(folder.glob("catalogues/*.json")), "SCHEMALAB_CORPUS does not name a folder with real tool catalogues")
    return folder


@pytest.fixture(scope="session")
def ollama():
    names = [model.name for model in Ollama(REAL_OLLAMA).installed() or ()]
    need(REAL_OLLAMA.name in names, "no Ollama with granite4:350m is running (see scripts/serve-ollama)")
    return REAL_OLLAMA


@pytest.fixture(scope="session")
def builtin():
    need(weights.engine_is_installed(), "xllamacpp has no build for this computer")
    need(weights.default_file().exists(), "the built-in model has not been downloaded (use it once in the app)")
    return resolve_endpoint("builtin")


@pytest.fixture(scope="module")
def browser():
    need(browsing.chromium_path(), "Chromium is not on PATH")
    with browsing.chromium() as started:
        yield started
