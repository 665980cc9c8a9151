"""A model drafts cases, by writing requests for valid arguments. They count only once the user accepts them."""

import re
import secrets
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from random import Random

from schemalab.errors import InputError, LabError, did_you_mean
from schemalab.formats.case_rows import MODEL_LABELLED
from schemalab.improve.draft_checks import (
    FAULTS,
    Fault,
    checked_arguments,
    common_words,
    fits_a_tool,
    is_request,
    judge,
)
from schemalab.improve.sample_arguments import leaves, sample_arguments
from schemalab.improve.writer import ask, output_limit
from schemalab.lint.gist import SWITCHES, first_sentence
from schemalab.lint.pairs import likeliest_pairs, rivals
from schemalab.lint.words import split_name
from schemalab.model.experiment import Case, Experiment, Offer
from schemalab.model.reply import Usage
from schemalab.model.tool import Tool
from schemalab.providers.endpoint import Endpoint
from schemalab.providers.prices import cost_of, format_cost
from schemalab.runner.progress import Progress
from schemalab.schema.walk import description_of
from schemalab.values import JsonObject, listing, plural, shorten, to_json

_ATTEMPTS = 2
_VALUES_ASKED = 3
"""For each tool: how many made-up values the writer may be asked for."""
_RIVALS = 3
_TYPICAL_CALL = Usage(input_tokens=300, output_tokens=60)
_OFF_TOPIC = (
    "a short question about ancient history",
    "a short question about why the sky or the sea looks as it does",
    "a short question about what a rare word means",
    "a short question about a famous novel",
    "a short question about how an animal lives",
    "a short question about a rule of chess",
)
_ONLY_THE_VALUE = "Answer with one example of one or two words, and nothing else."
_STAND_INS = ("Aurora", "Juniper", "Harbour", "Meridian")
# A small model follows examples where it ignores instructions. Each voice is the same two requests, put another way.
_SHOWN: tuple[tuple[str, JsonObject], ...] = (
    ("Reserve a table at a restaurant", {"restaurant": "Luigi", "guests": 4, "date": "2031-05-02"}),
    ("Get the status of a parcel", {"parcel_id": "Z81", "carrier": "Swift"}),
)
_VOICES = (
    (
        "Reserve a table at the restaurant Luigi for 4 guests on 2031-05-02.",
        "Get me the status of parcel Z81 with the carrier Swift.",
    ),
    (
        "Can you reserve a table for 4 guests at the restaurant Luigi on 2031-05-02?",
        "Can you show me the status of parcel Z81 with the carrier Swift?",
    ),
    (
        "I need to reserve a table on 2031-05-02 at the restaurant Luigi, for 4 guests.",
        "I need the status of parcel Z81, which is with the carrier Swift.",
    ),
)


@dataclass(frozen=True)
class DraftedCase:
    case: Case
    doubt: str = ""
    """Why it should not be accepted unread."""


@dataclass
class Drafted:
    drafts: list[DraftedCase] = field(default_factory=list)
    dropped: Counter[tuple[str, Fault]] = field(default_factory=Counter)
    """By tool and reason."""
    unfinished: str | None = None
    """Why it ended early."""

    @property
    def cases(self) -> list[Case]:
        """Those with no doubt about them."""
        return [draft.case for draft in self.drafts if not draft.doubt]

    @property
    def notes(self) -> list[str]:
        by_fault: Counter[Fault] = Counter(fault for _, fault in self.dropped.elements())
        reasons = ", ".join(f"{count} {FAULTS[fault]}" for fault, count in by_fault.most_common())
        notes = [f"Of those dropped, {reasons}."] if reasons else []
        served = {call["tool"] for draft in self.drafts for call in draft.case.expect}
        unserved = [tool for tool, _ in self.dropped if tool and tool not in served]
        alike = [tool for tool in dict.fromkeys(unserved) if self.dropped[tool, "rival"]]
        if alike:
            notes.append(f"No request set {listing(alike, 6)} apart from a similar tool. Say in each what differs.")
        if others := [tool for tool in dict.fromkeys(unserved) if tool not in alike]:
            notes.append(f"Nothing usable was written for {listing(others, 6)}. Try again, or with a larger writer.")
        return notes + ([f"It ended early. {self.unfinished}"] if self.unfinished else [])


@dataclass(frozen=True)
class Drafting:
    experiment: Experiment
    variant: str
    writer: Endpoint
    tools: Sequence[str]
    per_tool: int = 3
    seen: Collection[str] = ()
    """The loose keys of earlier drafts, which are not to come again."""
    seed: int = field(default_factory=lambda: secrets.randbelow(2**30))
    with_no_call: bool = True

    def __post_init__(self) -> None:
        for name in self.tools:
            if name not in self.offer.by_name:
                raise InputError(f"{self.variant} offers no tool '{name}'.{did_you_mean(name, self.offer.by_name)}")

    @cached_property
    def offer(self) -> Offer:
        return self.experiment.offer(self.variant)

    @property
    def wanted(self) -> int:
        return len(self.tools) * self.per_tool + self._no_call_count

    @property
    def most_calls(self) -> int:
        return self.wanted * _ATTEMPTS + len(self.tools) * _VALUES_ASKED

    @property
    def most_cost(self) -> float | None:
        each = cost_of(self.writer, _TYPICAL_CALL)
        return each and each * self.most_calls

    @property
    def outlook(self) -> str:
        return f"At most {plural(self.most_calls, 'model call')}, {format_cost(self.most_cost)}."

    @property
    def _no_call_count(self) -> int:
        return min(max(2, len(self.tools) * self.per_tool // 4), len(_OFF_TOPIC)) if self.with_no_call else 0

    def run(self, progress: Progress) -> Drafted:
        """If it is stopped, or the writer fails, what was finished is kept."""
        batch = _Batch(self, progress, Random(self.seed), {*self.seen, *(c.loose_key for c in self.experiment.cases)})
        progress.total = len(progress.trials) + self.most_calls
        alike = rivals(self.offer.tools)
        try:
            for name in self.tools:
                batch.draft_for(self.offer.by_name[name], [self.offer.by_name[each] for each in alike[name][:_RIVALS]])
            for kind in batch.chance.sample(_OFF_TOPIC, self._no_call_count):
                batch.draft_no_call(kind)
        except LabError as error:
            if not batch.drafted.drafts:
                raise
            batch.drafted.unfinished = str(error)
        return batch.drafted


def first_tools(offer: Offer, most: int) -> list[str]:
    """Those that most need cases: the look-alikes, and then the others in their order."""
    alike = (name for pair in likeliest_pairs(offer.tools) for name in (pair.a, pair.b))
    return list(dict.fromkeys([*alike, *offer.by_name]))[:most]


@dataclass
class _Batch:
    drafting: Drafting
    progress: Progress
    chance: Random
    known: set[str]
    drafted: Drafted = field(default_factory=Drafted)

    @cached_property
    def common(self) -> frozenset[str]:
        return common_words(self.drafting.offer.tools)

    def draft_for(self, tool: Tool, alike: list[Tool]) -> None:
        made_up: dict[str, str] = {}
        first_voice = self.chance.randrange(len(_VOICES))
        for number in range(self.drafting.per_tool):
            kept = None
            for attempt in range(_ATTEMPTS):
                arguments = sample_arguments(
                    tool, self.drafting.offer, self.chance, partial(self._value, tool, made_up)
                )
                if arguments is None:
                    self.drafted.dropped[tool.name, "no_arguments"] += 1
                    break
                prompt = self._write(_brief(tool, arguments, first_voice + number + attempt, insists=attempt > 0))
                judgement = judge(prompt, tool, arguments, alike, self.common)
                doubt = judgement.doubt or _doubt_of_stand_ins(arguments)
                if fault := judgement.fault or self._repeats(prompt):
                    self.drafted.dropped[tool.name, fault] += 1
                    continue
                checked = checked_arguments(arguments)
                expect = [{"tool": tool.name, **({"args": checked} if checked else {})}]
                tags = ["near-miss" if alike else "normal", MODEL_LABELLED]
                kept = DraftedCase(Case(prompt=prompt, tags=tags, expect=expect), doubt)
                if not judgement.doubt:
                    break
            if kept:
                self.drafted.drafts.append(kept)

    def draft_no_call(self, kind: str) -> None:
        for _ in range(_ATTEMPTS):
            prompt = self._write(f"Write {kind}. Write only the question, in one sentence, and do not answer it.")
            if fault := self._repeats(prompt) if is_request(prompt) else "no_request":
                self.drafted.dropped["", fault] += 1
                continue
            case = Case(prompt=prompt, tags=["no-call", MODEL_LABELLED], expect=[])
            self.drafted.drafts.append(DraftedCase(case, fits_a_tool(prompt, self.drafting.offer.tools)))
            return

    def _repeats(self, prompt: str) -> Fault | None:
        key = Case(prompt=prompt).loose_key
        if key in self.known:
            return "repeated"
        self.known.add(key)
        return None

    def _value(self, tool: Tool, made_up: dict[str, str], name: str, node: JsonObject) -> str:
        """For a text of which the schema gives no example."""
        if name not in made_up and len(made_up) < _VALUES_ASKED:
            rules = {key: node[key] for key in ("pattern", "format", "minLength", "maxLength") if key in node}
            about = f" ({shorten(description_of(node), 200)})" if description_of(node) else ""
            brief = (
                f"{_action(tool)}.\nWhat is a typical {_label(name)}{about} for that?"
                f"{f' It must fit {to_json(rules)}.' if rules else ''} {_ONLY_THE_VALUE}"
            )
            made_up[name] = self._write(brief).rpartition(": ")[2].strip(" .'`\"*")
        value = made_up.get(name, "")
        is_value = 0 < len(value) <= 60 and len(value.split()) <= 4 and not re.search(r"[(){}<>]", value)
        return value if is_value else self.chance.choice(_STAND_INS)

    def _write(self, brief: str) -> str:
        """Never through the reply cache, which would give a second batch the first one's words."""
        writer = self.drafting.writer
        settings = {"max_tokens": output_limit(writer, 90), "temperature": 0.5, "seed": self.chance.randrange(2**30)}
        (reply,) = ask(writer, [brief], [], None, self.progress, **settings)
        return "" if reply.stop_reason == "max_tokens" else _message_in(reply.text)


def _doubt_of_stand_ins(arguments: JsonObject) -> str:
    names = [name for name, value in leaves(arguments) if value in _STAND_INS]
    return f"The value of {names[0]} is only a stand-in." if names else ""


def _brief(tool: Tool, arguments: JsonObject, voice: int, insists: bool) -> str:
    shown = (
        f"{_task(*task, insists)} {request}"
        for task, request in zip(_SHOWN, _VOICES[voice % len(_VOICES)], strict=True)
    )
    instruction = (
        "Write the request that a user would type to have an assistant do the last action. Use the language of "
        "that action. Include every detail exactly, and add no others. Write only the request, as one sentence."
    )
    return "\n\n".join([instruction, *shown, _task(_action(tool), arguments, insists)])


def _task(action: str, arguments: JsonObject, insists: bool) -> str:
    values = [(name, _spoken(name, value)) for name, value in leaves(arguments)]
    details = ", ".join(f"{_label(name)} {to_json(value)}" for name, value in values)
    literal = listing((str(value) for _, value in values if not isinstance(value, bool | None)), len(values))
    reminder = f" (must contain {literal})" if insists and literal else ""
    return f"Action: {action}\nDetails: {details or 'none'}\nRequest{reminder}:"


def _action(tool: Tool) -> str:
    return first_sentence(tool.description) or _label(tool.name)


def _label(name: str) -> str:
    return " ".join(split_name(name)) or name


def _spoken(name: str, value: object) -> object:
    return _label(value) if name.lower() in SWITCHES and isinstance(value, str) else value


def _message_in(text: str) -> str:
    lines = [line.strip() for line in text.splitlines() if line.strip() and not line.strip().endswith(":")]
    message = (
        re.sub(r"^(user|message|request(?: \(must.*?\))?)\s*:\s*", "", lines[0], flags=re.IGNORECASE) if lines else ""
    )
    return message[1:-1] if re.fullmatch(r'"[^"]*"|“[^“]*”', message) else message
