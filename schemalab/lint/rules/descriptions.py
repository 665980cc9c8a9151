"""Descriptions"""

import re
from collections.abc import Iterator

from schemalab.lint.finding import Hit
from schemalab.lint.subject import Parameter, Subject
from schemalab.lint.table import tool_rule
from schemalab.lint.words import (
    READING_VERBS,
    content_words,
    is_english,
    is_understood,
    length_in_words,
    split_name,
    stem,
    word_set,
)
from schemalab.values import quote

_WHERE = ("description",)
_SHORT = 12
_SAYS_WHEN = re.compile(
    r"\b(?:when(?:ever)?|if (?:the |a )?(?:user|you)|use (?:it|this|for|to|only|after|before)|used? (?:for|to)"
    r"|useful|ideal|best for|call (?:it|this)|prefer|instead|do not use|don't use|only for|before|after)\b"
    r"|[當当].+[時时]|[時时][，,]?(?:才|請|请)?(?:使用|呼叫|调用|調用|用)|[用適适][於于来來]|[適适][用合]|如果|若|不要|勿|場景|场景",
    re.IGNORECASE,
)
_SAYS_RESULT = re.compile(
    r"\b(?:return|respon[ds]|result|output|yield|gives|provides|reports|comes? back)"
    r"|回[傳传覆報报]|[返傳传]回|[輸输]出|[結结]果|取得|[獲获][取得]|列出|得到|查[詢询]|[讀读]取",
    re.IGNORECASE,
)
_IMPLEMENTATION = re.compile(
    r"\b(?:internally|under the hood|behind the scenes|implemented (?:in|with|using|as|by|via)"
    r"|wrapper (?:around|for|over)"
    r"|(?:wraps|calls|invokes|hits) (?:the |our |an? )?(?:[\w./-]+ ){0,3}?"
    r"(?:endpoint|function|method|class|microservice)"
    r"|(?:uses|using|via|with|built on|backed by|through) (?:the |an? |our )?(?:pandas|numpy|sqlalchemy|boto3|psycopg2?"
    r"|beautifulsoup|axios|lodash|[\w.-]+ (?:library|module|sdk|orm)\b|connection pool|hash ?map|binary search|b-tree)"
    r"|(?:redis|lru|memcached) cache|cached in (?:redis|memcached)|written in (?:python|go|rust|java|c\b)"
    r"|(?-i:SELECT .{1,60} FROM|(?:GET|POST|PUT|PATCH|DELETE) (?:request to )?/\w+))"
    r"|[內内]部(?:使用|呼叫|调用|調用|透過|通过|[實实])|底[層层](?:使用|呼叫|调用|透過|通过|[採采]用|是)|封[裝装]了",
    re.IGNORECASE,
)
_SELF_EVIDENT = word_set(
    "title subject author text body message comment comments name city street country email url question answer label"
)


def _is_vague(subject: Subject) -> bool:
    description = subject.tool.description
    if not is_english(description):
        return length_in_words(description) < 3.5
    added = content_words(description) - content_words(subject.tool.name)
    return length_in_words(description) < _SHORT and (not added or len(content_words(description)) < 2)


def _is_unexplained(subject: Subject, parameter: Parameter) -> bool:
    if parameter.description or parameter.has("const"):
        return False
    # In prose, a one-word name such as "value" is rarely about the parameter.
    name = re.escape(parameter.name)
    mention = rf"(?<![A-Za-z0-9_]){name}(?![A-Za-z0-9_])" if len(parameter.words) > 1 else rf"[`'\"]{name}[`'\"]"
    return parameter.name not in subject.tool.description or not re.search(mention, subject.tool.description)


def _explains_itself(parameter: Parameter) -> bool:
    is_obvious_text = parameter.types == {"string"} and parameter.words[-1] in _SELF_EVIDENT
    return is_obvious_text or parameter.types == {"boolean"} or parameter.has("enum", "format", "properties")


def _stands_alone(subject: Subject) -> bool:
    """Whether a short description is all that the model has to go on."""
    parameters = subject.top_level
    is_bare = bool(parameters) and not any(parameter.description for parameter in parameters)
    return is_bare and length_in_words(subject.tool.description) < _SHORT and _is_vague(subject)


@tool_rule("missing-description", "warning", "The description is how a model decides whether to call the tool.")
def missing_description(subject: Subject) -> Iterator[Hit]:
    """A tool has no description."""
    if not subject.tool.description.strip():
        message = f"{subject.tool.name} has no description. Say what it does, when to use it and what it returns."
        yield Hit(("name",), message, severity=subject.mode.gap())


@tool_rule("vague-description", "warning", "A model cannot tell which requests the tool is for.")
def vague_description(subject: Subject) -> Iterator[Hit]:
    """A short description says no more than the name does, such as "Handles data." It is info where the name and
    the described parameters make up for it."""
    if subject.tool.description.strip() and _is_vague(subject):
        is_carried = len(content_words(subject.tool.name)) > 1 and len(content_words(subject.tool.description)) > 1
        is_carried &= length_in_words(subject.tool.description) > 3
        message = f"{quote(subject.tool.description.strip())} says no more than the name. Say exactly what it does."
        yield Hit(_WHERE, message, severity="info" if is_carried and not _stands_alone(subject) else "warning")


@tool_rule("no-when-to-use", "warning", "A model calls the tool for requests that it cannot serve, or overlooks it.")
def no_when_to_use(subject: Subject) -> Iterator[Hit]:
    """An English or Chinese description does not say when to use the tool. It is info unless the description is
    vague and no parameter is described."""
    if is_understood(subject.tool.description) and not _SAYS_WHEN.search(subject.tool.description[:4000]):
        message = 'The description does not say when to use the tool. Add "Use it when…" and "Do not use it for…".'
        yield Hit(_WHERE, message, severity="warning" if _stands_alone(subject) else "info")


@tool_rule("no-result-described", "warning", "A model cannot plan its next step, or tell if the tool has the answer.")
def no_result_described(subject: Subject) -> Iterator[Hit]:
    """An English or Chinese description does not say what comes back, and there is no output schema. It is info
    unless the description is vague and no parameter is described."""
    description = subject.tool.description
    if not is_understood(description) or _SAYS_RESULT.search(description):
        return
    if subject.tool.extras.keys() & {"outputSchema", "output_schema"}:
        return
    # "Lists a customer's orders" names its result.
    opening = split_name(description[:40])[:1]
    if _is_vague(subject) or not (opening and stem(opening[0]) in READING_VERBS):
        message = 'The description does not say what comes back. Add "Returns…".'
        yield Hit(_WHERE, message, severity="warning" if _stands_alone(subject) else "info")


@tool_rule(
    "undescribed-parameter", "warning", "The model has to guess the unit, the format and where to get the value."
)
def undescribed_parameter(subject: Subject) -> Iterator[Hit]:
    """Neither a parameter nor its tool says how to fill it in. It is info for a boolean, an enum, a format, an
    object with properties, and plain text such as `title`."""
    for parameter in subject.parameters:
        if _is_unexplained(subject, parameter):
            message = f"{parameter.label} has no description. Say how to fill it in"
            message += "." if parameter.required else ", and what leaving it out means."
            yield Hit(parameter.path, message, severity="info" if _explains_itself(parameter) else "warning")


@tool_rule("describes-implementation", "warning", "How a tool is built costs tokens and does not help to choose it.")
def describes_implementation(subject: Subject) -> Iterator[Hit]:
    """A description names libraries, endpoints or other internals."""
    if match := _IMPLEMENTATION.search(subject.tool.description):
        message = f"The description tells how the tool is built ({quote(match[0])}). Say what it does for the user."
        yield Hit(_WHERE, message)
