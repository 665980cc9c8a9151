"""The built-in engine beside llama.cpp's defaults, and beside Ollama with the same weights (scripts/serve-ollama).

python -m benchmarks.engine EXPERIMENT [CASES]

The three take turns at each case, so that a machine's other load falls on all alike.
"""

import sys
import time
from dataclasses import dataclass, field

from benchmarks.common import Targets
from schemalab.formats.experiment_file import load_experiment
from schemalab.model.experiment import Case, Offer
from schemalab.providers.building import build_request
from schemalab.providers.builtin import process, weights
from schemalab.providers.connection import Connection
from schemalab.providers.endpoint import Endpoint, resolve_endpoint
from schemalab.providers.profiles import COMPATIBLE
from schemalab.text import read_text


@dataclass
class Contestant:
    base_url: str
    key: str = ""
    seconds: float = 0
    tokens: int = 0
    connection: Connection = field(init=False)

    def __post_init__(self) -> None:
        # As a plain server, so that no engine pays for probes.
        self.connection = Connection(Endpoint(COMPATIBLE, "granite4:350m", self.base_url, self.key))

    def ask(self, offer: Offer, case: Case) -> None:
        started = time.perf_counter()
        reply = self.connection.send(build_request(offer, self.connection.endpoint).asking(case.messages))
        if reply.usage is None:
            sys.exit(reply.failure.message if reply.failure else "The server counted no tokens.")
        self.seconds += time.perf_counter() - started
        self.tokens += reply.usage.output_tokens

    @property
    def per_token(self) -> float:
        return self.seconds / self.tokens

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s for {self.tokens:,} tokens ({1000 * self.per_token:.1f} ms each)"


def main(file: str, count: str = "20") -> None:
    experiment = load_experiment(read_text(file))
    offer = experiment.offer(next(iter(experiment.variants)))
    first, *cases = experiment.cases[:: max(len(experiment.cases) // (int(count) + 1), 1)][: int(count) + 1]
    weights.ensure_default_model(lambda *_: None)
    engines = [process.start(weights.default_file(), process.FIRST_CONTEXT, tuned) for tuned in (True, False)]
    tuned, defaults = (Contestant(each.server.base_url, each.server.api_key) for each in engines)
    ollama = Contestant(resolve_endpoint("ollama/any").base_url + "/v1")
    for name, each in (("tuned", tuned), ("defaults", defaults), ("Ollama", ollama)):
        each.ask(offer, first)
        print(f"The first call, which reads the tools, is not counted. {name}: {each.seconds:.1f} s", flush=True)
        each.seconds = each.tokens = 0
    for case in cases:
        for each in (tuned, defaults, ollama):
            each.ask(offer, case)
    targets = Targets()
    targets.at_least("Speed against the defaults", defaults.per_token / tuned.per_token, 1.3, f"{tuned}; {defaults}")
    targets.at_most("Time for each token against Ollama", tuned.per_token / ollama.per_token, 1, str(ollama))
    targets.exit()


if __name__ == "__main__":
    main(*sys.argv[1:])
