"""Floors a little under the recall that `python -m perdure.evals.everyday` prints."""

from dataclasses import replace

import numpy as np
import pytest

from perdure.adapters.embedders.lexical import LexicalEmbedder
from perdure.engine.context.search.network import Network
from perdure.evals.everyday.scoring import examine, mark, recall, script, tell
from perdure.evals.judge import mentions
from perdure.evals.replay import throwaway
from perdure.evals.script import Event

FLOORS = {500: 0.74, 2_000: 0.92}


@pytest.mark.slow
async def test_recall_is_over_its_floors_and_under_them_without_ranking(minilm, monkeypatch):
    """One test, because storing the chat is most of its time."""
    score = Network.score
    async with throwaway(minilm) as player:
        await tell(player)
        for budget, floor in FLOORS.items():
            assert recall(await examine(player, budget)) >= floor, f"Recall in {budget} tokens has fallen."
        monkeypatch.setattr(Network, "score", lambda *given: np.zeros_like(score(*given)))
        for budget, floor in FLOORS.items():
            assert recall(await examine(player, budget)) < floor, f"The floor for {budget} guards nothing."


def test_each_phrase_is_in_its_message_and_none_in_the_last_turns():
    said = {event.id: event for event in script() if event.op == "say"}
    last = list(said.values())[-12:]
    for question in (event for event in script() if event.op == "ask"):
        assert question.extra["evidence"]
        for id, phrase in question.extra["evidence"].items():
            assert mentions(said[id].text, phrase)
            assert said[id] not in last


async def test_a_message_counts_only_if_it_is_cited_and_its_phrase_is_there():
    async with throwaway(LexicalEmbedder()) as player:
        await player.play(Event("say", "m1", text="The spare key is under the urn."))
        question = Event("ask", text="Is the spare key in the shed?")
        receipt = (await player.play(question)).receipt

    def share(**evidence):
        return mark(replace(question, extra={"evidence": evidence}), receipt).share

    assert share(m1="under the urn") == 1
    assert share(m1="in the shed") == 0
    assert share(m1="under the urn", m2="under the urn") == 0.5
