"""A conversation with one variant. It keeps the tools that it began with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from schemalab.grading.grader import grade
from schemalab.loop.boundary import Decision, pass_boundary
from schemalab.model.experiment import Case, Loop, Offer
from schemalab.model.history import messages_of
from schemalab.model.message import Message, ToolMessage, UserMessage
from schemalab.model.reply import Reply
from schemalab.model.transcript import State, Step
from schemalab.model.verdict import Verdict

Ask = Callable[[Sequence[Message]], Reply]

STATE_MEANINGS: dict[State, str] = {
    "calls": "The model asked for a tool. Nothing has run yet.",
    "waiting": "A call is waiting for approval or for a result.",
    "results": "The results are ready to go back to the model.",
    "answered": "The model gave its final answer.",
    "capped": "The cap on steps was reached.",
    "stuck": "The reply holds no call that could be answered.",
    "error": "The model could not be asked.",
}


@dataclass
class Conversation:
    offer: Offer
    loop: Loop
    steps: list[Step]
    decisions: dict[int, Decision] = field(default_factory=dict)
    """About the last reply's calls, by position: servers do not always give calls distinct ids."""
    history: Sequence[Message] = ()
    """What came before the first step."""

    @classmethod
    def of(cls, case: Case, offer: Offer, loop: Loop, reply: Reply, verdict: Verdict) -> "Conversation":
        """After the first reply to a case, which is in the variant's names."""
        first = Step(prompt=case.prompt if case.prompt.strip() else None, reply=reply, verdict=verdict)
        return cls(offer.with_results(case.results), loop, [first], history=messages_of(case.history))

    @property
    def state(self) -> State:
        last = self.steps[-1]
        if last.reply.failure:
            return "error"
        if not last.reply.calls:
            return "stuck" if last.verdict.outcome in ("malformed_call", "truncated", "empty_reply") else "answered"
        if not last.results:
            return "calls"
        if any(result.state == "waiting" for result in last.results):
            return "waiting"
        since_prompt = next(
            (count for count, step in enumerate(reversed(self.steps), start=1) if step.prompt is not None),
            len(self.steps),
        )
        return "capped" if since_prompt >= self.loop.max_steps else "results"

    def decide(self, position: int, decision: Decision) -> None:
        """An approval and a typed result add up, in either order."""
        earlier = self.decisions.get(position, Decision())
        typed = earlier if decision.typed_result is None else decision
        approved = earlier.approved if decision.approved is None else decision.approved
        self.decisions[position] = replace(typed, approved=approved)
        self.answer_calls()

    def answer_calls(self, approve_all: bool = False) -> None:
        """Take each call of the last reply through the boundary. One that has its result is not run again."""
        last = self.steps[-1]
        settled = {position: result for position, result in enumerate(last.results) if result.state != "waiting"}
        earlier = [result for step in self.steps[:-1] for result in step.results] + list(settled.values())
        results = []
        for position, check in enumerate(last.verdict.calls):
            result = settled.get(position)
            if result is None:
                decision = self.decisions.get(position, Decision(approved=approve_all or None))
                result = pass_boundary(last.reply, position, check, self.offer, self.loop, earlier, decision)
                earlier.append(result)
            results.append(result)
        self.steps[-1] = last.model_copy(update={"results": results})

    def ask(self, ask: Ask, prompt: str | None = None) -> None:
        """Send the results, or a follow-up prompt. A step that failed is asked again."""
        steps = self.steps
        if self.state == "error":
            steps, prompt = steps[:-1], prompt or steps[-1].prompt
        reply = ask([*self.history, *_messages(steps), *([UserMessage(text=prompt)] if prompt else [])])
        self.decisions = {}
        self.steps = [*steps, Step(prompt=prompt, reply=reply, verdict=grade(reply, self.offer, None))]

    def advance(self, ask: Ask, approve_all: bool = False) -> bool:
        """Do the next thing that needs no person. False when there is none."""
        if self.state == "calls":
            self.answer_calls(approve_all)
        elif self.state == "results":
            self.ask(ask)
        else:
            return False
        return True

    def run_to_end(self, ask: Ask, approve_all: bool = False) -> None:
        while self.advance(ask, approve_all):
            pass


def _messages(steps: Sequence[Step]) -> list[Message]:
    messages: list[Message] = []
    for step in steps:
        if step.prompt is not None:
            messages.append(UserMessage(text=step.prompt))
        messages.append(step.reply)
        if step.results:
            messages.append(ToolMessage(results=step.results))
    return messages
