"""Just enough English and Chinese to judge names and descriptions."""

import re
from collections.abc import Callable
from functools import lru_cache

_NAME_PART = re.compile(r"[A-Z]+s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\da-zA-Z_]+")
_HAN = re.compile(r"[\u3400-\u9fff]+")
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_KANA = re.compile(r"[\u3040-\u30ff]")


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


READING_VERBS = word_set(
    """browse calculate check compare compute convert count describe download estimate extract fetch find get
    inspect list load look lookup query read report retrieve return search show summarise summarize translate view"""
)
WRITING_VERBS = word_set(
    """add append apply approve archive assign book cancel clear close copy create delete deploy disable drop edit
    enable insert merge modify move pay post publish purge put refund reject remove rename reopen replace reset
    restart run save send set start stop submit update upload upsert write"""
)
VERBS = (READING_VERBS | WRITING_VERBS) | word_set(
    """abort accept acknowledge activate adjust aggregate align allocate analyse analyze annotate answer ask assess
    attach audit authenticate authorize backup ban begin bind block build buy call capture change charge chat
    choose classify clean click clone collect combine comment commit compile complete compose compress configure
    confirm connect control crawl crop deactivate debug decline decode decrypt define deliver deny deposit detach
    detect determine diff disconnect discover dismiss dispatch display divide do draft drag draw dump duplicate echo
    email embed emit encode encrypt end enhance enrol enroll ensure enter escalate evaluate exchange execute exit
    expand explain explore export fill filter finalize finish fit fix flag flush follow forget fork format forward
    generate geocode give go grant greet grep group handle hide highlight hover identify import increment index
    infer init initialize initiate install invite invoke join kill launch leave like link lint listen locate lock
    log login logout make manage map mark match measure migrate monitor multiply mute navigate normalize notify open
    optimize order parse patch pause perform pick pin ping place plan play plot poll populate predict prepare press
    preview print process provide provision pull purchase push quit raise rank rate react rebase reboot recall
    receive recognize recommend record redo refresh register release reload remember remind render renew reorder
    repair reply reprioritize request rerun reschedule research reserve resize resolve respond restore resume retry
    revert review revoke rewrite roll rollback rotate route say scale scan schedule score scrape scroll select sell
    share ship sign simulate skip sleep snooze solve sort speak split star store subscribe subtract suggest sum
    suspend swap switch sync tag take tell terminate test think toggle trace track train transcribe transfer
    transform trash trigger trim turn type unarchive unassign unblock undo unfollow uninstall unlink unlock unpin
    unresolve unstar unsubscribe upgrade use validate verify visit visualize vote wait watch withdraw"""
)
_GRAMMAR = word_set(
    """a an the of for to in on at by from with and or as is are be it its this that these those into about
    all any some one each using use used when if can will you your their s"""
)
_EMPTY = word_set(
    """data information info value thing stuff item input output result tool function operation request task
    handle process manage perform do execute work help helper utility various general given specified specific
    provided new existing detail relevant matching query something anything everything todo tbd description"""
)
_SYNONYMS = {
    word: group[0]
    for group in map(
        str.split,
        (
            "get fetch retrieve read return load obtain show view",
            "search find lookup look",
            "create add make insert",
            "update edit modify change",
            "delete remove erase",
            "document doc documentation",
            "repository repo",
            "organization org",
            "email mail",
        ),
    )
    for word in group
}


@lru_cache(maxsize=8192)
def split_name(name: str) -> tuple[str, ...]:
    return tuple(part.lower() for part in _NAME_PART.findall(name))


def stem(word: str) -> str:
    """Without the ending of a plural or of a verb's third person."""
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("sses", "shes", "ches", "xes", "does")):
        return word[:-2]
    return word[:-1] if word.endswith("s") and not word.endswith(("ss", "us", "is")) and len(word) > 3 else word


def meaning(word: str) -> str:
    return _SYNONYMS.get(stem(word), stem(word))


@lru_cache(maxsize=8192)
def content_words(text: str) -> frozenset[str]:
    """The words that say something, also inside names, with one for all that mean the same."""
    return frozenset(map(meaning, words_in(text, _NAME_PART.findall))) - _EMPTY


def words_in(text: str, split: Callable[[str], list[str]]) -> set[str]:
    """In lower case, less those that only join others. Chinese has no spaces, so each pair of characters is one."""
    pairs = {run[start : start + 2] for run in _HAN.findall(text) for start in range(max(len(run) - 1, 1))}
    return pairs | ({word.lower() for word in split(_HAN.sub(" ", text))} - _GRAMMAR)


def length_in_words(text: str) -> float:
    unspaced = len(_UNSPACED.findall(text))
    return len(re.findall(r"\w+", _UNSPACED.sub(" ", text))) + unspaced / 1.5


def is_english(text: str) -> bool:
    words = re.findall(r"[^\W\d_]+", text.lower())
    if not words or sum(not word.isascii() for word in words) * 10 > len(words):
        return False
    return stem(words[0]) in VERBS | _EMPTY or bool({"the", "of", "for", "and", "with", "this", "from"} & set(words))


def is_understood(text: str) -> bool:
    """Whether rules that look for certain phrases can judge this text."""
    return is_english(text) or (bool(_HAN.search(text)) and not _KANA.search(text))
