"""Each step of the tick, seen in what it does to a receipt."""

import asyncio
from datetime import UTC, datetime

import numpy as np
import pytest

from perdure.adapters.embedders.lexical import LexicalEmbedder
from perdure.adapters.scheduler import ticking
from support.life import eventually, open_life, text_of

EPISODE = "I repaired the garden gate yesterday."


def reasons(receipt):
    return {item.text: item.reason for item in receipt.unused}


def lane(receipt, name):
    return [item for item in receipt.used if item.lane == name]


class AllAlike(LexicalEmbedder):
    async def embed(self, texts):
        return [np.full(384, 384**-0.5, np.float32) for _ in texts]


async def test_an_episode_goes_cold_after_ninety_days_and_is_still_found_when_asked_for(life):
    await life.tell("I painted the shed.")
    await life.later(days=89)
    assert "I painted the shed." in await life.prompt("The shed looks painted")
    await life.later(days=2)
    receipt = await life.receipt("The shed looks painted")
    assert "I painted" not in text_of(receipt) and "cold" in reasons(receipt)["I painted the shed."]
    assert "I painted the shed." in await life.prompt("When did I paint the shed?")


async def test_use_in_a_reply_keeps_a_memory_warm_but_retrieval_does_not(life):
    await life.tell("I painted the garden shed.", "I repaired the kitchen clock.")
    await life.later(days=60)
    await life.say("Which clock did I repair?")
    await life.tell("You painted the garden shed in March.", role="assistant")
    await life.later(days=60)
    assert await life.texts() == ["I painted the garden shed."]
    assert "on 2 days" in lane(await life.receipt("The garden shed looks painted"), "memory")[0].reason


async def test_confirming_a_memory_strengthens_it(life):
    await life.tell("I play the oboe.")
    life.wait(days=5)
    await life.tell("You play the oboe, I think?", role="assistant")
    [used] = await life.memories()
    await life.tell("That's right.")
    assert (await life.memories())[0].strength == used.strength + 1


async def test_rewordings_merge_and_keep_all_their_sources(real_life):
    first = await real_life.tell("I love hiking.")
    real_life.wait(days=9)
    second = await real_life.tell("Hiking is something I really enjoy.")
    real_life.wait(days=9)
    receipt = await real_life.receipt("Suggest a hiking trip")
    [item] = lane(receipt, "preference")
    assert item.sources == (first.id, second.id)
    assert await real_life.texts() == ["I love hiking."]


async def test_similarity_never_merges_across_numbers_names_subjects_or_negation(tmp_path):
    apart = [
        "I rent garage 14.",
        "I also rent garage 41.",
        "I tutor Ana.",
        "I tutor Bea.",
        "My son likes rain.",
        "My wife likes rain.",
    ]
    async with open_life(tmp_path, AllAlike()) as life:
        await life.tell(*apart, "Ines takes 25 mg of her tablet.", "Ines takes 50 mg of her tablet.")
        await life.tell("I like figs.", "I don't like figs.")
        live = [text for text in await life.texts() if text != "I like figs."]  # Retired, or only linked.
        assert live == [*apart, "Ines takes 50 mg of her tablet.", "I don't like figs."]
        assert await life.texts("merged") == []


async def test_a_superseded_value_is_withheld_now_and_marked_in_a_question_about_the_past(real_life):
    life = real_life
    for town in ("Leeds", "Porto", "Ghent"):
        await life.tell(f"I live in {town}.")
        await life.tell(f"Noted, {town} it is.", role="assistant")
        await life.later(days=200)
    now = await life.receipt("Where do I live?")
    assert "Ghent" in text_of(now) and "Leeds" not in text_of(now) and "Porto" not in text_of(now)
    assert reasons(now)["I live in Leeds."] == "Replaced on Fri 18 Sep 2026"
    for question in ("Where did I live before?", "Where was I living as of last March?"):
        prompt = await life.prompt(question)
        assert '"I live in Porto." (no longer true since Tue 6 Apr 2027)' in prompt and "Ghent" in prompt


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (0, 2, 1), (2, 0, 1)])
async def test_order_is_by_when_it_was_said_and_not_when_it_was_stored(life, order):
    moves = [(2020, "York"), (2022, "Leeds"), (2026, "Porto")]
    for year, town in (moves[n] for n in order):
        life.clock.set(datetime(year, 1, 1, tzinfo=UTC))
        await life.tell(f"I live in {town}.")
    assert await life.texts() == ["I live in Porto."]
    assert [memory.ended_at.year for memory in await life.memories("superseded")] == [2022, 2026]


async def test_going_back_to_an_old_value_makes_it_current_again(life):
    for dose in (25, 50, 25):
        await life.tell(f"I take {dose} mg of sertraline.")
        await life.later(days=30)
    prompt = await life.prompt("What is my sertraline dose?")
    assert "25 mg" in prompt and "50 mg" not in prompt


async def test_an_ended_fact_never_comes_without_its_correction(real_life):
    await real_life.tell("I ride a green Vespa.")
    real_life.wait(days=30)
    await real_life.tell("Sold the scooter, I take the tram.")
    real_life.wait(days=30)
    for question in ("How do I service my Vespa?", "What colour was my Vespa?"):
        assert "Sold the scooter" in await real_life.prompt(question)


async def test_an_expired_memory_is_listed_as_not_used(life):
    await life.tell("Our wifi password is heron77. It only works this week.")
    await life.later(days=2)
    assert "heron77" in await life.prompt("What is the wifi password?")
    await life.later(weeks=12)
    receipt = await life.receipt("What is the wifi password?")
    assert "heron77" not in text_of(receipt)
    assert [reason[:7] for reason in reasons(receipt).values()] == ["Expired"]
    assert "(expired on" in await life.prompt("What was the wifi password?")


async def test_decay_loses_nothing_and_does_not_depend_on_how_often_it_runs(tmp_path):
    async def after_fourteen_months(folder, steps, repeats):
        async with open_life(tmp_path / folder) as life:
            for n, text in enumerate(["My brother is Teo.", "Sesame closes my throat.", EPISODE]):
                await life.tell(text, id=f"m{n}")
            for _ in range(steps):
                await life.later(days=420 / steps)
            for _ in range(repeats):
                await life.entity.tick()
            prompt = await life.prompt("Who is my brother?")
            assert "Teo" in prompt and "Sesame" in prompt
            return await life.memories("live", "cold"), len(await life.entity.memories.log(life.me))

    assert await after_fourteen_months("once", 1, 0) == await after_fourteen_months("often", 60, 100)


async def test_the_schedule_catches_up_after_the_machine_has_slept(life):
    await life.tell(EPISODE)
    async with ticking(life.entity.tick, seconds=0.05):
        await asyncio.sleep(0.1)
        assert await life.texts("cold") == []
        life.wait(days=100)
        assert await eventually(lambda: life.texts("cold")) == [EPISODE]
