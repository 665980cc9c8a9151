"""The words by which users ask for something, as they wrote them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

import regex

from schemalab.lint.words import stem, word_set, words_in
from schemalab.values import to_json

_WORD = regex.compile(r"[\p{L}\p{M}]+")
_MOST_WORDS = 5
_FEWEST_PROMPTS = 2
_SMALL_TALK = word_set(
    """also been but could did does for had has have hello help hey his her how just let like may might mine need not
    now our out please really right she should something thanks them then there they want was were what which who
    would"""
)


def usual_words(own: Sequence[str], missed: Sequence[str], rival: Sequence[str], values: Iterable[object]) -> list[str]:
    """Those that are more common in its own prompts than in the rival's. The prompts that it missed count twice."""
    ours, theirs, left_out = _counts(own), _counts(rival), _counts(map(_text, values))
    stems = (
        each
        for each, _ in (ours + _counts(missed)).most_common()
        if ours[each] >= _FEWEST_PROMPTS and each not in left_out
        if ours[each] / len(own) > theirs[each] / max(len(rival), 1)
    )
    return _as_written(stems, own)


def telling_words(own: Sequence[str], others: Iterable[str], values: Iterable[object]) -> list[str]:
    """Those that many of its own prompts have, and none of the others."""
    left_out = _counts([*others, *map(_text, values)])
    counts = {each: count for each, count in _counts(own).most_common() if each not in left_out}
    fewest = max(_FEWEST_PROMPTS, max(counts.values(), default=0) / 2)
    return _as_written((each for each, count in counts.items() if count >= fewest), own)


def _counts(texts: Iterable[str]) -> Counter[str]:
    """In how many of them each stem is."""
    return Counter(each for text in dict.fromkeys(texts) for each in dict.fromkeys(map(stem, _words(text))))


def _as_written(stems: Iterable[str], prompts: Sequence[str]) -> list[str]:
    counts = Counter(word for prompt in prompts for word in _words(prompt))
    commonest = {stem(word): word for word, _ in reversed(counts.most_common())}
    return [commonest[each] for each in islice(stems, _MOST_WORDS)]


def _words(text: str) -> list[str]:
    # In bytes, since one character of Chinese or Korean can say as much as a short English word.
    return sorted(word for word in words_in(text, _WORD.findall) - _SMALL_TALK if len(word.encode()) > 2)


def _text(value: object) -> str:
    return value if isinstance(value, str) else to_json(value)
