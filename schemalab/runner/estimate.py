"""What a run will take, before anything is spent."""

from dataclasses import dataclass

from schemalab.model.reply import Usage
from schemalab.providers.prices import cost_of, format_cost
from schemalab.providers.tokens import estimate_tokens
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

    def __str__(self) -> str:
        stored = f" ({self.trials - self.calls:,} of {plural(self.trials, 'trial')} reuse a stored reply)"
        steps = f", and up to {self.most_steps} times that with the loop" if self.most_steps > 1 else ""
        cost = f"about {format_cost(self.cost)}" if self.cost and self.cost >= 0.0001 else format_cost(self.cost)
        return f"{plural(self.calls, 'model call')}{stored if self.calls < self.trials else ''}, {cost}{steps}."


def estimate(plan: Plan, storage: Storage | None) -> Estimate:
    calls, costs = 0, []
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
        fixed = _TOOL_PREAMBLE_TOKENS + estimate_tokens(arm.request.system + to_json(arm.request.tools))
        typical = Usage(
            input_tokens=fixed + sum(estimate_tokens(case.text) for case, _ in wanted) // len(wanted),
            output_tokens=min(_TYPICAL_OUTPUT_TOKENS, arm.offer.settings.max_tokens),
        )
        each = cost_of(arm.endpoint, typical)
        calls += len(wanted)
        costs.append(None if each is None else each * len(wanted))
    cost = None if None in costs else sum(filter(None, costs))
    return Estimate(plan.trial_count, calls, cost, plan.most_steps)
