import os

import pytest


def need(present, reason):
    """On a user's machine a test that lacks something skips. In CI it fails."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
