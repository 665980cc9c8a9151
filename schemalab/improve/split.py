"""Set cases aside before anything is tried."""

import random
from collections import defaultdict
from dataclasses import dataclass

from schemalab.errors import InputError
from schemalab.improve.evaluator import Evaluator
from schemalab.providers.building import build_request
from schemalab.summary.statistics import fewest_changed_cases
from schemalab.values import plural, to_json


@dataclass(frozen=True)
class Split:
    working: list[int]
    held_out: list[int]


def split_cases(evaluator: Evaluator, seed: int) -> Split:
    """Half and half within each expected tool. Cases with one prompt stay together."""
    request = build_request(evaluator.experiment.offer(evaluator.source), evaluator.endpoint)
    shown = to_json([request.system, request.tools]).replace("\\", "").casefold()
    working: list[int] = []
    by_prompt: dict[str, list[int]] = defaultdict(list)
    for index in evaluator.graded_cases:
        prompt = evaluator.experiment.cases[index].prompt
        # A prompt that the variant quotes, say as an example, is no secret from the writer.
        is_quoted = len(prompt) > 8 and to_json(prompt.strip())[1:-1].replace("\\", "").casefold() in shown
        (working if is_quoted else by_prompt[evaluator.experiment.cases[index].loose_key]).append(index)
    groups = list(by_prompt.values())
    random.Random(seed).shuffle(groups)
    groups.sort(
        key=lambda group: [call.tool for call in (evaluator.case(group[0]).expected(evaluator.source) or [[]])[0]]
    )
    working += [index for group in groups[1::2] for index in group]
    # A repeated prompt is tested once: it is one piece of evidence.
    split = Split(sorted(working), sorted(group[0] for group in groups[::2]))
    needed = fewest_changed_cases()
    if min(len(split.held_out), len(split.working)) < needed:
        raise InputError(
            f"Too few cases: {plural(len(evaluator.graded_cases), 'graded case')} leave {len(split.held_out)} to hold "
            f"out, and no improvement could be confirmed on fewer than {needed}. Have at least {2 * needed} with "
            "different prompts; 40 or more is better. Nothing was spent."
        )
    return split
