"""Remake the examples' recorded runs: python scripts/record_examples.py [NAME...]

Needs Ollama with granite4:350m (scripts/serve-ollama). Stored replies are reused, so only what changed is asked.
"""

import gzip
import sys

from schemalab import examples
from schemalab.model.run import Run
from schemalab.providers.endpoint import resolve_endpoints
from schemalab.reports.run_json import run_json
from schemalab.runner.execution import execute
from schemalab.runner.plan import Plan
from schemalab.runner.progress import Progress
from schemalab.storage import Storage, user_database
from schemalab.summary import summarize
from schemalab.teaching.lessons import MODEL

ABOUT_THE_ENGINE = ("temperature", "constrained")
"""These are also run on Ollama, which has the same weights and does not hold arguments to the schema."""


def record(name: str, storage: Storage) -> None:
    models = [MODEL, *(["ollama/granite4:350m"] if name in ABOUT_THE_ENGINE else [])]
    run = execute(
        Plan(examples.example(name), resolve_endpoints(models), approve_risky=True),
        storage,
        Progress(with_probabilities=True),
    )
    # A recording is dated by its replies, which all came from the model, whenever they were stored.
    answered = max(reply.time for trial in run.trials for reply in trial.replies)
    manifest = run.manifest.model_copy(update={"id": f"example-{name}", "time": answered})
    trials = [trial.model_copy(update={"reused": False}) for trial in run.trials]
    summary = summarize(Run(manifest=manifest, trials=trials, stopped=run.stopped))
    if summary.incomplete:
        sys.exit(f"{name}: {summary.incomplete}")
    examples.recording_file(name).parent.mkdir(exist_ok=True)
    examples.recording_file(name).write_bytes(gzip.compress(run_json(summary).encode(), mtime=0))
    print(name, *summary.claims, sep="\n  ", flush=True)


if __name__ == "__main__":
    for example_name in sys.argv[1:] or examples.NAMES:
        # Apart from the user's own, whose replies have no probabilities.
        record(example_name, Storage(user_database().with_name("recordings.db")))
