"""Spot a call that a model wrote as plain text, where nothing would run it."""

import re
from collections.abc import Collection

_NAME = r"[\w.:-]{1,128}"
_ARGUMENT_KEYS = "arguments|parameters|args|input|tool_input|action_input|params"
_NAME_KEYS = "name|tool|tool_name|function|function_name|action"
# A template's call marker with something that looks like a call behind it.
_MARKER = re.compile(
    r"(?:<\|?(?:tool_calls?|tool_use|function_calls?|python_tag|tool_call_start)\|?>|\[TOOL_CALLS\]|\[TOOL_REQUEST\])"
    rf"\s*(?:[\[{{<]|{_NAME}\s*[\[{{(<]|\Z)|<function(?:=| name=)|<invoke name=|<｜tool▁call|to=functions\."
)
# Patterns rather than a parser, since the JSON of such a call is often broken.
_NAMED = re.compile(rf"""["']?\b(?:{_NAME_KEYS})["']?\s*:\s*["'](?:functions\.)?({_NAME})["']""")
_ARGUMENTS = re.compile(
    rf"""["']?\b({_ARGUMENT_KEYS})["']?\s*:\s*["']?\{{(?!\s*["'](?:type["']\s*:\s*["']object|properties))"""
)
_BARE_CALL = re.compile(
    rf"^[ \t`\[]*(?:print\()?(?:\w+\.)?({_NAME})(?:\((?:\s*\w+\s*=|\s*[{{\"'\d)-]).*\)|\s*\{{\s*\".*\}})[ \t`\];]*$",
    re.MULTILINE,
)
_OPENED_CALL = re.compile(rf"^[ \t`\[]*({_NAME})\(\s*\n\s*\w+\s*=", re.MULTILINE)
_NAME_AS_KEY = re.compile(rf"""\{{\s*["']({_NAME})["']\s*:\s*\{{(?!\s*["'](?:description|type|parameters)["'])""")
_NAME_AS_TAG = re.compile(rf"<({_NAME})>\s*[{{<]")
_REACT = re.compile(rf"^Action:\s*({_NAME})\s*\nAction Input:", re.MULTILINE)
_NEARBY = 300


def call_in_text(text: str, offered: Collection[str], beside_real_calls: bool = False) -> str | None:
    """The tool that the text tries to call ("" when it cannot be told), or None when it tries none."""
    marker = _MARKER.search(text)
    if marker:
        after = text[marker.start() : marker.end() + _NEARBY]
        return next((word for word in re.findall(_NAME, after) if word in offered), "")
    if beside_real_calls:  # a model may well describe the call that it is making
        return None
    for named in _NAMED.finditer(text):
        around = text[max(named.start() - _NEARBY, 0) : named.end() + _NEARBY]
        arguments = _ARGUMENTS.search(around)
        if arguments and (named[1] in offered or arguments[1] == "arguments"):
            return named[1]
        if named[1] in offered and text.lstrip("` \n").removeprefix("json").lstrip("[ \n").startswith("{"):
            return None if "description" in around else named[1]
    for pattern in (_BARE_CALL, _OPENED_CALL, _NAME_AS_KEY, _NAME_AS_TAG, _REACT):
        for match in pattern.finditer(text):
            if match[1] in offered:
                return match[1]
    return None
