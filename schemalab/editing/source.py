"""Where the open experiment came from, and saving it back there."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from schemalab.editing.opening import Opened
from schemalab.errors import LabError
from schemalab.formats import write_back
from schemalab.formats.experiment_file import experiment_file_text, has_comments, load_experiment
from schemalab.formats.pointers import Pointer, cases_content, digest_of, file_inside
from schemalab.formats.workbook import is_workbook
from schemalab.model.experiment import Experiment, experiment_data
from schemalab.model.record import Record
from schemalab.text import decode, read_text, write_text
from schemalab.text.files import ENCODING_VARIABLE, read_bytes
from schemalab.text.rewrite import comments_in
from schemalab.values import fingerprint, to_json

OPEN_VARIABLE = "SCHEMALAB_OPEN"
"""Tells the app which file or link `schemalab ui` was given."""


class Saved(NamedTuple):
    source: "Source"
    files: list[str]
    """The names of those that were written."""
    notes: list[str]


class Source(Record, frozen=True):
    location: str | None = None
    """The path or link that the app was started on."""
    text: str | None = None
    """An experiment file as it was opened or last saved, for its comments."""
    example: str | None = None
    digest: str = ""
    """Tells whether the location still holds what was opened."""
    pointers: list[Pointer] = []
    """Those in `text`."""

    @classmethod
    def of(cls, opened: Opened, location: str | None = None) -> "Source":
        pointers = list(opened.pointers)
        digest = _digest(opened.text, pointers) if opened.text else fingerprint(experiment_data(opened.experiment))
        return cls(location=location, text=opened.text, example=opened.example, digest=digest, pointers=pointers)

    @property
    def file(self) -> Path | None:
        """The experiment file to save back to. A file of tools or a link is never written."""
        return Path(self.location) if self.location and self.text is not None and not self.example else None

    @property
    def experiment(self) -> Experiment | None:
        """As it was opened or last saved."""
        return load_experiment(self.text, self.pointers) if self.text else None

    def saved(self, experiment: Experiment, typed: dict[str, str], renamed: Mapping[str, str | None]) -> Saved:
        """Writes the experiment, and its edits to the files that it points at. If one has changed on disk, nothing.

        `renamed` has the name that a variant of `pointers` goes by now, or None once it is deleted.
        """
        assert self.file
        pointers, texts, notes = self._edited_files(experiment, typed, renamed)
        text = experiment_file_text(experiment, self.text, typed, self.pointers, pointers)
        if self.file.exists() and read_text(self.file) not in (self.text, text):
            raise _changed_on_disk(self.file.name)
        for name, content in texts.items():
            write_text(file_inside(self.file.parent, name), content)
        write_text(self.file, text)
        source = self.model_copy(update={"text": text, "digest": _digest(text, pointers), "pointers": pointers})
        return Saved(source, [self.file.name, *texts], notes)

    def _edited_files(
        self, experiment: Experiment, typed: dict[str, str], renamed: Mapping[str, str | None]
    ) -> tuple[list[Pointer], dict[str, str], list[str]]:
        """The pointers that stay, the new text of their files, and a note for each that cannot stay."""
        assert self.file
        current = [each for each in self.pointers if each.variant is None] + [
            each.model_copy(update={"variant": name})
            for each in self.pointers
            if each.variant and (name := renamed.get(each.variant, each.variant)) in experiment.variants
        ]
        kept, texts, notes = [], {}, []
        for pointer in current:
            now = _content(experiment, pointer)
            if to_json(now) == to_json(pointer.content):
                kept.append(pointer)
                continue
            file = file_inside(self.file.parent, pointer.file)
            sharing = [other for other in current if (self.file.parent / other.file).resolve() == file]
            is_agreed = all(to_json(_content(experiment, other)) == to_json(now) for other in sharing)
            text = _edited_text(file, pointer, experiment, typed) if is_agreed else None
            if text is None:
                what = "cases" if pointer.variant is None else f"tools of {pointer.variant}"
                why = "cannot take them without losing something" if is_agreed else "also serves another variant"
                notes.append(f"The edited {what} now stand in {self.file.name} itself, since {pointer.file} {why}.")
            else:
                texts[pointer.file] = text
                kept.append(pointer.model_copy(update={"content": now, "digest": digest_of(text.encode())}))
        return kept, texts, notes


def _content(experiment: Experiment, pointer: Pointer) -> object:
    return cases_content(experiment.cases) if pointer.variant is None else experiment.variant(pointer.variant).tools


def _edited_text(file: Path, pointer: Pointer, experiment: Experiment, typed: dict[str, str]) -> str | None:
    data = read_bytes(file)
    if digest_of(data) != pointer.digest:
        raise _changed_on_disk(pointer.file)
    if is_workbook(data):
        return None
    text = decode(data, encoding=os.environ.get(ENCODING_VARIABLE))
    if pointer.variant is None:
        return write_back.with_cases(pointer.file, text, experiment.cases)
    block = typed.get(pointer.variant, "")
    comments = [each for each in comments_in(block) if has_comments(each)]
    return write_back.with_tools(pointer.file, text, experiment.variant(pointer.variant).tools, comments)


def _digest(text: str, pointers: list[Pointer]) -> str:
    return fingerprint([text, sorted(pointer.digest for pointer in pointers)] if pointers else text)


def _changed_on_disk(name: str) -> LabError:
    return LabError(
        f"{name} has changed on disk since it was opened, so nothing was overwritten. "
        "Download your version from the Share page."
    )
