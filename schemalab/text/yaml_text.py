"""YAML 1.2 (core schema), built from libyaml's events so that limits apply before anything expands."""

import re
from collections.abc import Callable
from typing import Any, TypeGuard

import yaml

from schemalab import limits
from schemalab.errors import InputError, too_many_cases
from schemalab.text.curly_quotes import OPENING, is_left_open, unwrapped
from schemalab.text.json_text import repeated_key
from schemalab.text.numerals import Numerals
from schemalab.text.yaml_slips import Slips, holds_prose
from schemalab.values import ValuePath

_TAG = "tag:yaml.org,2002:"
_SCALARS: list[tuple[str, re.Pattern[str], Callable[[str], Any]]] = [
    ("null", re.compile(r"(~|null|Null|NULL|)\Z"), lambda _: None),
    ("bool", re.compile(r"(true|True|TRUE|false|False|FALSE)\Z"), lambda text: text.lower() == "true"),
    ("int", re.compile(r"[-+]?[0-9]+\Z"), int),
    ("int", re.compile(r"(0o[0-7]+|0x[0-9a-fA-F]+)\Z"), lambda text: int(text, 0)),
    ("float", re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?\Z"), float),
    ("float", re.compile(r"([-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))\Z"), lambda text: float(text.replace(".", ""))),
]
_KNOWN_TAGS = {None, "!", *(_TAG + name for name in ("str", "null", "bool", "int", "float", "seq", "map"))}
_FLOW_WIDTH = 56
_CURLY = frozenset(OPENING)
_NOT_A_KEY = re.compile(r" |\.$")


def read_yaml(source: str, numerals: Numerals) -> tuple[Any, dict[ValuePath, int], str]:
    """The data, its lines, and the source with the quotes that any other reader of YAML would need."""
    try:
        reader = _Reader(source, numerals)
        return reader.read(), reader.lines, reader.slips.repaired_source()
    except yaml.MarkedYAMLError as error:
        # An unclosed quote or bracket is noticed far below the line that opened it.
        unclosed = error.context_mark and re.search("quoted|flow|simple key", error.context or "")
        mark = error.context_mark if unclosed else error.problem_mark
        line = min(mark.line, source.rstrip().count("\n")) + 1 if mark else None
        fix = _advice(source.split("\n")[line - 1] if line else "")
        raise InputError(f"This is not valid YAML: {error.problem}. {fix}", line=line) from None
    except yaml.reader.ReaderError as error:
        line = source.encode()[: error.position].count(b"\n") + 1
        raise InputError("This holds a control character, which YAML forbids. Delete it.", line=line) from None


def _advice(line: str) -> str:
    if "\t" in line:
        return "Indent with spaces, not tabs."
    if re.search(r"[\]}]", line.partition(" #")[2]):
        return "A # after a space starts a comment, which hides the closing bracket. Put quotes around the text."
    return "Check the indentation and brackets; quote text with ': ' or ' #'."


class _Reader:
    def __init__(self, source: str, numerals: Numerals) -> None:
        self.numerals = numerals
        self.slips = Slips(source, numerals.is_data)
        self.events = yaml.parse(source, Loader=yaml.CSafeLoader)
        self.lines: dict[ValuePath, int] = {}
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.size = 0  # in values, with long text counted as several
        self.size_from_aliases = 0

    def read(self) -> Any:
        documents = []
        for event in self.events:
            if isinstance(event, yaml.NodeEvent) and (value := self._node(event, ())) is not None:
                documents.append(value)
                if len(documents) > 1:
                    raise InputError("This holds a second YAML document. Remove the '---'.", line=_line(event))
        return documents[0] if documents else None

    def _node(self, event: Any, path: ValuePath) -> Any:
        self.lines.setdefault(path, _line(event))
        if len(path) > limits.DEPTH:
            raise RecursionError
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        if event.tag not in _KNOWN_TAGS:
            raise InputError(f"The tag {event.tag} is not plain data. Remove it.", line=_line(event))
        size_before = self.size
        self.size += 1
        if isinstance(event, yaml.ScalarEvent):
            self.size += len(event.value) // 20
            value = self._scalar(event, path)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = []
            while not isinstance(item := next(self.events), yaml.SequenceEndEvent):
                if event.flow_style and _is_plain(item) and is_left_open(item.value):
                    raise InputError("Curly quotes do not hold text together. Use straight ones.", line=_line(item))
                value.append(self._node(item, (*path, len(value))))
                if path == ("cases",) and len(value) > limits.CASES:  # now, rather than after reading megabytes more
                    raise too_many_cases()
        else:
            value = self._mapping(path, event.flow_style)
        if event.anchor:
            self.anchors[event.anchor] = (value, self.size - size_before)
        return value

    def _alias(self, event: Any) -> Any:
        if event.anchor not in self.anchors:
            raise InputError(f"*{event.anchor} has no anchor above it. Quote it if it is text.", line=_line(event))
        value, size = self.anchors[event.anchor]
        self.size += size
        self.size_from_aliases += size
        if self.size_from_aliases > limits.VALUES_FROM_ALIASES:
            raise InputError(
                f"Its aliases expand past the limit of {limits.VALUES_FROM_ALIASES:,} values "
                f"({limits.FILE_BYTES // 1_000_000} MB). Use fewer.",
                line=_line(event),
            )
        return _unshared(value)

    def _scalar(self, event: Any, path: ValuePath) -> Any:
        if event.tag in (_TAG + "str", "!") or (event.style and not event.tag):
            return event.value
        text = event.value
        value = next((convert(text) for _, pattern, convert in _SCALARS if pattern.match(text)), text)
        if event.tag:
            return value
        if text == "None" and self.numerals.is_data:  # as Python prints it
            return None
        if type(value) in (int, float):
            return self.numerals.read(text, value)
        if text and not isinstance(value, str):
            return value
        rest = self.slips.after_hash(event, path)
        return self._as_meant(event, event, text + rest, len(rest)) if rest or text[:1] in _CURLY else value

    def _as_meant(self, first: Any, last: Any, text: str, beyond: int = 0) -> str:
        """Unquoted text that runs from one scalar to `beyond` characters past another."""
        meant = unwrapped(text.strip())
        if meant != first.value and not first.anchor:
            self.slips.note(self.slips.offset(first.start_mark), self.slips.offset(last.end_mark) + beyond, meant)
        return meant

    def _mapping(self, path: ValuePath, in_braces: bool) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        written: set[str] = set()
        key = ""
        unquoted: Any = None  # the last value, if a comma may have cut it short
        cut: dict[str, tuple[Any, Any]] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise InputError("A key must be plain text. Quote text that holds braces.", line=_line(event))
            if in_braces and self._goes_on(unquoted, event, (*path, key)):
                last = next(self.events)
                cut[key] = (unquoted, last if getattr(last, "value", "") else event)
                if not isinstance(last, yaml.ScalarEvent):
                    raise InputError("Put quotes around text that holds a comma or brackets.", line=_line(event))
                continue
            key = (
                self._as_meant(event, event, event.value)
                if _is_plain(event) and event.value[:1] in _CURLY
                else event.value
            )
            if key.startswith("\xa0") and not event.style:
                raise InputError("This is indented with no-break spaces. Use plain ones.", line=_line(event))
            if key in written:
                raise repeated_key(key, _line(event))
            written.add(key)
            self.lines[(*path, key)] = _line(event)
            first = next(self.events)
            unquoted = first if _is_plain(first) and first.value else None
            value = self._node(first, (*path, key))
            merged = value if isinstance(value, list) else [value]
            if key == "<<" and not event.style and all(isinstance(part, dict) for part in merged):
                for part in merged:
                    mapping.update({name: item for name, item in part.items() if name not in mapping})
            else:
                mapping[key] = value
        for key, (first, last) in cut.items():
            text = self.slips.source[self.slips.offset(first.start_mark) : self.slips.offset(last.end_mark)]
            mapping[key] = self._as_meant(first, last, " ".join(map(str.strip, text.split("\n"))))
        return mapping

    def _goes_on(self, unquoted: Any, key: Any, path: ValuePath) -> bool:
        """Whether what YAML takes for a key is the rest of the value before it, as in {description: Big, or small}."""
        if self.slips.lacks_colon(key):
            self.slips.check_continues(unquoted and self.slips.offset(unquoted.start_mark), key, path)
            return True
        return bool(unquoted and not key.style and holds_prose(path) and _NOT_A_KEY.search(key.value))


def _unshared(value: Any) -> Any:
    """Unlike deepcopy, this is quick, so that an alias bomb meets its limit at once."""
    if isinstance(value, dict):
        return {key: _unshared(item) for key, item in value.items()}
    return [_unshared(item) for item in value] if isinstance(value, list) else value


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _is_plain(event: Any) -> TypeGuard[yaml.ScalarEvent]:
    return isinstance(event, yaml.ScalarEvent) and not event.style


class _Dumper(yaml.SafeDumper):
    """Block style, but for short lists and mappings of plain values."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def serialize(self, node: yaml.Node) -> None:
        if isinstance(node, yaml.CollectionNode):
            node.flow_style = False  # a text that opens with a bracket is read as JSON
        super().serialize(node)

    def represent_str(self, data: str) -> yaml.ScalarNode:
        style = '"' if re.search(f"^[\xa0{OPENING}]|[\x85\u2028\u2029]", data) else "|" if "\n" in data else None
        return self.represent_scalar(_TAG + "str", data, style)

    def represent_list(self, data: Any) -> yaml.SequenceNode:
        return self.represent_sequence(_TAG + "seq", data, flow_style=self._fits_one_line(data, data))

    def represent_dict(self, data: Any) -> yaml.MappingNode:
        in_braces = self._fits_one_line(data, data.values()) and not any(_NOT_A_KEY.search(str(key)) for key in data)
        return self.represent_mapping(_TAG + "map", data, flow_style=in_braces)

    def _fits_one_line(self, collection: Any, items: Any) -> bool:
        is_flat = not any(isinstance(item, dict | list) for item in items)
        return self.default_flow_style is None and is_flat and len(str(collection)) <= _FLOW_WIDTH


_Dumper.add_representer(str, _Dumper.represent_str)
_Dumper.add_representer(list, _Dumper.represent_list)
_Dumper.add_representer(dict, _Dumper.represent_dict)
for _name, _pattern, _ in _SCALARS:  # text that YAML 1.2 would read as a number is quoted too
    _Dumper.add_implicit_resolver(_TAG + _name, _pattern, list("-+.0123456789"))


def dump_yaml(data: Any, one_value_a_line: bool = False) -> str:
    flow = False if one_value_a_line else None
    return yaml.dump(data, Dumper=_Dumper, default_flow_style=flow, sort_keys=False, allow_unicode=True, width=10**6)
