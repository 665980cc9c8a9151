"""A log's model turns, each of which can become a case, and the tools and system prompt that they had."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from schemalab import limits
from schemalab.errors import InputError
from schemalab.formats.case_rows import MODEL_LABELLED, expected_call
from schemalab.formats.logs.turns import Said
from schemalab.model.dialects import Toolset
from schemalab.model.experiment import Case
from schemalab.model.history import Turn
from schemalab.model.tool import Tool
from schemalab.values import plural, to_json


@dataclass(frozen=True, eq=False)
class Setup:
    toolset: Toolset
    system: str


@dataclass(frozen=True, eq=False)
class Past:
    """A conversation up to one turn. Those that begin alike share their beginning, which keeps reading linear."""

    turn: Turn
    before: "Past | None" = field(repr=False)
    length: int

    def turns(self) -> list[Turn]:
        turns, past = [self.turn], self.before
        while past:
            turns.append(past.turn)
            past = past.before
        return turns[::-1]


@dataclass(frozen=True, eq=False)
class LoggedTurn:
    place: int
    past: Past
    said: Said | None
    """None where the log has no response."""
    setup: Setup

    @cached_property
    def case(self) -> Case:
        """It expects nothing: a log says what happened, not what was right."""
        turns, prompt = self.past.turns(), self.past.turn.user
        return Case.parse({"history": (turns[:-1] if prompt else turns) or None, "prompt": prompt})

    @property
    def can_be_right(self) -> bool:
        return self.said is not None and all(call.args is not None for call in self.said.calls)

    def marked_right(self) -> Case:
        assert self.said
        calls = [expected_call(call.tool, call.args) for call in self.said.calls]
        return self.case.replace(tags=[MODEL_LABELLED], expect=calls)

    @property
    def outcome(self) -> str:
        """What the model did, in words."""
        if self.said is None:
            return "The log has no reply."
        calls = (
            f"{call.tool} {'(malformed)' if call.args is None else to_json(call.args)}" for call in self.said.calls
        )
        return "; ".join(calls) or f"No call: {self.said.text}"


@dataclass(frozen=True)
class Log:
    unit: str
    turns: list[LoggedTurn]
    notes: list[str]


def check_size_of_cases(turns: Sequence[LoggedTurn]) -> None:
    """Each case repeats all that came before it, so those of one long conversation grow with its square."""
    if sum(turn.past.length for turn in turns) > limits.TURNS_FROM_A_LOG:
        raise InputError(
            f"As cases, these would hold more than the limit of {limits.TURNS_FROM_A_LOG:,} turns of history. "
            "Take fewer, or a part of the log."
        )


def setup_for(turns: Sequence[LoggedTurn]) -> Setup:
    """The commonest among these turns, with any tool that only others had."""
    setups = [setup for setup, _ in Counter(turn.setup for turn in turns).most_common()]
    toolsets = list({id(setup.toolset): setup.toolset for setup in setups}.values())
    tools: dict[str, Tool] = {}
    for tool in (tool for toolset in toolsets for tool in toolset.tools):
        tools.setdefault(tool.name, tool)
    notes = list(dict.fromkeys(note for toolset in toolsets for note in toolset.notes))
    if len(toolsets) > 1:
        notes.append(
            f"These turns had {plural(len(toolsets), 'set')} of tools. The commonest is kept, with what it lacks."
        )
    if (count := len({setup.system for setup in setups})) > 1:
        notes.append(f"These turns had {plural(count, 'system prompt')}. The commonest is kept.")
    return Setup(Toolset(list(tools.values()), notes), setups[0].system)
