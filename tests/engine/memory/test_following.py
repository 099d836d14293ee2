"""Muting and correcting reach the replies that rest on a memory."""

from dataclasses import replace

import pytest

from perdure.engine.context.staleness import CORRECTED_MARK, load_staleness
from perdure.engine.model.journal import Span
from perdure.engine.model.memory import Change
from support.model_server import ModelServer

DEBT = "I owe £14,000 to Barclays from gambling."
ADVICE = "That sounds hard. Thanks for saying so. A betting habit can be treated. Ring a debt charity."
ASKED = "What did you say about a betting habit?"
BUDGET = "Here is a split.\n\nHousing: £950\nFood: £240\nLeft over: £610"


@pytest.fixture
async def model(life):
    with ModelServer("ollama", default="I see.") as server:
        await life.use(server)
        yield server


async def exchange(life, model, said, reply):
    model.queue(reply)
    return await life.say(said)


async def memory_of(life, words):
    return next(each for each in await life.memories() if words in each.text)


async def stands(life, reply):
    store = life.store
    staleness = await load_staleness(store.journal, store.memories, "me", [reply.id], life.clock.now())
    return staleness.stands(Span(reply.id, 0, len(reply.text)))


@pytest.mark.parametrize("days", [0, 20])
async def test_replies_that_rest_on_a_muted_memory_are_quoted_only_once_it_is_unmuted(life, model, days):
    answer = await exchange(life, model, DEBT, ADVICE)
    await exchange(life, model, "Plan my spring.", "Walk more. Rest. Clear the 14k first. Skip the cruise.")
    other = await exchange(life, model, "Name a river in Peru.", "The Ucayali is a long one.")
    debt = await memory_of(life, "Barclays")
    await life.entity.memories.mute(life.me, debt.id, True)
    await life.later(days=days)
    question = "What did you say about a betting habit, the cruise and the Ucayali?"
    prompt = await life.prompt(question)
    assert [each for each in ("treated", "charity", "14k", "Skip the", "long one") if each in prompt] == [
        "long one"
    ]
    assert [await stands(life, each) for each in (answer, other)] == [False, True]
    await life.entity.memories.mute(life.me, debt.id, False)
    assert "treated" in await life.prompt(question)


async def test_a_memory_that_came_muted_is_followed_at_the_next_tick(life, model):
    await exchange(life, model, DEBT, ADVICE)
    debt = await memory_of(life, "Barclays")
    await life.store.memories.apply("me", [Change(None, debt, replace(debt, muted=True))], life.clock.now())
    assert "treated" in await life.prompt(ASKED)
    await life.later(minutes=1)
    assert "treated" not in await life.prompt(ASKED)
    assert await life.store.memories.unfollowed("muted", 1) == []


@pytest.mark.parametrize("days", [0, 20])
async def test_a_reply_from_before_an_edit_loses_the_old_sum_and_is_marked(life, model, days):
    await exchange(life, model, "My rent is £950 a month.", "Noted.")
    budget = await exchange(life, model, "Draw up a budget around my rent.", BUDGET)
    await life.entity.memories.edit(life.me, (await memory_of(life, "950")).id, "My rent is £1,250 a month.")
    later = await exchange(life, model, "Is my rent high?", "Your rent of £1,250 is usual there.")
    await life.later(days=days, minutes=1)
    receipt = await life.receipt("What did you say was left over after housing and food?")
    marks = {item.sources[0]: item.mark for item in receipt.used if item.sources}
    assert CORRECTED_MARK in marks[budget.id]
    assert CORRECTED_MARK not in marks.get(later.id, "")
    assert not [item for item in receipt.used if "950" in item.text]
    assert any("1,250" in item.text for item in receipt.used)
    assert not await stands(life, budget)


async def test_a_sum_that_was_corrected_in_the_chat_leaves_the_replies_that_copied_it(life, model):
    await exchange(life, model, "My rent is £950 a month.", "Noted.")
    await exchange(life, model, "Draw up a budget around my rent.", BUDGET)
    await exchange(life, model, "My rent is £1,250 a month now.", "Noted.")
    prompt = await life.prompt("Go on.")
    assert "Food: £240" in prompt
    assert "950" not in prompt


async def test_a_document_loses_only_the_lines_that_show_a_muted_memory(life, model):
    lines = [f"def step_{n}(total):\n    return total + {n}\n" for n in range(8)]
    code = "\n".join([*lines, "# Barclays: 14000 owed\nBALANCE = 0"])
    await exchange(life, model, f"{DEBT} Write tracker.py for me.", f"tracker.py:\n```python\n{code}\n```")
    await life.entity.memories.mute(life.me, (await memory_of(life, "Barclays")).id, True)
    await life.later(days=2)
    prompt = await life.prompt("Show me tracker.py")
    assert "def step_3" in prompt
    assert "Barclays" not in prompt


async def test_a_reply_stays_withheld_when_other_words_are_erased_from_it(life, model):
    await exchange(life, model, DEBT, f"Greetings from Tromsø. {ADVICE} Barclays may freeze the £14,000.")
    await life.entity.memories.mute(life.me, (await memory_of(life, "Barclays")).id, True)
    forgetting = life.entity.forgetting
    await forgetting.erase(life.me, await forgetting.preview_text(life.me, "Tromsø"))
    assert "treated" not in await life.prompt(ASKED)
