"""Where the open experiment came from, and saving it back there."""

from pathlib import Path

from schemalab.editing.opening import Opened
from schemalab.errors import LabError
from schemalab.model.experiment import experiment_data
from schemalab.model.record import Record
from schemalab.text import read_text, write_text
from schemalab.values import fingerprint

OPEN_VARIABLE = "SCHEMALAB_OPEN"
"""Tells the app which file or link `schemalab ui` was given."""


class Source(Record, frozen=True):
    location: str | None = None
    """The path or link that the app was started on."""
    text: str | None = None
    """An experiment file as it was opened or last saved, for its comments."""
    example: str | None = None
    digest: str = ""
    """Tells whether the location still holds what was opened."""

    @classmethod
    def of(cls, opened: Opened, location: str | None = None) -> "Source":
        digest = fingerprint(opened.text or experiment_data(opened.experiment))
        return cls(location=location, text=opened.text, example=opened.example, digest=digest)

    @property
    def file(self) -> Path | None:
        """The experiment file to save back to. A file of tools or a link is never written."""
        return Path(self.location) if self.location and self.text is not None and not self.example else None

    def saved(self, text: str) -> "Source":
        assert self.file
        if self.file.exists() and read_text(self.file) != self.text:
            raise LabError(
                f"{self.file.name} has changed on disk since it was opened, so it was not overwritten. "
                "Download your version from the Share page."
            )
        write_text(self.file, text)
        return self.model_copy(update={"text": text, "digest": fingerprint(text)})
