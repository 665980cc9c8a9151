"""Set cases aside before anything is tried."""

import math
import random
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from schemalab.errors import InputError
from schemalab.improve.evaluator import Evaluator
from schemalab.model.experiment import Case
from schemalab.providers.building import build_request
from schemalab.summary.statistics import fewest_changed_cases
from schemalab.values import plural, to_json


@dataclass(frozen=True)
class Split:
    working: list[int]
    held_out: list[int]
    unused: int = 0
    """Where the held-out cases have been used before: how many have not."""
    is_reused: bool = False


def split_cases(evaluator: Evaluator, seed: int, is_used: Callable[[Case], bool] = lambda _: False) -> Split:
    """Half and half within each expected tool. Cases that an earlier attempt used work, and fresh ones confirm."""
    groups, quoted = _groups(evaluator, seed)
    needed = fewest_changed_cases()
    fresh = [group for group in groups if not any(is_used(evaluator.experiment.cases[index]) for index in group)]
    is_reused = len(fresh) < min(needed, len(groups))
    pool = groups if is_reused else fresh
    count = min(len(pool), (len(groups) + 1) // 2)
    # Evenly over the tools. A repeated prompt is tested once: it is one piece of evidence.
    held_out = {pool[math.ceil(number * len(pool) / count)][0] for number in range(count)}
    working = [*quoted, *(index for group in groups if group[0] not in held_out for index in group)]
    if min(len(held_out), len(working)) < needed:
        raise InputError(
            f"Too few cases: {plural(len(evaluator.graded_cases), 'graded case')} leave {len(held_out)} to hold "
            f"out, and no improvement could be confirmed on fewer than {needed}. Have at least {2 * needed} with "
            "different prompts; 40 or more is better. Nothing was spent."
        )
    return Split(sorted(working), sorted(held_out), len(fresh), is_reused)


def _groups(evaluator: Evaluator, seed: int) -> tuple[list[list[int]], list[int]]:
    """Cases with one prompt, shuffled within each expected tool; and those that cannot be held out."""
    request = build_request(evaluator.experiment.offer(evaluator.source), evaluator.endpoint)
    shown = to_json([request.system, request.tools]).replace("\\", "").casefold()
    quoted: list[int] = []
    by_prompt: dict[str, list[int]] = defaultdict(list)
    for index in evaluator.graded_cases:
        prompt = evaluator.experiment.cases[index].prompt
        # A prompt that the variant quotes, say as an example, is no secret from the writer.
        is_quoted = len(prompt) > 8 and to_json(prompt.strip())[1:-1].replace("\\", "").casefold() in shown
        (quoted if is_quoted else by_prompt[evaluator.experiment.cases[index].loose_key]).append(index)
    groups = list(by_prompt.values())
    random.Random(seed).shuffle(groups)
    groups.sort(
        key=lambda group: [call.tool for call in (evaluator.case(group[0]).expected(evaluator.source) or [[]])[0]]
    )
    return groups, quoted
