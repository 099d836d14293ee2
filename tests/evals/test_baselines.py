"""Each baseline chooses what its name says, within the budget."""

import math
from datetime import timedelta

import pytest

from perdure.adapters.embedders.lexical import LexicalEmbedder
from perdure.engine.model.turns import Turn, size
from perdure.evals.baselines import SCORERS, Line, activation, full_history, within_budget
from perdure.evals.replay import START


async def line(text, seconds_ago=0):
    [vector] = await LexicalEmbedder().embed([text])
    return Line(Turn("user", text), START - timedelta(seconds=seconds_ago), vector)


@pytest.fixture
async def history():
    texts = ["The bike is red.", "URGENT: call 999", "A bike shop shut", "Soup was lovely."]
    return [await line(text, age) for text, age in zip(texts, [90_000, 400, 100, 50], strict=True)]


@pytest.mark.parametrize(("method", "best"), [("last-N", 3), ("retrieval", 0), ("ACT-R", 2), ("control", 1)])
async def test_with_room_for_one_message_each_takes_its_own(history, method, best):
    question = await line("Is the bike red?")
    expected = full_history([history[best]], question)
    assert within_budget(SCORERS[method], history, question, size(expected)) == expected
    assert within_budget(SCORERS[method], history, question, size(expected) - 1) == full_history([], question)


@pytest.mark.parametrize("method", SCORERS)
async def test_with_room_for_everything_each_is_full_history(history, method):
    question = await line("Is the bike red?")
    assert within_budget(SCORERS[method], history, question, 1_000) == full_history(history, question)


async def test_activation_adds_rehearsal_and_spreading_to_decay():
    history = [await line("red bike", 400), await line("red bike", 100), await line("leek soup", 25)]
    rehearsed = math.log(1 / 20 + 1 / 10)
    assert activation(history, await line("soup")) == pytest.approx(
        [rehearsed, rehearsed, math.log(1 / 5) + math.log(3)]
    )
