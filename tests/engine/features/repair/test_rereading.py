"""Memories that the first release made are read again, and what the person decided is kept."""

import asyncio
from dataclasses import replace

import pytest

from perdure.engine.memory.drafting import draft
from perdure.engine.model.journal import Span
from perdure.engine.model.memory import Change, change
from perdure.engine.model.profile import ProfileEntry
from perdure.engine.model.reading import Statement
from perdure.engine.tick.supersession import link, retire
from support.life import open_life

CHATTER = "It just makes more work for tomorrow."
JOB = "I work at a local IT company."
ALLERGIES = "I'm allergic to peanuts and penicillin."


async def old(life, text, *, within=None, by="rules", **fields):
    """A message with one memory of these words, as the first release left it."""
    life.wait(hours=1)
    message = await life.entity.conversation.record(life.me, within or text)
    await life.entity.worker.drain(["index", "embed"])
    async with life.store.database.transaction() as tx:
        await tx.run("DELETE FROM jobs WHERE kind = 'learn'")
    start = message.text.index(text)
    statement = Statement(Span(message.id, start, start + len(text)), text=text)
    memory = replace(draft(message, statement, ""), settled=True, **fields)
    await apply(life, Change("remembered", None, memory, "You stated it", message.id, by))
    await life.store.jobs.add("me", [message.id], "reread", life.clock.now())
    return memory


async def apply(life, *changes):
    assert await life.store.memories.apply("me", changes, life.clock.now())


async def now(life, memory):
    return (await life.store.memories.get("me", [memory.id]))[memory.id]


async def reread(life):
    """And once more, which must change nothing."""
    await life.entity.reindexing.worker.drain()
    backlog, log = await life.store.jobs.backlog("me"), await life.store.memories.log("me")
    assert (backlog.waiting.get("reread"), backlog.parked) == (None, [])
    async for _ in life.entity.rebuilder.rebuild(life.me):
        pass
    assert await life.store.memories.log("me") == log


async def profile(life):
    return [memory.text for _, memory in await life.entity.profile.lines(life.me)]


async def test_chatter_goes_cold_leaves_the_profile_and_comes_back_with_an_undo(life):
    job, chatter = await old(life, JOB), await old(life, CHATTER)
    await life.store.profiles.add("me", [ProfileEntry(chatter.id, "work", chatter.said_at)])
    await reread(life)
    assert (await life.texts(), await life.texts("cold"), await profile(life)) == ([JOB], [CHATTER], [JOB])
    assert (await now(life, job)).attribute == "work"
    [read] = await life.store.readings.of("me", (await life.messages())[:1])
    assert [each.span for each in read.kept] == list(job.spans)

    life.wait(days=2)
    await life.tell("You said that it just makes more work for tomorrow.", role="assistant")
    assert await life.store.memories.echoes_of("me", [chatter.id])
    assert await life.texts("cold") == [CHATTER]

    [entry, _] = await life.store.memories.log("me", about=chatter.id)
    assert entry.undoable and entry.reason
    await life.entity.memories.undo(life.me, entry.key)
    await reread(life)
    await life.entity.tick()
    assert await life.texts() == [JOB, CHATTER]


@pytest.mark.parametrize("text", [CHATTER, ALLERGIES])
@pytest.mark.parametrize("ruling", ["pin", "mute", "flag", "edit", "share"])
async def test_what_the_person_has_ruled_on_gains_its_attribute_and_no_more(life, ruling, text):
    memory, curation = await old(life, text), life.entity.memories
    if ruling == "share":
        await life.store.shares.add(memory, life.clock.now())
    else:
        await getattr(curation, ruling)(life.me, memory.id, "Tomorrow is busy." if ruling == "edit" else True)
    before = await now(life, memory)
    await reread(life)
    assert await life.memories() == [replace(before, attribute="allergy") if text == ALLERGIES else before]


async def test_claims_that_are_split_stay_local_only_each_by_itself(life):
    whole = await old(life, ALLERGIES, critical=True)
    await life.entity.local_only.keep_memory(life.me, whole.id)
    await reread(life)
    peanuts, penicillin = await life.memories()
    assert (peanuts.id, "penicillin" in peanuts.text, "penicillin" in penicillin.text) == (
        whole.id,
        False,
        True,
    )
    assert peanuts.critical and penicillin.critical
    await life.entity.local_only.release_memory(life.me, peanuts.id)
    assert await life.entity.local_only.covers(penicillin, penicillin.text)

    await life.entity.forgetting.erase(
        life.me, await life.entity.forgetting.preview_memory(life.me, penicillin.id)
    )
    assert "penicillin" not in str(await life.store.memories.log("me"))


async def test_of_a_list_that_was_retired_whole_only_the_item_that_ended_stays_so(life):
    whole = await old(life, ALLERGIES, critical=True)
    ended = await old(life, "I'm not allergic to peanuts any more.")
    await apply(life, *retire(whole, ended))
    await reread(life)
    assert await life.texts("superseded") == ["I'm allergic to peanuts"]
    assert ["penicillin" in m.text for m in await life.memories() if m.critical and not m.unsure] == [True]


async def test_a_critical_flag_that_the_reader_does_not_share_stays_as_a_question(life):
    await old(life, "My hands are especially cold.", critical=True)
    await old(life, "I am allergic to sesame.", critical=True)
    await reread(life)
    assert [(m.critical, m.unsure) for m in await life.memories()] == [(True, True), (True, False)]


async def test_a_wrong_retirement_comes_back_and_its_heir_s_flag_is_doubted(life):
    job, chatter = await old(life, JOB), await old(life, CHATTER)
    allergy, canoe = (
        await old(life, "I am allergic to sesame.", critical=True),
        await old(life, "I own a canoe."),
    )
    leeds, porto = await old(life, "I live in Leeds."), await old(life, "I moved to Porto.")
    await apply(life, *retire(job, chatter), *retire(allergy, canoe), *retire(leeds, porto))
    await reread(life)
    assert (await life.texts("superseded"), await life.texts("cold")) == ([leeds.text], [CHATTER])
    assert [(m.text, m.unsure) for m in await life.memories() if m.critical] == [
        (allergy.text, False),
        (canoe.text, True),
    ]
    assert sorted(await profile(life)) == [porto.text, JOB]


async def test_a_link_with_no_doubt_behind_it_goes(life):
    job, chatter = await old(life, JOB), await old(life, CHATTER)
    await apply(life, link(job, chatter))
    await reread(life)
    assert (await now(life, job)).revised_by == ()


async def test_what_was_missed_is_added_and_retires_nothing_that_was_ruled_on(life):
    leeds = await old(life, "I live in Leeds.")
    await life.entity.memories.pin(life.me, leeds.id, True)
    await old(life, "I own a canoe.", within="I own a canoe. I moved to Porto.")
    await reread(life)
    assert await life.texts() == [leeds.text, "I own a canoe.", "I moved to Porto."]


@pytest.mark.parametrize(
    ("text", "by"), [("ฉันอาศัยอยู่ที่เชียงใหม่", "rules"), (CHATTER, "model"), (CHATTER, "healer")]
)
async def test_what_the_reader_cannot_judge_or_did_not_make_is_left_alone(life, text, by):
    memory = await old(life, text, by=by)
    await reread(life)
    assert await life.memories() == [memory]


async def test_a_retirement_by_a_model_stays(life):
    job, canoe = await old(life, JOB), await old(life, "I own a canoe.")
    await apply(life, *retire(job, canoe, by="model"))
    await reread(life)
    assert await life.texts("superseded") == [JOB]


async def test_a_message_that_is_erased_from_meanwhile_is_still_read_again(life):
    await old(life, CHATTER, within=f"{CHATTER} I owe Bramwell 900 euros.")
    await life.entity.forgetting.erase(
        life.me, await life.entity.forgetting.preview_text(life.me, "Bramwell")
    )
    await life.entity.settle()
    await reread(life)
    assert (await life.texts(), await life.texts("cold")) == ([], [CHATTER])


async def test_a_facet_of_a_shared_word_goes_cold_unless_it_is_pinned(life):
    for word, pinned in (("gonna", False), ("bees", True)):
        facet = await old(life, word, within=f"Is it {word}?", kind="facet", subject=word, pinned=pinned)
        await apply(life, change(None, facet, text=f"We keep coming back to {word}."))
    await reread(life)
    assert await life.texts("cold") == ["We keep coming back to gonna."]
    assert await life.texts() == ["We keep coming back to bees."]


async def test_it_gives_way_to_a_reply_and_carries_on_in_another_process(life):
    await old(life, CHATTER)
    life.entity.replies.busy.set()
    await asyncio.wait_for(life.entity.reindexing.worker.drain(), 30)
    assert await life.texts() == [CHATTER]
    async with open_life(life.folder, clock=life.clock) as restarted:
        await reread(restarted)
    assert await life.texts("cold") == [CHATTER]
