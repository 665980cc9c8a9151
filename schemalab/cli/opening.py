"""The experiment, run or link that a command is given."""

from pathlib import Path

from schemalab import limits
from schemalab.cli.common import read_input
from schemalab.editing.opening import Opened, open_link, open_text
from schemalab.formats.link import is_link


def open_source(file_or_link: str, limit: int = limits.FILE_BYTES) -> Opened:
    if is_link(file_or_link):
        return open_link(file_or_link)
    return open_text(read_input(file_or_link, limit), Path(file_or_link).stem)
