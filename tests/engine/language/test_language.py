import unicodedata
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perdure.engine.language.dates import mentions
from perdure.engine.language.sentences import asks, sentences
from perdure.engine.language.words import fold, index_terms, terms

WEDNESDAY = date(2026, 5, 13)


def split(text):
    return [text[start:end] for start, end in sentences(text)]


def test_titles_decimals_and_list_numbers_do_not_end_a_sentence():
    text = "Dr. Okafor said 2.5 mg. So did I. Fine!\n1. Buy milk\n好的。走吧"
    assert split(text) == ["Dr. Okafor said 2.5 mg.", "So did I.", "Fine!", "1. Buy milk", "好的。", "走吧"]


@given(st.text())
def test_sentences_lose_nothing_but_space(text):
    assert "".join("".join(split(text)).split()) == "".join(text.split())


@pytest.mark.parametrize("text", ["where do i live", "Really?", "แมวชื่ออะไร", "你好吗", "can you help"])
def test_questions_are_known_with_or_without_their_mark(text):
    assert asks(text)


@pytest.mark.parametrize("text", ["What a day.", "When I was young we had a dog", "Will is my brother"])
def test_statements_that_open_like_questions_are_not(text):
    assert not asks(text)


def test_folding_drops_accents_but_not_thai_tones():
    assert fold(unicodedata.normalize("NFD", "Zoë")) == fold("ZOE")
    assert fold("เสื้อ") != fold("เสือ")


@pytest.mark.parametrize(
    ("said", "asked"), [("bought", "buying"), ("Wi-Fi", "wifi"), ("Zoë's", "zoe"), ("我的猫", "猫")]
)
def test_forms_of_a_word_meet(said, asked):
    assert set(terms(asked)) & set(index_terms(said))


@pytest.mark.parametrize(
    ("phrase", "first", "last"),
    [
        ("yesterday", "2026-05-12", "2026-05-12"),
        ("the day before yesterday", "2026-05-11", "2026-05-11"),
        ("last Wednesday", "2026-05-06", "2026-05-06"),
        ("on Friday", "2026-05-08", "2026-05-08"),
        ("last week", "2026-05-04", "2026-05-10"),
        ("last weekend", "2026-05-09", "2026-05-10"),
        ("two weeks ago", "2026-04-26", "2026-05-02"),
        ("in the past 3 days", "2026-05-10", "2026-05-13"),
        ("last spring", "2025-03-01", "2025-05-31"),
        ("as of last March", "2026-03-01", "2026-03-31"),
        ("in June", "2025-06-01", "2025-06-30"),
        ("on 8 May, 2023", "2023-05-08", "2023-05-08"),
        ("May 8, 2023", "2023-05-08", "2023-05-08"),
        ("May 2023", "2023-05-01", "2023-05-31"),
        ("in 2022", "2022-01-01", "2022-12-31"),
    ],
)
def test_phrases_name_days_in_the_past(phrase, first, last):
    [found] = mentions(f"It was {phrase}.", WEDNESDAY)
    assert (str(found.days.first), str(found.days.last)) == (first, last)


@pytest.mark.parametrize(
    ("phrase", "first"),
    [
        ("Friday", "2026-05-15"),
        ("in June", "2026-06-01"),
        ("in three weeks", "2026-06-03"),
        ("by the 2nd", "2026-06-02"),
    ],
)
def test_phrases_name_days_ahead(phrase, first):
    assert str(mentions(phrase, WEDNESDAY, ahead=True)[0].days.first) == first


@pytest.mark.parametrize("text", ["I may march on", "31 June", "room 2020", "2026-13-45"])
def test_what_is_no_date_is_not_read_as_one(text):
    assert mentions(text, WEDNESDAY) == []
