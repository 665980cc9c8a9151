import pytest

import app
from tests.support.lab import Lab
from tests.support.samples import pair


@pytest.mark.parametrize("page", app.PAGES)
def test_every_page_draws_with_an_example_and_with_almost_nothing(page):
    for lab in (Lab(), Lab(pair(0, variants={"only": {"tools": []}}))):
        assert lab.go(page).text
        for tab in [tab.label for tab in lab.at.tabs] if page != "compare" else ():
            assert "fault of its own" not in lab.go(page, tab).text
