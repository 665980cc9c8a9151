import pytest

from schemalab.hosting import is_trusted

LOCAL = {"Host": "localhost:8501", "Origin": "http://localhost:8501"}


@pytest.mark.parametrize(
    ("address", "headers", "trusted"),
    [
        ("127.0.0.1", LOCAL, True),
        ("::1", {"Host": "[::1]:8501", "Origin": "http://[::1]:8501"}, True),
        ("0.0.0.0", LOCAL, False),
        (None, LOCAL, False),
        ("127.0.0.1", {}, False),
        ("127.0.0.1", LOCAL | {"Host": "localhost.example.com"}, False),
        ("127.0.0.1", LOCAL | {"Origin": "https://demo.example"}, False),
        ("127.0.0.1", LOCAL | {"X-Forwarded-For": "127.0.0.1"}, False),
        ("127.0.0.1", LOCAL | {"Forwarded": "for=x"}, False),
    ],
)
def test_who_is_trusted(address, headers, trusted):
    assert is_trusted(address, headers) is trusted
