"""Tell a reply's reasoning from its answer. Some servers leave the one inside the other."""

import re
from typing import NamedTuple

from schemalab.model.message import AssistantMessage

_WORD = r"(?:\w{1,12}:)?(?:think|thinking|thought|reasoning)(?::\w{1,16})?"
_OPENS = re.compile(
    rf"<{_WORD}>|\[THINK\]|◁think▷|<\|START_THINKING\|>|<\|open\|>think<\|sep\|>|<\|channel>thought"
    r"|<\|channel\|>analysis<\|message\|>|\Aanalysis(?=[A-Z])"
)
_CLOSES = re.compile(
    rf"</{_WORD}>|\[/THINK\]|◁/think▷|<\|END_THINKING\|>|<\|close\|>think<\|sep\|>|<channel\|>"
    r"|(?:<\|start\|>assistant)?<\|channel\|>final<\|message\|>|assistantfinal"
)
_SPECIAL_TOKEN = re.compile(r"<[|｜][^<>\s]{1,40}[|｜]>|</s>|<eos>|<end_of_turn>|[\u200b-\u200d\u2060\ufeff]")


class Parts(NamedTuple):
    reasoning: str
    answer: str

    @property
    def is_answered(self) -> bool:
        return bool(_SPECIAL_TOKEN.sub("", self.answer).strip())


def parts_of(message: AssistantMessage) -> Parts:
    thoughts = [block.text for block in message.blocks if block.type == "thinking"]
    text, answers, position = message.text.strip(), [], 0
    opening, closing = _OPENS.search(text), _CLOSES.search(text)
    if closing and not (opening and opening.start() < closing.start()) and not _is_mention(text, closing):
        thoughts.append(text[: closing.start()])  # the template opened it, in the prompt
        position = closing.end()
    for opening in _OPENS.finditer(text, position):
        if opening.start() >= position and not _is_mention(text, opening):
            closing = _CLOSES.search(text, opening.end())
            answers.append(text[position : opening.start()])
            thoughts.append(text[opening.end() : closing.start() if closing else None])
            position = closing.end() if closing else len(text)
    return Parts("\n\n".join(thoughts), "\n".join([*answers, text[position:]]).strip())


def _is_mention(text: str, tag: re.Match[str]) -> bool:
    """It is quoted, or is a word of a sentence."""
    before, after = text[max(tag.start() - 2, 0) : tag.start()], text[tag.end() : tag.end() + 2]
    return before.endswith("`") or bool(re.fullmatch(r"\w ", before) and re.match(r" [a-z]|[.,]", after))
