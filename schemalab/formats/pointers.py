"""`$file`: an experiment's tools or cases, read from a file in its folder or below."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath
from typing import Any

from schemalab import limits
from schemalab.errors import InputError, did_you_mean
from schemalab.formats.case_files import read_cases, read_workbook_cases
from schemalab.formats.openapi import is_openapi
from schemalab.formats.sources import is_experiment, read_toolset
from schemalab.formats.workbook import is_workbook
from schemalab.model.dialects import NO_FOLDER
from schemalab.model.experiment import Case
from schemalab.model.record import Record
from schemalab.model.tool import Tool
from schemalab.schema.walk import named
from schemalab.text import Document, parse_document
from schemalab.text.encoding import decoded
from schemalab.text.files import read_bytes
from schemalab.values import JsonObject, ValuePath, check_plain, quote, to_json, value_at, with_value

KEY = "$file"


class Pointer(Record, frozen=True):
    """One `$file`, and what it stood for when it was read."""

    variant: str | None
    """Whose tools these are, or None for the cases."""
    written: JsonObject
    content: Any
    digest: str
    """Of the file's bytes."""

    @property
    def file(self) -> str:
        return str(self.written[KEY])

    @property
    def path(self) -> ValuePath:
        return _path_of(self.variant)


@dataclass(frozen=True)
class ToolsFile:
    name: str
    document: Document
    tools: list[Tool]

    def line(self, path: ValuePath) -> int:
        """Of what stands at `path` in the pointer's content. A tool made of an operation is on that one's line."""
        return self.document.line(self.tools[int(path[0])].path if is_openapi(self.document.data) else path)


@dataclass
class Followed:
    document: Document
    """Its data holds the files' content, and its text still the pointers."""
    pointers: list[Pointer] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    tools_files: dict[str, ToolsFile] = field(default_factory=dict)
    """By variant."""


def follow_pointers(document: Document, folder: Path | None, encoding: str | None = None) -> Followed:
    """`folder` is the experiment's, and None for one that was not opened from disk."""
    followed, room = Followed(document), limits.FILE_BYTES
    with document.locating_errors():
        for variant in _pointing(document.data):
            path = _path_of(variant)
            try:
                if folder is None:
                    raise InputError(NO_FOLDER)
                pointer = _read(variant, value_at(document.data, path), folder, encoding, followed)
            except InputError as error:
                raise InputError(error.message, path=path) from None
            room -= len(to_json(pointer.content))
            if room < 0:
                limit = limits.FILE_BYTES // 1_000_000
                raise InputError(
                    f"With its files, this is larger than the limit of {limit} MB. Split it up.", path=path
                )
            followed.pointers.append(pointer)
    followed.document = replace(document, data=with_content(document.data, followed.pointers))
    return followed


def with_content(data: Any, pointers: Sequence[Pointer]) -> Any:
    for pointer in pointers:
        data = with_value(data, pointer.path, pointer.content)
    return data


def file_inside(folder: Path, name: str) -> Path:
    """Links are followed first, so that none leads out of the folder."""
    try:
        file = (folder / name.replace("\\", "/")).resolve()
        if PureWindowsPath(name).anchor or not file.is_relative_to(folder.resolve()):
            raise InputError(
                f"{KEY} reads only from the experiment's folder or below, by a relative path, and {quote(name)} is "
                "not that. Move the file there."
            )
        if not file.is_file():
            beside = [each.name for each in file.parent.glob("*")]
            raise InputError(
                f"There is no file {quote(name)} in the experiment's folder.{did_you_mean(file.name, beside)}"
            )
    except (OSError, RuntimeError, ValueError):
        raise InputError(f"Cannot read {quote(name)}. Check the path.") from None
    return file


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def cases_content(cases: list[Case]) -> list[JsonObject]:
    return [case.to_data() for case in cases]


def _path_of(variant: str | None) -> ValuePath:
    return ("cases",) if variant is None else ("variants", variant, "tools")


def _pointing(data: Any) -> Iterator[str | None]:
    if is_experiment(data):
        variants = named(data, "variants")
        yield from (name for name in variants if KEY in named(named(variants, name), "tools"))
        yield from [None] if KEY in named(data, "cases") else []


def _read(variant: str | None, written: JsonObject, folder: Path, encoding: str | None, followed: Followed) -> Pointer:
    name, known = written[KEY], (KEY,) if variant is None else (KEY, "operations")
    if not isinstance(name, str) or not name.strip():
        raise InputError(f"{KEY} takes the path of one file, not {quote(name, 40)}.")
    if unknown := [key for key in written if key not in known]:
        raise InputError(f"Unknown key '{unknown[0]}' beside {KEY}.{did_you_mean(unknown[0], known) or ' Remove it.'}")
    data = read_bytes(file_inside(folder, name))
    try:
        if variant is None:
            imported = read_workbook_cases(data) if is_workbook(data) else None
            imported = imported or read_cases(_text(name, data, encoding, followed.notes))
            content, notes = cases_content(imported.cases), imported.notes
        else:
            document = parse_document(_text(name, data, encoding, followed.notes))
            chosen = written.get("operations") or []
            toolset = read_toolset(document, [str(each) for each in (chosen if isinstance(chosen, list) else [chosen])])
            content = [tool.written() for tool in toolset.tools] if is_openapi(document.data) else document.data
            notes, followed.tools_files[variant] = toolset.notes, ToolsFile(name, document, toolset.tools)
        check_plain(content, limits.DEPTH - len(_path_of(variant)))
    except InputError as error:
        raise InputError(f"In {name}{f', line {error.line}' if error.line else ''}: {error.message}") from None
    except ValueError as error:
        raise InputError(f"{name} cannot be read: {error}.") from None
    followed.notes += [f"{name}: {note}" for note in notes]
    return Pointer(variant=variant, written=written, content=content, digest=digest_of(data))


def _text(name: str, data: bytes, encoding: str | None, notes: list[str]) -> str:
    result = decoded(data, encoding)
    if not result.is_unicode and not encoding:
        notes.append(f"{name}: {result.notice}")
    return result.text
