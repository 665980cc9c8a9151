"""Object literals in JavaScript or TypeScript. Only literals are read; nothing is run."""

import re
from typing import Any, NamedTuple

from schemalab import limits
from schemalab.errors import InputError
from schemalab.text.json_text import changed_by_code, repeated_key
from schemalab.text.numerals import Numerals
from schemalab.values import JsonObject, ValuePath, shorten

_TOKEN = re.compile(
    r"""(?P<skipped>\s+|//.*|/\*[\s\S]*?(?:\*/|\Z))
    |(?P<text>"(?:[^"\\\n]|\\[\s\S])*+"|'(?:[^'\\\n]|\\[\s\S])*+'|`(?:[^`\\]|\\[\s\S])*+`)
    |(?P<number>[-+]?(?:\d[\d_]*+(?:\.\d*+)?|\.\d++)(?:[eE][-+]?\d++)?)
    |(?P<name>[\w$]+)
    |(?P<sign>["'].*|\.\.\.|=>|.)""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(?:u\{([0-9a-fA-F]{1,5})\}|u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|([\s\S]))")
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "\n": "", **{sign: sign for sign in "\\'\"`/$"}}
_WORDS = {"true": True, "false": False, "null": None}
_TYPE_ENUMS = ("Type", "SchemaType", "FunctionDeclarationSchemaType")  # as Gemini's SDKs name them
_HANDLERS = ("execute", "handler", "run", "callback", "func")
_CHANGING_METHODS = ("push", "unshift", "splice", "pop", "shift")
_CLOSERS = {"{": "}", "[": "]", "(": ")"}


class _Token(NamedTuple):
    kind: str
    text: str
    line: int
    start: int


def read_javascript(source: str, numerals: Numerals) -> tuple[Any, dict[ValuePath, int]]:
    reader = _Reader(source, numerals)
    return reader.read(), reader.lines


def unescaped(text: str) -> str:
    """An escape that means nothing, such as a pattern's \\d, keeps its backslash."""

    def character(escape: re.Match[str]) -> str:
        return _ESCAPED.get(escape[4], escape[0]) if escape[4] else chr(int(escape[escape.lastindex or 0], 16))

    return _ESCAPE.sub(character, text).encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


class _Reader:
    def __init__(self, source: str, numerals: Numerals) -> None:
        self.source = source
        self.numerals = numerals
        self.lines: dict[ValuePath, int] = {}
        self.tokens: list[_Token] = []
        self.closing: dict[int, int] = {}
        self._split()
        self.names = self._declarations()
        self.changes = self._changes()
        self.budget = limits.VALUES_FROM_ALIASES + len(source)

    def read(self) -> Any:
        if self.tokens[0].text in ("{", "["):
            value, end = self._value(0, ())
            if any(token.text not in (";", ",", "") for token in self.tokens[end:]):
                raise self._unreadable(end)
            return value
        roots = self._roots()
        if not roots:
            raise InputError("No object or array was found in this code. Paste the tool's literal itself.")
        values = [self._whole(root, (index,) if len(roots) > 1 else ()) for index, root in enumerate(roots)]
        return values if len(roots) > 1 else values[0]

    def _split(self) -> None:
        line, opened = 1, []
        for match in _TOKEN.finditer(self.source):
            if match.lastgroup != "skipped":
                if match[0] in _CLOSERS:
                    opened.append(len(self.tokens))
                elif opened and match[0] == _CLOSERS[self.tokens[opened[-1]].text]:
                    self.closing[opened.pop()] = len(self.tokens)
                self.tokens.append(_Token(match.lastgroup or "", match[0], line, match.start()))
            line += match[0].count("\n")
        self.tokens += [_Token("end", "", line, len(self.source))] * 4  # so that looking ahead is always safe

    def _declarations(self) -> dict[str, int]:
        """Where the value of each variable starts."""
        names, declared = {}, None
        for index, token in enumerate(self.tokens[:-1]):
            following = self.tokens[index + 1]
            if token.text in ("const", "let", "var"):
                declared = following.text
            elif token.text == "=" and following.text != "=":
                names[declared or self.tokens[index - 1].text] = index + 1
                declared = None
            elif token.text == "export" and following.text == "default":
                names["default"] = index + 2
            elif token.text in ("of", "in"):
                declared = None
        return names

    def _changes(self) -> dict[int, _Token]:
        """By where a variable's value starts, the first code that changes it in place."""
        changes: dict[int, _Token] = {}
        for index, token in enumerate(self.tokens):
            if token.kind != "name" or token.text not in self.names or self.tokens[index - 1].text == ".":
                continue
            end = index + 1
            while (step := self.tokens[end].text) == "." or (step == "[" and end in self.closing):
                end = self.closing.get(end, end + 1) + 1
            last, following, further = (each.text for each in self.tokens[end - 1 : end + 2])
            is_assigned = following == "=" and further != "="
            if end > index + 1 and (is_assigned or (following == "(" and last in _CHANGING_METHODS)):
                changes.setdefault(self.names[token.text], token)
        return changes

    def _roots(self) -> list[int]:
        """What is passed as `tools`, or else every literal with a name in it that no other one refers to."""
        texts = [token.text.strip("'\"") for token in self.tokens]
        in_schemas: set[int] = set()  # where `tools` is only the name of a parameter
        for index, text in enumerate(texts):
            if text == "properties" and index not in in_schemas:
                in_schemas.update(range(index, self.closing.get(index + 2, index)))
        passed = [
            index + 2 if texts[index + 1] == ":" else self.names.get("tools", -1)
            for index, text in enumerate(texts)
            if text == "tools"
            and texts[index - 1] in ("{", ",")
            and texts[index + 1] in (":", ",", "}")
            and index not in in_schemas
        ]
        literals = {name: start for name, start in self.names.items() if texts[start] in ("{", "[")}
        if passed := [start for start in passed if texts[start] == "[" or texts[start] in literals]:
            return list(dict.fromkeys(literals.get(texts[start], start) for start in passed))
        used: set[str] = set()
        named: dict[str, int] = {}
        end = 0
        for name, start in sorted(literals.items(), key=lambda pair: pair[1]):
            if start >= end:
                end = self.closing.get(start, len(texts) - 1)
                inside = {texts[n] for n in range(start, end) if self.tokens[n].kind == "name" and texts[n + 1] != ":"}
                used |= inside
                if "name" in texts[start:end] or inside & named.keys():
                    named[name] = start
        return [start for name, start in named.items() if name not in used]

    def _whole(self, index: int, path: ValuePath) -> Any:
        """A variable's value, which must not go on as code, as in [...].map(...)."""
        if change := self.changes.get(index):
            raise changed_by_code(change.text, change.line)
        value, end = self._value(index, path)
        if self.tokens[end].text in (".", "(", "?", "*", "/", "-", "|", "&"):
            raise self._unreadable(end)
        return value

    def _value(self, index: int, path: ValuePath) -> tuple[Any, int]:
        value, index = self._operand(index, path)
        while self.tokens[index].text == "+":
            more, after = self._operand(index + 1, path)
            if not isinstance(value, str) or not isinstance(more, str):
                raise self._unreadable(index)
            value, index = value + more, after
        while self.tokens[index].text in ("as", "satisfies"):
            index = self._after_type(index + 1)
        return value, index

    def _after_type(self, index: int) -> int:
        line, depth = self.tokens[index].line, 0
        while (token := self.tokens[index]).line == line and token.text not in ("", ";", "}", "]", ")"):
            depth += (token.text == "<") - (token.text == ">")
            if token.text == "," and not depth:
                break
            index = self.closing.get(index, index) + 1
        return index

    def _operand(self, index: int, path: ValuePath) -> tuple[Any, int]:
        kind, text, line, _ = self.tokens[index]
        self.lines.setdefault(path, line)
        self.budget -= 1 + len(text) // 20
        if self.budget < 0:
            raise ValueError(f"its names expand past the limit of {limits.VALUES_FROM_ALIASES:,} values")
        following = self.tokens[index + 1].text
        if kind == "text" and not (text[0] == "`" and re.search(r"(?<!\\)\$\{", text)):
            return unescaped(text[1:-1]), index + 1
        if kind == "number":
            return self.numerals.read(text, float(text) if re.search("[.eE]", text) else int(text)), index + 1
        if text in ("{", "["):
            return self._object(index + 1, path) if text == "{" else self._array(index + 1, path)
        if text in _WORDS:
            return _WORDS[text], index + 1
        if text in _TYPE_ENUMS and following == ".":
            return self.tokens[index + 2].text, index + 3
        if kind == "name" and text in self.names and following not in (".", "(", "["):
            return self._whole(self.names[text], path), index + 1
        raise self._unreadable(index)

    def _array(self, index: int, path: ValuePath) -> tuple[list[Any], int]:
        items: list[Any] = []
        while self.tokens[index].text != "]":
            if self.tokens[index].text == "...":
                spread, index = self._spread(index, path, list, len(items))
                items += spread
            else:
                item, index = self._value(index, (*path, len(items)))
                items.append(item)
            index = self._after_comma(index, "]")
        return items, index + 1

    def _object(self, index: int, path: ValuePath) -> tuple[JsonObject, int]:
        mapping: JsonObject = {}
        written = set()
        while (token := self.tokens[index]).text != "}":
            key = unescaped(token.text[1:-1]) if token.kind == "text" else token.text
            following = self.tokens[index + 1].text
            if token.text == "...":
                spread, index = self._spread(index, path, dict)
                mapping |= spread
            elif self._is_handler(index):
                while self.tokens[index].text not in (",", "}", ""):
                    index = self.closing.get(index, index) + 1
            elif token.kind not in ("text", "name", "number") or (following != ":" and key not in self.names):
                raise self._unreadable(index)
            elif key in written:
                raise repeated_key(key, token.line)
            else:
                written.add(key)
                self.lines[(*path, key)] = token.line
                mapping[key], index = self._value(index + 2 if following == ":" else index, (*path, key))
            index = self._after_comma(index, "}")
        return mapping, index + 1

    def _is_handler(self, index: int) -> bool:
        """The function that carries a tool out is no part of its definition."""
        first, second, third = (token.text for token in self.tokens[index : index + 3])
        if first == "async":
            return second in _HANDLERS
        return first in _HANDLERS and (second == "(" or third in ("async", "function", "("))

    def _spread(self, index: int, path: ValuePath, kind: type, items_before: int = 0) -> tuple[Any, int]:
        outer, self.lines = self.lines, {}
        value, end = self._value(index + 1, ())
        if not isinstance(value, kind):
            raise self._unreadable(index)
        for inner, line in self.lines.items():
            if inner:
                outer[*path, inner[0] + items_before if isinstance(inner[0], int) else inner[0], *inner[1:]] = line
        self.lines = outer
        return value, end

    def _after_comma(self, index: int, closer: str) -> int:
        if self.tokens[index].text not in (",", closer):
            raise self._unreadable(index)
        return index + (self.tokens[index].text == ",")

    def _unreadable(self, index: int) -> InputError:
        token = self.tokens[index]
        if token.kind == "end":
            return InputError("This ends before its brackets are closed. Paste the whole of it.", line=token.line)
        shown = shorten(self.source[token.start : token.start + 50].partition("\n")[0].rstrip(", "), 40)
        return InputError(
            f"`{shown}` is not plain data, and code is never run. Replace it with its value, "
            "or look for a missing comma or quote before it.",
            line=token.line,
        )
