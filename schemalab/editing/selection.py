"""What is on show. It is kept with the draft, so that a reload or a restart comes back to it."""

from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import BaseModel, Field

from schemalab.formats.link import LinkView
from schemalab.model.experiment import Case, Experiment
from schemalab.model.history import Turn
from schemalab.providers.endpoint import ModelChoice
from schemalab.teaching.language import Language
from schemalab.teaching.slides import SlideKind
from schemalab.values import JsonObject

Slot = Literal["left", "right"]
SLOTS: tuple[Slot, Slot] = ("left", "right")
_MOST_MODELS = 12


class RunForm(BaseModel):
    """The Compare page's form. None means the default: every variant, and the sidebar's model."""

    variants: list[str] | None = None
    models: list[ModelChoice] | None = None
    repeats: int = 1


class PairCheck(BaseModel):
    """What a model chose for drafted cases, when it was offered the tools of some look-alike pairs."""

    variant: str
    model: str
    writer: str
    tool_versions: dict[str, str]
    choices: list[tuple[str, str, str]]
    """Each prompt, with the tool that was expected and the one that was chosen."""
    notes: list[str] = []


class Selection(BaseModel):
    prompt: str | None = None
    """None until one has been typed or picked."""
    history: list[JsonObject] = []
    """The turns before the prompt."""
    case: int | None = None
    """Decides between cases that have the same prompt."""
    expected: str | None = None
    """The tool that a prompt which is no case should lead to."""
    sides: dict[Slot, str] = {}
    one_side: bool | None = None
    """None shows two sides whenever there are two variants."""
    former_names: dict[str, list[str]] = {}
    """By variant: what it was called in earlier replies and runs."""
    variant: str | None = None
    """The one that the Tools, Cases, Improve and Share pages work on."""
    tool: int = 0
    tools_tab: str = "Registry"
    slide: SlideKind = "case"
    language: Language | None = None
    """Of the lessons. None follows the browser."""

    model: ModelChoice | None = None
    side_models: dict[Slot, ModelChoice] = {}
    """For a side that does not follow `model`."""
    known_models: list[ModelChoice] = []
    """Those that have been set up, the latest last."""

    run_id: str | None = None
    started_run: str | None = None
    """Goes on show when it ends, also if it ends in a crash."""
    run_model: str | None = None
    """Whose replies in that run the Playground shows."""
    run_form: RunForm = Field(default_factory=RunForm)
    reports: dict[str, str] = {}
    """The ids of each variant's last ablation and last search."""
    declined_changes: dict[str, list[int]] = {}
    """By the id of a search: the positions of its changes that were unticked."""
    drafted_cases: list[JsonObject] = []
    """Rows that wait to be accepted, with the corrections made so far."""
    drafted_for: str | None = None
    """The variant whose tools the latest of them name."""
    drafted_before: list[str] = []
    """The loose keys of earlier drafts, so that a new batch repeats none."""
    case_writer: ModelChoice | None = None
    """None leaves the drafting to `model`."""
    pair_check: PairCheck | None = None

    def shown(self, variants: list[str]) -> dict[Slot, str]:
        """The variant on each side. A choice that no longer exists gives way to one that does."""
        chosen = {slot: name for slot, name in self.sides.items() if name in variants}
        left = chosen.get("left") or next((name for name in variants if name != chosen.get("right")), variants[0])
        right = chosen.get("right") or next((name for name in variants if name != left), left)
        is_one_side = len(variants) == 1 if self.one_side is None else self.one_side
        return {"left": left} if is_one_side else {"left": left, "right": right}

    def asked(self) -> Case | None:
        """The history and the prompt as a case that expects nothing. None while there is nothing to send."""
        prompt = self.prompt if self.prompt and self.prompt.strip() else None
        if prompt is None and not (self.history and "calls" in self.history[-1]):
            return None
        return Case.parse({"history": self.history or None, "prompt": prompt})

    def position_in(self, experiment: Experiment) -> int | None:
        asked = self.asked()
        return experiment.find_case(asked.key, self.case) if asked else None

    def show_case(self, case: Case, position: int | None) -> None:
        self.prompt, self.case = case.prompt, position
        self.set_history(case.history)

    def set_history(self, turns: Sequence[Turn]) -> None:
        self.history = [turn.to_data() for turn in turns]

    def follow_renames(self, variant: str, renames: Mapping[str, str], before: Experiment, after: Experiment) -> None:
        self.expected = renames.get(self.expected or "", self.expected)
        if renames and variant == self.drafted_for:
            self.drafted_cases = [row | {"tool": renames.get(row["tool"], row["tool"])} for row in self.drafted_cases]
        if not (renames and self.history):
            return
        if (position := self.position_in(before)) is not None:
            self.set_history(after.cases[position].history)
        else:
            kept = {tool.name for variant in after.variants.values() for tool in variant.registered}
            gone = {old: new for old, new in renames.items() if old not in kept}
            self.set_history([Turn.parse(turn).renamed(gone) for turn in self.history])

    def show(self, view: LinkView) -> None:
        self.prompt, self.expected = view.prompt, view.expected
        self.set_history(view.history)
        self.show_variants(view.variants)

    def show_variants(self, names: list[str]) -> None:
        self.sides = {**self.sides, **dict(zip(SLOTS, names, strict=False))}

    def show_new_variant(self, name: str, beside: str) -> None:
        self.sides, self.one_side = {"left": beside, "right": name}, None
        if self.run_form.variants:
            self.run_form.variants = [*self.run_form.variants, name]

    def names_of(self, variant: str) -> list[str]:
        return [variant, *self.former_names.get(variant, ())]

    def rename_variant(self, old: str, new: str) -> None:
        self.former_names[new] = [name for name in self.names_of(old) if name != new]
        self.sides = {slot: new if name == old else name for slot, name in self.sides.items()}
        if self.run_form.variants:
            self.run_form.variants = [new if name == old else name for name in self.run_form.variants]
        if self.variant == old:
            self.variant = new
        if self.drafted_for == old:
            self.drafted_for = new

    def choose_model(self, choice: ModelChoice) -> None:
        if choice != self.model:
            self.model, self.run_model, self.run_form.models = choice, None, None
        self.known_models = [*(other for other in self.known_models[-_MOST_MODELS:] if other != choice), choice]

    def take_preferences_from(self, other: "Selection") -> None:
        """Opening another experiment changes neither the language nor the model that the next Send goes to."""
        self.language = other.language or self.language
        self.known_models = list(dict.fromkeys([*self.known_models, *other.known_models]))
        if other.model:
            self.choose_model(other.model)
