import pytest

from perdure.engine.language.english import is_english


@pytest.mark.parametrize(
    "text",
    [
        "Das ist meine Katze.",
        "Ich habe eine Schwester.",
        "Los lunes tengo una clase.",
        "Mon chat est malade.",
    ],
)
def test_the_small_words_of_another_language_are_not_english(text):
    assert not is_english(text)


@pytest.mark.parametrize("text", ["That is my cat.", "I have a sister in Köln.", "ok"])
def test_english_is(text):
    assert is_english(text)
