import pytest

from perdure.engine.features.erase_requests import NOT_ERASED
from perdure.engine.language.reading.erase_requests import words_to_forget
from support.model_server import ModelServer


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("forget that I smoke cigars", "smoke cigars"),
        ("Oops. Can you forget I mentioned Bram, please?", "Bram"),
        ("please delete what I said about the bakery", "bakery"),
        ("forget everything about my ex", "ex"),
        ("remove my address from your memory", "address"),
        ("forget what I just said", ""),
        ("forget it", None),
        ("don't forget that I smoke", None),
        ("I forget my keys all the time", None),
        ("forget my rent reminder", None),
        ("delete the second paragraph", None),
    ],
)
def test_what_is_asked_to_be_forgotten(text, words):
    assert words_to_forget(text) == words


async def test_recall_mode_says_that_it_has_not_erased(life):
    await life.tell("I smoke cigars")
    reply = await life.say("forget that I smoke cigars")
    assert "can't erase" in reply.text and "cigars" not in reply.text
    assert await life.texts() == ["I smoke cigars"]


async def test_a_model_is_told_and_its_reply_gets_a_notice(life):
    with ModelServer("ollama") as server:
        await life.use(server)
        reply = await life.say("forget that I smoke cigars")
    assert reply.notice == NOT_ERASED
    assert "you cannot erase" in await life.prompt("forget that I smoke cigars")
