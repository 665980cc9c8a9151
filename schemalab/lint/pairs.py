"""Which tools a model is likeliest to take for each other, judged by their wording alone."""

import heapq
import math
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from schemalab.lint.gist import READING, Gist, gist_of
from schemalab.model.tool import Tool

MOST_PAIRS = 10
_LEAST_SCORE = 0.1
_SAME_DESCRIPTION = 0.9
# Each tool meets a bounded number of others, through its rarest words, which keeps the cost linear.
_MOST_MEETINGS = 300
_CANDIDATES = 12
_SAID_APART = 0.8


@dataclass(frozen=True)
class Pair:
    a: str
    b: str
    score: float
    """From 0 to 1. It ranks pairs, and is no probability."""

    def to_data(self) -> dict[str, Any]:
        return {"a": self.a, "b": self.b, "score": self.score}


def likeliest_pairs(tools: list[Tool], most: int = MOST_PAIRS) -> list[Pair]:
    return _scored_pairs(tools)[:most]


def rivals(tools: list[Tool]) -> dict[str, list[str]]:
    """By tool: those that resemble it, the closest first."""
    found: dict[str, list[str]] = {tool.name: [] for tool in tools}
    for pair in _scored_pairs(tools):
        found[pair.a].append(pair.b)
        found[pair.b].append(pair.a)
    return found


def _scored_pairs(tools: list[Tool]) -> list[Pair]:
    tools = list({tool.name: tool for tool in tools}.values())
    gists = [gist_of(tool) for tool in tools]
    vectors = _vectors(gists)
    pairs = []
    for first, second in sorted(_candidates(vectors)):
        one, other = vectors[first], vectors[second]
        score = math.fsum(one[word] * other[word] for word in one.keys() & other.keys())
        score *= _action_factor(gists[first], gists[second]) * _subject_factor(gists[first], gists[second])
        if gists[first].opening and tools[first].description == tools[second].description:
            score = _SAME_DESCRIPTION + (1 - _SAME_DESCRIPTION) * score
        if _names(tools[first], tools[second]) or _names(tools[second], tools[first]):
            score *= _SAID_APART
        if score >= _LEAST_SCORE:
            pairs.append(Pair(tools[first].name, tools[second].name, round(score, 3)))
    return sorted(pairs, key=lambda pair: -pair.score)


def _vectors(gists: list[Gist]) -> list[dict[str, float]]:
    """TF-IDF, with unit length."""
    frequency = Counter(word for gist in gists for word in gist.weights)
    rarity = {word: math.log(2 + len(gists) / count) for word, count in frequency.items()}
    # Chinese is read in pairs of characters, and a pair that occurs only once mostly straddles two words.
    rarity |= {word: rarity[word] / 2 for word, count in frequency.items() if count == 1 and word >= "\u3400"}
    vectors = []
    for gist in gists:
        vector = {word: weight * rarity[word] for word, weight in gist.weights.items()}
        length = math.hypot(*vector.values())
        vectors.append({word: weight / length for word, weight in vector.items()})
    return vectors


def _candidates(vectors: list[dict[str, float]]) -> set[tuple[int, int]]:
    users: dict[str, list[int]] = defaultdict(list)
    places: list[dict[str, int]] = [{} for _ in vectors]
    # In this order, tools with the same main words stand side by side under each of them.
    for index in sorted(range(len(vectors)), key=lambda n: sorted(vectors[n], key=lambda w: (-vectors[n][w], w))):
        for word in vectors[index]:
            places[index][word] = len(users[word])
            users[word].append(index)
    found = set()
    for index, vector in enumerate(vectors):
        shared: dict[int, float] = defaultdict(float)
        left = _MOST_MEETINGS
        for word in sorted(vector, key=lambda word: (-vector[word], word)):
            reach, place = left // 4 + 1, places[index][word]
            nearby = users[word][max(place - reach, 0) : place + reach + 1]
            for other in nearby:
                shared[other] += vector[word] * vectors[other][word]
            if (left := left - len(nearby) + 1) <= 0:
                break
        shared.pop(index, None)
        closest = heapq.nlargest(_CANDIDATES, shared, key=shared.__getitem__)
        found |= {(min(index, other), max(index, other)) for other in closest}
    return found


def _action_factor(one: Gist, other: Gist) -> float:
    """Creating and deleting the same thing share most words, and are seldom confused."""
    if one.actions & other.actions or one.opening == other.opening != frozenset():
        return 1
    if not one.actions or not other.actions:
        return 0.85
    return 0.75 if one.actions & READING and other.actions & READING else 0.4


def _subject_factor(one: Gist, other: Gist) -> float:
    """Deleting an email and deleting a task are worded alike, but each name has a word that the other tool lacks."""
    if one.opening == other.opening != frozenset():
        return 1
    is_apart = all(this.named - this.actions - that.weights.keys() for this, that in ((one, other), (other, one)))
    return 1 if not is_apart else 0.8 if (one.named & other.named) - one.actions else 0.6


def _names(tool: Tool, other: Tool) -> bool:
    """Whether its description points to the other tool. A one-word name is more often just that word."""
    is_distinct = not other.name.isalpha() or not other.name[1:].islower()
    return (
        is_distinct
        and other.name in tool.description
        and bool(re.search(rf"(?<![A-Za-z0-9_]){re.escape(other.name)}(?![A-Za-z0-9_])", tool.description))
    )
