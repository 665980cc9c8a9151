"""Remarks on a result. Code reads a note's `code`; its text is for people, and may be reworded freely."""

from itertools import chain, repeat
from typing import Any, NamedTuple

from pydantic import computed_field, field_serializer, model_validator

from schemalab.model.record import Record


class Note(NamedTuple):
    code: str
    text: str

    def __str__(self) -> str:
        return self.text


class Noted(Record, frozen=True):
    """Stored as `notes`, a list of sentences as the run file promises, with `note_codes` beside it."""

    notes: list[Note] = []

    @model_validator(mode="before")
    @classmethod
    def _with_codes(cls, data: Any) -> Any:
        notes = data.get("notes") if isinstance(data, dict) else None
        if not notes or not isinstance(notes, list) or not isinstance(notes[0], str):
            return data
        codes = data["note_codes"] if isinstance(data.get("note_codes"), list) else []  # 0.1.0 wrote none
        return data | {"notes": list(zip(chain(codes, repeat("other")), notes, strict=False))}

    @field_serializer("notes")
    def _texts(self, notes: list[Note]) -> list[str]:
        return [note.text for note in notes]

    @computed_field
    def note_codes(self) -> list[str]:
        return [note.code for note in self.notes]
