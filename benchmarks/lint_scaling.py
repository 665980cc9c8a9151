"""Does lint's time grow no faster than the file? Run: python -m benchmarks.lint_scaling

Times are processor time, the best of three, with nothing cached. Exits 1 if the cost of a tool grows, or if
the pairs of 1,000 tools take over two seconds.
"""

import json
import random
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import count

from schemalab.lint import RULES, lint_document, lint_variant
from schemalab.lint.linter import forget_findings
from schemalab.lint.pairs import likeliest_pairs
from schemalab.lint.subject import Group, Mode
from schemalab.model.dialects import read_tools
from schemalab.model.experiment import experiment_from_data
from schemalab.text import parse_document
from schemalab.values import JsonObject

SIZES = (125, 250, 500, 1000)
ALLOWED_GROWTH = 1.5
MOST_MILLISECONDS_FOR_PAIRS = 2000
VERBS = ("get", "list", "search", "create", "update", "delete")
NOUNS = ("order", "invoice", "ticket", "customer", "parcel", "refund", "note", "team", "report", "coupon", "branch")


def make_tools(size: int) -> list[JsonObject]:
    """Few words in many mixtures: every tool shares words with most others, the overlap rule's worst case."""
    chance = random.Random(0)
    tools = []
    for number in range(size):
        verb, (noun, *others) = chance.choice(VERBS), chance.sample(NOUNS, 5)
        properties = {f"{other}_id": {"type": "string", "description": f"The {other}'s ID."} for other in others}
        tools.append(
            {
                "name": f"{verb}_{noun}_{number}",
                "description": f"{verb.title()} the {noun} of a {' or '.join(others)}.",
                "input_schema": {
                    "type": "object",
                    "properties": properties | {"limit": {"type": "integer", "maximum": 100, "default": 20}},
                    "required": [f"{others[0]}_id"],
                },
            }
        )
    return tools


def milliseconds(work: Callable[[], object], cached: bool = False) -> float:
    times = []
    for _ in range(3):
        if not cached:
            forget_findings()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times) * 1000


def lint_text(text: str) -> None:
    lint_document(parse_document(text))


def find_overlaps(group: Group) -> None:
    check = RULES["overlapping-tools"].check_group
    assert check
    list(check(group))


def one_edit(size: int) -> float:
    tools, edits = make_tools(size), count()
    experiments = []
    for _ in range(4):
        edited = [tools[0] | {"description": f"Edit number {next(edits)}."}, *tools[1:]]
        experiments.append(experiment_from_data({"variants": {"a": {"tools": edited}}}))
    lint_variant(experiments.pop(), "a")
    return milliseconds(lambda: lint_variant(experiments.pop(), "a"), cached=True)


def main() -> None:
    print("| Tools | File, kB | Read and lint, ms | A tool, ms | Overlap rule, ms | A tool, ms | Pairs, ms |")
    print("|---" * 7 + "|")
    costs = []
    for size in SIZES:
        tools = make_tools(size)
        text = json.dumps(tools, indent=2)
        whole = milliseconds(partial(lint_text, text))
        overlap = milliseconds(partial(find_overlaps, Group(read_tools(tools).tools, Mode())))
        pairs = milliseconds(partial(likeliest_pairs, read_tools(tools).tools))
        costs.append((whole / size, overlap / size, pairs / size))
        print(
            f"| {size} | {len(text) // 1000} | {whole:.0f} | {whole / size:.2f} "
            f"| {overlap:.1f} | {overlap / size:.3f} | {pairs:.0f} |"
        )
    print(f"\nOne edit among 117 tools: {one_edit(117):.1f} ms")
    has_grown = any(last > ALLOWED_GROWTH * first for first, last in zip(costs[0], costs[-1], strict=True))
    sys.exit(has_grown or pairs > MOST_MILLISECONDS_FOR_PAIRS)


if __name__ == "__main__":
    main()
