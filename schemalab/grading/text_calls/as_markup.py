"""Calls in the markup of a chat template, with its special tokens or with what is left when a server strips them."""

import re
from collections.abc import Iterator

from schemalab.grading.text_calls.written import NAME, NEARBY, Parameters, WrittenCall

_IN_TAG = r"[^<>\n/]{0,24}?"
_CALL_WORDS = (
    r"tools?[_▁-]?(?:call|use|code|request)|function[_▁]?call|python_(?:tag|start)|start_action|action_start"
    r"|invoke_tool|DSML"
)
# Templates decorate the same few words: <tool_call>, <|tool_call|>, <minimax:tool_call>, <｜tool▁calls▁begin｜>.
_OPENER = rf"<{_IN_TAG}(?:{_CALL_WORDS}){_IN_TAG}(?:>|\Z)|\[TOOL_(?:CALLS?|REQUEST)\]|```tool_(?:code|calls?)\b"
# Talk about a tag goes on in words, or with its closing tag.
_BODY = rf"\s*+(?:[\[\]{{]|<(?!/)|```|{NAME}(?::{NAME}|:\d+)?(?:\(| ?[\[{{]|\s*+<|\s*+\Z|\n\s*+[{{`])|\Z)"
_MARKUP = re.compile(
    "|".join(
        (
            rf"(?:{_OPENER})(?={_BODY})",  # Hermes, Qwen, Granite, Mistral, Llama, GLM, DeepSeek, Kimi, Cohere
            rf"<function[=/]\s?[\"']?{NAME}|function={NAME}>\s*+<parameter=",  # Llama, Qwen3-Coder
            rf"(?:<{_IN_TAG})?invoke name=[\"']",  # DeepSeek's DSML, MiniMax, Step
            rf"call tool=\"{NAME}\"",  # Kimi K3
            rf"to=functions\.{NAME}|(?:commentary|analysis|assistant) to={NAME}",  # gpt-oss
            rf"functions\.{NAME}:\d+\s*+[{{<]",  # Kimi K2
            rf"(?<![^\n>.。])call:{NAME}(?::{NAME})?\{{",  # Gemma
            r"\[ARGS\]\s*+\{|<arg_key>[^<>\n]{1,128}</arg_key>",  # Mistral, GLM
            rf"\A\[{NAME}\(\w++=(?=.*\)\]\Z)",  # Llama's list of Python calls, as the whole reply
            r"✿FUNCTION✿:",  # Qwen-Agent
            r"functools\[\s*+\{",  # Phi
        )
    ),
    re.IGNORECASE,
)
# Tags that ordinary XML has too, so they count only with an offered name.
_NAMING_TAG = re.compile(
    rf"<(?:function|tool|call|tool_call|tool_use) name=[\"']?({NAME})"
    rf"|<(?:tool_name|tool|function)>\s*+({NAME})"
)


def markup_calls(text: str, tools: Parameters) -> Iterator[WrittenCall]:
    for match in _MARKUP.finditer(text):
        yield WrittenCall(_nearest_name(text, match.start(), tools), match.start(), "markup")
    for match in _NAMING_TAG.finditer(text):
        if (name := match[1] or match[2]) in tools:
            yield WrittenCall(name, match.start(), "markup")


def _nearest_name(text: str, start: int, tools: Parameters) -> str:
    """Most templates put the name after the mark, and some just before it."""
    before = text[max(start - NEARBY, 0) : start].rstrip()
    words = [*re.findall(NAME, text[start : start + NEARBY]), *re.findall(rf"{NAME}\Z", before)]
    return next((name for word in words for name in (word, word.partition(".")[2]) if name in tools), "")
