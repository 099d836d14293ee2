"""The words of an undone memory stay in the journal, and say so wherever they are quoted."""

import pytest

from perdure.engine.context.staleness import TAKEN_BACK_MARK
from perdure.engine.model.memory import change


async def undo(life, word):
    log = await life.store.memories.log("me")
    [entry] = [each for each in log if each.action == "remembered" and word in each.memory.text]
    await life.entity.memories.undo(life.me, entry.key)


@pytest.mark.parametrize(("days", "lane"), [(0, "tail"), (20, "message")])
async def test_undone_words_and_their_echo_are_marked(life, days, lane):
    await life.tell("I take 20mg of ramipril.", "I take 45mg of ramipril now.")
    await life.tell("So you take 45mg of ramipril.", role="assistant")
    await undo(life, "45mg")
    life.wait(days=days)
    receipt = await life.receipt("How much ramipril do I take?")
    quoted = [item for item in receipt.used if "45mg" in item.text]
    assert quoted and {(item.lane, item.mark) for item in quoted} == {(lane, TAKEN_BACK_MARK)}
    assert sum(turn.content.count(TAKEN_BACK_MARK) for turn in receipt.prompt) == len(quoted)
    assert {item.mark for item in receipt.used if "20mg" in item.text} == {""}


async def test_the_mark_names_the_part_of_a_message_that_was_undone(life):
    await life.tell("I live in Tartu. My dog is called Brisket.")
    await undo(life, "Brisket")
    [turn] = [item for item in (await life.receipt("Any ideas for the weekend?")).used if item.lane == "tail"]
    assert TAKEN_BACK_MARK in turn.mark and "Brisket" in turn.mark and "Tartu" not in turn.mark


async def test_recall_mode_shows_the_mark(life):
    await life.say("My dog is called Brisket.")
    await undo(life, "Brisket")
    assert TAKEN_BACK_MARK in (await life.say("What is my dog called?")).text


async def test_what_a_rebuild_dropped_was_not_taken_back(life):
    await life.tell("My dog is called Brisket.")
    [memory] = await life.memories()
    await life.entity.ticker.commit("me", [change("rebuilt", memory, "Read again", state="retracted")])
    prompt = await life.prompt("What is my dog called?")
    assert "Brisket" in prompt and TAKEN_BACK_MARK not in prompt
