import pytest

from perdure.web.views.language import in_another_language

FRENCH = ["J'habite à Lyon avec ma sœur.", "Je suis allergique aux noix.", "Qu'est-ce qu'on mange ce soir ?"]


@pytest.mark.parametrize(
    "texts",
    [
        FRENCH,
        ["Ich wohne in Berlin.", "Was soll ich heute kochen?", "Ich bin gegen Nüsse allergisch.", "ok"],
        ["我住在北京", "我对花生过敏", "今天晚上吃什么好呢"],
        ["Я живу в Казани.", "У меня есть кошка.", "Что приготовить на ужин?"],
    ],
)
def test_a_few_messages_in_one_language_are_enough(texts):
    assert in_another_language(texts)


@pytest.mark.parametrize(
    "texts",
    [
        [],
        FRENCH[:2],
        [*FRENCH, *["What does that one mean?"] * 8],
        [FRENCH[0], "我对花生过敏", "Что приготовить на ужин?"],
        ["lol idk tbh gonna sleep", "ok thx", "def f(x): return x+1", "git rebase main", "👍", "12:30", "  "],
        ["Pasta carbonara recipe", "Tiramisu ingredients", "Best gelato Milano", "Risotto timing"],
    ],
)
def test_a_lesson_a_paste_or_terse_english_is_not(texts):
    assert not in_another_language(texts)
