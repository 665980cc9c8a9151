"""What a run will take, before anything is spent."""

import re
from dataclasses import dataclass

from schemalab.model.reply import Usage
from schemalab.providers.engines.base import Shortfall
from schemalab.providers.prices import cost_of, format_cost
from schemalab.providers.tokens import estimate_message_tokens, estimate_tokens
from schemalab.runner.arm import Arm
from schemalab.runner.execution import open_arms
from schemalab.runner.plan import Plan
from schemalab.storage import Storage
from schemalab.values import plural, to_json

_TYPICAL_OUTPUT_TOKENS = 150
_TOOL_PREAMBLE_TOKENS = 350  # providers wrap the tools in instructions of their own


@dataclass(frozen=True)
class Estimate:
    trials: int
    calls: int
    """First replies that are not stored yet."""
    cost: float | None
    most_steps: int = 1
    shortfalls: tuple[Shortfall, ...] = ()

    def __str__(self) -> str:
        return " ".join([self.spending, *(f"{each} {each.advice}" for each in self.shortfalls)])

    @property
    def spending(self) -> str:
        stored = f" ({self.trials - self.calls:,} of {plural(self.trials, 'trial')} reuse a stored reply)"
        steps = f", and up to {self.most_steps} times that with the loop" if self.most_steps > 1 else ""
        cost = f"about {format_cost(self.cost)}" if self.cost and self.cost >= 0.0001 else format_cost(self.cost)
        return f"{plural(self.calls, 'model call')}{stored if self.calls < self.trials else ''}, {cost}{steps}."


def estimate(plan: Plan, storage: Storage | None) -> Estimate:
    calls, costs, shortfalls = 0, [], []
    for arm in (arm for arms in open_arms(plan, storage) for arm in arms if not arm.refusal):
        wanted = [
            (case, plan.draw(index, n))
            for index, case in enumerate(plan.cases_for(arm.offer.name))
            for n in range(plan.repeats)
        ]
        if arm.cache and plan.reuse:
            wanted = [(case, n) for case, n in wanted if not arm.has_stored(case.messages, n)]
        if not wanted:
            continue
        sizes = [estimate_message_tokens(case.messages) for case, _ in wanted]
        calls += len(wanted)
        costs.append(_cost(arm, len(wanted), sum(sizes) // len(wanted)))
        longest = wanted[sizes.index(max(sizes))][0]
        if shortfall := arm.connection.engine.shortfall(arm.request.asking(longest.messages)):
            shortfalls.append(shortfall)
    cost = None if None in costs else sum(filter(None, costs))
    worst = {each.endpoint.label: each for each in sorted(shortfalls, key=lambda each: each.tokens)}
    return Estimate(plan.trial_count, calls, cost, plan.most_steps, tuple(worst.values()))


def _cost(arm: Arm, calls: int, message_tokens: int) -> float | None:
    profile, request = arm.profile, arm.request
    tools = int((_TOOL_PREAMBLE_TOKENS + estimate_tokens(to_json(request.tools))) * profile.token_factor)
    total = tools + int((estimate_tokens(request.system) + message_tokens) * profile.token_factor)
    least = next((n for models, n in profile.least_cached_tokens if re.match(models, arm.endpoint.name)), None)
    cached = tools if least and tools >= least else 0
    output = min(_TYPICAL_OUTPUT_TOKENS, request.settings["max_tokens"])
    first = cost_of(arm.endpoint, Usage(input_tokens=total, output_tokens=output, cache_write_tokens=cached))
    later = cost_of(arm.endpoint, Usage(input_tokens=total, output_tokens=output, cache_read_tokens=cached))
    return None if first is None or later is None else first + later * (calls - 1)
