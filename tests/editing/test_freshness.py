import pytest

from schemalab.editing.freshness import why_run_is_stale
from schemalab.editing.workspace import Workspace
from tests.support.model_server import Say
from tests.support.samples import pair, run_on


@pytest.mark.parametrize(
    ("finish", "limit", "is_stale"), [("stop", 300, False), ("length", 300, True), ("stop", 10, True)]
)
def test_a_higher_output_limit_matters_only_where_the_old_one_was_reached(server, finish, limit, is_stale):
    server.script = lambda _: Say("Hello", finish=finish)
    run = run_on(server, pair(1, settings={"max_tokens": 200}))
    reason = why_run_is_stale(Workspace(pair(1, settings={"max_tokens": limit})), run, run.manifest.models)
    assert ("the output limit changed" in reason) is is_stale
