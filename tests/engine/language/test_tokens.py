import pytest
from hypothesis import given
from hypothesis import strategies as st

from perdure.engine.language.tokens import count, shorten, weigh


@given(st.text())
def test_a_count_is_never_under_a_quarter_of_the_characters(text):
    assert count(text) >= len(text) / 4


@given(st.text(), st.text())
def test_joining_texts_never_adds_tokens(a, b):
    assert weigh(a + b) <= weigh(a) + weigh(b) + 1e-9


@pytest.mark.parametrize(
    "text", ["พรุ่งนี้จะพาแมวไปหาหมอ", "妹妹下个月搬去成都工作", "あしたはあめ", "내일은비가온다"]
)
def test_thai_and_cjk_take_a_token_a_character_at_least(text):
    assert count(text) >= len(text)


@given(st.text(max_size=400), st.integers(-5, 120))
def test_a_shortened_text_fits(text, tokens):
    assert weigh(shorten(text, tokens)) <= max(0, tokens)


def test_shortening_keeps_both_ends():
    short = shorten("Read this. " + "filler " * 500 + "What does it mean?", 40)
    assert short.startswith("Read this.") and short.endswith("What does it mean?") and "[…]" in short
