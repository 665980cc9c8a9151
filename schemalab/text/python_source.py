"""Python that defines tools as code. Only running it would give their schemas, and reading never does."""

import ast
import re
import textwrap
import warnings

from schemalab.errors import InputError

_DEFINITION = re.compile(r"^[ \t]*(?:(?:async +)?def +\w+ *[(\[]|class +\w+ *\(.*\) *:)", re.MULTILINE)
_STARTS_AS_CODE = re.compile(r"@[\w.]+(?:\(|[ \t]*\n)|(?:async +)?def +\w+ *\(|class +\w+ *\(")
_KEYS_OF_A_TOOL = {"description", "input_schema", "inputSchema", "parameters", "parameter_definitions"}


def refuse_definitions(source: str, start: int) -> None:
    """Code that also spells out a tool as a dict passes. `start` is where its opening comments end."""
    if not _DEFINITION.search(source):
        return
    try:
        with warnings.catch_warnings(action="ignore"):
            is_only_code = not any(map(_is_literal_tool, ast.walk(ast.parse(textwrap.dedent(source)))))
    except SyntaxError:
        is_only_code = _STARTS_AS_CODE.match(source, start) is not None
    if is_only_code:
        raise InputError(
            "This is Python source, which is never run here. With it saved as tools.py, run "
            "`schemalab import tools.py > tools.json` in a terminal, and use tools.json."
        )


def _is_literal_tool(node: ast.AST) -> bool:
    if not isinstance(node, ast.Dict):
        return False
    fields = {
        key.value: value for key, value in zip(node.keys, node.values, strict=True) if isinstance(key, ast.Constant)
    }
    return isinstance(fields.get("name"), ast.Constant) and bool(fields.keys() & _KEYS_OF_A_TOOL)
