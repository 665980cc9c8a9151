"""Whether a written call is meant to run, or is shown, offered or turned down. The words around it tell."""

import re
from bisect import bisect_right
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from schemalab.grading.text_calls.written import NEARBY, WrittenCall


def _any_of(words: str, unspaced: str = "") -> re.Pattern[str]:
    """Whole words, and pieces of languages that put no space between words."""
    return re.compile("|".join(filter(None, [rf"\b(?:{words})(?!\w)", unspaced])), re.IGNORECASE)


_EXAMPLE_WORDS = r"(?<![@/.])examples?(?!\.\w)|sample|syntax|ejemplo|exemplo|exemple|esempio|beispiel\w*|(?:на)?пример"
_EXAMPLE_SIGNS = "示例|例子|例如|比如|举例|用法|範例|使用例|例えば|예시|예를"

# In the prompt
_CALL_PARTS = "call|invocation|request|json|payload|arguments|parameters"
_ASKS_TO_SEE = _any_of(
    rf"{_EXAMPLE_WORDS}|usage|looks? like|how (?!much|many)\w+|explain|describe|document\w*|demonstrate|illustrate"
    r"|what would"
    rf"|(?:show|write|print|give|draft|what|which)(?: \w+){{0,4}} (?:{_CALL_PARTS})|cómo|comment|wie",
    f"{_EXAMPLE_SIGNS}|怎么|如何|格式",
)
# "The function keys" and "the API rate limit" are about something else, so the phrase has to end there.
_PHRASE_ENDS = (
    r"(?! \w)| (?:is|are|be|do|does|can|could|would|should|might|will|with|without|for|to|in|on|from|by|as|so|and|or"
    r"|but|if|when|you|please|above|here|\w+ly|(?:work|look|take|expect|accept|need|get|use|call|return)\w*"
    r"|schemas?|signatures?|usage|syntax|inputs?|arguments|parameters)\b"
)
_ABOUT_THE_TOOLS = _any_of(
    rf"(?:the|this|that|your|these|each|available) (?:[\w-]+ ){{0,2}}(?:tools?|functions?|api)(?={_PHRASE_ENDS})"
    r"|(?:tool|function|api)[ -]call\w*|(?:call|run|execute|invoke) (?:it|this|that|them|anything)"
    rf"|(?:example|sample) (?:{_CALL_PARTS})|(?:{_CALL_PARTS}) (?:that )?(?:you|would|looks?)"
    r"|(?:you would|you'd|would you) (?:call|invoke)|usage examples?|example usage|(?:the|your) syntax(?! of)"
    r"|herramienta|función|outil|fonction|funktion|aufruf\w*",
    "工具|函数|调用|用法|ツール|関数|도구|함수",
)
_ASKS_FOR_CODE = _any_of(
    r"(?:python|javascript|typescript|sample|example) (?:code|script|function|program)|snippet|unit tests?|docstring"
    r"|examples?|readme|in (?:python|javascript|typescript)"
    r"|write (?:\w+ ){0,3}(?:code|script|program|documentation|docs)",
    "代码",
)
_ASKS_FOR_DATA = _any_of(r"json|yaml|xml|config\w*", "JSON")

# Around the call
_ACTS = _any_of(
    r"(?:I'll|I will|I'm going to|I am going to|I need to|I should|I'd like to|let me|let's|we need to) (?:\w+ )?"
    r"(?:call|run|use|invoke|execute|check|see|look|search|try|get|fetch|find|do)"
    r"|(?:I'm|I am|now) (?:calling|running|using)|^\W*(?:calling|running|invoking|executing)",
    "我(?:来|将|会|现在)|让我|正在",
)
_SHOWS = _any_of(
    rf"{_EXAMPLE_WORDS}|for instance|e\.g|such as|like (?:this|so)|signature|here(?:'s| is) how"
    rf"|(?:it|this|that|one|{_CALL_PARTS}) (?:\w+ )?looks? like|(?<!your )(?<!their )(?<!data )usage",
    _EXAMPLE_SIGNS,
)
_GLADLY = " (?:love|gladly|happily|be (?:\\w+ ){0,2}(?:glad|happy|delighted|pleased))"
_SUPPOSES = _any_of(
    rf"(?:could|would|might|I'd|you'd)(?! not|n't| like to|{_GLADLY})|to (?:use|call) (?:it|this)"
    r"|you (?:can |may )?(?:also |just |simply )?(?:call|use|run|write|do|invoke|try|pass|send|search|look|find|get)",
    "[你您]可以",
)
_OFFERS = _any_of(
    r"if you(?!(?:'ll)? (?:give me (?:a|one) (?:moment|second|minute)|bear with|wait|hold on))"
    r"|if I|shall I|should I|would you like|do you want|want me to|once you",
    "如果[你您]",
)
_DECLINES = re.compile(
    r"(?:\b(?:not|never|cannot|no need|no reason|without|instead of|rather than|unable)|n't)(?: \w+){0,4}[ `]*\Z"
    r"|(?:不|无需|无法)\w{0,4}[ `]*\Z",
    re.IGNORECASE,
)
_COMMENTED_ON = re.compile(
    r"[)}>\]]`? (?:would|returns|is (?:how|an example|not needed|unnecessary)|isn't"
    r"|(?:for you )?if you(?:'d| would)? (?:like|want|wish|prefer|confirm|agree))\b"
)
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)(?<!\n\d)[.!?](?=\s|\Z)|[。！？]")
_PROGRAM = re.compile(r"```(?!json|tool_)\w{0,20}+\s{0,20}+(?![\[{])")
_FENCE = re.compile(r"```")


@dataclass(frozen=True)
class Setting:
    """An answer, and what it answers."""

    text: str
    prompt: str
    offered: Collection[str]
    follows_results: bool = False
    """Then a call inside a sentence is most likely an account of one that was made."""

    def is_attempt(self, call: WrittenCall) -> bool:
        start, is_quoted = self._block_of(call)
        lead_in = _LeadIn.before(self.text, start)
        if call.form == "markup" and not is_quoted:  # what a model emits in order to call, whatever it says
            return not (self._asks_for_example and (lead_in.shows or lead_in.supposes))
        if self._asks_for_example or (self._asks_for_code and _PROGRAM.match(self.text, start)):
            return lead_in.acts and not is_quoted and not is_disowned(self.text, call)
        if is_disowned(self.text, call, start):
            return False
        if lead_in.acts or call.form == "markup":
            return True
        if call.form == "loose":
            return self._stands_alone(call) and not self._asks_for_data
        return not self.follows_results or self._stands_alone(call)

    @cached_property
    def _asks_for_example(self) -> bool:
        prompt = self.prompt.replace("’", "'")
        # A name such as "search" is an ordinary word too.
        names_a_tool = any(name in prompt and (not name.isalpha() or f"`{name}" in prompt) for name in self.offered)
        asks_to_see = self._asks_for_code or _ASKS_TO_SEE.search(prompt)
        return bool(asks_to_see and (names_a_tool or _ABOUT_THE_TOOLS.search(prompt)))

    @cached_property
    def _asks_for_code(self) -> bool:
        return _ASKS_FOR_CODE.search(self.prompt) is not None

    @cached_property
    def _asks_for_data(self) -> bool:
        return _ASKS_FOR_DATA.search(self.prompt) is not None

    @cached_property
    def _fences(self) -> list[int]:
        return [fence.start() for fence in _FENCE.finditer(self.text)]

    def _block_of(self, call: WrittenCall) -> tuple[int, bool]:
        """Where the call or the code block that holds it starts, and whether it is set as code."""
        if self.text.startswith("```", call.start):
            return call.start, False
        opened = bisect_right(self._fences, call.start)
        if opened % 2:
            return self._fences[opened - 1], True
        return call.start, self._line_before(call).replace("```", "").count("`") % 2 == 1

    def _line_before(self, call: WrittenCall) -> str:
        return self.text[max(call.start - NEARBY, 0) : call.start].rpartition("\n")[2]

    def _stands_alone(self, call: WrittenCall) -> bool:
        """It is not part of a sentence, a list of tools or a line of a program."""
        line = self.text[call.start : call.start + NEARBY].partition("\n")[0]
        goes_on = re.search(r"[)}][`*]*(?: [^\W\d]|:| [-–—] )[^)}]*\Z", line)
        return not goes_on and bool(re.search(r"(?:\A|[:.!：。])[\s`\[]*(?:json|print\()?\Z", self._line_before(call)))


def is_disowned(text: str, call: WrittenCall, start: int | None = None) -> bool:
    """Whether the writer shows the call, supposes it, offers it or turns it down."""
    lead_in = _LeadIn.before(text, call.start if start is None else start)
    rest = _SENTENCE_END.split(text[call.start : call.start + NEARBY].partition("\n")[0])[0]
    return lead_in.shows or lead_in.supposes or _COMMENTED_ON.search(rest) is not None


@dataclass(frozen=True)
class _LeadIn:
    """What the sentence that leads to a call says of it. Of several signs, the last counts."""

    acts: bool
    shows: bool
    supposes: bool

    @classmethod
    def before(cls, text: str, start: int) -> "_LeadIn":
        *earlier, current = _SENTENCE_END.split(text[max(start - NEARBY, 0) : start].replace("’", "'"))
        is_open = any(map(str.isalpha, current))
        sentence = current if is_open or not earlier else earlier[-1]
        acts, shows, supposes = (
            max((sign.end() for sign in signs.finditer(sentence)), default=0) for signs in (_ACTS, _SHOWS, _SUPPOSES)
        )
        withheld = bool(_OFFERS.search(sentence) or _DECLINES.search(sentence))
        return cls(acts > max(shows, supposes), shows > acts, is_open and (supposes > acts or withheld))
