"""Python literals copied from code. The syntax tree is read; nothing is run."""

import ast
import re
import warnings
from collections.abc import Collection
from typing import Any

from schemalab import limits
from schemalab.errors import InputError
from schemalab.text.json_text import changed_by_code, repeated_key
from schemalab.text.numerals import Numerals
from schemalab.values import ValuePath

_JSON_WORDS = {"true": True, "false": False, "null": None}
_CHANGING_METHODS = {"append", "extend", "insert", "update", "setdefault", "pop", "remove"}
_ADJACENT_STRINGS = re.compile(r"""("(?:[^"\\]|\\.)+"|'(?:[^'\\]|\\.)+')(?:\s|#.*)*+["']""")


def read_python(source: str, numerals: Numerals) -> tuple[Any, dict[ValuePath, int]]:
    module, reader = _parsed(source, numerals)
    return reader.read(module), reader.lines


def read_keywords(source: str, names: Collection[str]) -> dict[str, Any]:
    """Those arguments of the call that is given the most of them."""
    numerals = Numerals(is_data=False)
    module, reader = _parsed(source, numerals)
    return dict(numerals.settled(reader.keywords(module, names)))


def _parsed(source: str, numerals: Numerals) -> tuple[ast.Module, "_Reader"]:
    # An indented snippet is read as the body of a block, which keeps its multi-line strings intact.
    indented = re.match(r"(?:[ \t]*(?:#.*)?\n)*+[ \t]", source) is not None
    if indented:
        source = f"if 1:\n{source}"
    try:
        with warnings.catch_warnings(action="ignore"):  # such as "\d" in a pattern
            module = ast.parse(source)
    except SyntaxError as error:
        line = max((error.lineno or 1) - indented, 1)
        ending = "" if error.msg.endswith("?") else "."
        raise InputError(f"This is not a valid Python literal: {error.msg}{ending}", line=line) from None
    return module, _Reader(source.encode(errors="replace").split(b"\n"), int(indented), numerals)


def _variable_changed_by(node: ast.AST) -> str | None:
    match node:
        case ast.AugAssign(target=target) | ast.Subscript(value=target, ctx=ast.Store() | ast.Del()):
            changed: ast.expr = target
        case ast.Call(func=ast.Attribute(value=changed, attr=method)) if method in _CHANGING_METHODS:
            pass
        case _:
            return None
    while isinstance(changed, ast.Subscript):
        changed = changed.value
    return changed.id if isinstance(changed, ast.Name) else None


class _Reader:
    def __init__(self, source_lines: list[bytes], line_offset: int, numerals: Numerals) -> None:
        self.numerals = numerals
        self.source_lines = source_lines
        self.line_offset = line_offset
        self.lines: dict[ValuePath, int] = {}
        self.names: dict[str, ast.expr] = {}
        self.changes: dict[str, ast.expr | ast.stmt] = {}
        """By variable, the first code that changes it in place."""
        self.budget = limits.VALUES_FROM_ALIASES + sum(map(len, source_lines))

    def read(self, module: ast.Module) -> Any:
        roots = self._roots(module)
        if not roots:
            raise InputError("No dict or list was found in this Python. Paste the tool's literal itself.")
        if len(roots) == 1:
            return self._value(roots[0], ())
        return [self._value(root, (index,)) for index, root in enumerate(roots)]

    def keywords(self, module: ast.Module, names: Collection[str]) -> dict[str, Any]:
        self._roots(module)  # learns the names
        calls = (node.keywords for node in ast.walk(module) if isinstance(node, ast.Call))
        given = max(([each for each in keywords if each.arg in names] for keywords in calls), key=len, default=[])
        return {str(each.arg): self._value(each.value, (str(each.arg),)) for each in given}

    def _roots(self, module: ast.Module) -> list[ast.expr]:
        """A call's `tools=` argument, or else every literal that no other one refers to."""
        literals: list[tuple[str, ast.expr]] = []
        used: set[str] = set()
        for node in ast.walk(module):
            if isinstance(node, ast.expr | ast.stmt) and (changed := _variable_changed_by(node)):
                self.changes[changed] = min(node, self.changes.get(changed, node), key=lambda each: each.lineno)
            if isinstance(node, ast.Assign | ast.AnnAssign | ast.Expr) and node.value:
                target = node.targets[0] if isinstance(node, ast.Assign) else getattr(node, "target", None)
                name = target.id if isinstance(target, ast.Name) else ""
                self.names[name] = node.value
                if isinstance(node.value, ast.Dict | ast.List | ast.Tuple):
                    literals.append((name, node.value))
                    used |= {inner.id for inner in ast.walk(node.value) if isinstance(inner, ast.Name)}
        passed = [node.value for node in ast.walk(module) if isinstance(node, ast.keyword) and node.arg == "tools"]
        unused = [] if passed else [(name, node) for name, node in literals if name not in used]
        for name, _ in unused:
            self._check_unchanged(name, before_line=len(self.source_lines) + 1)
        return passed[:1] or [node for _, node in unused]

    def _check_unchanged(self, name: str, before_line: int) -> None:
        if (change := self.changes.get(name)) and change.lineno < before_line:
            raise changed_by_code(name, self._line(change))

    def _line(self, node: ast.expr | ast.stmt) -> int:
        return node.lineno - self.line_offset

    def _value(self, node: ast.expr, path: ValuePath) -> Any:
        self.lines.setdefault(path, self._line(node))
        self.budget -= 1 + (len(str(node.value)) // 20 if isinstance(node, ast.Constant) else 0)
        if self.budget < 0:
            raise ValueError(f"its names expand past the limit of {limits.VALUES_FROM_ALIASES:,} values")
        match node:
            case ast.Constant(value=float() as number):
                spelling = self.source_lines[node.lineno - 1][node.col_offset : node.end_col_offset]
                return self.numerals.read(spelling.decode(), number)
            case ast.Constant(value=str() | int() | None as value):
                return value
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float() as number)):
                return -number
            case ast.Name(id=name) if name in _JSON_WORDS:
                return _JSON_WORDS[name]
            case ast.Name(id=name) if name in self.names:
                self._check_unchanged(name, before_line=node.lineno)
                return self._value(self.names[name], path)
            case ast.BinOp(op=ast.Add()):
                left, right = self._value(node.left, path), self._value(node.right, path)
                if isinstance(left, str) and isinstance(right, str):
                    return left + right
            case ast.List() | ast.Tuple():
                return [self._item(item, (*path, index)) for index, item in enumerate(node.elts)]
            case ast.Dict() if None not in node.keys:
                return self._mapping(node, path)
        raise InputError(
            f"`{ast.unparse(node)[:60]}` is code, and code is never run. Replace it with its value.",
            line=self._line(node),
        )

    def _item(self, node: ast.expr, path: ValuePath) -> Any:
        # Python would join ["a" "b"] into one string, where a comma was surely meant.
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and not re.search(r"\s", node.value):
            rest = b"\n".join(self.source_lines[node.lineno - 1 : node.end_lineno])
            if _ADJACENT_STRINGS.match(rest[node.col_offset : node.col_offset + 1000].decode(errors="ignore")):
                raise InputError("Two strings in a list have no comma between them. Add it.", line=self._line(node))
        return self._value(node, path)

    def _mapping(self, node: ast.Dict, path: ValuePath) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key_node, value_node in zip(filter(None, node.keys), node.values, strict=True):
            key = str(key_node.value if isinstance(key_node, ast.Constant) else self._value(key_node, path))
            if key in mapping:
                raise repeated_key(key, self._line(key_node))
            self.lines[(*path, key)] = self._line(key_node)
            mapping[key] = self._value(value_node, (*path, key))
        return mapping
