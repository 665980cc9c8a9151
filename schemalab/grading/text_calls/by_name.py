"""Calls written as an offered tool's name with arguments behind it: Python, a tag, or a labelled line."""

import re
from collections.abc import Collection, Iterator
from typing import Literal

from schemalab.grading.text_calls.written import NEARBY, Parameters, WrittenCall

_KEY = r"""["']?([^\W\d][\w-]*+)["']?\s*+"""
_VALUE = r"""\s*+(?!["']?(?:\.\.\.|…|<\w|\{\s*+"type"))"""  # a placeholder or a schema makes it no call
_LINKING_WORD = r"tool|function|with|using|the|these|following|arguments|args|parameters|params|input|action|json"
_KEYWORD_CALL = re.compile(rf"""\(\s*+(?:\{{\s*+{_KEY}:|{_KEY}(?:=(?!=)|:(?=\s*+["'\d\[-]))){_VALUE}""")
_POSITIONAL_CALL = re.compile(r"""\(\s*+["'\d\[{)-]""")
_GLUED_OBJECT = re.compile(r"""\s*+(?:```(?:json)?\s*+)?\{\s*+(?:"[^"\n]*+"\s*+:(?!\s*+\{\s*+"type")|\})""")
_LINKED_ARGUMENTS = re.compile(
    rf"""(?:[\s`*"':,]|\b(?:{_LINKING_WORD})\b)*+(?:\{{\s*+{_KEY}[:=]|{_KEY}=(?=\s*+["'\d\[{{-])){_VALUE}""",
    re.IGNORECASE,
)
_LABEL = re.compile(r"""(?:action|tool|function|name)\**: *\**[ `"']*\Z""", re.IGNORECASE)
_LABELLED_ARGUMENTS = re.compile(
    r"""[`"'*]*+\s*\n[\s*-]*+(?:action input|tool input|arguments|args)\**:""", re.IGNORECASE
)
_TAG_CONTENT = re.compile(rf">\s*+(?:\{{|<{_KEY}>)|\s++{_KEY}=")
# What may stand right before the name. DeepSeek's "function" ends up there when its tokens are stripped.
_NAMESPACE = re.compile(r"(?:\b(?:functions|tools?|default_api|api)\.|function)\Z")
_PART_OF_OTHER_NAME = re.compile(r"[A-Za-z0-9_/?&-]\Z")


def named_calls(text: str, tools: Parameters) -> Iterator[WrittenCall]:
    for name, parameters in tools.items():
        if re.search(rf"\b(?:def|func|fn) {re.escape(name)}\(|\bfunction {re.escape(name)}\([^()\n]*+\) ?\{{", text):
            continue  # a program with a function of its own by that name
        for match in re.finditer(re.escape(name), text):
            before = text[max(match.start() - 40, 0) : match.start()]
            namespace = _NAMESPACE.search(before)
            if namespace or not _PART_OF_OTHER_NAME.search(before):
                start = match.start() - len(namespace[0] if namespace else "")
                if form := _form("" if namespace else before, text[match.end() : match.end() + NEARBY], parameters):
                    yield WrittenCall(name, start - before.endswith("<"), form)


def _form(before: str, after: str, parameters: Collection[str]) -> Literal["plain", "loose"] | None:
    def names_a_parameter(match: re.Match[str] | None) -> bool:
        key = next(filter(None, match.groups()), None) if match else None
        return match is not None and (key is None or key in parameters or not parameters)

    if before.endswith("<"):
        return "plain" if names_a_parameter(_TAG_CONTENT.match(after)) else None
    is_method = re.search(r"[\w)\]]\.\Z", before) is not None  # or a sentence ends there, with no space left behind it
    if keywords := _KEYWORD_CALL.match(after):
        return "plain" if names_a_parameter(keywords) or not is_method else None
    if _POSITIONAL_CALL.match(after):
        return None if is_method else "loose"
    if _GLUED_OBJECT.match(after) or (_LABEL.search(before) and _LABELLED_ARGUMENTS.match(after)):
        return "plain"
    if not before and any(after.removeprefix("\n").startswith(parameter) for parameter in parameters):
        return "loose"  # GLM's call, when all its tags are stripped
    return "plain" if parameters and names_a_parameter(_LINKED_ARGUMENTS.match(after)) else None
