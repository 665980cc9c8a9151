"""The words that a description takes from the prompts."""

import pytest

from schemalab.improve.request_words import telling_words, usual_words

FIND = [
    "Hey, could you find me songs by Ada?",
    "Find songs from 2019, please",
    "Please find a song by Ada from 2019",
    "I would like to listen to jazz",
    "Could I listen to something?",
]
PLAY = ["Play the song Rain", "Play that song again"]


def test_words_are_as_users_wrote_them_without_small_talk_or_values():
    assert usual_words(FIND, [], [], ["Ada"]) == ["find", "songs", "listen"]


def test_a_word_that_the_rival_has_as_often_is_left_out():
    assert usual_words(FIND, [], PLAY, ["Ada"]) == ["find", "listen"]


def test_the_words_of_missed_prompts_come_first():
    assert usual_words(FIND, FIND[3:], PLAY, ["Ada"]) == ["listen", "find"]


def test_a_telling_word_is_in_no_other_text_in_any_form():
    assert telling_words(FIND, ["Plays a song.", "It finds nothing."], ["Ada"]) == ["listen"]


@pytest.mark.parametrize(
    ("prompts", "words"),
    [
        (["台北天氣", "天氣如何"], ["天氣"]),
        (["Météo à Lyon", "La météo à Nice"], ["météo"]),
        (["दिल्ली का मौसम", "आज मौसम"], ["मौसम"]),
    ],
)
def test_words_stay_whole_in_any_language(prompts, words):
    assert usual_words(prompts, [], [], []) == words
