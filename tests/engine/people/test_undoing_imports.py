"""Undoing an import leaves a life as it was, and free to import again."""

import pytest

from perdure.engine.model.errors import BadInput, NotFound
from perdure.engine.people.export_checks import checked
from perdure.engine.people.exporting import records
from support.exports import MARCH_2023, bring, chatgpt, lines
from support.life import START
from support.people import stored_bytes

SOON = int(START.timestamp()) + 86_400
MOVED = [chatgpt("I moved to Zwolle.", "Zwolle is lovely.", "My sister Marit keeps alpacas.", at=SOON)]


async def undo(life, done):
    await life.entity.imports.undo(life.me, done.id)
    await life.entity.settle()


async def test_what_it_retired_comes_back_and_it_can_be_imported_again(life):
    await life.tell("I live in Porto.")
    before = await life.store.journal.totals("me")
    life.wait(days=3)
    for _ in range(2):
        done = await bring(life, MOVED)
        await life.entity.tick()
        assert (done.report.messages, done.report.conversations) == (3, 1)
        assert await life.texts("superseded") == ["I live in Porto."]
        await undo(life, done)
        assert [each.text for each in await life.messages()] == await life.texts() == ["I live in Porto."]
        assert [i.text for i in (await life.receipt("Hi")).used if i.lane == "profile"] == [
            "I live in Porto."
        ]
        after = await life.store.journal.totals("me")
        assert (after.messages, after.tokens) == (before.messages, before.tokens)
        assert not any(word in stored_bytes(life.folder) for word in (b"zwolle", b"marit", b"alpaca"))
    with pytest.raises(BadInput, match="undone already"):
        await undo(life, done)


async def test_what_was_retired_since_stays_retired(life):
    await life.tell("I live in Porto.")
    life.wait(days=3)
    done = await bring(life, MOVED)
    await life.tell("I moved to Graz.")
    await undo(life, done)
    assert (await life.texts(), await life.texts("superseded")) == (
        ["I moved to Graz."],
        ["I live in Porto."],
    )


async def test_repeats_and_doubts_leave_no_trace_on_what_was_said_here(life):
    await life.tell("I live in Porto.", "I work as a locksmith.")
    before = [(m.text, m.order, m.revised_by) for m in await life.memories()]
    life.wait(days=3)
    repeat = await bring(life, [chatgpt("I work as a locksmith.", at=SOON)])
    doubt = await bring(life, lines([{"role": "user", "text": "I live in Graz."}]), "undated")
    await undo(life, repeat)
    await undo(life, doubt)
    assert [(m.text, m.order, m.revised_by) for m in await life.memories()] == before


async def test_messages_that_were_already_here_stay(life):
    await bring(life, [chatgpt("I keep bees.", "Nice.")], "january")
    await undo(life, await bring(life, [chatgpt("I keep bees.", "Nice.", "I keep hens.")], "march"))
    assert [each.text for each in await life.messages()] == ["I keep bees.", "Nice."]


async def test_a_quotation_of_it_goes_and_the_history_can_still_be_exported(life):
    life.wait(days=3)
    done = await bring(life, MOVED)
    await life.say("Which animals does my sister keep?")
    assert "alpacas" in (await life.messages())[-1].text
    await undo(life, done)
    assert len(await life.messages()) == 2
    assert b"alpaca" not in stored_bytes(life.folder)
    assert list(checked([each async for each in records(life.store, life.me)]))


async def test_what_was_erased_on_purpose_stays_erased(life):
    export, forgetting = [chatgpt("I owe Bramwell 900 euros.", "Oh.")], life.entity.forgetting
    done = await bring(life, export)
    await forgetting.erase(life.me, await forgetting.preview_text(life.me, "Bramwell"))
    await undo(life, done)
    await bring(life, export)
    assert [each.text for each in await life.messages()] == ["Oh."]


@pytest.mark.parametrize("learnt", [False, True])
async def test_a_long_one_goes_whole_and_talk_goes_on(life, learnt):
    export = [chatgpt(*(f"I planted {n} tulips." for n in range(240)), at=MARCH_2023)]
    done = await bring(life, export, settle=learnt)
    with pytest.raises(NotFound):
        await life.entity.imports.undo(await life.entity.person("dag"), done.id)
    await undo(life, done)
    await life.say("I keep bees.")
    await life.later(days=1)
    assert "tulips" not in await life.prompt("Summarise what I planted")
    assert (await life.texts("live", "cold"), await life.store.imports.backlog("me")) == (
        ["I keep bees."],
        {},
    )
    assert not (await life.entity.health(life.me)).backlog.parked


async def test_what_it_crowded_out_of_the_profile_returns(life):
    await life.tell("I live in Porto.")
    life.wait(days=3)
    towns = ["Graz", "Cork", "Turin", "Lyon", "Ghent", "Bergen", "Tartu", "Basel"]
    moves = [chatgpt(f"I moved to {town}.", id=town, at=SOON + 60 * n) for n, town in enumerate(towns)]
    done = await bring(life, moves)
    [porto] = [each.id for each in await life.memories("superseded") if "Porto" in each.text]
    assert porto not in [each.memory for each in await life.store.profiles.entries("me")]
    await undo(life, done)
    assert [memory.text for _, memory in await life.entity.profile.lines(life.me)] == ["I live in Porto."]
