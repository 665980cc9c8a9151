import pytest

from schemalab import hosting
from tests.support.lab import Lab
from tests.support.samples import pair


@pytest.fixture(autouse=True)
def with_no_browser(monkeypatch):
    monkeypatch.setattr(hosting, "is_trusted", lambda *_: True)


@pytest.fixture
def lab(scripted_ollama):
    return Lab(pair(16, runtime={"convert": {"executor": "convert_temperature", "risk": "high"}}))
